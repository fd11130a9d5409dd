// Closed-form manifolds for balls and capsules against boxes and capsules. A capsule's core is a box with no
// width, so one routine serves for both.
#include "collide/pair.h"
#include "collide/segment.h"

// For a point inside a box, gives the normal of the nearest face and returns the signed distance to it.
static float distance_inside_box(vec_t point, vec_t half, vec_t *normal) {
    const vec_t beyond = vec_sub(vec_abs(point), half);
    int best = 0;
    for (int axis = 1; axis < DIM; ++axis) {
        if (vec_at(beyond, axis) > vec_at(beyond, best)) best = axis;
    }
    *normal = vec_scale(vec_axis(best), copysignf(1, vec_at(point, best)));
    return vec_at(beyond, best);
}

void collide_ball(const pair_t *pair, manifold_t *manifold) {
    const vec_t half = core_half(pair->a);
    const vec_t offset = offset_from_box(pair->b_in_a.position, vec_neg(half), half);
    float distance = vec_length(offset);
    vec_t normal;
    if (distance > 1e-15F) {
        normal = vec_scale(offset, 1 / distance);
    } else {
        distance = distance_inside_box(pair->b_in_a.position, half, &normal);
    }
    const float radius = pair->b->radius;
    const float separation = distance - pair->a->radius - radius;
    set_one_point(manifold, normal, point_from_b(vec_splat(0), radius, normal, separation, 0), pair->margin);
}

// ---- Capsules

typedef struct cores {
    vec_t low, high; // the box that is a's core
    segment_t b;
} cores_t;

typedef struct range {
    float low, high;
} range_t;

static inline vec_t offset_at(const cores_t *cores, float t) {
    return offset_from_box(vec_scale(cores->b.axis, t), cores->low, cores->high);
}

// Returns half the derivative, by t, of the squared distance from the segment's point to the box.
static inline float slope_at(const cores_t *cores, float t) {
    return vec_dot(offset_at(cores, t), cores->b.axis);
}

// Returns the t of the segment's point nearest to the box. The slope rises with t, and is linear between the
// places where the segment crosses the planes of the box's faces. So narrowing the range by each crossing
// leaves a linear equation.
static float nearest_to_box(const cores_t *cores) {
    range_t t = {-cores->b.half, cores->b.half};
    range_t slope = {slope_at(cores, t.low), slope_at(cores, t.high)};
    if (slope.low >= 0) return t.low;
    if (slope.high <= 0) return t.high;
    UNROLL
    for (int plane = 0; plane < 2 * DIM; ++plane) {
        const float rate = vec_at(cores->b.axis, plane / 2);
        if (rate == 0) continue;
        const float crossing = vec_at(plane % 2 ? cores->high : cores->low, plane / 2) / rate;
        if (crossing <= t.low || crossing >= t.high) continue;
        const float there = slope_at(cores, crossing);
        if (there < 0) {
            t.low = crossing;
            slope.low = there;
        } else {
            t.high = crossing;
            slope.high = there;
        }
    }
    return t.low + (t.high - t.low) * (slope.low / (slope.low - slope.high));
}

// Returns the range of the segment that lies alongside the face or edge with this normal.
static range_t range_alongside(const cores_t *cores, vec_t normal) {
    range_t range = {-cores->b.half, cores->b.half};
    UNROLL
    for (int axis = 0; axis < DIM; ++axis) {
        const float rate = vec_at(cores->b.axis, axis);
        const float low = vec_at(cores->low, axis);
        const float high = vec_at(cores->high, axis);
        if (fabsf(vec_at(normal, axis)) > 0.1F || fabsf(rate) < 0.01F || low == high) continue;
        range.low = max_float(range.low, (rate > 0 ? low : high) / rate);
        range.high = min_float(range.high, (rate > 0 ? high : low) / rate);
    }
    return range;
}

// Returns the contact point at t. Its separation is FLT_MAX if its direction differs from `normal`.
static inline manifold_point_t contact_at(const pair_t *pair, const cores_t *cores, vec_t normal, float t,
                                          uint32_t feature) {
    const vec_t offset = offset_at(cores, t);
    const float distance = vec_length(offset);
    const float separation = distance - pair->a->radius - pair->b->radius;
    const vec_t direction = vec_scale(offset, 1 / distance);
    manifold_point_t point =
        point_from_b(vec_scale(cores->b.axis, t), pair->b->radius, direction, separation, feature);
    if (!(vec_dot(direction, normal) >= SAME_DIRECTION)) point.separation = FLT_MAX;
    return point;
}

// Adds a second point to the closest one, which is at t: the far end of the range that lies alongside a. The
// near end replaces the closest point if it is as close, because the closest point of parallel cores jumps
// about.
static void add_ends(const pair_t *pair, const cores_t *cores, float t, manifold_t *manifold) {
    const vec_t normal = manifold->normal;
    const float slack = pair_slack(pair);
    const range_t range = range_alongside(cores, normal);
    if (range.high - range.low <= slack) return;
    const uint32_t near_end = t - range.low > range.high - t;
    const float ends[2] = {range.low, range.high};
    manifold->points[0].feature = near_end;
    const manifold_point_t far_point = contact_at(pair, cores, normal, ends[1 - near_end], 1 - near_end);
    if (far_point.separation > pair->margin) return;
    const manifold_point_t near_point = contact_at(pair, cores, normal, ends[near_end], near_end);
    if (near_point.separation <= min_float(manifold->gap + slack, pair->margin))
        manifold->points[0] = near_point;
    manifold->points[1] = far_point;
    manifold->point_count = 2;
}

void collide_capsule(const pair_t *pair, manifold_t *manifold) {
    ASSERT(pair->b->type == ED_GEOMETRY_CAPSULE);
    const vec_t half = core_half(pair->a);
    const vec_t center = vec_neg(pair->b_in_a.position);
    const cores_t cores = {vec_sub(center, half),
                           vec_add(center, half),
                           {vec_splat(0), rot_apply(pair->b_in_a.rotation, vec_axis(1)), pair->b->half.y}};
    const segment_t core_a = {center, vec_axis(1), half.y};
    const float t = pair->a->type == ED_GEOMETRY_BOX ? nearest_to_box(&cores)
                                                     : segment_nearest_to_segment(&cores.b, &core_a);
    const vec_t offset = offset_at(&cores, t);
    const float distance = vec_length(offset);
    if (distance <= 1e-4F * cores.b.half + 1e-15F) { // the cores touch, or so nearly that the normal is noise
        collide_convex(pair, manifold);
        return;
    }
    const vec_t normal = vec_scale(offset, 1 / distance);
    const float radius = pair->b->radius;
    const float separation = distance - pair->a->radius - radius;
    const vec_t core = vec_scale(cores.b.axis, t);
    set_one_point(manifold, normal, point_from_b(core, radius, normal, separation, t > 0), pair->margin);
    if (manifold->point_count &&
        (pair->extra_margin > 0 || fabsf(vec_dot(cores.b.axis, normal)) < STEEP_SLOPE))
        add_ends(pair, &cores, t, manifold);
}
