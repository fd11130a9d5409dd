// What a scene keeps. The code for each dimension is reached through a table.
#pragma once

#include "io/schedule.h"
#include "io/source.h"

#include <eider/io.h>

// The latest version of the format. One that is left out is 1, whatever this becomes.
#define FORMAT_VERSION 1

#define DEFAULT_TIME_STEP (1.0F / 60)

// That of a screen as far away as it is high: 2 atan(1/2).
#define DEFAULT_FIELD_OF_VIEW 0.9272952F

// A body, a joint or a water of the file.
typedef struct scene_item {
    const char *name;
    uint64_t id; // of its handle

    // Zero where the file gives none.
    uint32_t color;
    uint32_t *shape_colors;
    size_t shape_color_count;
} scene_item_t;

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

    scene_item_t *bodies;
    size_t body_count;
    scene_item_t *waters;
    size_t water_count;
    scene_item_t *joints;
    size_t joint_count;
    ed_scene_view view;
    const struct scene_tile_map *tile_maps; // a list
    schedule_t schedule;
    const char *actions_text; // the list as the file has it, for writing; may be null
    uint64_t played_step;     // the last
    ed_scene_query *queries;  // room for one from each action
    size_t query_count;
    char **warnings;
    size_t warning_count;
    size_t unlisted_warning_count;

    // While this library calls the engine, the engine's complaint goes to `verdict` and not to the host.
    bool is_calling;
    ed_error verdict;
};

// In these two, `defaults` starts a whole definition. The first fills the caller's, which is `size` long. The
// second overwrites the defaults with as much as the caller's has, unless that is null.
void definition_init(void *def, size_t size, const ed_def_header *defaults);
bool definition_read(const char *call, const char *init_name, const ed_def_header *given,
                     ed_def_header *defaults, ed_error *error);

// An empty scene with the host's choices, checked. `call` names the caller in messages.
ed_scene *scene_create(const char *call, const ed_scene_def *def, const source_t *source);

// Zeroed memory that lasts as long as the scene.
void *scene_allocate(ed_scene *scene, const source_t *source, size_t count, size_t size);
const char *scene_copy_text(ed_scene *scene, const source_t *source, const char *text);

// Keeps a warning, worded as by fail_at. It fails only for want of memory.
bool warn_at(ed_scene *scene, const source_t *source, const node_t *node, const char *format, ...)
    PRINTF_LIKE(4, 5);

// ---- import/

// It holds what one load takes from models' files.
struct importer *importer_create(void);
void importer_destroy(struct importer *importer);

// Whether the name or the first bytes are those of a model.
bool is_model(const char *name, const void *bytes, size_t size);

// Any bytes that are not named as another kind of model are taken for glTF. It sets the source's text.
bool build_from_model(ed_scene *scene, source_t *source, const void *bytes, size_t size);
