// The world: its state, its scratch, and the host's wiring.
//
// Bodies, shapes, pairs and joints are indices into parallel arrays, split by how often each part is read.
// Functions in this module trust their arguments; src/api checks them. One that returns false has run out of
// memory and changed nothing.
#pragma once

#include "base/versioned_array.h"
#include "solver/solver.h"
#include "tree/search.h"
#include "world/feature.h"
#include "world/names.h"
#include "world/profile.h"

// ---- Bodies

// What the end of every step looks at.
typedef struct body_status {
    uint64_t user_data;
    float sleep_time;
    float trend;            // how long it has been speeding up steadily while slow; negative for slowing down
    float aabb_margin_left; // how far it can move before a shape may need a new box
    float inner_radius;     // the least of its shapes'
    float extent;           // from the centre to the farthest surface
    body_stress_t stress;
    uint32_t next_in_flood;
    uint32_t ignored_body; // a body that it does not collide with, as a boomerang its thrower; or WORLD_BODY
    uint8_t type;
    bool enabled, allow_sleep, continuous;
} body_status_t;

// What the user has set, from which body_mass_t is derived.
typedef struct body_info {
    vec_t center;     // of mass, in the body's frame
    vec_t own_center; // as set by hand
    float mass;
    inertia_t inertia;
    bool has_own_center, has_own_mass, has_own_inertia;
    uint8_t locks;
    float drag, angular_drag, gravity_scale;
    uint32_t move;      // its place in `moves`, or NO_INDEX
    uint32_t labels[2]; // the name and the tag, in `texts`
    link_list_t shapes;
} body_info_t;

// A move_position or move_rotation that waits for the next step.
typedef struct body_move {
    uint32_t body;
    bool has_position, has_rotation;
    pose_t target;
} body_move_t;

typedef struct body_store {
    pool_t pool;
    ARRAY(body_transform_t) transforms;
    ARRAY(pose_t) previous; // the centre and the rotation before the last step
    ARRAY(body_dynamics_t) dynamics;
    VERSIONED_ARRAY(body_mass_t) masses;
    ARRAY(body_status_t) statuses;
    VERSIONED_ARRAY(body_info_t) infos;
    ARRAY(color_set_t) colors;
    bitset_t awake; // enabled, not static and not asleep
    bitset_t kinematic;
    ARRAY(body_move_t) moves;
    ARRAY(char) texts;
} body_store_t;

// ---- Shapes

#define MAX_MARGIN 0.02F // m

// What collision and queries read.
typedef struct shape_collision {
    geometry_t geometry;
    transform_t local; // from the body's centre, in its axes
    uint32_t body;
    float margin;    // contact points are made this far ahead of touching
    float tolerance; // a manifold is reused until the pair has moved this far
    bool is_rotated; // `local` has a rotation
    bool is_one_way; // any of its materials is
    bool conveys;    // likewise
    bool calls_hook;
    bool bounces, is_continuous; // a material of it has restitution; its body is continuous
    bool has_siblings;           // its body has other shapes
} shape_collision_t;

// How far ahead of touching a shape is paired. See keep_close in meeting.c.
static inline float pairing_distance(const shape_collision_t *form) {
    return form->is_continuous ? max_float(form->margin, min_float(16 * form->margin, MAX_MARGIN / 2))
                               : form->margin;
}

typedef enum tree_id {
    TREE_DYNAMIC,
    TREE_KINEMATIC,
    TREE_STATIC,
    TREE_UNBOUNDED,
    TREE_COUNT,
    NO_TREE = TREE_COUNT
} tree_id_t;

// What the broad phase reads. If two shapes may meet and their `paired` boxes overlap, they have a pair.
typedef struct shape_proxy {
    aabb_t paired; // `box` as it was when pairs were last sought for the shape
    uint32_t body;
    uint8_t response, tree;
    ed_filter filter;
    aabb_t box; // as in the tree: larger than the shape, so that it need seldom change
} shape_proxy_t;

typedef struct shape_info {
    uint64_t user_data;
    edn_geometry geometry; // as given
    transform_t transform; // in the body's frame
    float density;
    ed_material material;
    extent_t extent; // about the body's centre
} shape_info_t;

typedef struct shape_store {
    pool_t pool;
    VERSIONED_ARRAY(shape_collision_t) collision;
    ARRAY(shape_proxy_t) proxies;
    VERSIONED_ARRAY(shape_info_t) infos;

    // These three change only along with `infos`, and share its editions.
    ARRAY(link_end_t) siblings;
    assets_t assets;          // the hull or the mesh of each
    assets_t material_tables; // the materials of its facets

    bitset_t unpaired; // whose `box` is not its `paired`
    tree_t trees[TREE_COUNT];
} shape_store_t;

