// The time of impact of two forms that move and turn, by conservative advancement (after Mirtich).
//
// Each step finds the plane that parts the two, fixes it to one of them, the anchor, and advances for as long
// as the other, the mover, is sure to stay clear of it. With n the plane's normal, c from the anchor's centre
// of mass to the mover's, and r from there to a point of the mover's core, the gap is a constant plus
// n.c + min n.r. Two lower bounds on it are tried, and the longer step is taken:
//
// - To second order in time. This is concave, so it holds throughout a step if it holds at the end.
// - With the mover replaced by all that it sweeps in a whole turn, so that any number of turns is one step.
#include "geometry/convex/pair.h"
#include "geometry/queries/concave_queries.h"
#include "geometry/queries/trimesh_queries.h"

enum { MAX_STEPS = 128, MAX_CORNERS_TRIED = 4, MOST_VERTICES_TO_MEASURE = 64 };

typedef struct motion {
    const geometry_t *geometry;
    const sweep_t *sweep;
    frame_t start; // the form at time 0, from the centre of mass, in the sweep's axes
    frame_t now;   // the same at the current time
    dvec_t center; // of mass, at the current time
    double spin;   // radians in the whole sweep
} motion_t;

typedef struct approach {
    motion_t anchor, mover;
    pair_t pair;
    double reach;      // of the mover's core from its centre of mass
    double axis_reach; // and from the axis that it turns about
    double aim;        // the distance that each step makes for
    double leeway;     // by which it may overshoot
} approach_t;

// room + slope t - bend t^2 / 2
typedef struct parabola {
    double room, slope, bend;
} parabola_t;

// How long it stays positive, up to `limit`.
static double time_clear(parabola_t gap, double limit) {
    if (gap.room <= 0) return 0;
    if (gap.room + (gap.slope - gap.bend * limit / 2) * limit >= 0) return limit;
    const double root = sqrt(gap.slope * gap.slope + 2 * gap.bend * gap.room);
    return gap.slope < 0 ? 2 * gap.room / (root - gap.slope) : (root + gap.slope) / gap.bend;
}

