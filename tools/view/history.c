// Keeps a snapshot of each of the last steps, and goes back to one.
#include "tools/view/demos/demo.h"

#include <stdlib.h>
#include <string.h>

#define MEMORY_BUDGET (512U << 20) // bytes

static moment_t *moment_of(session_t *session, uint64_t step) {
    return &session->history.moments[step % HISTORY_LENGTH];
}

static size_t scales_size(const session_t *session) {
    return ed_scene_get_water_count(session->scene) * sizeof *session->wave_scales;
}

static void forget_moment(const session_t *session, moment_t *moment) {
    session->stage.world->forget(moment->snapshot);
    free(moment->wave_scales);
    free(moment->game);
    *moment = (moment_t){0};
}

// A world's size stands for that of its snapshots, which are smaller.
static uint64_t affordable_length(const session_t *session) {
    const uint64_t length = MEMORY_BUDGET / session->stage.world->get_stats(session->scene).memory_bytes;
    return SDL_clamp(length, 2, HISTORY_LENGTH);
}

// The oldest moment's memory goes to the new one, so a full history allocates nothing.
static void make_way(session_t *session) {
    history_t *history = &session->history;
    moment_t *newest = moment_of(session, session->step);
    for (uint64_t step = session->step + 1; step < history->end; ++step)
        forget_moment(session, moment_of(session, step));
    history->end = session->step + 1;
    for (const uint64_t length = affordable_length(session); history->end - history->first > length;) {
        moment_t *oldest = moment_of(session, history->first++);
        if (oldest == newest) continue;
        forget_moment(session, newest);
        *newest = *oldest;
        *oldest = (moment_t){0};
    }
}

void history_record(session_t *session) {
    make_way(session);
    moment_t *moment = moment_of(session, session->step);
    if (!session->stage.world->remember(session->scene, &moment->snapshot)) {
        history_release(session);
        session->history.first = session->history.end;
        return;
    }
    if (!moment->game) {
        moment->game = allocate(session->demo->game_size, 1);
        moment->wave_scales = allocate(scales_size(session), 1);
    }
    if (session->game) memcpy(moment->game, session->game, session->demo->game_size);
    memcpy(moment->wave_scales, session->wave_scales, scales_size(session));
    for (size_t i = 0; i < MAX_POINTERS; ++i)
        moment->grabs[i] = session->pointers[i].role == POINTER_GRABBING ? session->pointers[i].grab : 0;
}

// No pointer holds now what it held then.
static void let_go(session_t *session, const moment_t *moment) {
    for (size_t i = 0; i < MAX_POINTERS; ++i) {
        if (session->pointers[i].role != POINTER_UP) session->pointers[i].role = POINTER_IDLE;
        session->stage.body->release(session->scene, moment->grabs[i]);
    }
}

void viewer_rewind(viewer_t *viewer, uint64_t step) {
    session_t *session = viewer->session;
    viewer->is_paused = true;
    if (step < session->history.first || step >= session->history.end) return;
    const moment_t *moment = moment_of(session, step);
    if (!session->stage.world->recall(session->scene, moment->snapshot)) return;
    let_go(session, moment);
    if (session->game) memcpy(session->game, moment->game, session->demo->game_size);
    memcpy(session->wave_scales, moment->wave_scales, scales_size(session));
    session->step = step;
    session->blend = 1;
    session->trail_count = 0;
}

void history_release(session_t *session) {
    for (size_t i = 0; i < HISTORY_LENGTH; ++i)
        forget_moment(session, &session->history.moments[i]);
}
