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
read_fn read_level_point;      // point_t, from [x, z] or [x]
read_fn read_angular;          // angular_t
read_fn read_angular_velocity; // angular_t

// ---- 2d/turning.c and 3d/turning.c

read_fn read_rotation;   // rot_t
read_fn read_inertia;    // inertia_t
read_fn read_hinge_axis; // edn_joint_def
read_fn read_heading;    // edn_water_def

// ---- 2d/air.c and 3d/air.c. Each changes the scene's world.

read_fn read_wings;       // takes the edn_body that gets them
read_fn read_wind;        // nothing
read_fn read_air_density; // nothing

// ---- character.c

read_fn read_character; // takes the edn_body that becomes one

// ---- force_field.c

read_fn read_force_field; // edn_field_def

// ---- Each of these four adds to the scene's world.

read_fn read_body;    // scene_item_t
read_fn read_shape;   // takes the edn_body that gets it
read_fn read_joint;   // scene_item_t
read_fn read_actions; // nothing

read_fn read_body_name; // const scene_item_t *
read_fn read_sleepers;  // nothing, from the list of bodies once their joints have woken them

// ---- idle.c

read_fn warn_of_idle_keys; // nothing, from the list of bodies once the actions are read

// ---- view.c

read_fn read_view;        // nothing
read_fn read_body_colors; // scene_item_t, from a body's object

// ---- model.c

#define FACETS_KEY (DIM == 3 ? "triangles" : "segments")

// It holds a reference to each hull and mesh until lh_table_free.
struct lh_table *model_table_create(void);

read_fn read_hull;       // const edn_hull *
read_fn read_mesh;       // const edn_mesh *, from a name or an object
read_fn read_mesh_lists; // the same, from the lists or the file of an object that has other keys too
read_fn read_meshes;     // nothing

// Refuses "object", and "scale" too if the object has no other use for it, unless it has a "file".
bool check_file_keys(const reader_t *reader, const node_t *object, bool scales_itself);

// ---- 2d/model_file.c and 3d/model_file.c

// From the "file", "object" and "scale" of an object that has other keys too.
read_fn read_hull_file; // const edn_hull *
read_fn read_mesh_file; // const edn_mesh *

// Each replaces a mesh from a file that encloses nothing with its hull, and warns.
read_fn close_mesh_shape; // edn_geometry
read_fn close_float_mesh; // const edn_mesh *

// ---- water.c, waves.c and floats.c

typedef struct wave_list {
    edn_wave waves[ED_MAX_WAVES];
    size_t count;
} wave_list_t;

read_fn read_waters;      // nothing
read_fn read_water_time;  // nothing
read_fn read_wave;        // adds to a wave_list_t
read_fn read_body_floats; // takes the edn_body that gets them

static inline edn_body body_handle(const scene_item_t *body) {
    return (edn_body){body ? body->id : 0};
}

// Whether all calls on the world have succeeded. If not, the node is blamed.
static inline bool world_accepted(const reader_t *reader, const node_t *node) {
    return engine_accepted(reader->source, node, &reader->scene->verdict);
}
