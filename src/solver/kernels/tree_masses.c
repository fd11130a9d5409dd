// The masses of the bodies in trees. The sweeps invert them, so along a locked axis a body has a finite one,
// and the velocity that it gets there is dropped. A loop through the ground acts as such a mass too.
//
// Too little makes the lock soft. Too much makes the bodies above it sluggish, since a millionth of it is
// handed to them against rounding (see INERTIA_ROUNDING). So the stand-in is a multiple of the parent's
// mass, or for a loop of the tree's least, unless that is under 1 / MAX_SOFTENING of the body's own.
#include "solver/kernels/tree_pass.h"

#define MAX_SOFTENING 100.0F
#define ROOT_MASS_RATIO 1e5F // in place of LOCKED_MASS_RATIO, since a root hands its inertia to no body
#define LEVERAGE 10.0F // a further factor for a moment of inertia, which must hold the arms of other bodies

wtwist_t nodes_mobility(const nodes_t *nodes) {
    const wmass_t mass = side_mass(nodes->view, nodes->entries, CHILD, NULL);
    wtwist_t mobility;
    EACH(i, DIM)
    mobility.linear.at[i] =
        lane_select(lane_is_positive(mass.inverse_mass.at[i]), lane_splat(1), lane_zero());
    EACH(i, ANGULAR_DIM)
    mobility.angular.at[i] =
        lane_select(lane_is_positive(mass.inverse_inertia.at[i]), lane_splat(1), lane_zero());
    return mobility;
}

// The inverse mass and the inverse moment that the sweeps see along a locked axis.
typedef struct stand_ins {
    lane_t linear, angular;
} stand_ins_t;

// Returns the inverse of which a stand-in is a multiple. Either of these may be zero.
FORCE_INLINE lane_t base_inverse(lane_t own, lane_t parent) {
    return lane_select(lane_is_positive(lane_min(own, parent)),
                       lane_min(lane_times(own, MAX_SOFTENING), parent), lane_max(own, parent));
}

static stand_ins_t find_stand_ins(const nodes_t *nodes, lane_t inverse_mass, lane_t inverse_moment) {
    const wmass_t parent = side_mass(nodes->view, nodes->entries, PARENT, NULL);
    inverse_mass = base_inverse(inverse_mass, greatest_of(parent.inverse_mass.at, DIM));
    inverse_moment = base_inverse(inverse_moment, greatest_of(parent.inverse_inertia.at, ANGULAR_DIM));
    const lane_t share = lane_select(lanes_of_roots(nodes), lane_splat(1 / ROOT_MASS_RATIO),
                                     lane_splat(1 / LOCKED_MASS_RATIO));
    const lane_t linear = lane_mul(inverse_mass, share);
    const lane_t angular =
        lane_select(lane_is_positive(inverse_moment), // or else the lane has no body
                    lane_times(lane_mul(inverse_moment, share), 1 / LEVERAGE), lane_splat(1));
    return (stand_ins_t){
        lane_select(lane_is_positive(linear), linear, lane_min(angular, lane_splat(1 / IMMOVABLE_MASS))),
        angular};
}

void nodes_load_masses(const nodes_t *nodes, const wmass_t *seen, const lane_t *record,
                       const winertia_t *own) {
    node_batch_t *batch = nodes->batch;
    const uint32_t bodies = nodes->run->kind == NODE_GROUND_LOOP ? 0 : (1U << nodes->run->count) - 1;
    const lane_t inverse_mass = greatest_of(seen->inverse_mass.at, DIM);
    const lane_t least =
        lane_min(least_of(seen->inverse_mass.at, DIM), least_of(seen->inverse_inertia.at, ANGULAR_DIM));
    batch->has_axis_locks = mask_bits(lane_at_most(least, lane_zero())) & bodies;
    batch->pinned = (uint8_t)(mask_bits(lane_at_most(inverse_mass, lane_zero())) & bodies);
    stand_ins_t stand_ins = {lane_splat(1), lane_splat(1)}; // for lanes with no body
    if (batch->has_axis_locks)
        stand_ins = find_stand_ins(nodes, inverse_mass,
                                   greatest_of(&record[FIELD(body_mass_t, inverse_moments)], ANGULAR_DIM));
    EACH(i, DIM) {
        const lane_t inverse = seen->inverse_mass.at[i];
        batch->mass.at[i] =
            lane_div(lane_splat(1), lane_select(lane_is_positive(inverse), inverse, stand_ins.linear));
    }
    batch->inertia = load_seen_inertia(&batch->rotating_inertia, &batch->gyroscope, *own,
                                       seen->inverse_inertia, stand_ins.angular);
}

wmass_t mass_without_locks(const wmass_t *locked) {
    wmass_t mass = *locked;
    const lane_t linear = lane_max(greatest_of(mass.inverse_mass.at, DIM), lane_splat(1 / IMMOVABLE_MASS));
    const lane_t angular = greatest_of(mass.inverse_inertia.at, ANGULAR_DIM);
    EACH(i, DIM) {
        lane_t *inverse = &mass.inverse_mass.at[i];
        *inverse = lane_select(lane_is_positive(*inverse), *inverse, linear);
    }
    EACH(i, ANGULAR_DIM) {
        lane_t *inverse = &mass.inverse_inertia.at[i];
        *inverse = lane_select(lane_is_positive(*inverse), *inverse, angular);
    }
    return mass;
}

void forest_soften_loops(const forest_pass_t *job) {
    forest_clear_most(job);
    FOR_EACH_BATCH(nodes, job) {
        if (nodes->run->kind != NODE_GROUND_LOOP)
            raise_most(nodes, lane_inverse_or_zero(least_of(nodes->batch->mass.at, DIM)));
    }
    FOR_EACH_BATCH(nodes, job) {
        if (nodes->run->kind != NODE_GROUND_LOOP) continue;
        const lane_t ratio = lane_mul(most_of_trees(nodes), lane_inverse_or_zero(nodes->rows->inverse_mass));
        nodes->rows->lock_softening = lane_min(ratio, lane_splat(MAX_SOFTENING));
    }
}
