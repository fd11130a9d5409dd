// What a scene keeps. The code for each dimension is reached through a table.
#pragma once

#include "io/schedule.h"
#include "io/source.h"

#include <eider/io.h>

typedef struct scene_body {
    const char *name;
    uint64_t id; // of its handle
} scene_body_t;

typedef struct dimension {
    int count;
    bool (*build)(ed_scene *scene, const source_t *source, const node_t *root);
    bool (*play)(ed_scene *scene, const source_t *source, size_t action, uint64_t step);
    void (*release)(ed_scene *scene);
} dimension_t;

extern const dimension_t ed2__io_scene_dimension;
extern const dimension_t ed3__io_scene_dimension;

struct ed_scene {
    ed_scene_def def;
    const char *name;
    struct block *blocks; // all that scene_allocate has given out

    const dimension_t *dimension; // it knows the types of the next three
    void *world;
    void *snapshot;
    void *actions;
    float time_step;

    scene_body_t *bodies;
    size_t body_count;
    schedule_t schedule;
    ed_scene_query *queries; // room for one from each action
    size_t query_count;

    // While this library calls the engine, the engine's complaint goes to `verdict` and not to the host.
    bool is_calling;
    ed_error verdict;
};

// An empty scene with the host's choices, checked. `call` names the caller in messages.
ed_scene *scene_create(const char *call, const ed_scene_def *def, const source_t *source);

// Zeroed memory that lasts as long as the scene.
void *scene_allocate(ed_scene *scene, const source_t *source, size_t count, size_t size);
const char *scene_copy_text(ed_scene *scene, const source_t *source, const char *text);
