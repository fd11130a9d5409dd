#include "io/json/values.h"
#include "io/objects/fields.h"
#include "io/objects/rotation.h"
#include "io/objects/vectors.h"
#include "io/scene/choices.h"

#include <stdlib.h>

// ---- One value

// The range is tested after rounding, as the engine does it, since 1e-3 is less than 1e-3F.
static bool read_component(const reader_t *reader, const node_t *node, const field_t *field, float *to) {
    if (!expect_type(reader, node, json_type_double)) return false;
    const double value = json_object_get_double(node->json);
    if (fabs(value) <= (double)FLT_MAX && field_is_in_range(field, (double)(float)value)) {
        *to = (float)value;
        return true;
    }
    return read_float(reader, node, fmax(field->min, -FLT_MAX), fmin(field->max, FLT_MAX), to);
}

static bool read_components(const reader_t *reader, const node_t *node, const field_t *field, float *to) {
    const size_t count = float_count(field);
    if (count == 1) return read_component(reader, node, field, to);
    if (!expect_numbers(reader, node, count)) return false;
    for (size_t i = 0; i < count; ++i) {
        const node_t item = node_item(node, i);
        if (!read_component(reader, &item, field, &to[i])) return false;
    }
    return true;
}

static bool read_coordinates(const reader_t *reader, const node_t *node, const field_t *field, point_t *to) {
    ASSERT(field->min == -field->max);
    double parts[DIM];
    if (!read_numbers(reader, node, DIM, field->max, parts)) return false;
    *to = point_load(parts);
    return true;
}

static bool read_integer(const reader_t *reader, const node_t *node, const field_t *field, void *to) {
    int64_t value = 0;
    if (!read_whole(reader, node, (int64_t)field->min, (int64_t)field->max, &value)) return false;
    const uint32_t word = (uint32_t)value;
    memcpy(to, &word, sizeof word);
    return true;
}

static bool read_enumerator(const reader_t *reader, const node_t *node, const field_t *field, void *to) {
    memset(to, 0, field->size);
    return (!node->json && field->flags & FIELD_NULLABLE) ||
           read_choice(reader, node, field->noun, field->choices, to);
}

static bool read_flags(const reader_t *reader, const node_t *node, const field_t *field, uint32_t *to) {
    if (!expect_type(reader, node, json_type_array)) return false;
    *to = 0;
    for (size_t i = 0; i < node_length(node); ++i) {
        const node_t item = node_item(node, i);
        uint32_t flag = 0;
        if (!read_choice(reader, &item, field->noun, field->choices, &flag)) return false;
        *to |= flag;
    }
    return true;
}

static bool read_value(const reader_t *reader, const node_t *node, const field_t *field, void *to) {
    switch (field->type) {
    case FIELD_FLOAT:
    case FIELD_VEC: return read_components(reader, node, field, to);
    case FIELD_DIRECTION: return read_direction(reader, node, to);
    case FIELD_POINT: return read_coordinates(reader, node, field, to);
    case FIELD_ROT: return read_rotation(reader, node, to);
    case FIELD_BOOL: return read_bool(reader, node, to);
    case FIELD_INT:
    case FIELD_UINT: return read_integer(reader, node, field, to);
    case FIELD_CHOICE: return read_enumerator(reader, node, field, to);
    case FIELD_FLAGS: return read_flags(reader, node, field, to);
    case FIELD_LAYERS: return read_layers(reader, node, to);
    case FIELD_ID:
    case FIELD_BYTES:
    case FIELD_RECORD: break;
    }
    ASSERT(!field_has_key(field));
    return false;
}

// ---- Finding a key

// Returns the row for a key, or null. Adds to `offset` the place of its value in the definition.
static const field_t *find_field(const field_table_t *table, const char *key, size_t *offset) {
    if (!table) return NULL;
    FOR_EACH_FIELD(field, table) {
        const field_t *found = field_has_key(field) && strcmp(field_key(field), key) == 0 ? field : NULL;
        if (field_is_nested(field)) found = find_field(field->record(), key, offset);
        if (!found) continue;
        *offset += field->offset;
        return found;
    }
    return NULL;
}

