// The types that 2D and 3D share.
#ifndef EIDER_COMMON_H
#define EIDER_COMMON_H

#include "status.h"

ED_BEGIN_DECLS

// Input beyond these limits is refused with ED_ERROR_OUT_OF_RANGE.
#define ED_MAX_COORDINATE 1e9  // m, for each coordinate of a position or displacement
#define ED_MIN_SIZE 1e-4F      // m, for a radius, a height or a side
#define ED_MAX_SIZE 1e6F       // m
#define ED_MAX_SPEED 1e7F      // m/s or rad/s, for each component
#define ED_MIN_MASS 1e-9F      // kg, and kg/m^3 for a density
#define ED_MAX_MASS 1e15F      // kg, and kg/m^3 for a density
#define ED_MIN_TIME_STEP 1e-6F // s
#define ED_MAX_TIME_STEP 10.0F // s

// The first field of every definition. The definition's init function sets the header, which tells the
// library what fields the caller was compiled with, so a program keeps working with later versions.
typedef struct ed_def_header {
    uint32_t size;
    uint32_t kind;
} ed_def_header;

// How a body moves: Jolt's motion type.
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

// Axis locks, along and about the world's axes: Box2D's motion locks, and the inverse of Jolt's allowed
// degrees of freedom. 2D uses ED_LOCK_POSITION_X, ED_LOCK_POSITION_Y and ED_LOCK_ROTATION_Z (fixed rotation),
// and ignores the rest.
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

// The kinds of geometry that a shape can have.
typedef enum ed_geometry_type {
    ED_GEOMETRY_SPHERE = 1,
    ED_GEOMETRY_CIRCLE = ED_GEOMETRY_SPHERE,
    ED_GEOMETRY_CAPSULE,
    ED_GEOMETRY_BOX,
    ED_GEOMETRY_HULL,     // a convex hull; in 2D, a convex polygon
    ED_GEOMETRY_CYLINDER, // 3D only
    ED_GEOMETRY_CONE,     // 3D only
    ED_GEOMETRY_PLANE,    // a half-space
    ED_GEOMETRY_MESH      // of triangles; in 2D, of segments
} ed_geometry_type;

// What a shape does when it touches another. Of two shapes' responses, ED_RESPONSE_NONE overrides
// ED_RESPONSE_TRIGGER, which overrides colliding. A collision is reported if either shape asks for events.
typedef enum ed_response {
    ED_RESPONSE_COLLIDE,
    ED_RESPONSE_COLLIDE_WITH_EVENTS,
    ED_RESPONSE_TRIGGER, // a sensor: reports overlaps and pushes nothing
    ED_RESPONSE_NONE     // seen by queries only
} ed_response;

// A combine mode: how the friction or the restitution of two materials becomes one value. Of two modes, the
// one that ranks higher in the world's `mix_priority` holds. An unset mode has no preference, and two unset
// modes give the average.
typedef enum ed_mix {
    ED_MIX_UNSET,
    ED_MIX_AVERAGE,
    ED_MIX_GEOMETRIC_MEAN,
    ED_MIX_MINIMUM,
    ED_MIX_MULTIPLY,
    ED_MIX_MAXIMUM
} ed_mix;

#define ED_MIX_TABLE_SIZE 8 // the length of a world's `mix_priority`

// A surface material. Start from ed_material_make.
typedef struct ed_material {
    float static_friction;  // holds a surface at rest; a value below `dynamic_friction` acts as that
    float dynamic_friction; // slows a sliding surface
    float restitution;      // 0 to 1: the speed after a bounce over the speed before
    ed_mix friction_mix;
    ed_mix restitution_mix;

    // A conveyor belt (Box2D's tangent speed): friction acts as if the surface moved at this velocity, in the
    // shape's frame. 2D ignores z. A body that touches a moving surface does not sleep.
    float surface_velocity[3];

    // A direction that is not zero makes the surface a one-way platform, which stops only what comes from the
    // side that the direction points to, in the shape's frame. Queries see the surface from all sides.
    float one_way[3];

    // Rolling is resisted with a torque of this value times the normal force times the roller's radius, so a
    // ball rests on a slope of up to this gradient. Of two materials' values, the larger holds.
    float rolling_resistance;
    uint32_t reserved[4]; // keep zero
} ed_material;

// Returns a material with the same static and dynamic friction, and unset combine modes.
ED_API ed_material ed_material_make(float friction, float restitution);

// A collision filter. Two shapes collide if each belongs to a layer that the other collides with. A shared
// group overrides the layers: shapes of one positive group always collide, and shapes of one negative group
// never do.
typedef struct ed_filter {
    uint64_t belongs_to;    // a bit for each layer: Box2D's category bits
    uint64_t collides_with; // a bit for each layer: Box2D's mask bits
    int32_t group;          // Box2D's group index; 0 is no group
} ed_filter;

