// The time of impact (TOI) of two convex geometries that translate and rotate, by conservative advancement
// (after Mirtich). Continuous collision detection (CCD) uses it to prevent tunnelling.
//
// Each step finds the separating plane, fixes it to one geometry, the anchor, and advances for as long as the
// other, the mover, is sure to stay clear of it. With n the plane's normal, c from the anchor's centre of
// mass to the mover's, and r from there to a point of the mover's core, the gap is a constant plus n.c + min
// n.r. Two lower bounds on the gap are tried, and the longer step is taken:
//
// - To second order in time. This bound is concave, so it holds throughout a step if it holds at the end.
// - With the mover replaced by its solid of revolution, so that any number of revolutions is one step.
#include "geometry/convex/pair.h"
#include "geometry/queries/concave_queries.h"
#include "geometry/queries/trimesh_queries.h"

enum { MAX_STEPS = 128, MAX_CORNERS_TRIED = 4, MAX_VERTICES_TO_MEASURE = 64 };

typedef struct motion {
    const geometry_t *geometry;
    const sweep_t *sweep;
    frame_t start; // the geometry at time 0, from the centre of mass, in the sweep's axes
    frame_t now;   // `start`, rotated to the current time
    dvec_t center; // of mass, at the current time
    double spin;   // radians in the whole sweep
} motion_t;

typedef struct approach {
    motion_t anchor, mover;
    pair_t pair;
    double reach;      // of the mover's core from its centre of mass
    double axis_reach; // of the mover's core from its axis of rotation
    double aim;        // the distance that each step aims for
    double slack;      // by which a step may overshoot
} approach_t;

// clearance + slope t - curvature t^2 / 2
typedef struct parabola {
    double clearance, slope, curvature;
} parabola_t;

// Returns how long a parabola stays positive, up to `limit`.
static double time_clear(parabola_t gap, double limit) {
    if (gap.clearance <= 0) return 0;
    if (gap.clearance + (gap.slope - gap.curvature * limit / 2) * limit >= 0) return limit;
    const double root = sqrt(gap.slope * gap.slope + 2 * gap.curvature * gap.clearance);
    return gap.slope < 0 ? 2 * gap.clearance / (root - gap.slope) : (root + gap.slope) / gap.curvature;
}

static double spin_of(const sweep_t *sweep) {
    float parts[ANGULAR_DIM];
    angular_store(parts, sweep->rotation);
    double sum = 0;
    for (int i = 0; i < ANGULAR_DIM; ++i)
        sum += (double)parts[i] * (double)parts[i];
    return sqrt(sum);
}

static motion_t motion_make(const geometry_t *geometry, const sweep_t *sweep) {
    const frame_t body = frame_from((transform_t){vec_splat(0), sweep->body.rotation});
    const frame_t local = frame_from(sweep->local);
    const frame_t start = frame_mul(&body, &local);
    return (motion_t){geometry, sweep, start, start, dvec_from(sweep->body.position), spin_of(sweep)};
}

// The component of v at right angles to the axis of rotation. The rotation must not be zero.
static dvec_t off_axis(const motion_t *motion, dvec_t v) {
    const angular_t rotation = motion->sweep->rotation;
    return dvec_scale(dvec_angular_cross(rotation, dvec_angular_cross(rotation, v)),
                      -1 / (motion->spin * motion->spin));
}

// Rodrigues' formula.
static dvec_t rotated(const motion_t *motion, dvec_t v, sine_cosine_t angle) {
    return dvec_add_scaled(dvec_add_scaled(v, off_axis(motion, v), angle.cosine - 1),
                           dvec_angular_cross(motion->sweep->rotation, v), angle.sine / motion->spin);
}

static void motion_advance(motion_t *motion, double t) {
    motion->center =
        dvec_add_scaled(dvec_from(motion->sweep->body.position), dvec_from(motion->sweep->translation), t);
    if (motion->spin == 0) return;
    const sine_cosine_t angle = sine_cosine(motion->spin * t);
    for (int i = 0; i < DIM; ++i)
        motion->now.axes[i] = rotated(motion, motion->start.axes[i], angle);
    motion->now.origin = rotated(motion, motion->start.origin, angle);
}

static frame_t mover_in_anchor(const motion_t *anchor, const motion_t *mover) {
    frame_t placed = mover->now;
    placed.origin = dvec_add(placed.origin, dvec_sub(mover->center, anchor->center));
    return frame_relative(&anchor->now, &placed);
}

