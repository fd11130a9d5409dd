// Walks one tree of joints, a node at a time, for the scalar code that few trees need. The order does not
// depend on the lanes, so neither do sums over it.
#pragma once

#include "solver/kernels/body_batch.h"
#include "solver/kernels/tree_pass.h"

// A node, by its batch and its lane.
typedef struct tree_member {
    const nodes_t *nodes;
    int lane;
} tree_member_t;

static inline tree_member_t member_at(const group_view_t *view, uint32_t node) {
    return (tree_member_t){(const nodes_t *)view->nodes + (node - FIRST_NODE) / LANES,
                           (int)((node - FIRST_NODE) % LANES)};
}

static inline uint32_t node_in_lane(const nodes_t *nodes, int lane) {
    return (uint32_t)(&nodes->records[lane] - nodes->view->node_records);
}

static inline const node_links_t *links_at(const group_view_t *view, uint32_t node) {
    const tree_member_t member = member_at(view, node);
    return &member.nodes->links[member.lane];
}

// Returns the node after this one in a walk of its tree from the root, or NO_NODE.
static inline uint32_t next_in_tree(const group_view_t *view, uint32_t node) {
    if (links_at(view, node)->last_child != NO_NODE) return links_at(view, node)->last_child;
    while (node != NO_NODE && links_at(view, node)->sibling == NO_NODE)
        node = links_at(view, node)->parent;
    return node == NO_NODE ? NO_NODE : links_at(view, node)->sibling;
}

#define FOR_EACH_IN_TREE(node, view, root)                                                                   \
    for (uint32_t node = (root); (node) != NO_NODE; (node) = next_in_tree(view, node))

static inline uint32_t slot_of_member(tree_member_t member) {
    return member.nodes->entries[member.lane].slot[CHILD];
}

static inline twist_t read_twist(const wtwist_t *lanes, int lane) {
    float parts[DOFS];
    read_floats(lanes, DOFS, lane, parts);
    return (twist_t){vec_load(parts), angular_load(parts + DIM)};
}

// The view's translations are not written until the first sub-step has moved the bodies.
static inline point_t center_of_slot(const group_view_t *view, uint32_t slot) {
    const uint32_t index = slot - FIRST_SLOT;
    const twist_t moved = read_twist(&body_batch_at(view, index / LANES)->translation, (int)(index % LANES));
    return point_add(view->world.transforms[view->bodies[index]].center, moved.linear);
}

static inline point_t center_of_member(tree_member_t member) {
    return center_of_slot(member.nodes->view, slot_of_member(member));
}

static inline bool is_a_body(tree_member_t member) {
    return member.nodes->run->kind != NODE_GROUND_LOOP;
}

static inline float mass_of(tree_member_t member) {
    const lane_t mass = least_of(member.nodes->batch->mass.at, DIM);
    return read_float(&mass, member.lane);
}

static inline twist_t unconstrained_velocity(tree_member_t member) {
    const uint32_t index = slot_of_member(member) - FIRST_SLOT;
    return read_twist(&body_batch_at(member.nodes->view, index / LANES)->unconstrained, (int)(index % LANES));
}

// Returns v . M v.
static inline float twice_energy(tree_member_t member, twist_t velocity) {
    float parts[ANGULAR_DIM];
    wangular_t spin;
    memcpy(parts, &velocity.angular, sizeof parts);
    EACH(i, ANGULAR_DIM) spin.at[i] = lane_splat(parts[i]);
    const lane_t of_spin = wangular_dot(spin, winertia_apply(member.nodes->batch->inertia, spin));
    return mass_of(member) * vec_length_sq(velocity.linear) + read_float(&of_spin, member.lane);
}
