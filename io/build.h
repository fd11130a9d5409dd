// The readers that are compiled once for each dimension.
#pragma once

#include "io/reader.h"
#include "math/math.h"

// ---- vectors.c

read_fn read_vec;              // vec_t
read_fn read_direction;        // vec_t, not zero
read_fn read_velocity;         // vec_t
read_fn read_sizes;            // vec_t, positive
read_fn read_point;            // point_t
read_fn read_angular;          // angular_t
read_fn read_angular_velocity; // angular_t

// ---- 2d/turning.c and 3d/turning.c

read_fn read_rotation;   // rot_t
read_fn read_inertia;    // inertia_t
read_fn read_hinge_axis; // edn_joint_def

// ---- 2d/air.c and 3d/air.c. Each changes the scene's world.

read_fn read_wings;       // takes the edn_body that gets them
read_fn read_wind;        // nothing
read_fn read_air_density; // nothing

// ---- force_field.c

read_fn read_force_field; // edn_field_def

// ---- Each of these four adds to the scene's world.

read_fn read_body;    // scene_body_t
read_fn read_shape;   // takes the edn_body that gets it
read_fn read_joint;   // nothing
read_fn read_actions; // nothing

read_fn read_body_name; // const scene_body_t *

// ---- hull.c

// It holds a reference to each hull until lh_table_free.
struct lh_table *hull_table_create(void);

read_fn read_hull; // const edn_hull *

static inline edn_body body_handle(const scene_body_t *body) {
    return (edn_body){body ? body->id : 0};
}

// Whether all calls on the world have succeeded. If not, the node is blamed.
static inline bool world_accepted(const reader_t *reader, const node_t *node) {
    return engine_accepted(reader->source, node, &reader->scene->verdict);
}
