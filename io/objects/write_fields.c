#include "io/objects/fields.h"
#include "io/objects/rotation.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

// Numbers are compared by value, so that -0 is the same as 0.
static bool same_floats(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; ++i)
        if (a[i] != b[i]) return false;
    return true;
}

static bool same_point(point_t a, point_t b) {
    for (int axis = 0; axis < DIM; ++axis)
        if (point_at(a, axis) != point_at(b, axis)) return false;
    return true;
}

static bool same_value(const field_t *field, const void *a, const void *b) {
    switch (field->type) {
    case FIELD_FLOAT:
    case FIELD_VEC:
    case FIELD_DIRECTION: return same_floats(a, b, float_count(field));
    case FIELD_ROT: return same_floats(a, b, ROT_SIZE);
    case FIELD_POINT: return same_point(*(const point_t *)a, *(const point_t *)b);
    case FIELD_RECORD: return same_fields(field->record(), a, b);
    default: return memcmp(a, b, field->size) == 0;
    }
}

bool same_fields(const field_table_t *table, const void *a, const void *b) {
    FOR_EACH_FIELD(field, table) {
        if ((field_has_key(field) || field_is_nested(field)) &&
            !same_value(field, (const char *)a + field->offset, (const char *)b + field->offset))
            return false;
    }
    return true;
}

// A word for several flags comes before the words for each, and so is preferred.
static void put_flags(writer_t *writer, json_object *list, const choice_t *words, uint32_t flags) {
    for (; words->name; ++words) {
        if ((flags & words->value) != words->value) continue;
        put_text(writer, list, NULL, words->name);
        flags &= ~words->value;
    }
}

static void put_word(writer_t *writer, json_object *to, const field_t *field, const void *value) {
    const char *key = field_key(field);
    const int64_t integer = field_integer(field, value);
    const uint32_t word = (uint32_t)integer;
    if (field->type == FIELD_INT || field->type == FIELD_UINT)
        put_whole(writer, to, key, integer);
    else if (field->type == FIELD_FLAGS)
        put_flags(writer, put_list(writer, to, key), field->choices, word);
    else if (word == 0 && field->flags & FIELD_NULLABLE)
        put_null(writer, to, key);
    else
        put_text(writer, to, key, choice_name(field->choices, word));
}

static void put_components(writer_t *writer, json_object *to, const field_t *field, const float *value) {
    if (float_count(field) == 1)
        put_float(writer, to, field_key(field), *value);
    else
        put_floats(writer, to, field_key(field), value, float_count(field));
}

static void put_value(writer_t *writer, json_object *to, const field_t *field, const void *value) {
    const char *key = field_key(field);
    switch (field->type) {
    case FIELD_FLOAT:
    case FIELD_VEC:
    case FIELD_DIRECTION: put_components(writer, to, field, value); break;
    case FIELD_POINT: put_point(writer, to, key, *(const point_t *)value, 0); break;
    case FIELD_ROT: put_rotation(writer, to, key, *(const rot_t *)value); break;
    case FIELD_BOOL: put_json(writer, to, key, json_object_new_boolean(*(const bool *)value)); break;
    case FIELD_INT:
    case FIELD_UINT:
    case FIELD_CHOICE:
    case FIELD_FLAGS: put_word(writer, to, field, value); break;
    case FIELD_LAYERS: put_layers(writer, to, key, *(const uint64_t *)value); break;
    case FIELD_ID:
    case FIELD_BYTES:
    case FIELD_RECORD: break;
    }
}

void write_fields(writer_t *writer, json_object *to, const field_table_t *table, const void *def,
                  const void *defaults) {
    if (!defaults) defaults = table->defaults;
    FOR_EACH_FIELD(field, table) {
        const void *value = (const char *)def + field->offset;
        const void *usual = (const char *)defaults + field->offset;
        if (!field_applies(field, def)) continue;
        if (field_is_nested(field))
            write_fields(writer, to, field->record(), value, usual);
        else if (field_has_key(field) && (field->flags & FIELD_REQUIRED || !same_value(field, value, usual)))
            put_value(writer, to, field, value);
    }
}
