// The state of ragdolls.
//
// A bone's body and joint are ordinary ones that the user may destroy, so a bone holds their handles. The
// target is a pose that moves towards the goal, which is the last pose that the user gave. Both have local
// rotations, except that the root bone's is in the world.
#pragma once

#include "features/ragdoll/names.h"
#include "world/world.h"

// A set of one ragdoll's bones, with a bit for each.
typedef uint64_t bone_set_t;

#define BONE_BIT(bone) ((bone_set_t)1 << (bone))

typedef struct bone {
    edn_body body;
    edn_joint joint;
    bone_set_t ignored; // the bones that it does not collide with
    int32_t parent;
    transform_t rest;
    rot_t target, goal;
    float strength, max_torque;
    bool self_collision;
} bone_t;

typedef struct ragdoll {
    point_t target, goal; // the root bone's position
    bone_set_t powered;   // the bones that were attached when the ragdoll last moved them
    uint32_t first_bone, bone_count;
    uint32_t mode;
    float joint_friction;
    float time_left;             // until the target reaches the goal
    float interval;              // the time that came with the goal
    uint8_t order[ED_MAX_BONES]; // the bones, with each parent before its children
} ragdoll_t;

typedef struct ragdolls {
    pool_t pool;
    ARRAY(ragdoll_t) list;
    ARRAY(bone_t) bones; // each ragdoll's are together
    indices_t of_body;   // ragdoll * ED_MAX_BONES + bone + 1, or 0
} ragdolls_t;

extern const feature_t ragdoll_feature;
extern const section_t ragdoll_sections[];
extern const draw_layer_t ragdoll_layers[];

static inline ragdolls_t *world_ragdolls(const world_t *world) {
    return world_feature(world, &ragdoll_feature);
}

static inline bone_t *ragdoll_bones(const world_t *world, const ragdoll_t *ragdoll) {
    return &world_ragdolls(world)->bones.data[ragdoll->first_bone];
}

// Returns the index of the ragdoll that has a body as a bone, or NO_INDEX.
static inline uint32_t ragdoll_of_body(const ragdolls_t *ragdolls, uint32_t body) {
    const uint32_t place = body < ragdolls->of_body.count ? ragdolls->of_body.data[body] : 0;
    return place ? (place - 1) / ED_MAX_BONES : NO_INDEX;
}

// These two return an index, or NO_INDEX if the bone has none.
static inline uint32_t bone_body(const world_t *world, const bone_t *bone) {
    const bool exists = pool_holds(&world->bodies.pool, bone->body.id, world->settings.id);
    return exists ? handle_index(bone->body.id) : NO_INDEX;
}

static inline uint32_t bone_joint(const world_t *world, const bone_t *bone) {
    const bool exists = pool_holds(&world->joints.graph.pool, bone->joint.id, world->settings.id);
    return exists ? handle_index(bone->joint.id) : NO_INDEX;
}

static inline bone_set_t all_bones(const ragdoll_t *ragdoll) {
    return ragdoll->bone_count < ED_MAX_BONES ? BONE_BIT(ragdoll->bone_count) - 1 : UINT64_MAX;
}

// Visits the bones of a set, in rising order.
#define FOR_EACH_BONE(bone, set)                                                                             \
    for (bone_set_t bone##_left = (set), (bone) = 0;                                                         \
         bone##_left && ((bone) = lowest_bit(bone##_left), true); bone##_left &= bone##_left - 1)

#define FOR_EACH_RAGDOLL(index, ragdolls)                                                                    \
    for (uint32_t index = 0; (index) < (ragdolls)->pool.slots.count; ++(index))                              \
        if (pool_is_live(&(ragdolls)->pool, index))