static double distance_from_axis(const motion_t *motion, dvec_t point) {
    return dvec_length(dvec_angular_cross(motion->sweep->rotation, frame_apply(&motion->start, point))) /
           motion->spin;
}

// An upper bound on the distance from the axis of rotation to any point of the core.
static double reach_from_axis(const motion_t *motion) {
    const geometry_t *geometry = motion->geometry;
    const dvec_t half = dvec_from(geometry->half);
    double reach = 0;
    if (geometry->type == ED_GEOMETRY_HULL) {
        if (geometry->hull->vertex_count > MAX_VERTICES_TO_MEASURE) return DBL_MAX;
        for (uint32_t i = 0; i < geometry->hull->vertex_count; ++i)
            reach = max_double(reach, distance_from_axis(motion, dvec_from(geometry->hull->vertices[i])));
    } else if (geometry->type == ED_GEOMETRY_BOX) {
        for (unsigned signs = 0; signs < 1U << DIM; ++signs) {
            dvec_t corner;
            FOR_EACH_AXIS corner.at[axis] = signs >> axis & 1U ? half.at[axis] : -half.at[axis];
            reach = max_double(reach, distance_from_axis(motion, corner));
        }
    } else {
        const dvec_t end = dvec_on_axis(AXIS_Y, geometry->type == ED_GEOMETRY_SPHERE ? 0 : half.at[AXIS_Y]);
        reach = max_double(distance_from_axis(motion, end), distance_from_axis(motion, dvec_neg(end)));
        if (geometry->type == ED_GEOMETRY_CYLINDER || geometry->type == ED_GEOMETRY_CONE)
            reach += half.at[AXIS_X];
    }
    return reach;
}

static void measure_mover(approach_t *approach) {
    const motion_t *mover = &approach->mover;
    if (mover->spin > 0) {
        approach->reach = (double)mover->sweep->core_reach;
        approach->axis_reach = min_double(reach_from_axis(mover), approach->reach);
    } else if (approach->anchor.spin > 0) {
        const vec_t pivot = transform_inverse(mover->sweep->local).position;
        approach->reach = (double)geometry_extent(mover->geometry, pivot).core_reach;
    }
}

// The lowest point of the mover's core along a direction, from its centre of mass.
static dvec_t lowest_arm(approach_t *approach, dvec_t direction) {
    const motion_t *mover = &approach->mover;
    const dvec_t down = dvec_neg(frame_unrotate(&mover->now, direction));
    return frame_apply(&mover->now, core_support(mover->geometry, down, &approach->pair.hint_b));
}

// The gap if n.r stayed constant. Only a rotating anchor curves it: (n.c)'' = n''.c + 2 n'.c'.
static parabola_t center_gap(const approach_t *approach, dvec_t normal, double clearance) {
    const motion_t *anchor = &approach->anchor;
    const dvec_t velocity =
        dvec_sub(dvec_from(approach->mover.sweep->translation), dvec_from(anchor->sweep->translation));
    if (anchor->spin == 0) return (parabola_t){clearance, dvec_dot(normal, velocity), 0};
    const dvec_t offset = dvec_sub(approach->mover.center, anchor->center);
    const dvec_t normal_rate = dvec_angular_cross(anchor->sweep->rotation, normal);
    const double speed = dvec_length(velocity);
    return (parabola_t){clearance, dvec_dot(normal, velocity) + dvec_dot(normal_rate, offset),
                        dvec_length(normal_rate) *
                            (anchor->spin * (dvec_length(offset) + speed) + 2 * speed)};
}

// A lower bound on n.r under any amount of rotation.
static double lowest_under_rotation(approach_t *approach, dvec_t normal) {
    if (approach->anchor.spin > 0) return -approach->reach;
    const dvec_t across = off_axis(&approach->mover, normal);
    const dvec_t along = dvec_sub(normal, across);
    const double lowest =
        dvec_dot(along, lowest_arm(approach, along)) - dvec_length(across) * approach->axis_reach;
    return max_double(lowest, -approach->reach);
}

