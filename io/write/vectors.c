#include "io/decimal.h"
#include "io/write/describe.h"

void put_vec(writer_t *writer, json_object *to, const char *key, vec_t value) {
    float parts[DIM];
    vec_store(parts, value);
    put_floats(writer, to, key, parts, DIM);
}

void offer_vec(writer_t *writer, json_object *to, const char *key, vec_t value) {
    if (!same_vec(value, vec_splat(0))) put_vec(writer, to, key, value);
}

void put_vecs(writer_t *writer, json_object *to, const char *key, const vec_t *values, size_t count) {
    json_object *list = put_list(writer, to, key);
    for (size_t i = 0; i < count; ++i)
        put_vec(writer, list, NULL, values[i]);
}

void offer_angular(writer_t *writer, json_object *to, const char *key, angular_t value) {
    float parts[3] = {0};
    angular_store(parts, value);
    if (ANGULAR_DIM == 1)
        offer_float(writer, to, key, parts[0], 0);
    else
        offer_vec(writer, to, key, vec_load(parts));
}

void offer_rotation(writer_t *writer, json_object *to, const char *key, rot_t value) {
    float parts[ROT_SIZE];
    float usual[ROT_SIZE];
    rot_store(parts, value);
    rot_store(usual, rot_identity());
    bool is_turned = false;
    for (int i = 0; i < ROT_SIZE; ++i)
        is_turned |= parts[i] != usual[i];
    if (is_turned) put_rotation(writer, to, key, value);
}

void put_point(writer_t *writer, json_object *to, const char *key, point_t value, double tolerance) {
    json_object *list = put_list(writer, to, key);
    for (int axis = 0; axis < DIM; ++axis)
        put_double(writer, list, NULL, decimal_near(point_at(value, axis), tolerance));
}

void offer_point(writer_t *writer, json_object *to, const char *key, point_t value, double tolerance) {
    bool is_away = false;
    for (int axis = 0; axis < DIM; ++axis)
        is_away |= fabs(point_at(value, axis)) > tolerance;
    if (is_away) put_point(writer, to, key, value, tolerance);
}

double within_limit(writer_t *writer, const char *name, double value, double limit) {
    if (fabs(value) <= limit) return value;
    note_loss(writer, LOSS_RANGE, name);
    return copysign(limit, value);
}

vec_t vec_within_limit(writer_t *writer, const char *name, vec_t value, float limit) {
    float parts[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = (float)within_limit(writer, name, (double)vec_at(value, axis), (double)limit);
    return vec_load(parts);
}

point_t point_within_limit(writer_t *writer, const char *name, point_t value) {
    double parts[DIM];
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = within_limit(writer, name, point_at(value, axis), ED_MAX_COORDINATE);
    return point_load(parts);
}
