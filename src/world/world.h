// The physics world: its state, its scratch memory, and the host's allocator, threads and callbacks.
//
// Bodies, shapes, pairs and joints are indices into parallel arrays, which are split by how often each part
// is read. Functions in this folder trust their arguments, which the public functions have checked. Unless
// its comment says otherwise, a function that returns false has run out of memory and changed nothing.
#pragma once

#include "fields/world.h"
#include "world/body_store.h"
#include "world/feature.h"
#include "world/joint_store.h"
#include "world/names.h"
#include "world/pair_store.h"
#include "world/profile.h"
#include "world/shape_store.h"
#include "world/step_scratch.h"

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
    uint8_t mix_priority[ED_MIX_TABLE_SIZE];
    float least_radius; // a lower bound on dynamic bodies' inner radii, used only to skip searches
    WORLD_KEPT_FIELDS(FIELD_MEMBER) // such as bounce_threshold and sleep_speed
} world_settings_t;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, and it is laid out to be read
struct edn_world {
    // State: all that a snapshot holds. The registry `state` lists it, except for the versioned arrays.
    world_settings_t settings;
    body_store_t bodies;
    shape_store_t shapes;
    pair_store_t pairs;
    joint_store_t joints;
    event_lists_t pending; // the events that the user's calls have caused since the last step

    // The last step's events, and scratch memory. The registry `scratch_arrays` lists them.
    event_lists_t events;
    ARRAY(edn_move_event) move_events;
    step_scratch_t scratch;
    solver_t solver;

    // Wiring: the host's services, the features, and what does not change with the simulation.
    registry_t state, scratch_arrays;
    const shared_t *identity; // an empty block, by which a snapshot recognises its world
    heap_t heap;
    ed_simd simd;
    ed_job_system job_system;
    profiler_t profiler;
    const tree_kernels_t *tree_kernels;
    ed_diagnostic_fn *diagnostic;
    void *diagnostic_context;
    edn_contact_hook_fn *contact_hook;
    void *contact_hook_context;
    body_filter_t body_filter;            // a ragdoll's, which it sets as it is installed
    const feature_t *const *feature_list; // as given to world_create
    ARRAY(installed_feature_t) features;
    ARRAY(force_generator_t) force_generators; // one for each feature
    ARRAY(const section_t *) sections;         // of a save, in order
    uint32_t save_version;                     // the newest `since` of any section or field
    registry_t assets;                         // the lists of assets that the state refers to
    atomic_uint callback_depth;                // how many calls are running the host's callbacks
    atomic_bool has_batch;                     // a batch of queries is using the scheduler
};

#define FOR_EACH_FEATURE(item, world)                                                                        \
    for (const installed_feature_t *(item) = (world)->features.data;                                         \
         (item) != installed_features_end(world); ++(item))

static inline const installed_feature_t *installed_features_end(const world_t *world) {
    return world->features.count ? world->features.data + world->features.count : world->features.data;
}

// Returns the state of a feature, which the world must have.
static inline void *world_feature(const world_t *world, const feature_t *feature) {
    const installed_feature_t *item = world->features.data;
    for (; item->feature != feature; ++item)
        ASSERT(item + 1 != installed_features_end(world));
    return item->context;
}

bool world_set_thread_count(world_t *world, uint32_t thread_count);

solver_arrays_t world_solver_arrays(world_t *world);

// Registers a list of assets as state. Every pointer in the state is to a block that such a list keeps alive.
void world_register_assets(world_t *world, assets_t *assets);

static inline const assets_t *world_asset_list(const world_t *world, uint32_t list) {
    return (const assets_t *)world->assets.entries.data[list].array;
}

// Releases every asset reference, before the state is destroyed or replaced.
void world_release_assets(world_t *world);

// Calls every feature's `body_changes`.
void world_tell_features(world_t *world, uint32_t body, body_change_t change);

// Locks the world against changes while a callback of the host's runs. Queries call back too, so this counter
// is written even in a const world.
static inline void world_lock(const world_t *world) {
    atomic_fetch_add_explicit(&((world_t *)world)->callback_depth, 1, memory_order_relaxed);
}

static inline void world_unlock(const world_t *world) {
    atomic_fetch_sub_explicit(&((world_t *)world)->callback_depth, 1, memory_order_relaxed);
}

static inline bool world_is_locked(const world_t *world) {
    return atomic_load_explicit(&((world_t *)world)->callback_depth, memory_order_relaxed);
}

// Returns `allocated`. If that is false, notes that the step has had to put some work off.
static inline bool world_note_allocation(world_t *world, bool allocated) {
    if (!allocated) world->scratch.short_of_memory = true;
    return allocated;
}

// A parallel for loop on the world's threads.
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

// Returns the pose of a body's centre of mass.
static inline pose_t body_center_pose(const world_t *world, uint32_t body) {
    return (pose_t){world->bodies.transforms.data[body].center, world->bodies.transforms.data[body].rotation};
}

// Returns the pose of a body's origin, given that of its centre of mass.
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
    return twist_size_sq(*velocity) > 0;
}

static inline bool shape_is_solid(const world_t *world, uint32_t shape) {
    return world->shapes.proxies.data[shape].response < ED_RESPONSE_TRIGGER;
}

static inline bool shape_is_trimesh(const world_t *world, uint32_t shape) {
    return world->shapes.collision.data[shape].geometry.type == ED_GEOMETRY_MESH;
}

// A distance query needs at least one bounded convex shape.
static inline bool shape_is_bounded_and_convex(const world_t *world, uint32_t shape) {
    return !shape_is_trimesh(world, shape) &&
           world->shapes.collision.data[shape].geometry.type != ED_GEOMETRY_PLANE;
}

// ED_ALL_LAYERS also matches a shape with no layer bits.
static inline bool shape_is_on_layers(const world_t *world, uint32_t shape, uint64_t layers) {
    return layers == ED_ALL_LAYERS || world->shapes.proxies.data[shape].filter.belongs_to & layers;
}

static inline pose_t shape_pose(const world_t *world, uint32_t shape) {
    const shape_collision_t *collision = &world->shapes.collision.data[shape];
    const pose_t body = body_center_pose(world, collision->body);
    return collision->is_rotated ? pose_mul(body, collision->local)
                                 : (pose_t){pose_apply(body, collision->local.position), body.rotation};
}

#define FOR_EACH_SHAPE(shape, world, body)                                                                   \
    for (uint32_t shape = list_first(&(world)->bodies.infos.data[body].shapes); (shape) != NO_INDEX;         \
         (shape) = (world)->shapes.siblings.data[shape].next)
