// In 2D a rotation is an angle, and an inertia is a number.
#include "io/objects/rotation.h"

#include "io/json/decimal.h"
#include "io/json/values.h"
#include "io/scene/put.h"

// ---- Reading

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

// ---- Writing

// The angle of a rotation may be a float away from the one that made it, which is likely to be short.
void put_rotation(writer_t *writer, json_object *to, const char *key, rot_t value) {
    const float angle = ed2_rot_to_angle(value);
    for (int digits = 1; digits <= FLT_DECIMAL_DIG; ++digits) {
        const float rounded = (float)decimal_round(atan2((double)value.sin, (double)value.cos), digits);
        const ed2_rot again = ed2_rot_from_angle(rounded);
        if (again.cos != value.cos || again.sin != value.sin) continue;
        put_float(writer, to, key, rounded);
        return;
    }
    put_float(writer, to, key, angle);
}

void put_inertia(writer_t *writer, json_object *to, inertia_t value) {
    put_float(writer, to, "inertia", value);
}

void put_optional_angular(writer_t *writer, json_object *to, const char *key, angular_t value) {
    put_optional_float(writer, to, key, value, 0);
}
