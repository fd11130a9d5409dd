// What the solver keeps from step to step: its kernels, its plan and its memory.
#pragma once

#include "solver/external_forces.h"
#include "solver/mechanisms/mechanisms.h"
#include "solver/medium.h"
#include "task/scheduler.h"

// What jams.c finds of an island.
typedef struct jam {
    float mass;
    // Twice the kinetic energy: with no constraints, after the step, and of the step's mean velocities.
    float free, last, mean;
    float push_speed; // the greatest of the kinematic bodies on it
    bool is_suspect;  // some body has leapt
    bool has_culprit; // a body would diverge with no constraints
    bool has_joints, is_jammed;
} jam_t;

typedef struct solver {
    const solver_kernels_t *kernels;
    scheduler_t *scheduler;
    uint32_t thread_count;
    plan_t plan;
    external_forces_t external_forces;
    mechanisms_t mechanisms;
    medium_t medium;
    ARRAY(jam_t) jams;  // by island; only those of groups with joints are used
    bytes_t memory;     // one shared group's, or else a part for each worker
    size_t worker_size; // of each part
} solver_t;
