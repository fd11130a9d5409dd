// The types that 2D and 3D share.
#ifndef EIDER_COMMON_H
#define EIDER_COMMON_H

#include "status.h"

ED_BEGIN_DECLS

// Input beyond these limits is refused with ED_ERROR_OUT_OF_RANGE.
#define ED_MAX_COORDINATE 1e9 // m, for each coordinate of a position or displacement
#define ED_MIN_SIZE 1e-4F     // m, for a radius, a height or a side
#define ED_MAX_SIZE 1e6F
#define ED_MAX_SPEED 1e7F // m/s or rad/s, for each component
#define ED_MIN_MASS 1e-9F // kg, and kg/m^3 for a density
#define ED_MAX_MASS 1e15F
#define ED_MIN_TIME_STEP 1e-6F // s
#define ED_MAX_TIME_STEP 10.0F

// The first field of every definition. Its init function sets it, and the library reads from it which fields
// the caller's header had, so a program keeps working with later versions.
typedef struct ed_def_header {
    uint32_t size;
    uint32_t kind;
} ed_def_header;

typedef enum ed_body_type {
    ED_DYNAMIC,   // moved by forces and contacts
    ED_KINEMATIC, // moved only by its velocity; pushes dynamic bodies
    ED_STATIC     // moved only by teleporting
} ed_body_type;

// Unity's force modes, with the change of velocity that each gives for an input f.
typedef enum ed_force_mode {
    ED_FORCE,          // f dt / m, over the next step
    ED_ACCELERATION,   // f dt, over the next step
    ED_IMPULSE,        // f / m, at once
    ED_VELOCITY_CHANGE // f, at once
} ed_force_mode;

// Axis locks, along and about the world's axes. 2D has the two first and ED_LOCK_ROTATION_Z, and ignores the
// rest, which it obeys by nature.
enum {
    ED_LOCK_POSITION_X = 1,
    ED_LOCK_POSITION_Y = 2,
    ED_LOCK_POSITION_Z = 4,
    ED_LOCK_ROTATION_X = 8,
    ED_LOCK_ROTATION_Y = 16,
    ED_LOCK_ROTATION_Z = 32,
    ED_LOCK_POSITION = 7,
    ED_LOCK_ROTATION = 56
};

typedef enum ed_geometry_type {
    ED_GEOMETRY_SPHERE = 1,
    ED_GEOMETRY_CIRCLE = ED_GEOMETRY_SPHERE,
    ED_GEOMETRY_CAPSULE,
    ED_GEOMETRY_BOX,
    ED_GEOMETRY_HULL,
    ED_GEOMETRY_CYLINDER, // 3D only
    ED_GEOMETRY_CONE,     // 3D only
    ED_GEOMETRY_PLANE,
    ED_GEOMETRY_MESH
} ed_geometry_type;

// What a shape does when it meets another. Of two shapes' responses, none overrides trigger, trigger
// overrides colliding, and collisions are reported if either shape asks.
typedef enum ed_response {
    ED_RESPONSE_COLLIDE,
    ED_RESPONSE_COLLIDE_WITH_EVENTS,
    ED_RESPONSE_TRIGGER, // reports overlaps and pushes nothing
    ED_RESPONSE_NONE     // seen by queries only
} ed_response;

// How two materials' values become one. Of two modes, the one that ranks higher in the world's
// `mix_priority` holds. An unset mode has no preference, and two unset modes give the average.
typedef enum ed_mix {
    ED_MIX_UNSET,
    ED_MIX_AVERAGE,
    ED_MIX_GEOMETRIC_MEAN,
    ED_MIX_MINIMUM,
    ED_MIX_MULTIPLY,
    ED_MIX_MAXIMUM
} ed_mix;

#define ED_MIX_TABLE_SIZE 8

typedef struct ed_material {
    float static_friction;  // holds a surface at rest; one below `dynamic_friction` acts as that
    float dynamic_friction; // slows a sliding one
    float restitution;      // 0 to 1: the speed after a bounce over the speed before
    ed_mix friction_mix;
    ed_mix restitution_mix;

    // A conveyor: friction acts as if the surface moved at this velocity, in the shape's frame. 2D ignores z.
    // What touches a moving surface does not sleep.
    float surface_velocity[3];

    // If it is not zero, the surface is a one-way platform: it stops only what comes from the side that this
    // points to, in the shape's frame. Queries see it from all sides.
    float one_way[3];

    // Resists rolling with a torque of this times the normal force times the roller's radius, so a ball
    // rests on a slope of up to this gradient. Of two materials', the larger holds.
    float rolling_resistance;
    uint32_t reserved[4]; // keep zero
} ed_material;

// A material with the same static and dynamic friction, and unset modes.
ED_API ed_material ed_material_make(float friction, float restitution);

