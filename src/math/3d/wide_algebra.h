// Cross products, rotations and inertia in lanes, in 3D. Include math/wide.h, not this.
#pragma once

FORCE_INLINE wvec_t wvec_cross_vec(wvec_t a, wvec_t b) {
    return (wvec_t){{lane_sub_product(lane_mul(a.at[1], b.at[2]), a.at[2], b.at[1]),
                     lane_sub_product(lane_mul(a.at[2], b.at[0]), a.at[0], b.at[2]),
                     lane_sub_product(lane_mul(a.at[0], b.at[1]), a.at[1], b.at[0])}};
}

FORCE_INLINE wangular_t wvec_cross(wvec_t a, wvec_t b) {
    return wangular_from(wvec_cross_vec(a, b).at);
}

FORCE_INLINE wvec_t wangular_cross(wangular_t w, wvec_t arm) {
    return wvec_cross_vec(wvec_from(w.at), arm);
}

// Returns some unit vector perpendicular to a unit vector.
FORCE_INLINE wvec_t wvec_perp(wvec_t v) {
    const wvec_t without_z = {{lane_neg(v.at[1]), v.at[0], lane_zero()}};
    const wvec_t without_x = {{lane_zero(), lane_neg(v.at[2]), v.at[1]}};
    const wvec_t perp = wvec_select(lane_less(lane_abs(v.at[2]), lane_abs(v.at[0])), without_z, without_x);
    return wvec_scale(perp, lane_div(lane_splat(1), lane_sqrt(wvec_dot(perp, perp))));
}

FORCE_INLINE wrot_t wrot_inverse(wrot_t q) {
    return (wrot_t){{lane_neg(q.at[0]), lane_neg(q.at[1]), lane_neg(q.at[2]), q.at[3]}};
}

// These two round exactly as rot_apply and rot_mul do.
FORCE_INLINE wvec_t wrot_apply(wrot_t q, wvec_t v) {
    const wvec_t u = wvec_from(q.at);
    const wvec_t half = wvec_cross_vec(u, wvec_add_scaled(wvec_cross_vec(u, v), v, q.at[3]));
    return wvec_add(v, wvec_add(half, half));
}

FORCE_INLINE wrot_t wrot_mul_rot(wrot_t a, wrot_t b) {
    const wvec_t ua = wvec_from(a.at);
    const wvec_t ub = wvec_from(b.at);
    const wvec_t u = wvec_add(wvec_add_scaled(wvec_scale(ub, a.at[3]), ua, b.at[3]), wvec_cross_vec(ua, ub));
    return (wrot_t){{u.at[0], u.at[1], u.at[2], lane_sub(lane_mul(a.at[3], b.at[3]), wvec_dot(ua, ub))}};
}

// Returns the rotation whose axis times tan(angle / 2) is t.
FORCE_INLINE wrot_t wrot_from_half_tangent(wangular_t t) {
    const lane_t one = lane_splat(1);
    const lane_t cosine = lane_div(one, lane_sqrt(lane_add(one, wangular_dot(t, t))));
    return wrot_scale((wrot_t){{t.at[0], t.at[1], t.at[2], one}}, cosine);
}

// The axis times the angle of a small rotation.
FORCE_INLINE wangular_t wrot_small_angle(wrot_t q) {
    const lane_t twice = lane_select(lane_less(q.at[3], lane_zero()), lane_splat(-2), lane_splat(2));
    return wangular_scale(wangular_from(q.at), twice);
}

// The most that the rotation moves a point at distance 1: 2 sin(angle / 2).
FORCE_INLINE lane_t wrot_chord(wrot_t q) {
    const wvec_t u = wvec_from(q.at);
    return lane_times(lane_sqrt(wvec_dot(u, u)), 2);
}

FORCE_INLINE wvec_t wrot_axis(wrot_t q, int axis) {
    const int j = (axis + 1) % 3;
    const int k = (axis + 2) % 3;
    const lane_t off_axis = lane_add_product(lane_mul(q.at[j], q.at[j]), q.at[k], q.at[k]);
    wvec_t result;
    result.at[axis] = lane_sub(lane_splat(1), lane_times(off_axis, 2));
    result.at[j] = lane_times(lane_add_product(lane_mul(q.at[axis], q.at[j]), q.at[3], q.at[k]), 2);
    result.at[k] = lane_times(lane_sub_product(lane_mul(q.at[axis], q.at[k]), q.at[3], q.at[j]), 2);
    return result;
}

// Returns the index of row i and column j in a symmetric tensor.
FORCE_INLINE int inertia_part(int i, int j) {
    return i == j ? i : i + j + 2;
}

FORCE_INLINE wangular_t winertia_row(winertia_t m, int i) {
    return (wangular_t){{m.at[inertia_part(i, 0)], m.at[inertia_part(i, 1)], m.at[inertia_part(i, 2)]}};
}

FORCE_INLINE wangular_t winertia_apply(winertia_t m, wangular_t w) {
    return (wangular_t){{wangular_dot(winertia_row(m, 0), w), wangular_dot(winertia_row(m, 1), w),
                         wangular_dot(winertia_row(m, 2), w)}};
}

// s v v^T
FORCE_INLINE winertia_t winertia_outer(wangular_t v, lane_t s) {
    const wangular_t scaled = wangular_scale(v, s);
    winertia_t result;
    EACH(i, 3) {
        EACH(j, i + 1) result.at[inertia_part(i, j)] = lane_mul(scaled.at[i], v.at[j]);
    }
    return result;
}

// v x the unit vector along an axis.
FORCE_INLINE wangular_t wvec_cross_axis(wvec_t v, int axis) {
    wangular_t result = wangular_zero();
    result.at[(axis + 1) % 3] = v.at[(axis + 2) % 3];
    result.at[(axis + 2) % 3] = lane_neg(v.at[(axis + 1) % 3]);
    return result;
}
