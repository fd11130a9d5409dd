// Tables of fields: the one description of each setting in a public definition.
//
// A row gives the setting's default, its range check, its place in a save, its key in a scene file, and its
// entries in the two schemas. check/fields.h, state/fields.h and io/objects/fields.h walk the rows. Rules
// that tie two settings together stay as code, and so do pointers and handles. docs/extending.md adds a
// setting.
//
//     FIELD(member, TYPE, default, min, max, since, optional members of field_t...)
//
// `since` is the first version of the save format that has the field. Rows are saved in their order, so that
// order is fixed once it is released. The tables are all inline, so that libeider-io has its own copy.
#pragma once

#include "base/compiler.h"
#include "fields/choice.h"
#include "fields/limits.h"
#include "math/math.h"

#include <float.h>
#include <string.h>

typedef enum field_type {
    FIELD_FLOAT,     // `min` above zero means that zero or less is ED_ERROR_NOT_POSITIVE
    FIELD_VEC,       // floats, each in the range: a vector, or an angular quantity of either dimension
    FIELD_DIRECTION, // a vector of any length but zero
    FIELD_POINT,     // doubles, each in the range
    FIELD_ROT,       // a rotation of unit length, which the check normalises
    FIELD_BOOL,
    FIELD_INT,
    FIELD_UINT,
    FIELD_CHOICE, // an enumeration, saved as one byte
    FIELD_FLAGS,  // a uint32_t with no bits outside `max`, saved as one byte
    FIELD_LAYERS, // a uint64_t mask of layers
    FIELD_ID,     // a uint64_t of the user's, with no key in a scene
    FIELD_BYTES,  // an array of bytes, with no key in a scene
    FIELD_RECORD  // a struct with a table of its own, whose keys a scene has beside the definition's
} field_type_t;

enum {
    FIELD_REQUIRED = 1,  // a scene must give the key
    FIELD_NULLABLE = 2,  // a choice may be 0, which a scene spells null
    FIELD_NO_KEY = 4,    // a scene has no key for it, or one that has a reader of its own
    FIELD_NO_SAVE = 8,   // a save does not hold it, or holds it in another form
    FIELD_NO_CHECK = 16, // code checks it, since its range depends on other settings
    FIELD_NOT_KEPT = FIELD_NO_KEY | FIELD_NO_SAVE
};

// When a setting takes effect. `text` follows "applies only with" in a scene's message.
typedef struct field_condition {
    bool (*holds)(const void *def);
    const char *text;
} field_condition_t;

typedef const struct field_table *field_table_fn(void);

typedef struct field {
    const char *name;
    size_t offset, size;
    field_type_t type;
    double min, max;
    uint32_t since;

    // Optional
    uint32_t flags;
    const char *key;                  // in a scene, if that is not `name`
    const char *label;                // in a save's messages, if that is not `name`
    const char *noun;                 // what `choices` are of, for a scene's messages
    const choice_t *choices;          // the values of a choice, or of flags
    field_table_fn *record;           // of a FIELD_RECORD
    const field_condition_t *applies; // unless it holds, the setting does nothing, and may be anything
} field_t;

typedef struct field_table {
    const char *type_name;
    const void *defaults;
    size_t size; // of the struct
    const field_t *fields;
    size_t count;
} field_table_t;

#define FOR_EACH_FIELD(field, table)                                                                         \
    for (const field_t *(field) = (table)->fields; (field) < (table)->fields + (table)->count; ++(field))

// The row of the member at this offset, which must have one.
static inline const field_t *field_at(const field_table_t *table, size_t offset) {
    const field_t *field = table->fields;
    for (; field->offset != offset; ++field)
        ASSERT(field + 1 < table->fields + table->count);
    return field;
}

static inline const char *field_key(const field_t *field) {
    return field->key ? field->key : field->name;
}

// The keys of a nested record stand beside those of its definition.
static inline bool field_is_nested(const field_t *field) {
    return field->type == FIELD_RECORD && !(field->flags & FIELD_NO_KEY);
}