#define ED_ALL_LAYERS UINT64_MAX
#define ED_LAYER_COUNT 64

// Unity's layer collision matrix, or Jolt's object layer pair filter. In a matrix of all zeros, every layer
// collides with every layer.
typedef struct ed_layer_matrix {
    uint64_t ignored[ED_LAYER_COUNT];
} ed_layer_matrix;

// Sets whether two layers collide.
ED_API ed_status ed_layer_matrix_set(ed_layer_matrix *matrix, int layer_a, int layer_b, bool collide,
                                     ed_error *error);

// Returns the filter for a shape on one layer. A failure gives a filter that collides with nothing.
ED_API ed_filter ed_layer_matrix_filter(const ed_layer_matrix *matrix, int layer, ed_error *error);

// Whether a touch or an overlap has begun or ended.
typedef enum ed_event_type { ED_EVENT_ENTER, ED_EVENT_EXIT } ed_event_type;

// The point of a body that an explosion measures its distance to, and pushes.
typedef enum ed_explosion_measure {
    ED_MEASURE_SURFACE, // the body's nearest point
    ED_MEASURE_CENTER   // the body's centre of mass
} ed_explosion_measure;

// How a boomerang loses speed on its way out.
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
    ED_BOOMERANG_PASS // it has entered a trigger, or as a trigger has entered a shape, not its thrower's
} ed_boomerang_event_type;

// How a force field's pull weakens with distance.
typedef enum ed_falloff { ED_FALLOFF_NONE, ED_FALLOFF_INVERSE_SQUARE } ed_falloff;

// The kind of query that a probe, which is a query's input, asks for.
typedef enum ed_probe_type { ED_PROBE_CAST = 1, ED_PROBE_OVERLAP, ED_PROBE_DISTANCE } ed_probe_type;

// The flags that choose what debug drawing shows.
enum {
    ED_DRAW_COLLIDERS = 1, // as triangles
    ED_DRAW_COLLIDER_EDGES = 2,
    ED_DRAW_COLLIDER_BOXES = 4, // the shapes' bounding boxes (AABBs)
    ED_DRAW_BROAD_PHASE = 8,    // the boxes of the nodes of the bounding volume hierarchies (BVHs)
    ED_DRAW_MASS_PROPERTIES = 16,
    ED_DRAW_CONTACTS = 32,
    ED_DRAW_COLLISION_EVENTS = 64, // of the last step
    ED_DRAW_TRIGGER_EVENTS = 128,
    ED_DRAW_JOINTS = 256, // and grabs
    ED_DRAW_WATER = 512,
    ED_DRAW_FLOAT_POINTS = 1024, // buoyancy probes
    ED_DRAW_CHARACTERS = 2048    // their ground, hits and velocities
};

// A collision diagnosis: why two bodies do or do not collide. Later versions add causes.
typedef enum ed_verdict {
    ED_VERDICT_UNKNOWN,
    ED_VERDICT_TOUCHING, // the bodies collide now
    ED_VERDICT_APART,    // the bodies would collide if they touched
    ED_VERDICT_SAME_BODY,
    ED_VERDICT_DISABLED,
    ED_VERDICT_NO_SHAPES,
    ED_VERDICT_BODY_TYPES, // neither body is dynamic
    ED_VERDICT_FILTERED,   // by layers or by a group
    ED_VERDICT_TRIGGER,
    ED_VERDICT_NO_RESPONSE,
    ED_VERDICT_JOINTED,
    ED_VERDICT_THROWN, // one body is a boomerang in flight, and the other is its thrower
    ED_VERDICT_RAGDOLL // they are bones of one ragdoll that pass through each other
} ed_verdict;

// The wall time of a step and of its stages, in seconds.
typedef struct ed_profile {
    float step;
    float pairs;    // the broad phase: finding the shapes that are near each other
    float contacts; // the narrow phase: finding their contact points
    float gameplay; // water, fields, grabs and the like, outside the solver
    float plan;     // islands and batching: arranging the constraints for the solver
    float solve;    // the constraint solver, with all its sub-steps
    float advance;  // finalising bodies and their AABBs, and continuous collision detection (CCD)
    float events;   // events and trigger overlaps
    float sleep;
    float reserved[15];
} ed_profile;

// A world's counters.
typedef struct ed_world_stats {
    uint64_t step_count;
    uint64_t memory_bytes; // all that the world holds, without hulls, meshes and snapshots
    uint32_t body_count;
    uint32_t awake_body_count;
    uint32_t shape_count;
    uint32_t joint_count;
    uint32_t pair_count;    // broad-phase pairs: shapes that are near each other
    uint32_t contact_count; // pairs with contact points
    uint32_t reserved[22];
} ed_world_stats;

ED_END_DECLS

#endif
