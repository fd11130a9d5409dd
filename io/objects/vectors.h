// Reads and writes vectors and points.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_vec;              // vec_t
read_fn read_direction;        // vec_t, not zero
read_fn read_velocity;         // vec_t
read_fn read_sizes;            // vec_t, positive
read_fn read_point;            // point_t
read_fn read_horizontal_point; // point_t, from [x, z] or [x]
read_fn read_view_point;       // ed3_point in either dimension, from DIM numbers
read_fn read_angular;          // angular_t
read_fn read_angular_velocity; // angular_t

static inline bool same_vec(vec_t a, vec_t b) {
    return vec_largest(vec_abs(vec_sub(a, b))) == 0;
}

// The default of an optional vector or point is zero.
void put_vec(writer_t *writer, json_object *to, const char *key, vec_t value);
void put_optional_vec(writer_t *writer, json_object *to, const char *key, vec_t value);
void put_vecs(writer_t *writer, json_object *to, const char *key, const vec_t *values, size_t count);

// Each coordinate of a point is written as the shortest decimal within `tolerance`.
void put_point(writer_t *writer, json_object *to, const char *key, point_t value, double tolerance);
void put_optional_point(writer_t *writer, json_object *to, const char *key, point_t value, double tolerance);
void put_view_point(writer_t *writer, json_object *to, const char *key, ed3_point point);

// A body may be flung further or faster than a file may say. These clamp a value, and warn of it under
// `name`.
double clamp_for_export(writer_t *writer, const char *name, double value, double limit);
vec_t clamp_vec_for_export(writer_t *writer, const char *name, vec_t value, float limit);
point_t clamp_point_for_export(writer_t *writer, const char *name, point_t value);
