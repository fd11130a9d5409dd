#include "solver/kernels/joint_breaking.h"

// Small enough to be squared.
#define MAX_BREAK_IMPULSE 1e18F

// Returns the greatest s up to 1 with |total + s impulse| <= most. For the impulse's direction n, the way to
// the sphere is sqrt((total . n)^2 + most^2 - |total|^2) - total . n.
static lane_t share_within(wvec_t total, wvec_t impulse, lane_t most) {
    const mask_t exceeds = lane_less(most, wvec_length(wvec_add(total, impulse)));
    if (!mask_bits(exceeds)) return lane_splat(1);
    const lane_t radius = lane_min(most, lane_splat(MAX_BREAK_IMPULSE));
    const lane_t inverse_length = lane_inverse_or_zero(wvec_length(impulse));
    const lane_t along = wvec_dot(total, wvec_scale(impulse, inverse_length));
    const lane_t room = lane_max(lane_sub(lane_mul(radius, radius), wvec_dot(total, total)), lane_zero());
    const lane_t way = lane_sub(lane_sqrt(lane_add_product(room, along, along)), along);
    return lane_select(exceeds, lane_min(lane_mul(way, inverse_length), lane_splat(1 - FLT_EPSILON)),
                       lane_splat(1));
}

lane_t bearable_share(const group_view_t *view, const plan_entry_t *entries, const wtwist_t *total,
                      const wtwist_t *impulse, bool is_final) {
    float limits[2][LANES];
    EACH(i, LANES) {
        const joint_breaking_t *breaking = &view->world.joints[entries[i].index].breaking;
        limits[0][i] = breaking->force * view->step.time_step;
        limits[1][i] = breaking->torque * view->step.time_step;
    }
    float by_force[LANES];
    float by_torque[LANES];
    float shares[LANES];
    lane_store(by_force, share_within(total->linear, impulse->linear, lane_load(limits[0])));
    lane_store(by_torque, share_within(vector_of_angular(total->angular), vector_of_angular(impulse->angular),
                                       lane_load(limits[1])));
    for (int i = 0; i < LANES; ++i) {
        shares[i] = 1;
        if (!entry_is_used(&entries[i])) continue;
        uint32_t *outcome = &view->world.joints[entries[i].index].breaking.outcome;
        shares[i] = *outcome == JOINT_HOLDS ? min_float(by_force[i], by_torque[i]) : 0;
        if (is_final && *outcome == JOINT_HOLDS && shares[i] < 1)
            *outcome = by_force[i] <= by_torque[i] ? JOINT_BROKEN_BY_FORCE : JOINT_BROKEN_BY_TORQUE;
    }
    return lane_load(shares);
}
