// Cross products, rotations and inertia in lanes, in 2D. Include math/wide.h, not this.
#pragma once

FORCE_INLINE wvec_t wvec_perp(wvec_t v) {
    return (wvec_t){{lane_neg(v.at[1]), v.at[0]}};
}

FORCE_INLINE wangular_t wvec_cross(wvec_t a, wvec_t b) {
    return (wangular_t){{lane_sub_product(lane_mul(a.at[0], b.at[1]), a.at[1], b.at[0])}};
}

FORCE_INLINE wvec_t wangular_cross(wangular_t w, wvec_t arm) {
    return wvec_scale(wvec_perp(arm), w.at[0]);
}

FORCE_INLINE wrot_t wrot_inverse(wrot_t q) {
    return (wrot_t){{q.at[0], lane_neg(q.at[1])}};
}

FORCE_INLINE wvec_t wrot_apply(wrot_t q, wvec_t v) {
    return (wvec_t){{lane_sub_product(lane_mul(q.at[0], v.at[0]), q.at[1], v.at[1]),
                     lane_add_product(lane_mul(q.at[1], v.at[0]), q.at[0], v.at[1])}};
}

// Returns the rotation that applies b and then a.
FORCE_INLINE wrot_t wrot_mul_rot(wrot_t a, wrot_t b) {
    return wrot_from(wrot_apply(a, wvec_from(b.at)).at);
}

// Returns the rotation for t = tan(angle / 2), which is (1 - t^2, 2 t) / (1 + t^2).
FORCE_INLINE wrot_t wrot_from_half_tangent(wangular_t t) {
    const lane_t one = lane_splat(1);
    const lane_t t2 = wangular_dot(t, t);
    return wrot_scale((wrot_t){{lane_sub(one, t2), lane_add(t.at[0], t.at[0])}},
                      lane_div(one, lane_add(one, t2)));
}

// The angle of a small rotation.
FORCE_INLINE wangular_t wrot_small_angle(wrot_t q) {
    return (wangular_t){{q.at[1]}};
}

// The most that the rotation moves a point at distance 1.
FORCE_INLINE lane_t wrot_chord(wrot_t q) {
    return wvec_length((wvec_t){{lane_sub(q.at[0], lane_splat(1)), q.at[1]}});
}

FORCE_INLINE wvec_t wrot_axis(wrot_t q, int axis) {
    return axis ? wvec_perp(wvec_from(q.at)) : wvec_from(q.at);
}

// Returns the index of row i and column j in a symmetric tensor.
FORCE_INLINE int inertia_part(int i, int j) {
    return i + j;
}

FORCE_INLINE wangular_t winertia_apply(winertia_t i, wangular_t w) {
    return (wangular_t){{lane_mul(i.at[0], w.at[0])}};
}

// v x the unit vector along an axis.
FORCE_INLINE wangular_t wvec_cross_axis(wvec_t v, int axis) {
    return (wangular_t){{axis == 0 ? lane_neg(v.at[1]) : v.at[0]}};
}