// ---- Pairs and joints

// A pair's link has these flags, and the solver's PAIR_CARRIED.
enum {
    PAIR_POINTS = 7,           // the number that the last comparison found; the link's kind follows it
    PAIR_TRIGGER = 8,          // it reports overlaps, and has no points
    PAIR_INSIDE = 16,          // the last comparison found a trigger pair overlapping
    PAIR_EXPIRED = 32,         // its boxes have parted
    PAIR_EVENTS = 64,          // it reports collisions
    PAIR_CONVEYOR = 128,       // a shape of it has a surface velocity
    PAIR_EXTRA_MANIFOLD = 256, // it is a further record of another pair, which compares for it
    PAIR_EDGE_CORRECTED = 512, // what it found depends on the scenery next to shape a
    PAIR_DROPPED = 1024,       // the hook has dropped a contact of it
    PAIR_CONCAVE = 2048,       // it is compared part by part
    PAIR_PLACED = 8192         // its shapes were put where they are, so b may be buried in a height field
};

// A record has one manifold, so a pair with level geometry or a concave solid has a ring of them: its own,
// and its followers.
typedef struct pair_shapes {
    uint32_t shape[2];
    uint32_t next; // in the ring
    uint32_t key;  // of the facet that it is on, if shape a is level geometry
} pair_shapes_t;

enum { SOLID_PAIRS, TRIGGER_PAIRS, EXTRA_MANIFOLDS, PAIR_SET_COUNT };

typedef struct pair_store {
    graph_t graph;
    ARRAY(pair_shapes_t) shapes;
    ARRAY(pair_pose_t) poses;
    ARRAY(collide_cache_t) caches;
    indices_t contact_indices; // see world/contact_pool.h
    ARRAY(contact_t) contact_pool;
    indices_t spare_contacts; // as long as the pool; the first `spare_count` are in stock
    uint32_t spare_count;
    bitset_t active[PAIR_SET_COUNT]; // those that a step looks at
} pair_store_t;

typedef struct joint_info {
    uint64_t user_data;
    vec_t anchors[2]; // in the bodies' frames
    float break_force, break_torque;
    uint8_t type;
    uint8_t kind; // its link's, while it holds
    bool collide_connected;
} joint_info_t;

typedef struct joint_store {
    graph_t graph;
    ARRAY(joint_t) records;
    ARRAY(joint_info_t) infos;
    ARRAY(joint_axis_t) axes;
    link_list_t spare_axes;
    bitset_t active;  // those that hold an awake body, and perhaps more
    bitset_t watched; // those that can break, or are driven at some speed
} joint_store_t;

// ---- The world

typedef struct event_lists {
    ARRAY(edn_collision_event) collisions;
    ARRAY(edn_trigger_event) triggers;
    ARRAY(edn_joint_event) joints;
} event_lists_t;

typedef struct world_settings {
    uint64_t step_count;
    uint32_t id, sub_steps;
    uint32_t trigger_count, conveyor_count; // of shapes
    vec_t gravity;
    float bounce_threshold, sleep_speed;
    bool allow_sleep;
    uint8_t mix_priority[ED_MIX_TABLE_SIZE];
    float least_radius; // at most the inner radius of any dynamic body; it only spares searches
} world_settings_t;

// Where a worker puts the new pairs that it finds. It counts on past the capacity.
typedef struct pair_finds {
    alignas(CACHE_LINE) size_t count;
} pair_finds_t;

typedef struct crossing {
    uint32_t shape[2];
    float time;
} crossing_t;

// A part of a body's path through a step, along which it moves evenly. Times are parts of the step.
typedef struct leg {
    pose_t start; // of its centre of mass
    twist_t displacement;
    float from, to;
    uint32_t body;
} leg_t;

// A hit that a sweep has found and resolved.
typedef struct impact_report {
    uint32_t shapes[2];
    edn_contact contact;
} impact_report_t;

// Sums over an island's bodies, of m, m a and m a^2, where a is the size of a body's acceleration.
typedef struct island_load {
    float mass, force, moment;
    bool is_assessed; // it may need effort
} island_load_t;

// What a step's continuous collision has cost.
typedef struct sweep_counts {
    atomic_uint searches; // for a time of impact
    uint32_t impacts;     // that were resolved
    uint32_t stops;       // of bodies that gave up the rest of the step
} sweep_counts_t;

