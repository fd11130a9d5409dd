// The context for writing a world as a scene. The world is first described as a JSON tree, which is then
// printed.
//
// Running out of memory sets a flag in the writer and is not returned. What could not be made is null, and
// each function accepts a null object or list.
#pragma once

#include "io/scene/names.h"
#include "io/scene/scene.h"

// The things that a scene file cannot express. export_warnings.c has their messages.
typedef enum export_warning {
    WARN_USER_DATA,
    WARN_HOOK,
    WARN_NAME,
    WARN_TAG,
    WARN_RANGE,
    WARN_MIX_TIE,
    WARN_IDLE_FIELD,
    WARN_IDLE_MATERIALS,
    WARN_CAPSULE,
    WARN_PATCH,
    WARN_TILE_KINDS,
    WARN_IDLE_TILE_MAP,
    WARN_TURNS,
    WARN_GRAB_TARGET,
    WARN_ACTION,
    WARN_RESTORE,
    WARN_FOLLOW,
    EXPORT_WARNING_COUNT
} export_warning_t;

// An object of the world that the file names, or that another part of the file refers to.
typedef struct entry {
    uint64_t id; // of its handle, or its address
    const char *name;
    size_t index;             // in the file's list
    const scene_item_t *item; // null unless it was loaded with the scene
    size_t duplicates;        // how many others have asked for its name
    double origin_rounding;   // of a body, in metres
    size_t uses;              // of a mesh
    struct entry *map;        // the tile map that a shape is a patch of
    struct legend *legend;    // of a tile map, once that is written
} entry_t;

typedef struct name_table {
    struct lh_table *by_id, *by_name;
    entry_t *entries; // of bodies, joints and waters, in the file's order
    size_t count;
} name_table_t;

enum { BODIES, JOINTS, RAGDOLLS, WATERS, MESHES, SHAPES, TILE_MAPS, NAME_TABLE_COUNT };

typedef struct writer {
    const void *world;
    const ed_scene *scene; // null for a bare world
    ed_scene_write_def def;
    json_object *meshes;
    name_table_t tables[NAME_TABLE_COUNT];
    struct {
        size_t count;
        const char *first; // the name of the first object affected; may be null
    } warnings[EXPORT_WARNING_COUNT];
    struct allocation *allocations; // all that writer_allocate has given out
    bool out_of_memory;
} writer_t;

// Returns zeroed memory that lasts until writer_release.
void *writer_allocate(writer_t *writer, size_t count, size_t size);
void writer_release(writer_t *writer);

// Returns the text itself if it is valid UTF-8, or else a copy with question marks for the invalid bytes.
const char *writer_sanitize_text(writer_t *writer, const char *text);
