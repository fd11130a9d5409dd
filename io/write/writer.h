// Writing a world as a scene: it is described as a tree of JSON values, which is then laid out as text.
//
// Running out of memory is noted in the writer and not returned. What could not be made is null, and each
// function takes a null object or list.
#pragma once

#include "io/choices.h"
#include "io/scene.h"
#include "io/write/names.h"

// What a file cannot say. losses.c has the words.
typedef enum loss {
    LOSS_USER_DATA,
    LOSS_HOOK,
    LOSS_NAME,
    LOSS_TAG,
    LOSS_RANGE,
    LOSS_MIX_TIE,
    LOSS_IDLE_FIELD,
    LOSS_IDLE_MATERIALS,
    LOSS_CAPSULE,
    LOSS_PATCH,
    LOSS_TILE_KINDS,
    LOSS_IDLE_TILE_MAP,
    LOSS_TURNS,
    LOSS_GRAB_TARGET,
    LOSS_ACTION,
    LOSS_RESTORE,
    LOSS_FOLLOW,
    LOSS_COUNT
} loss_t;

// Something of the world that the file names, or that something else must find again.
typedef struct entry {
    uint64_t id; // of its handle, or its address
    const char *name;
    size_t place;             // in the file's list
    const scene_item_t *item; // null unless it was loaded with the scene
    size_t namesakes;         // that have wanted its name
    size_t uses;              // of a mesh
    struct entry *map;        // that a shape is a patch of
    struct legend *legend;    // of a tile map, once that is written
} entry_t;

typedef struct roster {
    struct lh_table *by_id, *by_name;
    entry_t *entries; // of bodies, joints and waters, in the file's order
    size_t count;
} roster_t;

enum { BODIES, JOINTS, WATERS, MESHES, SHAPES, TILE_MAPS, ROSTER_COUNT };

typedef struct writer {
    const void *world;
    const ed_scene *scene; // null for a bare world
    ed_scene_write_def def;
    json_object *meshes;
    roster_t rosters[ROSTER_COUNT];
    struct {
        size_t count;
        const char *first; // the name of what it befell; may be null
    } losses[LOSS_COUNT];
    struct scrap *scraps; // all that writer_allocate has given out
    bool is_short_of_memory;
} writer_t;

// Fills the root object from the writer's world.
typedef void describe_fn(writer_t *writer, json_object *root);

describe_fn ed2__io_describe_world;
describe_fn ed3__io_describe_world;

// ---- roster.c

// Zeroed memory that lasts until writer_release.
void *writer_allocate(writer_t *writer, size_t count, size_t size);
void writer_release(writer_t *writer);

// Null if there is none.
entry_t *roster_find(const roster_t *roster, uint64_t id);

// The entry with this id, which is made if it is new.
entry_t *roster_enter(writer_t *writer, roster_t *roster, uint64_t id);

// Lists `count` handles in order, and finds those that are among the scene's `items`.
void roster_fill(writer_t *writer, roster_t *roster, const void *handles, size_t count,
                 const scene_item_t *items, size_t item_count);

// Gives an entry this name, or if that is taken one with a number after it.
void roster_name(writer_t *writer, roster_t *roster, entry_t *entry, const char *name);

// Makes the names of a list unique. An entry with none gets the one that loading would make from `noun`.
void roster_settle_names(writer_t *writer, roster_t *roster, const char *noun);

// Left out if loading would make the same.
void put_name(writer_t *writer, json_object *to, const entry_t *entry, const char *noun);

// A copy in which bytes that are not UTF-8 are question marks, or the text itself if it has none.
const char *writer_mend_text(writer_t *writer, const char *text);

// ---- losses.c

void note_loss(writer_t *writer, loss_t loss, const char *name);

// Notes user data that loading the file would not give back. `items` is the scene's list of such things.
void note_user_data(writer_t *writer, const entry_t *entry, const scene_item_t *items, uint64_t user_data);

void report_losses(const writer_t *writer, const char *path);

// ---- tree.c. Each adds to an object under `key`, or to the end of a list if that is null.

json_object *put_json(writer_t *writer, json_object *to, const char *key, json_object *value);
json_object *put_object(writer_t *writer, json_object *to, const char *key);
json_object *put_list(writer_t *writer, json_object *to, const char *key);
void put_null(writer_t *writer, json_object *to, const char *key);
void put_text(writer_t *writer, json_object *to, const char *key, const char *text); // nothing for null
void put_whole(writer_t *writer, json_object *to, const char *key, int64_t value);
void put_double(writer_t *writer, json_object *to, const char *key, double value);
void put_float(writer_t *writer, json_object *to, const char *key, float value);
void put_floats(writer_t *writer, json_object *to, const char *key, const float *values, size_t count);
void put_indices(writer_t *writer, json_object *to, const char *key, const uint8_t *values, size_t count);

// These add nothing for the usual value.
void offer_float(writer_t *writer, json_object *to, const char *key, float value, float usual);
void offer_bool(writer_t *writer, json_object *to, const char *key, bool value, bool usual);
void offer_choice(writer_t *writer, json_object *to, const char *key, const choice_t *choices, uint32_t value,
                  uint32_t usual);
void offer_layers(writer_t *writer, json_object *to, const char *key, uint64_t layers, uint64_t usual);
void offer_filter(writer_t *writer, json_object *to, ed_filter filter, ed_filter usual);
void offer_color(writer_t *writer, json_object *to, uint32_t color);

void drop_if_empty(json_object *object, const char *key);

// ---- layout.c

// The text, from malloc, or null when out of memory.
char *lay_out(json_object *root, size_t *length);

// ---- replace.c

// The file has either its old bytes or the new ones, whatever happens. On failure errno has the cause.
bool replace_file(const char *path, const void *bytes, size_t size);
