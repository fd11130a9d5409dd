// Adds plain values to the tree that is being written: to an object under `key`, or to the end of a list if
// `key` is null.
#pragma once

#include "io/scene/choices.h"
#include "io/scene/names.h"
#include "io/scene/writer.h"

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
void put_layers(writer_t *writer, json_object *to, const char *key, uint64_t layers);

// Each put_optional function adds nothing if the value is the default.
void put_optional_float(writer_t *writer, json_object *to, const char *key, float value, float default_value);
void put_optional_bool(writer_t *writer, json_object *to, const char *key, bool value, bool default_value);
void put_optional_choice(writer_t *writer, json_object *to, const char *key, const choice_t *choices,
                         uint32_t value, uint32_t default_value);
void put_optional_color(writer_t *writer, json_object *to, uint32_t color);

// Removes a member that is an empty list or object.
void drop_if_empty(json_object *object, const char *key);
