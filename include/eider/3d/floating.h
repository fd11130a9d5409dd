// Buoyancy: bodies in water.
//
// A dynamic body floats with no setting up, on the volume that its shapes displace. A body is in one water at
// a time, whose bounds hold its centre of mass. Among several, the choice is that of ed3_world_find_water.
#ifndef EIDER_3D_FLOATING_H
#define EIDER_3D_FLOATING_H

#include "mesh.h"
#include "water.h"

ED_BEGIN_DECLS

// A body's floats are a buoyancy proxy, which the body floats on in place of its shapes: a mesh, or float
// points (buoyancy probes). Set either `mesh` or `points`. Both are in the body's frame.
typedef struct ed3_floats_def {
    ed_def_header header;
    const ed3_mesh *mesh; // a closed mesh, such as all that an open boat's hull keeps dry

    const ed3_vec *points; // copied; each point is a spring while it is under the surface
    size_t point_count;
    float stiffness;          // N for each metre of a point's depth; must be set
    bool along_body_up;       // the points push along the body's y, and not straight up; false
    float water_drag;         // 1/s; replaces the body's drag while any point is under; 3
    float water_angular_drag; // 1/s; replaces the body's angular drag while any point is under; 1
} ed3_floats_def;

ED_API void ed3_floats_def_init_sized(ed3_floats_def *def, size_t size);

static inline void ed3_floats_def_init(ed3_floats_def *def) {
    ed3_floats_def_init_sized(def, sizeof *def);
}

// Gives a body a buoyancy proxy. With a null `def`, the body floats on its shapes again.
ED_API ed_status ed3_body_set_floats(ed3_world *world, ed3_body body, const ed3_floats_def *def);

// Returns whether the body has floats, and if so fills `def`, which may be null and otherwise must have been
// through its init function. The mesh or the points in `def` last as long as the body has these floats.
ED_API bool ed3_body_get_floats(const ed3_world *world, ed3_body body, ed3_floats_def *def);

// A body's submersion at the end of the last step in which it was awake. All zeros means that the body was
// dry.
typedef struct ed3_immersion {
    ed3_water water;
    float fraction;   // of the body's volume, or of its float points, that is under the surface
    float volume;     // displaced; for float points, that of the water which weighs what they push
    ed3_point center; // the centre of buoyancy
    uint32_t reserved[6];
} ed3_immersion;

ED_API ed3_immersion ed3_body_get_immersion(const ed3_world *world, ed3_body body);

// A body has begun or ceased to touch a water. The rules of events.h hold: every enter gets one exit.
typedef struct ed3_water_event {
    ed_event_type type;
    float speed; // m/s at which the body went down through the surface, or up for an exit; never negative
    ed3_water water;
    ed3_body body;
    uint64_t water_user_data;
    uint64_t body_user_data;
    ed3_point point; // for a splash: on the surface, above or below the body's centre of mass
    uint32_t reserved[6];
} ed3_water_event;

// Returns the last step's water events, which last as those of events.h do.
ED_API const ed3_water_event *ed3_world_get_water_events(const ed3_world *world, size_t *count);

ED_END_DECLS

#endif
