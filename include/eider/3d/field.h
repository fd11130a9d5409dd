// Force fields, like Unity's area and point effectors. A trigger (sensor) shape with a field acts on each
// dynamic body that overlaps it, once, at the body's centre of mass and in every sub-step. The field's own
// body feels nothing, and a body that has colliding shapes feels the field only through them.
//
// A body that a field holds at rest may sleep, and wakes if the field moves, changes or goes.
#ifndef EIDER_3D_FIELD_H
#define EIDER_3D_FIELD_H

#include "types.h"

ED_BEGIN_DECLS

// A field's push, pull and drag add up, and each is off until it is set.
typedef struct ed3_field_def {
    ed_def_header header;
    ed_force_mode mode; // of `push` and `pull`: ED_ACCELERATION, or ED_FORCE, which light bodies feel more

    ed3_vec push; // a uniform force, in the shape's frame, so that it turns with a fan

    float pull;         // towards `center`; a negative pull repels
    ed3_vec center;     // in the shape's frame
    float core_radius;  // the pull has its full strength here, and fades to nothing at the centre; 0.1 m
    ed_falloff falloff; // beyond the core; ED_FALLOFF_NONE

    float drag;         // 1/s, against motion relative to the field's body
    float angular_drag; // 1/s, against spin relative to the field's body
} ed3_field_def;

ED_API void ed3_field_def_init_sized(ed3_field_def *def, size_t size);

static inline void ed3_field_def_init(ed3_field_def *def) {
    ed3_field_def_init_sized(def, sizeof *def);
}

// Gives a trigger a field in place of any that it has; a null `def` takes the field away. A shape that is no
// trigger gives ED_ERROR_NOT_A_TRIGGER, and the field of a shape that ceases to be a trigger does nothing.
ED_API ed_status ed3_shape_set_field(ed3_world *world, ed3_shape shape, const ed3_field_def *def);

// Returns whether the shape has a field, and if so fills `def`, which may be null and otherwise must have
// been through its init function.
ED_API bool ed3_shape_get_field(const ed3_world *world, ed3_shape shape, ed3_field_def *def);

ED_END_DECLS

#endif
