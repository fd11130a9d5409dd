// In 2D a rotation is an angle, and an inertia is a number. There is no heading, and no air.
#include "io/decimal.h"
#include "io/write/describe.h"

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

void offer_heading(writer_t *writer, json_object *to, const ed2_water_def *def) {
    (void)writer;
    (void)to;
    (void)def;
}

void offer_air(writer_t *writer, json_object *root) {
    (void)writer;
    (void)root;
}

void offer_wings(writer_t *writer, json_object *to, ed2_body body) {
    (void)writer;
    (void)to;
    (void)body;
}
