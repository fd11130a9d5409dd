// The profiler: the wall time of a step's stages. The times are not state, and nothing in the engine reads
// them.
#pragma once

#include "base/clock.h"

#include <eider/common.h>

typedef struct profiler {
    bool is_on;
    double mark; // when the last stage ended
    ed_profile times;
} profiler_t;

static inline void profiler_begin_step(profiler_t *profiler) {
    profiler->times = (ed_profile){0};
    if (profiler->is_on) profiler->mark = monotonic_seconds();
}

// Adds the time since the last lap to one stage's time, and to the step's.
static inline void profiler_lap(profiler_t *profiler, float *stage) {
    if (!profiler->is_on) return;
    const double before = profiler->mark;
    profiler->mark = monotonic_seconds();
    const float seconds = (float)(profiler->mark - before);
    *stage += seconds;
    profiler->times.step += seconds;
}

#define PROFILE_LAP(world, stage) profiler_lap(&(world)->profiler, &(world)->profiler.times.stage)
