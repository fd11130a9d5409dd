// Wings (aerofoils): flat surfaces on a body that feel lift and drag from the air, in every sub-step. 2D has
// none.
//
// A wing is a rectangle in its own frame, with the chord along x, the span along z, and its upper side facing
// y. Each part of the span feels the air that passes it, so a spinning body's advancing wing lifts more.
// Either edge may lead. A wing has no mass and collides with nothing, and it goes when its body does.
#ifndef EIDER_3D_WING_H
#define EIDER_3D_WING_H

#include "types.h"

ED_BEGIN_DECLS

typedef struct ed3_wing {
    uint64_t id;
} ed3_wing;

// At an angle of attack a below the stall, the coefficients of lift and drag are
//
//     C_L = camber_lift + lift_slope sin a cos a,    C_D = base_drag + induced_drag C_L^2.
//
// Over the next 0.2 radians the coefficients give way to those of a flat plate, which has a force only along
// its normal.
typedef struct ed3_wing_def {
    ed_def_header header;
    ed3_vec offset;     // of the wing's middle, in the body's frame
    ed3_rot rotation;   // in the body's frame
    float span;         // m; must be set
    float chord;        // m; must be set
    float camber_lift;  // 0, as for a symmetric section
    float lift_slope;   // for each radian; 2 pi for an endless wing, and less for a short one; 4.5
    float stall_angle;  // up to 1.2; 0.26
    float base_drag;    // 0.02
    float induced_drag; // about 1 / (pi span / chord) for the whole wing; 0.06
} ed3_wing_def;

ED_API void ed3_wing_def_init_sized(ed3_wing_def *def, size_t size);

static inline void ed3_wing_def_init(ed3_wing_def *def) {
    ed3_wing_def_init_sized(def, sizeof *def);
}

// Creates a wing, which acts while its body is dynamic.
ED_API ed3_wing ed3_wing_create(ed3_world *world, ed3_body body, const ed3_wing_def *def);

// Takes the wing off its body.
ED_API ed_status ed3_wing_destroy(ed3_world *world, ed3_wing wing);

// Returns whether the handle names a wing of this world, and reports no error.
ED_API bool ed3_wing_is_valid(const ed3_world *world, ed3_wing wing);

ED_API ed3_body ed3_wing_get_body(const ed3_world *world, ed3_wing wing);

// Fills `def`, which must have been through its init function.
ED_API ed_status ed3_wing_get_def(const ed3_world *world, ed3_wing wing, ed3_wing_def *def);

// Copies up to `capacity` handles, oldest first, and returns how many wings the body has.
ED_API size_t ed3_body_get_wings(const ed3_world *world, ed3_body body, ed3_wing *wings, size_t capacity);

// The wing's transform, in the body's frame. Rotate a wing to steer.
ED_API ed3_transform ed3_wing_get_transform(const ed3_world *world, ed3_wing wing);
ED_API ed_status ed3_wing_set_transform(ed3_world *world, ed3_wing wing, ed3_transform transform);

// Only wings feel the air, which starts still, at 1.225 kg/m^3. A change wakes the bodies that have wings.
ED_API ed3_vec ed3_world_get_wind(const ed3_world *world);
ED_API ed_status ed3_world_set_wind(ed3_world *world, ed3_vec velocity);
ED_API float ed3_world_get_air_density(const ed3_world *world);
ED_API ed_status ed3_world_set_air_density(ed3_world *world, float density);

ED_END_DECLS

#endif
