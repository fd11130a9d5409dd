// What the readers of the physics extensions share.
#pragma once

#include "io/import/gltf/gltf.h"

typedef enum implicit_type {
    SHAPE_UNKNOWN,
    SHAPE_SPHERE,
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_CYLINDER,
    SHAPE_PLANE,
    SHAPE_HULL,
    SHAPE_MESH
} implicit_type_t;

// A shape as the file lists it, before any node scales it.
typedef struct implicit_shape {
    implicit_type_t type;
    double size[3];  // of a box; of a plane, where 0 is without end
    double radii[2]; // at the bottom and at the top
    double height;   // between the middles of its ends
    bool is_two_sided;
    uint32_t mesh;
} implicit_shape_t;

// The number of axes that a file can limit: ED_AXIS_X to ED_AXIS_ROTATION.
enum { GLTF_AXIS_COUNT = ED_AXIS_ROTATION + 1 };

typedef struct joint_settings {
    ed_joint_limit limits[GLTF_AXIS_COUNT];
    ed_joint_spring drives[GLTF_AXIS_COUNT];
    uint32_t limited, driven; // a bit for each axis
} joint_settings_t;

// One dialect's lists at the top of the file, and what has been read from them.
typedef struct library {
    dialect_t dialect;
    node_t body_extension, shape_extension, joint_extension;
    node_t shape_list, material_list, filter_list, joint_list;
    implicit_shape_t *shapes;
    ed_material *materials;
    ed_filter *filters;
    joint_settings_t *joints;
} library_t;

typedef struct physics {
    gltf_t *gltf;
    const reader_t *reader;
    ed3_world *world;
    library_t libraries[DIALECT_COUNT];
    const char *systems[ED_LAYER_COUNT]; // the name of each layer but the first
    uint32_t *shape_counts;              // of each body
    uint32_t gravity_field_count;
    uint32_t exclusive_volume; // a node whose gravity should not add to another shape's, or NO_INDEX
} physics_t;

// A node's physics objects, which are absent if it lacks them. The members point to each other, so the struct
// is filled in place.
typedef struct node_physics {
    uint32_t index;
    gltf_node_t *own;
    const library_t *library;
    node_t node, extensions, extension;
    node_t motion, collider, trigger, joint, gravity;
} node_physics_t;

// ---- physics.c

void get_node_physics(const physics_t *physics, uint32_t index, node_physics_t *node_physics);

// Returns a node's transform in the frame of the body that it belongs to.
transform_t place_in_body(const physics_t *physics, const gltf_node_t *node);

static inline ed3_body body_of(const physics_t *physics, const gltf_node_t *node) {
    return body_handle(node->body == NO_INDEX ? NULL : &physics->reader->scene->bodies[node->body]);
}

// ---- naming.c

typedef struct name_list {
    scene_item_t *items;
    const uint32_t *nodes; // of each item
    size_t count;
} name_list_t;

// Gives each item its node's name, or "node" and the node's index if that is missing or taken.
bool name_after_nodes(const gltf_t *gltf, const name_list_t *list);

// ---- bodies.c

// Makes a body, with no shapes, for each node that needs one.
bool add_bodies(physics_t *physics);

// ---- motion.c

bool read_motion_type(const physics_t *physics, const node_physics_t *node_physics, ed_body_type *to);

// Sets a body's mass and velocities, once it has its shapes.
bool apply_motion(const physics_t *physics, const node_physics_t *node_physics);

// ---- surfaces.c. Each reads an item of one of a library's lists.

bool read_gltf_material(physics_t *physics, const node_t *node, ed_material *to);
bool read_gltf_filter(physics_t *physics, const library_t *library, const node_t *node, ed_filter *to);

// ---- shapes.c

bool read_implicit_shape(const physics_t *physics, const library_t *library, const node_t *node,
                         implicit_shape_t *to);

// ---- geometry.c

// The shape that a geometry is being made for.
typedef struct shape_target {
    const physics_t *physics;
    const node_t *node; // to blame
    affine_t stretch;   // what is left of the node's transform, in its own turned frame
    vec_t signs;        // of the node
    ed_body_type body_type;
    ed3_shape_def *def; // gets the geometry; its rotation and its material may change
} shape_target_t;

// Returns a node's `stretch`: its scale and shear, with its rotation taken out.
affine_t find_stretch(const placement_t *place);
bool fit_implicit_shape(const shape_target_t *target, const implicit_shape_t *shape);

// Makes a shape's geometry from the triangles of a mesh, or if that is NO_INDEX of a node and its
// descendants.
bool fit_triangles(const shape_target_t *target, uint32_t mesh, uint32_t node, bool is_hull);

// ---- colliders.c

// Adds the node's collider and its trigger.
bool add_colliders(physics_t *physics, const node_physics_t *node_physics);

// ---- limits.c and joints.c

bool read_joint_settings(const physics_t *physics, const library_t *library, const node_t *node,
                         joint_settings_t *to);
bool add_joints(const physics_t *physics);

// ---- gravity.c

bool read_world_gravity(const physics_t *physics);

// Gives a trigger's shape the gravity of `volume`, which is its node or that of its compound.
bool add_gravity_field(physics_t *physics, const node_physics_t *volume, ed3_shape shape);

// Warns that gravity volumes add up where they overlap, if one asks otherwise. Call it once all have been
// added.
bool warn_of_overlaps(const physics_t *physics);
