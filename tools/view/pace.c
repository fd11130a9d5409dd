// Steps the scene as time passes.
#include "tools/view/demos/demo.h"

#include <string.h>

#define NEW_PROFILE_SHARE 0.05F

static void add_to_mean(ed_profile *mean, const ed_profile *latest, float share) {
    float means[sizeof *mean / sizeof(float)];
    float times[COUNT_OF(means)];
    memcpy(means, mean, sizeof means);
    memcpy(times, latest, sizeof times);
    for (size_t i = 0; i < COUNT_OF(means); ++i)
        means[i] += share * (times[i] - means[i]);
    memcpy(mean, means, sizeof means);
}

// A failed step is reported through the scene's diagnostic, and the rest of the world goes on.
void viewer_step(viewer_t *viewer) {
    session_t *session = viewer->session;
    const demo_t *demo = session->demo;
    ed_error error;
    ++session->step;
    if (!demo->replaces_actions && ed_scene_play(session->scene, session->step, &error) != ED_OK)
        viewer_report(viewer, "%s", error.message);
    if (demo->before_step) demo->before_step(viewer);
    ed_profile profile;
    (void)session->stage.world->step(session->scene, &profile);
    add_to_mean(&session->profile, &profile, session->step == 1 ? 1 : NEW_PROFILE_SHARE);
    event_log_write_events(&viewer->event_log, session->scene, session->step);
    if (demo->after_step) demo->after_step(viewer);
    session->blend = 1;
    viewer_extend_trail(viewer);
    history_record(session);
}

void viewer_advance(viewer_t *viewer, double seconds) {
    session_t *session = viewer->session;
    if (viewer->is_paused) return;
    for (int steps = ed_stepper_advance(&session->stepper, seconds, NULL); steps > 0; --steps)
        viewer_step(viewer);
    // The debug drawing shows the last step, so the bodies must too.
    session->blend = viewer->switches ? 1 : ed_stepper_blend(&session->stepper);
}
