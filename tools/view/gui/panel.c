// The panel's controls.
#include "tools/view/gui/panel.h"

#include "tools/view/demos/demo.h"
#include "tools/view/gui/gui.h"

#define BUTTON_WIDTH 90.0F
#define MAX_GRAVITY 30.0F

enum { MAX_SUB_STEPS = 64 };

static void show_transport(viewer_t *viewer) {
    if (gui_button(viewer->is_paused ? "Play" : "Pause", BUTTON_WIDTH))
        viewer->is_paused = !viewer->is_paused;
    gui_same_line();
    if (gui_button("Step", BUTTON_WIDTH)) {
        viewer->is_paused = true;
        viewer_step(viewer);
    }
    gui_same_line();
    if (gui_button("Restart", BUTTON_WIDTH)) viewer_restart(viewer);
}

// The rewind control counts the steps from the newest that the history has.
static void show_rewind(viewer_t *viewer) {
    const history_t *history = &viewer->session->history;
    const int64_t newest = (int64_t)history->end - 1;
    const int oldest = SDL_min((int)((int64_t)history->first - newest), 0);
    int offset = (int)((int64_t)viewer->session->step - newest);
    if (gui_whole_slider("Rewind", &offset, oldest, 0)) viewer_rewind(viewer, (uint64_t)(newest + offset));
}

static void show_scenes(viewer_t *viewer) {
    const catalog_t *catalog = &viewer->catalog;
    for (size_t i = 0; i < catalog->entries.count; ++i) {
        const catalog_entry_t *entry = &catalog->entries.items[i];
        const size_t place = i < catalog->shipped_count ? i : i - catalog->shipped_count;
        if (i == catalog->shipped_count) gui_text(GUI_QUIET, "In your folder");
        if (place % 2 == 1) gui_second_column();
        gui_begin_group((int)i);
        if (gui_choice(entry->title, is_same_file(entry->path, viewer->path)))
            (void)viewer_open(viewer, entry->path);
        gui_end_group();
    }
}

static void show_world(viewer_t *viewer) {
    session_t *session = viewer->session;
    step_settings_t settings = session->stage.world->get_settings(session->scene);
    bool is_changed = gui_slider("Gravity x", &settings.gravity.x, -MAX_GRAVITY, MAX_GRAVITY, "%.2f m/s²");
    is_changed |= gui_slider("Gravity y", &settings.gravity.y, -MAX_GRAVITY, MAX_GRAVITY, "%.2f m/s²");
    if (!viewer->camera.is_flat)
        is_changed |= gui_slider("Gravity z", &settings.gravity.z, -MAX_GRAVITY, MAX_GRAVITY, "%.2f m/s²");
    is_changed |= gui_whole_slider("Sub-steps", &settings.sub_steps, 1, MAX_SUB_STEPS);
    const int most_threads = SDL_min(SDL_max(SDL_GetCPUCount(), settings.threads), ED_MAX_THREADS);
    is_changed |= gui_whole_slider("Threads", &settings.threads, 1, most_threads);
    if (!is_changed) return;
    session->stage.world->set_settings(session->scene, &settings);
    viewer->threads = session->stage.world->get_settings(session->scene).threads;
}

// The engine refuses waves that would loop. Its reason is then shown, and the slider stays where it was.
static void show_waves_of(viewer_t *viewer, size_t water) {
    session_t *session = viewer->session;
    const wave_scale_t old = session->wave_scales[water];
    wave_scale_t wanted = old;
    bool is_changed = gui_slider("Height", &wanted.height, 0.05F, 6, "× %.2f");
    is_changed |= gui_slider("Length", &wanted.length, 0.2F, 3, "× %.2f");
    is_changed |= gui_slider("Speed", &wanted.speed, 0.05F, 3, "× %.2f");
    if (!is_changed) return;
    viewer->error[0] = 0;
    const wave_scale_t by = {wanted.height / old.height, wanted.length / old.length,
                             wanted.speed / old.speed};
    if (session->stage.world->scale_waves(session->scene, water, by) == ED_OK)
        session->wave_scales[water] = wanted;
}

static void show_waves(viewer_t *viewer) {
    const ed_scene *scene = viewer->session->scene;
    for (size_t i = 0; i < ed_scene_get_water_count(scene); ++i) {
        if (ed_scene_get_water_count(scene) > 1) gui_text(GUI_PLAIN, "%s", ed_scene_get_water_name(scene, i));
        gui_begin_group((int)i);
        show_waves_of(viewer, i);
        gui_end_group();
    }
}

static void show_switches(viewer_t *viewer) {
    static const struct {
        const char *label;
        uint32_t flag;
    } switches[] = {{"Colliders", ED_DRAW_COLLIDERS},
                    {"Collider edges", ED_DRAW_COLLIDER_EDGES},
                    {"Collider boxes", ED_DRAW_COLLIDER_BOXES},
                    {"Broad phase", ED_DRAW_BROAD_PHASE},
                    {"Mass properties", ED_DRAW_MASS_PROPERTIES},
                    {"Contacts", ED_DRAW_CONTACTS},
                    {"Collision events", ED_DRAW_COLLISION_EVENTS},
                    {"Trigger events", ED_DRAW_TRIGGER_EVENTS},
                    {"Joints", ED_DRAW_JOINTS},
                    {"Water", ED_DRAW_WATER},
                    {"Float points", ED_DRAW_FLOAT_POINTS},
                    {"Characters", ED_DRAW_CHARACTERS}};
    gui_begin_group(0);
    gui_checkbox("Bodies", &viewer->shows_bodies);
    for (size_t i = 0; i < COUNT_OF(switches); ++i) {
        bool is_on = viewer->switches & switches[i].flag;
        if (i % 2 == 0) gui_second_column();
        if (gui_checkbox(switches[i].label, &is_on)) viewer->switches ^= switches[i].flag;
    }
    gui_end_group();
}

static void show_tracer(viewer_t *viewer) {
    trace_options_t *tracing = &viewer->tracing;
    gui_checkbox("Show the inset", &viewer->shows_inset);
    gui_second_column();
    gui_checkbox("Shadows", &tracing->shadows);
    gui_checkbox("Sphere casts", &tracing->sphere_casts);
    gui_second_column();
    gui_checkbox("Alternate keys", &tracing->alternate_keys);
    gui_checkbox("Water's surface", &tracing->water);
    gui_second_column();
    gui_slider("Ambient", &tracing->ambient, 0, 1, "%.2f");
}

void panel_show(viewer_t *viewer) {
    gui_begin_panel(viewer->camera.width, PANEL_WIDTH, viewer->camera.height);
    show_transport(viewer);
    show_rewind(viewer);
    if (gui_section("Scenes", true)) show_scenes(viewer);
    const session_t *session = viewer->session;
    if (session->demo->fill_panel && gui_section("Demo", true)) session->demo->fill_panel(viewer);
    if (ed_scene_get_water_count(session->scene) > 0 && gui_section("Waves", true)) show_waves(viewer);
    if (gui_section("World", true)) show_world(viewer);
    if (gui_section("Debug drawing", false)) show_switches(viewer);
    if (gui_section("Ray tracer", false)) show_tracer(viewer);
    if (gui_section("Time", false)) panel_show_times(viewer);
    if (gui_section("Picked body", true)) panel_show_body(viewer);
    if (gui_section("Events", true)) panel_show_events(viewer);
    gui_end();
}