// Appends to `names`, unless it is null, the keys of a table that no row replaces. Returns the new count.
static size_t list_keys(const object_keys_t *keys, const field_table_t *table, const char **names,
                        size_t count) {
    if (!table) return count;
    FOR_EACH_FIELD(field, table) {
        if (field_is_nested(field)) count = list_keys(keys, field->record(), names, count);
        if (!field_has_key(field) || find_row(keys->shared, keys->own, field_key(field))) continue;
        if (names) names[count] = field_key(field);
        ++count;
    }
    return count;
}

static bool refuse_unknown_key(const reader_t *reader, const node_t *member, const object_keys_t *keys) {
    static const json_key_t none[] = {{0}};
    const size_t count = list_keys(keys, keys->later, NULL, list_keys(keys, keys->table, NULL, 0));
    const char **names = calloc(count + 1, sizeof *names);
    if (!names) return fail_memory(reader->source);
    list_keys(keys, keys->later, names, list_keys(keys, keys->table, names, 0));
    const words_t tables[] = {WORDS(keys->own ? keys->own : none), WORDS(names),
                              WORDS(keys->shared ? keys->shared : none)};
    refuse_word(reader, member, "key", member->key, tables, COUNT_OF(tables));
    free((void *)names);
    return false;
}

// ---- A whole object

static bool read_field(const reader_t *reader, const node_t *member, void *context) {
    const object_keys_t *keys = context;
    size_t offset = 0;
    const field_t *field = find_field(keys->table, member->key, &offset);
    if (field) return read_value(reader, member, field, (char *)keys->def + offset);
    return find_field(keys->later, member->key, &offset) || refuse_unknown_key(reader, member, keys);
}

// Refuses a key that is missing, or that would have no effect with the other settings.
static bool check_presence(const reader_t *reader, const node_t *object, const field_table_t *table,
                           const void *def) {
    FOR_EACH_FIELD(field, table) {
        if (field_is_nested(field) &&
            !check_presence(reader, object, field->record(), (const char *)def + field->offset))
            return false;
        if (!field_has_key(field)) continue;
        const char *key = field_key(field);
        if (field_applies(field, def)) {
            if (field->flags & FIELD_REQUIRED && !require_key(reader, object, key)) return false;
        } else if (node_has(object, key)) {
            const node_t member = node_member(object, key);
            return refuse(reader, &member, "applies only with %s", field->applies->text);
        }
    }
    return true;
}

bool read_definition(const reader_t *reader, const node_t *node, const object_keys_t *keys) {
    object_keys_t context = *keys;
    return read_rows(reader, node,
                     (object_rows_t){keys->shared, keys->own, keys->to, read_field, &context}) &&
           (!keys->table || check_presence(reader, node, keys->table, keys->def));
}

static bool read_member_if_known(const reader_t *reader, const node_t *member, void *context) {
    const object_keys_t *keys = context;
    size_t offset = 0;
    const field_t *field = find_field(keys->table, member->key, &offset);
    return !field || read_value(reader, member, field, (char *)keys->def + offset);
}

bool read_fields(const reader_t *reader, const node_t *object, const field_table_t *table, void *def) {
    return read_members(reader, object, read_member_if_known, &(object_keys_t){.table = table, .def = def}) &&
           check_presence(reader, object, table, def);
}

bool forbid_fields(const reader_t *reader, const node_t *object, const field_table_t *table,
                   const char *needed) {
    FOR_EACH_FIELD(field, table) {
        if (field_is_nested(field) && !forbid_fields(reader, object, field->record(), needed)) return false;
        const node_t member = node_member(object, field_key(field));
        if (field_has_key(field) && node_has(object, member.key))
            return refuse(reader, &member, "applies only with \"%s\"", needed);
    }
    return true;
}
