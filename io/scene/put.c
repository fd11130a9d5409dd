#include "io/scene/put.h"

#include "io/json/decimal.h"

#include <stdio.h>

// JSON has no infinity, and no force comes near this.
#define LARGEST_FLOAT 1e38F

static bool attach(json_object *to, const char *key, json_object *value) {
    return to && (key ? json_object_object_add(to, key, value) : json_object_array_add(to, value)) == 0;
}

json_object *put_json(writer_t *writer, json_object *to, const char *key, json_object *value) {
    if (value && attach(to, key, value)) return value;
    json_object_put(value);
    writer->out_of_memory = true;
    return NULL;
}

json_object *put_object(writer_t *writer, json_object *to, const char *key) {
    return put_json(writer, to, key, json_object_new_object());
}

// Most lists are vectors.
json_object *put_list(writer_t *writer, json_object *to, const char *key) {
    return put_json(writer, to, key, json_object_new_array_ext(4));
}

void put_null(writer_t *writer, json_object *to, const char *key) {
    if (!attach(to, key, NULL)) writer->out_of_memory = true;
}

void put_text(writer_t *writer, json_object *to, const char *key, const char *text) {
    if (text) put_json(writer, to, key, json_object_new_string(text));
}

void put_whole(writer_t *writer, json_object *to, const char *key, int64_t value) {
    put_json(writer, to, key, json_object_new_int64(value));
}

void put_double(writer_t *writer, json_object *to, const char *key, double value) {
    put_json(writer, to, key, json_object_new_double(value));
}

void put_float(writer_t *writer, json_object *to, const char *key, float value) {
    put_double(writer, to, key, decimal_of_float(fmaxf(-LARGEST_FLOAT, fminf(value, LARGEST_FLOAT))));
}

void put_floats(writer_t *writer, json_object *to, const char *key, const float *values, size_t count) {
    json_object *list = put_list(writer, to, key);
    for (size_t i = 0; i < count; ++i)
        put_float(writer, list, NULL, values[i]);
}

void put_indices(writer_t *writer, json_object *to, const char *key, const uint8_t *values, size_t count) {
    json_object *list = put_list(writer, to, key);
    for (size_t i = 0; i < count; ++i)
        put_whole(writer, list, NULL, values[i]);
}

void put_optional_float(writer_t *writer, json_object *to, const char *key, float value,
                        float default_value) {
    if (value != default_value) put_float(writer, to, key, value);
}

void put_optional_bool(writer_t *writer, json_object *to, const char *key, bool value, bool default_value) {
    if (value != default_value) put_json(writer, to, key, json_object_new_boolean(value));
}

void put_optional_choice(writer_t *writer, json_object *to, const char *key, const choice_t *choices,
                         uint32_t value, uint32_t default_value) {
    if (value != default_value) put_text(writer, to, key, choice_name(choices, value));
}

void put_layers(writer_t *writer, json_object *to, const char *key, uint64_t layers) {
    if (layers == ED_ALL_LAYERS) {
        put_text(writer, to, key, "all");
        return;
    }
    json_object *list = put_list(writer, to, key);
    for (; layers; layers &= layers - 1)
        put_whole(writer, list, NULL, lowest_bit(layers));
}

void put_optional_color(writer_t *writer, json_object *to, uint32_t color) {
    char text[16];
    (void)snprintf(text, sizeof text, "#%06x", (unsigned)(color >> 8));
    if (color) put_text(writer, to, "color", text);
}

void drop_if_empty(json_object *object, const char *key) {
    const json_object *member = json_object_object_get(object, key);
    if (!member) return;
    const bool is_list = json_object_is_type(member, json_type_array);
    if (is_list ? json_object_array_length(member) == 0 : json_object_object_length(member) == 0)
        json_object_object_del(object, key);
}
