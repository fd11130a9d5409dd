#include "io/json/values.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

node_t node_member(const node_t *object, const char *key) {
    return (node_t){.json = json_object_object_get(object->json, key), .parent = object, .key = key};
}

bool node_has(const node_t *object, const char *key) {
    return json_object_object_get_ex(object->json, key, NULL);
}

node_t node_item(const node_t *list, size_t index) {
    return (node_t){.json = json_object_array_get_idx(list->json, index), .parent = list, .index = index};
}

size_t node_length(const node_t *list) {
    return json_object_is_type(list->json, json_type_array) ? json_object_array_length(list->json) : 0;
}

static const char *type_name(json_type type) {
    switch (type) {
    case json_type_boolean: return "true or false";
    case json_type_double:
    case json_type_int: return "a number";
    case json_type_object: return "an object in { }";
    case json_type_array: return "a list in [ ]";
    case json_type_string: return "a text in quotes";
    default: return "null";
    }
}

bool expect_type(const reader_t *reader, const node_t *node, json_type type) {
    const json_type found = json_object_get_type(node->json);
    if (found == type || (found == json_type_int && type == json_type_double)) return true;
    if (found == json_type_string)
        return refuse(reader, node, "must be %s, not the text \"%.40s\"", type_name(type),
                      json_object_get_string(node->json));
    return refuse(reader, node, "must be %s, not %s", type_name(type), type_name(found));
}

bool expect_items(const reader_t *reader, const node_t *node) {
    return expect_type(reader, node, json_type_array) &&
           (node_length(node) > 0 || refuse(reader, node, "must not be empty"));
}

// Returns a value as the file spells it, whatever the locale.
static const char *spelling(const node_t *node) {
    const char *text = json_object_get_string(node->json);
    return text ? text : "that";
}

static bool read_finite(const reader_t *reader, const node_t *node, double *to) {
    if (!expect_type(reader, node, json_type_double)) return false;
    *to = json_object_get_double(node->json);
    return isfinite(*to) || refuse(reader, node, "must be a finite number, not %.40s", spelling(node));
}

bool read_double(const reader_t *reader, const node_t *node, double low, double high, double *to) {
    if (!read_finite(reader, node, to)) return false;
    if (low > 0 && *to <= 0) return refuse(reader, node, "must be positive, not %.40s", spelling(node));
    if (*to < low) return refuse(reader, node, "must be at least %g, not %.40s", low, spelling(node));
    if (*to > high) return refuse(reader, node, "must be at most %g, not %.40s", high, spelling(node));
    return true;
}

bool read_whole(const reader_t *reader, const node_t *node, int64_t low, int64_t high, int64_t *to) {
    double value = 0;
    if (!read_finite(reader, node, &value)) return false;
    if (value != floor(value) || value < (double)low || value > (double)high)
        return refuse(reader, node, "must be a whole number from %" PRId64 " to %" PRId64 ", not %.40s", low,
                      high, spelling(node));
    *to = (int64_t)value;
    return true;
}

bool expect_numbers(const reader_t *reader, const node_t *node, size_t count) {
    const char *noun = count == 1 ? "number" : "numbers";
    if (!json_object_is_type(node->json, json_type_array))
        return refuse(reader, node, "must be a list of %zu %s, not %s", count, noun,
                      type_name(json_object_get_type(node->json)));
    if (node_length(node) != count)
        return refuse(reader, node, "must have %zu %s in a %dD scene, not %zu", count, noun,
                      reader->dimensions, node_length(node));
    return true;
}

bool read_numbers(const reader_t *reader, const node_t *node, size_t count, double limit, double *to) {
    if (!expect_numbers(reader, node, count)) return false;
    for (size_t i = 0; i < count; ++i) {
        const node_t item = node_item(node, i);
        if (!read_double(reader, &item, -limit, limit, &to[i])) return false;
    }
    return true;
}

bool read_each(const reader_t *reader, const node_t *list, read_fn *read, void *to, size_t stride) {
    if (!expect_type(reader, list, json_type_array)) return false;
    for (size_t i = 0; i < node_length(list); ++i) {
        const node_t item = node_item(list, i);
        if (!read(reader, &item, stride ? (char *)to + i * stride : to)) return false;
    }
    return true;
}

bool read_members(const reader_t *reader, const node_t *object, read_fn *read, void *to) {
    if (!expect_type(reader, object, json_type_object)) return false;
    const struct json_object_iterator end = json_object_iter_end(object->json);
    for (struct json_object_iterator at = json_object_iter_begin(object->json);
         !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        const node_t member = {json_object_iter_peek_value(&at), object, json_object_iter_peek_name(&at), 0};
        if (!read(reader, &member, to)) return false;
    }
    return true;
}

bool read_bool(const reader_t *reader, const node_t *node, void *to) {
    if (!expect_type(reader, node, json_type_boolean)) return false;
    *(bool *)to = json_object_get_boolean(node->json);
    return true;
}

bool read_text(const reader_t *reader, const node_t *node, void *to) {
    if (!expect_type(reader, node, json_type_string)) return false;
    const char *text = json_object_get_string(node->json);
    *(const char **)to = text;
    return strlen(text) == (size_t)json_object_get_string_len(node->json) ||
           refuse(reader, node, "must not contain \\u0000");
}

bool read_float(const reader_t *reader, const node_t *node, double low, double high, float *to) {
    double value = 0;
    if (!read_double(reader, node, low, high, &value)) return false;
    *to = (float)value;
    return true;
}

// Each limit is widened so that its decimal spelling is within it.
bool read_positive(const reader_t *reader, const node_t *node, float low, float high, float *to) {
    return read_float(reader, node, (double)low * (1 - 2e-8), (double)high * (1 + 2e-8), to);
}

bool read_real(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, -FLT_MAX, FLT_MAX, to);
}

bool read_not_negative(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0, FLT_MAX, to);
}

bool read_size(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, ED_MIN_SIZE, ED_MAX_SIZE, to);
}

bool read_mass(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, ED_MIN_MASS, ED_MAX_MASS, to);
}

bool read_nothing(const reader_t *reader, const node_t *node, void *to) {
    (void)reader;
    (void)node;
    (void)to;
    return true;
}

bool read_only_3d(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    return refuse(reader, node, "applies only to a 3D scene");
}