typedef struct step_scratch {
    pair_finds_t finds[ED_MAX_THREADS];
    bool plan_is_current; // since it was made no body has woken, slept or changed, nor any constraint
    atomic_bool stresses_have_changed; // since the plan's efforts were found
    bool short_of_memory;
    bool is_stepping;
    atomic_bool has_drowsy_body;
    const char *bad_edit; // the name of a value that the contact hook got wrong, or null
    float time_step;
    uint32_t first_joint; // of `constraints`
    indices_t awake_bodies;
    indices_t awake_of_body; // its place in `awake_bodies`, or NO_INDEX
    indices_t list, second_list;
    keys_t keys, spare_keys;
    ARRAY(constraint_t) constraints;
    indices_t assessed;                      // see workload_t
    ARRAY(mass_and_size_t) masses_and_sizes; // likewise
    ARRAY(island_load_t) island_loads;
    ARRAY(body_delta_t) deltas;
    ARRAY(row_t) rows;
    ARRAY(link_t) row_links;
    ARRAY(crossing_t) crossings;
    ARRAY(leg_t) legs; // of the bodies that sweeps have turned aside, in the order of those
    ARRAY(impact_report_t) impacts;
    float kinematic_travel; // the farthest that a point of any kinematic body has gone
    sweep_counts_t sweep_counts;
    bytes_t restless_islands;
    atomic_uint contacts_claimed;
    uint32_t lean_steps; // how many in a row have left the list of collisions nearly empty
    flags_t changed_pairs, waiting_pairs, deep_pairs, moved_shapes, fast_bodies, struck_bodies,
        diverged_bodies;
    tree_scratch_t tree;
} step_scratch_t;

struct edn_world { // NOLINT(clang-analyzer-optin.performance.Padding): there is one, and it is laid out to be
                   // read
    // State: all that a snapshot holds. It is listed in `state`, but for the steady arrays.
    world_settings_t settings;
    body_store_t bodies;
    shape_store_t shapes;
    pair_store_t pairs;
    joint_store_t joints;
    event_lists_t pending; // caused since the last step

    // What the last step left for the user, and scratch. They are listed in `scratch_arrays`.
    event_lists_t events;
    ARRAY(edn_move_event) move_events;
    step_scratch_t scratch;
    solver_t solver;

    // Wiring
    registry_t state, scratch_arrays;
    const shared_t *identity; // an empty block, by which a snapshot knows the world that it is of
    heap_t heap;
    ed_simd simd;
    ed_job_system job_system;
    profiler_t profiler;
    const tree_kernels_t *tree_kernels;
    ed_diagnostic_fn *diagnostic;
    void *diagnostic_context;
    edn_contact_hook_fn *contact_hook;
    void *contact_hook_context;
    const feature_t *const *feature_list; // as given to world_create
    ARRAY(installed_feature_t) features;
    ARRAY(force_generator_t) force_generators; // one for each feature
    ARRAY(const section_t *) sections;         // of a save, in order
    uint32_t save_version;                     // the newest `since` of any section or field
    registry_t assets;                         // the lists of assets that the state refers to
    atomic_uint callback_depth;                // how many calls are running the host's callbacks
    atomic_bool has_batch;                     // a batch of queries has the scheduler
};

#define FOR_EACH_FEATURE(item, world)                                                                        \
    for (const installed_feature_t *(item) = (world)->features.data;                                         \
         (item) != installed_features_end(world); ++(item))

static inline const installed_feature_t *installed_features_end(const world_t *world) {
    return world->features.count ? world->features.data + world->features.count : world->features.data;
}

// The state of a feature, which the world must have.
static inline void *world_feature(const world_t *world, const feature_t *feature) {
    const installed_feature_t *item = world->features.data;
    for (; item->feature != feature; ++item)
        ASSERT(item + 1 != installed_features_end(world));
    return item->context;
}

bool world_set_thread_count(world_t *world, uint32_t thread_count);

solver_arrays_t world_solver_arrays(world_t *world);

// Makes a list part of the state. Every pointer in the state is to a block that such a list keeps alive.
void world_register_assets(world_t *world, assets_t *assets);

static inline const assets_t *world_asset_list(const world_t *world, uint32_t list) {
    return (const assets_t *)world->assets.entries.data[list].array;
}

// Releases every asset reference, before the state is destroyed or replaced.
void world_release_assets(world_t *world);

void world_tell_features(world_t *world, uint32_t body, body_change_t change);

// Goes round whatever calls the host back. Queries do that too, so this is the one write to a const world.
static inline void world_lock(const world_t *world) {
    atomic_fetch_add_explicit(&((world_t *)world)->callback_depth, 1, memory_order_relaxed);
}

