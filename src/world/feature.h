// The interface between the world and a feature, such as water or characters.
//
// A feature is one folder of src/features, with one feature_t that features/features.c lists. The world
// allocates the feature's state and passes it to each function as `context`. Any member but `size` may be
// null.
#pragma once

#include "serial/section.h"
#include "solver/external_forces.h"

typedef edn_world world_t;

// Features are told of the first three just before they happen, and of the last just after.
typedef enum body_change {
    BODY_DESTROYED,
    BODY_DISABLED,
    BODY_RETYPED,
    BODY_RESHAPED // its shapes, their filters or its centre of mass
} body_change_t;

// A part of debug drawing, which runs if any of its ED_DRAW_ flags is set. A list ends at a null function.
typedef struct draw_layer {
    uint32_t flags;
    void (*draw)(const world_t *world, const edn_draw_def *def);
} draw_layer_t;

// A section of a save. A list ends at a null function.
typedef struct section {
    section_format_t format;
    void (*serialize)(stream_t *stream, world_t *world);
} section_t;

typedef struct feature {
    // ---- State. `install` gets `size` zeroed bytes, and lists their arrays in the world's registries.
    // Snapshots then hold them, and the world frees them. `install` cannot fail, so it must allocate nothing
    // else.
    size_t size;
    void (*install)(void *context, world_t *world);
    void (*release)(void *context, world_t *world); // frees what is in no registry
    void (*after_restore)(void *context);

    // ---- The step, in this order. See step/solve.h and step/advance.h for what each may do.
    void (*clear_events)(void *context);
    void (*before_contacts)(void *context, world_t *world, float time_step); // may do what a public call may
    bool (*before_solve)(void *context, world_t *world, uint32_t source, float time_step);
    force_generator_fn *evaluate_forces;
    void (*after_solve)(void *context, world_t *world, float time_step);
    void (*after_advance)(void *context, world_t *world, float time_step);
    void (*after_step)(void *context, world_t *world, float time_step);

    void (*body_changes)(void *context, world_t *world, uint32_t body, body_change_t change);

    // ---- Saves. `pool` gives the pool of the feature's handles, whose free list is saved under `pool_name`.
    const section_t *sections;
    pool_t *(*pool)(void *context);
    const char *pool_name;

    // ---- Debugging. `explain` says why a body has no collision events with static shapes, or gives null.
    const draw_layer_t *layers;
    const char *(*explain)(const void *context, uint32_t body);
} feature_t;

// A feature's test of whether two bodies pass through each other. Any thread may call it.
typedef struct body_filter {
    bool (*disables_collision)(const void *context, uint32_t body_a, uint32_t body_b);
    const void *context;
} body_filter_t;

// A feature of one world.
typedef struct installed_feature {
    const feature_t *feature;
    void *context;
} installed_feature_t;