static inline bool field_has_key(const field_t *field) {
    return !(field->flags & FIELD_NO_KEY) && field->type != FIELD_ID && field->type != FIELD_BYTES &&
           field->type != FIELD_RECORD;
}

static inline bool field_applies(const field_t *field, const void *def) {
    return !field->applies || field->applies->holds(def);
}

static inline bool field_is_in_range(const field_t *field, double value) {
    return value >= field->min && value <= field->max;
}

// Returns the value of a field of 32 bits: an integer, a choice or flags.
static inline int64_t field_integer(const field_t *field, const void *value) {
    uint32_t word = 0;
    memcpy(&word, value, sizeof word);
    return field->type == FIELD_INT ? (int64_t)(int32_t)word : (int64_t)word;
}

static inline void copy_saved_fields(const field_table_t *table, void *to, const void *from) {
    FOR_EACH_FIELD(field, table) {
        if (!(field->flags & FIELD_NO_SAVE))
            memcpy((char *)to + field->offset, (const char *)from + field->offset, field->size);
    }
}

// ---- Making a table

// A member's initialiser, and its row. `owner_t` is the struct, which FIELD_TABLE names.
#define FIELD_DEFAULT(member, kind, initial, ...) .member = initial, // NOLINT(bugprone-macro-parentheses)
#define FIELD_ROW(member, kind, initial, low, high, ...)                                                     \
    {.name = #member,                                                                                        \
     .offset = offsetof(owner_t, member),                                                                    \
     .size = sizeof(((owner_t *)0)->member),                                                                 \
     .type = FIELD_##kind,                                                                                   \
     .min = (low),                                                                                           \
     .max = (high),                                                                                          \
     .since = __VA_ARGS__},

#define FIELD_TABLE(prefix, type, ROWS)                                                                      \
    static inline const field_table_t *prefix##_fields(void) {                                               \
        typedef type owner_t;                                                                                \
        static const field_t fields[] = {ROWS(FIELD_ROW)};                                                   \
        static const field_table_t table = {DIM_EXPANDED_STRING(type), &prefix##_defaults, sizeof(type),     \
                                            fields, COUNT_OF(fields)};                                       \
        return &table;                                                                                       \
    }

// These two define `prefix_defaults` and `prefix_fields()`. A definition starts with a header, whose `kind`
// is a number that no other definition has. A record has no header.
#define DEFINITION(prefix, type, kind, ROWS)                                                                 \
    static const type prefix##_defaults = {.header = {sizeof(type), 0xE1DE0000U + 0x100U * ED_DIM + (kind)}, \
                                           ROWS(FIELD_DEFAULT)};                                             \
    FIELD_TABLE(prefix, type, ROWS)

#define RECORD(prefix, type, ROWS)                                                                           \
    static const type prefix##_defaults = {ROWS(FIELD_DEFAULT)};                                             \
    FIELD_TABLE(prefix, type, ROWS)

// ---- Keeping settings in a record
//
// The world, a body, a shape and a joint keep no whole definition, since a step wants small records. Each has
// a list of the rows that its record holds as they are, and these macros make the members and copy them. A
// row of a VEC is a vec_t there.
typedef float field_FLOAT_t;
typedef vec_t field_VEC_t, field_DIRECTION_t;
typedef point_t field_POINT_t;
typedef rot_t field_ROT_t;
typedef bool field_BOOL_t;
typedef int32_t field_INT_t;
typedef uint32_t field_UINT_t, field_CHOICE_t, field_FLAGS_t;
typedef uint64_t field_LAYERS_t, field_ID_t;

#define FIELD_MEMBER(member, kind, ...) field_##kind##_t member;

// For a function that has `def` and `info`: an initialiser of either from the other, or an assignment.
#define FIELD_FROM_DEF(member, ...) .member = def->member,
#define FIELD_FROM_INFO(member, ...) .member = info->member,
#define FIELD_TO_INFO(member, ...) info->member = def->member;
#define FIELD_TO_DEF(member, ...) def.member = info->member;
