// A loaded scene: its world, the names of what is in it, and its actions.
#pragma once

#include "io/json/reader.h"
#include "io/scene/names.h"
#include "io/scene/schedule.h"

#include <eider/io.h>

// The latest version of the format. A file that gives none is version 1, whatever this becomes.
#define FORMAT_VERSION 1

#define DEFAULT_TIME_STEP (1.0F / 60)

// The angle of a screen that is as far away as it is high: 2 atan(1/2).
#define DEFAULT_FIELD_OF_VIEW 0.9272952F

// A body, a joint, a ragdoll or a water of the file.
typedef struct scene_item {
    const char *name;
    uint64_t id; // of its handle

    // A colour is zero where the file gives none.
    uint32_t color;
    uint32_t *shape_colors;
    size_t shape_color_count;
} scene_item_t;

struct writer;

// The entry points of the code that is compiled for each dimension.
typedef struct dimension {
    int count;
    bool (*build)(ed_scene *scene, const source_t *source, const node_t *root);
    bool (*play)(ed_scene *scene, const source_t *source, size_t action, uint64_t step);
    void (*write)(struct writer *writer, json_object *root);
    void (*release)(ed_scene *scene);
} dimension_t;

struct ed_scene {
    ed_scene_def def;
    const char *name;
    struct block *blocks; // all that scene_allocate has given out

    const dimension_t *dimension; // its functions know the types of the next three
    void *world;
    void *snapshot;
    void *actions;
    float time_step;

    scene_item_t *bodies;
    size_t body_count;
    scene_item_t *waters;
    size_t water_count;
    scene_item_t *joints;
    size_t joint_count;
    scene_item_t *ragdolls;
    size_t ragdoll_count;
    void *skeletons; // a scene_skeleton_t for each ragdoll
    ed_scene_view view;
    const struct scene_tile_map *tile_maps; // a linked list
    schedule_t schedule;
    const char *actions_text; // the list as the file has it, for writing; may be null
    uint64_t played_step;     // the last step whose actions were played
    ed_scene_query *queries;  // room for one from each action
    size_t query_count;
    char **warnings;
    size_t warning_count;
    size_t unlisted_warning_count;

    // While this library calls the engine, the engine's errors go to `engine_error` and not to the host.
    bool is_calling;
    ed_error engine_error;
};

// Whether all calls on the scene's world have succeeded. If not, the error is reported at the node.
static inline bool world_accepted(const reader_t *reader, const node_t *node) {
    return engine_accepted(reader->source, node, &reader->scene->engine_error);
}
