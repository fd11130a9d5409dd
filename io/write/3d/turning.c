// In 3D a rotation is a quaternion, and an inertia is a tensor or its diagonal.
#include "io/write/describe.h"

void put_rotation(writer_t *writer, json_object *to, const char *key, rot_t value) {
    const float parts[] = {value.x, value.y, value.z, value.w};
    put_floats(writer, to, key, parts, COUNT_OF(parts));
}

void put_inertia(writer_t *writer, json_object *to, inertia_t value) {
    const float parts[] = {value.xx, value.yy, value.zz, value.xy, value.xz, value.yz};
    const bool is_diagonal = value.xy == 0 && value.xz == 0 && value.yz == 0;
    put_floats(writer, to, "inertia", parts, is_diagonal ? DIM : COUNT_OF(parts));
}

void offer_heading(writer_t *writer, json_object *to, const ed3_water_def *def) {
    offer_float(writer, to, "heading", def->heading, 0);
}