static inline void world_unlock(const world_t *world) {
    atomic_fetch_sub_explicit(&((world_t *)world)->callback_depth, 1, memory_order_relaxed);
}

static inline bool world_is_locked(const world_t *world) {
    return atomic_load_explicit(&((world_t *)world)->callback_depth, memory_order_relaxed);
}

// Notes that a step has had to put something off, and returns `allocated`.
static inline bool world_note_allocation(world_t *world, bool allocated) {
    if (!allocated) world->scratch.short_of_memory = true;
    return allocated;
}

static inline void world_for(world_t *world, uint32_t count, uint32_t grain, task_fn *task, void *context) {
    scheduler_for(world->solver.scheduler, count, grain, task, context);
}

static inline body_info_t *edit_body_info(world_t *world, uint32_t body) {
    return EDIT(body_info_t, world->bodies.infos, body);
}

static inline body_mass_t *edit_body_mass(world_t *world, uint32_t body) {
    return EDIT(body_mass_t, world->bodies.masses, body);
}

static inline shape_info_t *edit_shape_info(world_t *world, uint32_t shape) {
    return EDIT(shape_info_t, world->shapes.infos, shape);
}

static inline shape_collision_t *edit_shape_collision(world_t *world, uint32_t shape) {
    return EDIT(shape_collision_t, world->shapes.collision, shape);
}

static inline bool body_is_awake(const world_t *world, uint32_t body) {
    return bitset_has(&world->bodies.awake, body);
}

static inline ed_body_type body_type(const world_t *world, uint32_t body) {
    return (ed_body_type)world->bodies.statuses.data[body].type;
}

static inline bool body_is_dynamic(const world_t *world, uint32_t body) {
    return world->bodies.colors.data[body] != COLORS_IMMOVABLE;
}

// Its centre of mass and its rotation.
static inline pose_t body_center_pose(const world_t *world, uint32_t body) {
    return (pose_t){world->bodies.transforms.data[body].center, world->bodies.transforms.data[body].rotation};
}

// Its origin, for a given centre and rotation.
static inline pose_t body_origin_pose(const world_t *world, uint32_t body, pose_t center) {
    return (pose_t){pose_apply(center, vec_neg(world->bodies.infos.data[body].center)), center.rotation};
}

static inline edn_body body_handle(const world_t *world, uint32_t body) {
    return (edn_body){body == WORLD_BODY ? 0 : pool_handle(&world->bodies.pool, body, world->settings.id)};
}

static inline edn_shape shape_handle(const world_t *world, uint32_t shape) {
    return (edn_shape){pool_handle(&world->shapes.pool, shape, world->settings.id)};
}

static inline edn_joint joint_handle(const world_t *world, uint32_t joint) {
    return (edn_joint){pool_handle(&world->joints.graph.pool, joint, world->settings.id)};
}

static inline bool body_has_velocity(const world_t *world, uint32_t body) {
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    return vec_length_sq(velocity->linear) + angular_dot(velocity->angular, velocity->angular) > 0;
}

static inline bool shape_is_solid(const world_t *world, uint32_t shape) {
    return world->shapes.proxies.data[shape].response < ED_RESPONSE_TRIGGER;
}

static inline bool shape_is_trimesh(const world_t *world, uint32_t shape) {
    return world->shapes.collision.data[shape].geometry.type == ED_GEOMETRY_MESH;
}

// Two shapes that are not cannot be measured against each other.
static inline bool shape_is_bounded_and_convex(const world_t *world, uint32_t shape) {
    return !shape_is_trimesh(world, shape) &&
           world->shapes.collision.data[shape].geometry.type != ED_GEOMETRY_PLANE;
}

// All layers take in a shape that belongs to none.
static inline bool shape_is_on_layers(const world_t *world, uint32_t shape, uint64_t layers) {
    return layers == ED_ALL_LAYERS || world->shapes.proxies.data[shape].filter.belongs_to & layers;
}

static inline pose_t shape_pose(const world_t *world, uint32_t shape) {
    const shape_collision_t *form = &world->shapes.collision.data[shape];
    const pose_t body = body_center_pose(world, form->body);
    return form->is_rotated ? pose_mul(body, form->local)
                            : (pose_t){pose_apply(body, form->local.position), body.rotation};
}

#define FOR_EACH_SHAPE(shape, world, body)                                                                   \
    for (uint32_t shape = list_first(&(world)->bodies.infos.data[body].shapes); (shape) != NO_INDEX;         \
         (shape) = (world)->shapes.siblings.data[shape].next)
