#include "io/build.h"

static bool read_floats(const reader_t *reader, const node_t *node, size_t count, double limit, float *to) {
    double parts[3] = {0};
    const bool sound = count == 1 ? read_double(reader, node, -limit, limit, parts)
                                  : read_numbers(reader, node, count, limit, parts);
    for (size_t i = 0; sound && i < count; ++i)
        to[i] = (float)parts[i];
    return sound;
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

bool read_level_point(const reader_t *reader, const node_t *node, void *to) {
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
