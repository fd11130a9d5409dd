// The panel's sections that only tell: the picked body, the times and the events.
#include "math/math.h"
#include "tools/view/gui/gui.h"
#include "tools/view/gui/panel.h"

#include <inttypes.h>
#include <stdio.h>

#define INDENT 100.0F
#define LOG_HEIGHT 120.0F

static void show_vector(const viewer_t *viewer, const char *label, point_t v, const char *unit) {
    if (viewer->camera.is_flat)
        gui_pair(label, INDENT, "%.2f, %.2f %s", v.x, v.y, unit);
    else
        gui_pair(label, INDENT, "%.2f, %.2f, %.2f %s", v.x, v.y, v.z, unit);
}

static const char *state_of(const body_facts_t *body) {
    if (!body->is_enabled) return "disabled";
    return body->is_asleep ? "asleep" : "awake";
}

void panel_show_body(const viewer_t *viewer) {
    static const char *const types[] = {
        [ED_DYNAMIC] = "dynamic", [ED_KINEMATIC] = "kinematic", [ED_STATIC] = "static"};
    const session_t *session = viewer->session;
    const body_calls_t *calls = session->stage.body;
    body_facts_t body;
    if (!calls->get_facts(session->scene, session->picked, 1, &body)) {
        gui_text(GUI_QUIET, "Pick up a body to see it here.");
        return;
    }
    gui_pair("Name", INDENT, "%s", body.name);
    if (*body.tag) gui_pair("Tag", INDENT, "%s", body.tag);
    gui_pair("State", INDENT, "%s, %s", types[body.type], state_of(&body));
    gui_pair("Mass", INDENT, "%.4g kg", body.mass);
    show_vector(viewer, "Position", body.position, "m");
    show_vector(viewer, "Velocity", point_add((point_t){0}, body.velocity), "m/s");
    gui_pair("Spin", INDENT, "%.2f rad/s", body.spin);
    gui_pair("Drag", INDENT, "%.3g, angular %.3g", body.drag, body.angular_drag);
    gui_pair("Shapes", INDENT, "%zu, touching %zu", body.shape_count, body.contact_count);
    if (ed_scene_get_water_count(session->scene) > 0)
        gui_pair("Under water", INDENT, "%.0f%%", 100 * body.immersion);
    if (!calls->get_facts(session->scene, session->picked_before, 1, &body)) return;
    char why[sizeof(ed3_explanation)];
    calls->explain(session->scene, session->picked, session->picked_before, why, sizeof why);
    gui_text(GUI_QUIET, "%s", why);
}

void panel_show_times(const viewer_t *viewer) {
    const session_t *session = viewer->session;
    const ed_profile *profile = &session->profile;
    const struct {
        const char *label;
        float seconds;
    } stages[] = {
        {"Whole step", profile->step},   {"Pair", profile->pairs},    {"Compare", profile->contacts},
        {"Gameplay", profile->gameplay}, {"Plan", profile->plan},     {"Solve", profile->solve},
        {"Advance", profile->advance},   {"Report", profile->events}, {"Sleep", profile->sleep}};
    for (size_t i = 0; i < COUNT_OF(stages); ++i) {
        char text[32];
        (void)snprintf(text, sizeof text, "%.3f ms", 1000 * stages[i].seconds);
        gui_bar(stages[i].label, INDENT, stages[i].seconds / max_float(profile->step, FLT_MIN), text);
    }
    const ed_world_stats stats = session->stage.world->get_stats(session->scene);
    gui_pair("Frame", INDENT, "%.1f ms, %d draw calls", 1000 * viewer->frame_seconds, viewer->draw_calls);
    gui_pair("Steps", INDENT, "%" PRIu64, session->step);
    gui_pair("Bodies", INDENT, "%" PRIu32 ", %" PRIu32 " awake", stats.body_count, stats.awake_body_count);
    gui_pair("Contacts", INDENT, "%" PRIu32 " of %" PRIu32 " pairs", stats.contact_count, stats.pair_count);
}

void panel_show_events(const viewer_t *viewer) {
    gui_begin_log(LOG_HEIGHT);
    for (uint64_t line = event_log_first(&viewer->event_log); line < viewer->event_log.count; ++line)
        gui_text(GUI_QUIET, "%s", event_log_line(&viewer->event_log, line));
    gui_end_log();
}