// Seen from the mover, the normal is n + n' t to first order. Each point of the core gives a parabola, and
// the step shortens until the lowest of them at its end is clear. `center` is the gap without n.r.
static double second_order_step(approach_t *approach, dvec_t normal, parabola_t center, dvec_t arm,
                                double limit) {
    const motion_t *anchor = &approach->anchor;
    const motion_t *mover = &approach->mover;
    const dvec_t normal_rate = dvec_sub(dvec_angular_cross(anchor->sweep->rotation, normal),
                                        dvec_angular_cross(mover->sweep->rotation, normal));
    const double spins = anchor->spin + mover->spin;
    const double curvature =
        center.curvature + (anchor->spin > 0 ? spins * spins * approach->reach
                                             : spins * dvec_length(normal_rate) * approach->axis_reach);
    const double clearance = center.clearance + dvec_dot(normal, arm);
    double step = limit;
    double left = 0;
    for (int i = 0; i < MAX_CORNERS_TRIED; ++i) {
        step = time_clear((parabola_t){center.clearance + dvec_dot(normal, arm),
                                       center.slope + dvec_dot(normal_rate, arm), curvature},
                          step);
        const dvec_t later = dvec_add_scaled(normal, normal_rate, step);
        arm = lowest_arm(approach, later);
        left = center.clearance + dvec_dot(later, arm) + (center.slope - curvature * step / 2) * step;
        if (left >= -approach->slack) return step;
    }
    return step * clearance / (clearance - left); // a concave function is above its chord
}

static double safe_step(approach_t *approach, const separation_t *found, double limit) {
    const dvec_t normal = frame_rotate(&approach->anchor.now, found->normal);
    parabola_t center = center_gap(approach, normal, found->distance - approach->aim);
    if (approach->anchor.spin == 0 && approach->mover.spin == 0) return time_clear(center, limit);

    const dvec_t arm = lowest_arm(approach, normal);
    center.clearance -= dvec_dot(normal, arm);
    const double swept = time_clear((parabola_t){center.clearance + lowest_under_rotation(approach, normal),
                                                 center.slope, center.curvature},
                                    limit);
    return swept >= limit ? limit
                          : max_double(swept, second_order_step(approach, normal, center, arm, limit));
}

// The higher rank is the anchor. A plane fixed to the larger geometry stays close to it, and one that does
// not rotate has tighter bounds.
static double anchor_rank(const motion_t *motion) {
    return geometry_size(motion->geometry) * (motion->spin > 0 ? 1 : 8);
}

cast_result_t geometry_time_of_impact(const geometry_t *a, const sweep_t *sweep_a, const geometry_t *b,
                                      const sweep_t *sweep_b, float target, float tolerance, float max_time,
                                      float *time) {
    if (concave_of(a) || concave_of(b))
        return concave_time_of_impact(a, sweep_a, b, sweep_b, target, tolerance, max_time, time);
    if (a->type == ED_GEOMETRY_MESH)
        return trimesh_time_of_impact(a, sweep_a, b, sweep_b, target, tolerance, max_time, time);
    // NOLINTNEXTLINE(readability-suspicious-call-argument): the mesh goes first
    if (b->type == ED_GEOMETRY_MESH)
        return trimesh_time_of_impact(b, sweep_b, a, sweep_a, target, tolerance, max_time, time);
    const motion_t motions[2] = {motion_make(a, sweep_a), motion_make(b, sweep_b)};
    const int anchor = anchor_rank(&motions[1]) > anchor_rank(&motions[0]);
    approach_t approach = {.anchor = motions[anchor], .mover = motions[1 - anchor]};
    pair_t *pair = &approach.pair;
    *pair = pair_make(approach.anchor.geometry, approach.mover.geometry,
                      mover_in_anchor(&approach.anchor, &approach.mover));
    const double band = max_double((double)tolerance, 100 * pair->tolerance);
    pair->tolerance = min_double(band / 100, 1e3 * pair->tolerance);
    approach.aim = (double)target + band / 4;
    approach.slack = band / 8;

    separation_t found = pair_separation(pair);
    if (found.distance < (double)target + band) return CAST_STARTED_INSIDE;
    measure_mover(&approach);
    double t = 0;
    for (int i = 0; i < MAX_STEPS && found.distance >= (double)target + band; ++i) {
        const double step = safe_step(&approach, &found, 1 - t);
        if (step >= 1 - t) return CAST_MISS;
        t += step;
        if (round_down(t) > max_time) return CAST_MISS;
        motion_advance(&approach.anchor, t);
        motion_advance(&approach.mover, t);
        pair->b_in_a = mover_in_anchor(&approach.anchor, &approach.mover);
        found = pair_separation(pair);
    }
    *time = round_down(t);
    return CAST_HIT;
}