static double spin_of(const sweep_t *sweep) {
    float parts[ANGULAR_DIM];
    angular_store(parts, sweep->turn);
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

// The part of v at right angles to the axis of the turn, which must not be zero.
static dvec_t off_axis(const motion_t *motion, dvec_t v) {
    const angular_t turn = motion->sweep->turn;
    return dvec_scale(dvec_spin(turn, dvec_spin(turn, v)), -1 / (motion->spin * motion->spin));
}

// Rodrigues' formula.
static dvec_t turned(const motion_t *motion, dvec_t v, sine_cosine_t angle) {
    return dvec_add_scaled(dvec_add_scaled(v, off_axis(motion, v), angle.cosine - 1),
                           dvec_spin(motion->sweep->turn, v), angle.sine / motion->spin);
}

static void motion_advance(motion_t *motion, double t) {
    motion->center =
        dvec_add_scaled(dvec_from(motion->sweep->body.position), dvec_from(motion->sweep->translation), t);
    if (motion->spin == 0) return;
    const sine_cosine_t angle = sine_cosine(motion->spin * t);
    for (int i = 0; i < DIM; ++i)
        motion->now.axes[i] = turned(motion, motion->start.axes[i], angle);
    motion->now.origin = turned(motion, motion->start.origin, angle);
}

static frame_t mover_in_anchor(const motion_t *anchor, const motion_t *mover) {
    frame_t placed = mover->now;
    placed.origin = dvec_add(placed.origin, dvec_sub(mover->center, anchor->center));
    return frame_relative(&anchor->now, &placed);
}

static double distance_from_axis(const motion_t *motion, dvec_t point) {
    return dvec_length(dvec_spin(motion->sweep->turn, frame_apply(&motion->start, point))) / motion->spin;
}

// At least the distance from the axis of the turn to the farthest point of the core.
static double reach_from_axis(const motion_t *motion) {
    const geometry_t *geometry = motion->geometry;
    const dvec_t half = dvec_from(geometry->half);
    double reach = 0;
    if (geometry->type == ED_GEOMETRY_HULL) {
        if (geometry->hull->vertex_count > MOST_VERTICES_TO_MEASURE) return DBL_MAX;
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
    const dvec_t down = dvec_neg(frame_unturn(&mover->now, direction));
    return frame_apply(&mover->now, core_support(mover->geometry, down, &approach->pair.hint_b));
}

// The gap if n.r stayed as it is. Only a turning anchor bends it: (n.c)'' = n''.c + 2 n'.c'.
static parabola_t center_gap(const approach_t *approach, dvec_t normal, double room) {
    const motion_t *anchor = &approach->anchor;
    const dvec_t velocity =
        dvec_sub(dvec_from(approach->mover.sweep->translation), dvec_from(anchor->sweep->translation));
    if (anchor->spin == 0) return (parabola_t){room, dvec_dot(normal, velocity), 0};
    const dvec_t offset = dvec_sub(approach->mover.center, anchor->center);
    const dvec_t swing = dvec_spin(anchor->sweep->turn, normal);
    const double speed = dvec_length(velocity);
    return (parabola_t){room, dvec_dot(normal, velocity) + dvec_dot(swing, offset),
                        dvec_length(swing) * (anchor->spin * (dvec_length(offset) + speed) + 2 * speed)};
}

// No turn takes n.r below this.
static double lowest_ever(approach_t *approach, dvec_t normal) {
    if (approach->anchor.spin > 0) return -approach->reach;
    const dvec_t across = off_axis(&approach->mover, normal);
    const dvec_t along = dvec_sub(normal, across);
    const double lowest =
        dvec_dot(along, lowest_arm(approach, along)) - dvec_length(across) * approach->axis_reach;
    return max_double(lowest, -approach->reach);
}

// Seen from the mover, the normal is n + n' t to first order. Each point of the core gives a parabola, and
// the step shortens until the lowest of them at its end is clear. `center` leaves n.r out.
static double second_order_step(approach_t *approach, dvec_t normal, parabola_t center, dvec_t arm,
                                double limit) {
    const motion_t *anchor = &approach->anchor;
    const motion_t *mover = &approach->mover;
    const dvec_t swing =
        dvec_sub(dvec_spin(anchor->sweep->turn, normal), dvec_spin(mover->sweep->turn, normal));
    const double spins = anchor->spin + mover->spin;
    const double bend = center.bend + (anchor->spin > 0 ? spins * spins * approach->reach
                                                        : spins * dvec_length(swing) * approach->axis_reach);
    const double room = center.room + dvec_dot(normal, arm);
    double step = limit;
    double left = 0;
    for (int i = 0; i < MAX_CORNERS_TRIED; ++i) {
        step = time_clear(
            (parabola_t){center.room + dvec_dot(normal, arm), center.slope + dvec_dot(swing, arm), bend},
            step);
        const dvec_t later = dvec_add_scaled(normal, swing, step);
        arm = lowest_arm(approach, later);
        left = center.room + dvec_dot(later, arm) + (center.slope - bend * step / 2) * step;
        if (left >= -approach->leeway) return step;
    }
    return step * room / (room - left); // a concave function is above its chord
}

static double safe_step(approach_t *approach, const separation_t *found, double limit) {
    const dvec_t normal = frame_turn(&approach->anchor.now, found->normal);
    parabola_t center = center_gap(approach, normal, found->distance - approach->aim);
    if (approach->anchor.spin == 0 && approach->mover.spin == 0) return time_clear(center, limit);

    const dvec_t arm = lowest_arm(approach, normal);
    center.room -= dvec_dot(normal, arm);
    const double swept = time_clear(
        (parabola_t){center.room + lowest_ever(approach, normal), center.slope, center.bend}, limit);
    return swept >= limit ? limit
                          : max_double(swept, second_order_step(approach, normal, center, arm, limit));
}

// A plane fixed to the larger form stays close to it, and one that does not turn has tighter bounds.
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
    // NOLINTNEXTLINE(readability-suspicious-call-argument): the level goes first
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
    approach.leeway = band / 8;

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
