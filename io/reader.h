// Reads checked values out of the tree. Each kind of object is a table of fields, so a new key is a new row.
#pragma once

#include "io/scene.h"

typedef struct reader {
    const source_t *source;
    ed_scene *scene;
    struct lh_table *bodies; // from a name to its scene_item_t
    struct lh_table *waters; // likewise
    struct lh_table *joints; // likewise
    struct lh_table *meshes; // from a name to its mesh, which `models` holds
    struct lh_table *models; // from lists of vertices and facets to their hull and mesh
} reader_t;

// Every JSON reader keeps whole numbers up to this.
#define MAX_EXACT_WHOLE ((int64_t)1 << 53)

// Blames a node for a mistake, and returns false.
#define refuse(reader, node, ...) fail_at((reader)->source, ED_ERROR_FORMAT, node, __VA_ARGS__)

// Reads a node into `to`, whose type is given at each such function.
typedef bool read_fn(const reader_t *reader, const node_t *node, void *to);

// ---- values.c

node_t node_member(const node_t *object, const char *key);
bool node_has(const node_t *object, const char *key);
node_t node_item(const node_t *list, size_t index);

// Zero for anything but a list.
size_t node_length(const node_t *list);

bool expect_type(const reader_t *reader, const node_t *node, json_type type);
bool expect_items(const reader_t *reader, const node_t *node); // a list that is not empty
bool read_double(const reader_t *reader, const node_t *node, double low, double high, double *to);
bool read_float(const reader_t *reader, const node_t *node, double low, double high, float *to);
bool read_positive(const reader_t *reader, const node_t *node, float low, float high, float *to);
bool read_whole(const reader_t *reader, const node_t *node, int64_t low, int64_t high, int64_t *to);

// A list of exactly `count` numbers, each from -limit to limit.
bool read_numbers(const reader_t *reader, const node_t *node, size_t count, double limit, double *to);

// Reads the items of a list to places `stride` bytes apart.
bool read_each(const reader_t *reader, const node_t *list, read_fn *read, void *to, size_t stride);

// Reads each member of an object, whatever its key.
bool read_members(const reader_t *reader, const node_t *object, read_fn *read, void *to);

read_fn read_bool;         // bool
read_fn read_text;         // const char *, which lasts as long as the tree
read_fn read_real;         // float
read_fn read_not_negative; // float
read_fn read_fraction;     // float, from 0 to 1
read_fn read_size;         // float
read_fn read_mass;         // float; a density too
read_fn read_acceleration; // float, positive
read_fn read_nothing;      // for a key that the caller reads itself
read_fn read_only_3d;      // for a key that 2D lacks

// ---- words.c

// A table whose rows each start with a name. It ends at a row whose name is null.
typedef struct words {
    const void *rows;
    size_t stride;
} words_t;

#define WORDS(table) ((words_t){(table), sizeof *(table)})

// The row that a text names, in any letter case. `what` is its meaning, such as "shape type".
const void *read_word(const reader_t *reader, const node_t *node, const char *what, words_t words);

// Null if none is near enough to be what was meant.
const char *nearest_word(const char *word, const words_t *tables, size_t table_count);

// Refuses a word that none of the tables has, and suggests the nearest that one has.
bool refuse_word(const reader_t *reader, const node_t *node, const char *what, const char *word,
                 const words_t *tables, size_t table_count);

// Refuses a name that is not among a table's keys, and suggests the nearest that is.
bool refuse_name(const reader_t *reader, const node_t *node, struct lh_table *table, const char *noun,
                 const char *name);

// Refuses an object that lacks a key, before its other keys are known to be right: one may be this, misspelt.
bool refuse_missing_key(const reader_t *reader, const node_t *object, const char *key, const char *advice);

// ---- fields.c

// A table of fields ends at a row whose key is null.
typedef struct field {
    const char *key;
    read_fn *read;
    size_t offset; // of the value, in the struct that the object is read into
    enum { KEY_OPTIONAL, KEY_REQUIRED } need;
} field_t;

enum { KIND_ONLY_3D = 1, KIND_ONLY_2D = 2 };

// The first member of each row in a table of shape types, joint types or verbs.
typedef struct kind {
    const char *name;
    const field_t *fields; // beside those that all kinds share
    unsigned flags;
} kind_t;

// `own` may be null. A key that neither table has is refused.
bool read_object(const reader_t *reader, const node_t *node, const field_t *shared, const field_t *own,
                 void *to);

// An object must have one of two keys, and not both.
bool expect_one_key(const reader_t *reader, const node_t *object, const char *key, const char *other);

// The row for the kind that an object names under `key`.
const void *read_kind(const reader_t *reader, const node_t *object, const char *key, const char *what,
                      words_t kinds);

// ---- choices.c

read_fn read_body_type;    // ed_body_type
read_fn read_force_mode;   // ed_force_mode
read_fn read_lasting_mode; // ed_force_mode: force or acceleration
read_fn read_instant_mode; // ed_force_mode: impulse or velocity change
read_fn read_measure;      // ed_explosion_measure
read_fn read_slowing;      // ed_boomerang_slowing
read_fn read_falloff;      // ed_falloff
read_fn read_response;     // ed_response
read_fn read_mix;          // ed_mix; null is unset
read_fn read_mix_priority; // uint8_t[ED_MIX_TABLE_SIZE]
read_fn read_locks;        // uint32_t
read_fn read_layers;       // uint64_t
read_fn read_group;        // int32_t

// ---- roll.c

// The names of one of the scene's lists.
typedef struct roll {
    struct lh_table *table;
    const scene_item_t *items;
    const char *key;  // of the list
    const char *noun; // with an item's place, it stands for a name that the file leaves out
} roll_t;

// Names the item that `node` describes. `name` is null if the file gives none.
bool enrol(const reader_t *reader, const node_t *node, const roll_t *roll, const char *name,
           scene_item_t *item);

bool read_item_name(const reader_t *reader, const node_t *node, struct lh_table *table, const char *noun,
                    const scene_item_t **to);