// Two shapes meet if each belongs to a layer that the other collides with. A shared group overrides that:
// shapes of one positive group always meet, and shapes of one negative group never do.
typedef struct ed_filter {
    uint64_t belongs_to;
    uint64_t collides_with;
    int32_t group;
} ed_filter;

#define ED_ALL_LAYERS UINT64_MAX
#define ED_LAYER_COUNT 64

// Unity's layer collision matrix. In one that is all zeros, every layer meets every layer.
typedef struct ed_layer_matrix {
    uint64_t ignored[ED_LAYER_COUNT];
} ed_layer_matrix;

ED_API ed_status ed_layer_matrix_set(ed_layer_matrix *matrix, int layer_a, int layer_b, bool collide,
                                     ed_error *error);

// The filter for a shape on one layer. On failure it is a filter that meets nothing.
ED_API ed_filter ed_layer_matrix_filter(const ed_layer_matrix *matrix, int layer, ed_error *error);

typedef enum ed_event_type { ED_EVENT_ENTER, ED_EVENT_EXIT } ed_event_type;

// What an explosion measures its distance to, and pushes.
typedef enum ed_explosion_measure {
    ED_MEASURE_SURFACE, // a body's nearest point
    ED_MEASURE_CENTER   // its centre of mass
} ed_explosion_measure;

typedef enum ed_boomerang_slowing { ED_SLOW_EVENLY, ED_SLOW_BY_PULSES } ed_boomerang_slowing;

typedef enum ed_boomerang_phase {
    ED_BOOMERANG_READY,
    ED_BOOMERANG_OUTBOUND,
    ED_BOOMERANG_RETURNING
} ed_boomerang_phase;

typedef enum ed_boomerang_event_type {
    ED_BOOMERANG_TURN,
    ED_BOOMERANG_CATCH,
    ED_BOOMERANG_LOST,
    ED_BOOMERANG_PASS // it has entered a trigger, or as a trigger a shape, that is not its thrower's
} ed_boomerang_event_type;

typedef enum ed_falloff { ED_FALLOFF_NONE, ED_FALLOFF_INVERSE_SQUARE } ed_falloff;

typedef enum ed_probe_type { ED_PROBE_CAST = 1, ED_PROBE_OVERLAP, ED_PROBE_DISTANCE } ed_probe_type;

// What debug drawing shows.
enum {
    ED_DRAW_COLLIDERS = 1, // as triangles
    ED_DRAW_COLLIDER_EDGES = 2,
    ED_DRAW_COLLIDER_BOXES = 4,
    ED_DRAW_BROAD_PHASE = 8, // the boxes of the trees' nodes
    ED_DRAW_MASS_PROPERTIES = 16,
    ED_DRAW_CONTACTS = 32,
    ED_DRAW_COLLISION_EVENTS = 64, // of the last step
    ED_DRAW_TRIGGER_EVENTS = 128,
    ED_DRAW_JOINTS = 256, // and grabs
    ED_DRAW_WATER = 512,
    ED_DRAW_FLOAT_POINTS = 1024,
    ED_DRAW_CHARACTERS = 2048 // their ground, hits and velocities
};

// Why two bodies do or do not collide. Later versions add causes.
typedef enum ed_verdict {
    ED_VERDICT_UNKNOWN,
    ED_VERDICT_TOUCHING, // they collide now
    ED_VERDICT_APART,    // they would, if they met
    ED_VERDICT_SAME_BODY,
    ED_VERDICT_DISABLED,
    ED_VERDICT_NO_SHAPES,
    ED_VERDICT_BODY_TYPES, // neither is dynamic
    ED_VERDICT_FILTERED,   // by layers or by a group
    ED_VERDICT_TRIGGER,
    ED_VERDICT_NO_RESPONSE,
    ED_VERDICT_JOINTED,
    ED_VERDICT_THROWN // one is a boomerang in flight, and the other its thrower
} ed_verdict;

// The wall time of a step and of its stages, in seconds.
typedef struct ed_profile {
    float step;
    float pairs;    // finding the shapes that are near each other
    float contacts; // comparing them
    float gameplay; // water, fields, grabs and the like, outside the solver
    float plan;
    float solve;
    float advance; // moving bodies and their boxes, and sweeping the fast ones
    float events;  // and triggers
    float sleep;
    float reserved[15];
} ed_profile;

typedef struct ed_world_stats {
    uint64_t step_count;
    uint64_t memory_bytes; // all that the world holds, without hulls, meshes and snapshots
    uint32_t body_count;
    uint32_t awake_body_count;
    uint32_t shape_count;
    uint32_t joint_count;
    uint32_t pair_count;    // pairs of shapes that are near each other
    uint32_t contact_count; // pairs with contact points
    uint32_t reserved[22];
} ed_world_stats;

ED_END_DECLS

#endif
