// In 2D a rotation is an angle, and an inertia is a number.
#include "io/build.h"

bool read_rotation(const reader_t *reader, const node_t *node, void *to) {
    double angle = 0;
    if (!read_double(reader, node, -1e6, 1e6, &angle)) return false;
    *(ed2_rot *)to = ed2_rot_from_angle((float)angle);
    return true;
}

bool read_inertia(const reader_t *reader, const node_t *node, void *to) {
    double moment = 0;
    if (!read_double(reader, node, FLT_MIN, FLT_MAX, &moment)) return false;
    *(ed2_inertia *)to = (float)moment;
    return true;
}

bool read_hinge_axis(const reader_t *reader, const node_t *node, void *to) {
    return read_only_3d(reader, node, to);
}

bool read_heading(const reader_t *reader, const node_t *node, void *to) {
    return read_only_3d(reader, node, to);
}
