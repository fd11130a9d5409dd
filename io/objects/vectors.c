#include "io/objects/vectors.h"

#include "io/json/decimal.h"
#include "io/json/values.h"
#include "io/scene/export_warnings.h"
#include "io/scene/put.h"

// ---- Reading

static bool read_floats(const reader_t *reader, const node_t *node, size_t count, double limit, float *to) {
    double parts[3] = {0};
    const bool ok = count == 1 ? read_double(reader, node, -limit, limit, parts)
                               : read_numbers(reader, node, count, limit, parts);
    for (size_t i = 0; ok && i < count; ++i)
        to[i] = (float)parts[i];
    return ok;
}

static bool read_vec_within(const reader_t *reader, const node_t *node, double limit, vec_t *to) {
    float parts[DIM];
    if (!read_floats(reader, node, DIM, limit, parts)) return false;
    *to = vec_load(parts);
    return true;
}

static bool read_angular_within(const reader_t *reader, const node_t *node, double limit, angular_t *to) {
    float parts[ANGULAR_DIM];
    if (!read_floats(reader, node, ANGULAR_DIM, limit, parts)) return false;
    *to = angular_load(parts);
    return true;
}

bool read_vec(const reader_t *reader, const node_t *node, void *to) {
    return read_vec_within(reader, node, FLT_MAX, to);
}

bool read_direction(const reader_t *reader, const node_t *node, void *to) {
    if (!read_vec(reader, node, to)) return false;
    return vec_length_sq(*(const vec_t *)to) > 0 || refuse(reader, node, "must not be zero");
}

bool read_velocity(const reader_t *reader, const node_t *node, void *to) {
    return read_vec_within(reader, node, ED_MAX_SPEED, to);
}

bool read_sizes(const reader_t *reader, const node_t *node, void *to) {
    float parts[DIM];
    return read_vec(reader, node, to) && read_each(reader, node, read_size, parts, sizeof *parts);
}

bool read_point(const reader_t *reader, const node_t *node, void *to) {
    double parts[DIM];
    if (!read_numbers(reader, node, DIM, ED_MAX_COORDINATE, parts)) return false;
    *(point_t *)to = point_load(parts);
    return true;
}

bool read_horizontal_point(const reader_t *reader, const node_t *node, void *to) {
    double given[2] = {0};
    if (!read_numbers(reader, node, DIM - 1, ED_MAX_COORDINATE, given)) return false;
    const double parts[3] = {given[0], 0, given[1]};
    *(point_t *)to = point_load(parts);
    return true;
}

bool read_angular(const reader_t *reader, const node_t *node, void *to) {
    return read_angular_within(reader, node, FLT_MAX, to);
}

bool read_angular_velocity(const reader_t *reader, const node_t *node, void *to) {
    return read_angular_within(reader, node, ED_MAX_SPEED, to);
}

bool read_view_point(const reader_t *reader, const node_t *node, void *to) {
    double parts[3] = {0};
    if (!read_numbers(reader, node, DIM, ED_MAX_COORDINATE, parts)) return false;
    *(ed3_point *)to = (ed3_point){parts[0], parts[1], parts[2]};
    return true;
}

// ---- Writing

void put_vec(writer_t *writer, json_object *to, const char *key, vec_t value) {
    float parts[DIM];
    vec_store(parts, value);
    put_floats(writer, to, key, parts, DIM);
}

void put_optional_vec(writer_t *writer, json_object *to, const char *key, vec_t value) {
    if (!same_vec(value, vec_splat(0))) put_vec(writer, to, key, value);
}

void put_vecs(writer_t *writer, json_object *to, const char *key, const vec_t *values, size_t count) {
    json_object *list = put_list(writer, to, key);
    for (size_t i = 0; i < count; ++i)
        put_vec(writer, list, NULL, values[i]);
}

void put_point(writer_t *writer, json_object *to, const char *key, point_t value, double tolerance) {
    json_object *list = put_list(writer, to, key);
    for (int axis = 0; axis < DIM; ++axis)
        put_double(writer, list, NULL, decimal_near(point_at(value, axis), tolerance));
}

void put_optional_point(writer_t *writer, json_object *to, const char *key, point_t value, double tolerance) {
    bool is_away = false;
    for (int axis = 0; axis < DIM; ++axis)
        is_away |= fabs(point_at(value, axis)) > tolerance;
    if (is_away) put_point(writer, to, key, value, tolerance);
}

double clamp_for_export(writer_t *writer, const char *name, double value, double limit) {
    if (fabs(value) <= limit) return value;
    add_export_warning(writer, WARN_RANGE, name);
    return copysign(limit, value);
}

vec_t clamp_vec_for_export(writer_t *writer, const char *name, vec_t value, float limit) {
    float parts[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = (float)clamp_for_export(writer, name, (double)vec_at(value, axis), (double)limit);
    return vec_load(parts);
}

point_t clamp_point_for_export(writer_t *writer, const char *name, point_t value) {
    double parts[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = clamp_for_export(writer, name, point_at(value, axis), ED_MAX_COORDINATE);
    return point_load(parts);
}

void put_view_point(writer_t *writer, json_object *to, const char *key, ed3_point point) {
    const double parts[3] = {point.x, point.y, point.z};
    put_point(writer, to, key, point_load(parts), 0);
}
