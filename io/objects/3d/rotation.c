// In 3D a rotation is a quaternion, or an axis and an angle. An inertia is a tensor, or its diagonal.
#include "io/objects/rotation.h"

#include "io/json/keys.h"
#include "io/json/values.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

// ---- Reading

typedef struct axis_angle {
    ed3_vec axis;
    float angle;
} axis_angle_t;

static const json_key_t axis_angle_keys[] = {
    {"axis", read_vec, offsetof(axis_angle_t, axis), KEY_REQUIRED},
    {"angle", read_real, offsetof(axis_angle_t, angle), KEY_REQUIRED},
    {0},
};

static bool read_axis_angle(const reader_t *reader, const node_t *node, ed3_rot *to) {
    axis_angle_t rotation = {0};
    if (!read_object(reader, node, axis_angle_keys, NULL, &rotation)) return false;
    *to = ed3_rot_from_axis_angle(rotation.axis, rotation.angle);
    return rot_length_sq(*to) > 0 ||
           refuse(reader, node, "the axis has no length, or the angle is too large");
}

static bool read_quaternion(const reader_t *reader, const node_t *node, ed3_rot *to) {
    if (node_length(node) != 4)
        return refuse(reader, node,
                      "must be a quaternion [x, y, z, w], or {\"axis\": [x, y, z], \"angle\": a}");
    double parts[4];
    if (!read_numbers(reader, node, 4, FLT_MAX, parts)) return false;
    *to = (ed3_rot){(float)parts[0], (float)parts[1], (float)parts[2], (float)parts[3]};
    const double length = sqrt((double)rot_length_sq(*to));
    return fabs(length - 1) <= 0.01 ||
           refuse(reader, node, "a quaternion must have length 1, not %g", length);
}

bool read_rotation(const reader_t *reader, const node_t *node, void *to) {
    return json_object_is_type(node->json, json_type_object) ? read_axis_angle(reader, node, to)
                                                             : read_quaternion(reader, node, to);
}

bool read_inertia(const reader_t *reader, const node_t *node, void *to) {
    if (node_length(node) != 3 && node_length(node) != 6)
        return refuse(reader, node, "must be [xx, yy, zz], or [xx, yy, zz, xy, xz, yz]");
    float parts[6] = {0};
    if (!read_each(reader, node, read_real, parts, sizeof *parts)) return false;
    *(ed3_inertia *)to = (ed3_inertia){parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]};
    return true;
}

// ---- Writing

void put_rotation(writer_t *writer, json_object *to, const char *key, rot_t value) {
    const float parts[] = {value.x, value.y, value.z, value.w};
    put_floats(writer, to, key, parts, COUNT_OF(parts));
}

void put_inertia(writer_t *writer, json_object *to, inertia_t value) {
    const float parts[] = {value.xx, value.yy, value.zz, value.xy, value.xz, value.yz};
    const bool is_diagonal = value.xy == 0 && value.xz == 0 && value.yz == 0;
    put_floats(writer, to, "inertia", parts, is_diagonal ? 3 : COUNT_OF(parts));
}

void put_optional_angular(writer_t *writer, json_object *to, const char *key, angular_t value) {
    put_optional_vec(writer, to, key, value);
}
