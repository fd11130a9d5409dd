// Finds a body's first time of impact. The two ends of its path cull most obstacles with no search.
#include "ccd/sweep.h"

#include "geometry/decompose/concave.h"
#include "geometry/primitives/rot_advance.h"
#include "geometry/primitives/support.h"
#include "geometry/queries/trimesh_queries.h"
#include "geometry/trimesh/box_path.h"
#include "query/path_candidates.h"
#include "world/materials.h"
#include "world/pairs.h"

#define MAX_EXTRA_PENETRATION 0.01F // m
#define MAX_BOUNDED_ANGLE 1.5F      // radians; above it, a path in a rotating frame is not bounded

bool sweep_overlaps(const world_t *world, const path_t *path, uint32_t shape_a, uint32_t shape_b,
                    float *time) {
    const shape_collision_t *a = &world->shapes.collision.data[shape_a];
    const shape_collision_t *b = &world->shapes.collision.data[shape_b];
    const float tolerance = min_float(a->margin, b->margin) / 40;
    const bool a_is_smaller =
        world->bodies.transforms.data[a->body].reach < world->bodies.transforms.data[b->body].reach;
    for (const path_segment_t *segment = path->segments; segment < path->segments + path->count; ++segment) {
        const path_segment_t other = body_linear_segment(world, b->body, segment->from, segment->to);
        const point_t origin = (a_is_smaller ? segment : &other)->start.position;
        const sweep_t sweep_a = path_segment_sweep(world, segment, shape_a, origin);
        const sweep_t sweep_b = path_segment_sweep(world, &other, shape_b, origin);
        float fraction = 0;
        // A negative target distance leaves out a shape that only grazes, or has just left.
        if (geometry_time_of_impact(&a->geometry, &sweep_a, &b->geometry, &sweep_b, -2 * tolerance, tolerance,
                                    1, &fraction) == CAST_MISS)
            continue;
        *time = segment->from + fraction * (segment->to - segment->from);
        return true;
    }
    return false;
}

// ---- The first impact

typedef struct shape_sweep {
    const world_t *world;
    const path_segment_t *segment;
    bool has_last_rotation; // most sweeps never need it
    rot_t last_rotation;
    uint32_t shape; // the shape that is being swept
    impact_t first;
    uint32_t searches;
} shape_sweep_t;

// An obstacle in the swept shape's way: another shape, or one facet of a mesh.
typedef struct obstacle {
    shape_sweep_t *sweeper;
    uint32_t shape, facet;
    const geometry_t *geometry;
    sweep_t sweep, moving; // the obstacle's sweep, and the swept shape's
    float extra_depth;     // the extra penetration that a thick obstacle allows
} obstacle_t;

// The swept shape's motion in the obstacle's frame. One approach serves all of a mesh's facets.
typedef struct approach {
    obstacle_t obstacle;
    const geometry_t *geometry;
    float radius; // the swept shape's inner radius
    transform_t ends[2];
    // How far the shape's points deviate from their chords, and the obstacle's points in the shape's frame.
    float deviation, obstacle_deviation;
} approach_t;

static transform_t transform_at(const sweep_t *sweep, float time) {
    const angular_t rotation = angular_scale(sweep->rotation, time);
    const transform_t body = {vec_add_scaled(sweep->body.position, sweep->translation, time),
                              angular_dot(rotation, rotation) > 0
                                  ? rot_integrate(sweep->body.rotation, rotation)
                                  : sweep->body.rotation};
    return transform_mul(body, sweep->local);
}

static transform_t relative_at(const obstacle_t *obstacle, float time) {
    return transform_relative(transform_at(&obstacle->sweep, time), transform_at(&obstacle->moving, time));
}

static bool one_way_lets_through(const obstacle_t *obstacle, float first_distance, float time) {
    const world_t *world = obstacle->sweeper->world;
    const shape_collision_t *own = &world->shapes.collision.data[obstacle->sweeper->shape];
    const ed_material *fixed = shape_material(world, obstacle->shape, obstacle->facet);
    const ed_material *moving = shape_material(world, obstacle->sweeper->shape, NO_INDEX);
    if (!material_is_one_way(fixed) && !material_is_one_way(moving)) return false;
    const transform_t relative = relative_at(obstacle, time);
    const vec_t normal = geometry_distance(obstacle->geometry, &own->geometry, relative).normal;
    return first_distance < -own->margin / 2 || !material_stops(fixed, normal) ||
           !material_stops(moving, rot_unapply(relative.rotation, vec_neg(normal)));
}

// Returns how much deeper a shape may penetrate before that counts as an impact. It is a quarter of what is
// left of the inner radius, which contacts can undo. So the shape's centre never reaches the surface, and a
// shape that grazes or slides is not held up.
static float allowed_penetration(float radius, float depth, float extra_depth) {
    return max_float(radius - depth, radius / 8) / 4 + (depth < extra_depth ? extra_depth : 0);
}

// Finds the time of impact with one obstacle, if the shape would penetrate more than is allowed. The impact
// is where the shape arrives just within the contact margin, or, if it had a contact already, at the allowed
// depth.
static void search_obstacle(const obstacle_t *obstacle) {
    shape_sweep_t *sweeper = obstacle->sweeper;
    const world_t *world = sweeper->world;
    const shape_collision_t *own = &world->shapes.collision.data[sweeper->shape];
    const float distance =
        geometry_distance(obstacle->geometry, &own->geometry, relative_at(obstacle, 0)).distance;
    const float depth = max_float(-distance, 0);
    // Stopping two bodies that overlap deeply would only undo what their contact does to separate them.
    if (depth >= obstacle->extra_depth &&
        body_is_dynamic(world, world->shapes.collision.data[obstacle->shape].body))
        return;
    const float penetration = allowed_penetration(
        world->shapes.infos.data[sweeper->shape].extent.inner_radius, depth, obstacle->extra_depth);
    float time = 1;
    ++sweeper->searches;
    if (geometry_time_of_impact(obstacle->geometry, &obstacle->sweep, &own->geometry, &obstacle->moving,
                                -depth - penetration, penetration / 4, 1, &time) != CAST_HIT)
        return;
    const float margin = min_float(own->margin, world->shapes.collision.data[obstacle->shape].margin);
    if (distance > margin / 2) {
        geometry_time_of_impact(obstacle->geometry, &obstacle->sweep, &own->geometry, &obstacle->moving,
                                margin / 10, margin / 20, 1, &time);
    }
    impact_t *first = &sweeper->first;
    const bool is_first =
        time < first->fraction || (time == first->fraction && obstacle->shape < first->other);
    if (is_first && !one_way_lets_through(obstacle, distance, time))
        *first = (impact_t){sweeper->shape, obstacle->shape, time};
}

// ---- Culling obstacles by the two ends of the segment

// Returns the length of the longest arc of any point of a shape's core.
static float longest_arc(const geometry_t *geometry, const sweep_t *sweep) {
    const float most = angular_length(sweep->rotation) * sweep->core_reach;
    if (geometry->type == ED_GEOMETRY_PLANE || geometry->type == ED_GEOMETRY_MESH) return most;
    const angular_t rotation = rot_apply_angular(rot_inverse(sweep->body.rotation), sweep->rotation);
    return min_float(
        most, vec_length(angular_cross(rotation, sweep->local.position)) +
                  geometry_swing(geometry, rot_apply_angular(rot_inverse(sweep->local.rotation), rotation)));
}

FORCE_INLINE transform_t shape_in_frame(transform_t frame, transform_t body, const shape_collision_t *shape) {
    const transform_t relative = transform_relative(frame, body);
    return shape->is_rotated || vec_length_sq(shape->local.position) > 0
               ? transform_mul(relative, shape->local)
               : relative;
}

static void find_ends(approach_t *approach) {
    const obstacle_t *obstacle = &approach->obstacle;
    shape_sweep_t *sweeper = obstacle->sweeper;
    if (!sweeper->has_last_rotation)
        sweeper->last_rotation =
            rot_advance(sweeper->segment->start.rotation, sweeper->segment->displacement.angular);
    sweeper->has_last_rotation = true;
    const shape_collision_t *shape = &sweeper->world->shapes.collision.data[sweeper->shape];
    const sweep_t *moving = &obstacle->moving;
    transform_t frame = transform_mul(obstacle->sweep.body, obstacle->sweep.local);
    approach->ends[0] = shape_in_frame(frame, moving->body, shape);
    if (sweeper->world->shapes.proxies.data[obstacle->shape].tree != TREE_STATIC)
        frame = transform_at(&obstacle->sweep, 1);
    const transform_t last = {vec_add(moving->body.position, moving->translation), sweeper->last_rotation};
    approach->ends[1] = shape_in_frame(frame, last, shape);
}

// Bounds the deviation between the approach's two ends. An arc of angle a and radius r is within a^2 r / 8 of
// its chord, and within 2 r. In a frame that rotates by a, a translation s is within a s / 4 of a straight
// line.
static void bound_deviation(approach_t *approach) {
    const obstacle_t *obstacle = &approach->obstacle;
    const sweep_t *moving = &obstacle->moving;
    const float own = angular_length(obstacle->sweep.rotation);
    const float both = own + angular_length(moving->rotation);
    const float translation = vec_length(vec_sub(moving->translation, obstacle->sweep.translation));
    const float distance = own > 0 ? vec_length(obstacle->sweep.body.position) + translation : 0;
    float arc = both * moving->core_reach; // this bound is refined only where it is large enough to matter
    if (own == 0 && both / 8 * arc > approach->radius / 32) arc = longest_arc(approach->geometry, moving);
    approach->deviation = both / 8 * arc + own * (translation / 4 + own / 8 * distance);
    approach->obstacle_deviation =
        both / 4 * (translation + own * distance) + own * own / 8 * distance +
        both * both / 8 * (moving->core_reach + approach->geometry->radius + translation);
    if (both <= MAX_BOUNDED_ANGLE || moving->core_reach + own == 0) return;
    approach->deviation = own > 0 ? UNBOUNDED : min_float(approach->deviation, 2 * arc / both);
    approach->obstacle_deviation = UNBOUNDED;
}

static float height_over(const approach_t *approach, int end, vec_t point, vec_t up) {
    const transform_t *pose = &approach->ends[end];
    const vec_t down = rot_unapply(pose->rotation, vec_neg(up));
    uint32_t hint = 0;
    return vec_dot(up, vec_sub(pose->position, point)) - approach->geometry->radius -
           vec_dot(down, dvec_round(core_support(approach->geometry, dvec_from(down), &hint)));
}

// Returns whether the shape stays above a plane, or penetrates it too little for an impact.
static bool stays_over(const approach_t *approach, vec_t point, vec_t up) {
    const float first = height_over(approach, 0, point, up);
    if (first < -approach->radius / 2) return false;
    const float depth = max_float(-first, 0);
    return min_float(first, height_over(approach, 1, point, up)) - approach->deviation >
           -depth - 0.75F * allowed_penetration(approach->radius, depth, approach->obstacle.extra_depth);
}

static float consider_facet(void *context, trimesh_facet_t *facet) {
    const approach_t *approach = context;
    const obstacle_t *mesh = &approach->obstacle;
    trimesh_find_normal(mesh->geometry, facet);
    const bool is_behind = vec_dot(facet->normal, vec_sub(approach->ends[0].position, facet->corners[0])) < 0;
    if (stays_over(approach, facet->corners[0], is_behind ? vec_neg(facet->normal) : facet->normal)) return 1;
    facet_convex_t convex;
    facet_convex_init(&convex, facet);
    obstacle_t obstacle = *mesh;
    obstacle.facet = facet->index;
    obstacle.geometry = &convex.geometry;
    obstacle.sweep.local.position = transform_apply(mesh->sweep.local, facet->corners[0]);
    search_obstacle(&obstacle);
    return 1;
}

static void consider_trimesh(approach_t *approach) {
    const obstacle_t *mesh = &approach->obstacle;
    const transform_t *ends = approach->ends;
    if (approach->deviation > mesh->moving.core_reach + approach->radius) {
        trimesh_sweep(mesh->geometry, &mesh->sweep, approach->geometry, &mesh->moving, consider_facet,
                      approach);
        return;
    }
    const vec_t translation = vec_sub(ends[1].position, ends[0].position);
    box_path_t path;
    box_path_init(&path, approach->geometry, ends[0], translation, &ends[1].rotation);
    const aabb_t box = aabb_inflate(path.bounds, approach->deviation);
    const path_search_t search = {mesh->geometry,
                                  &path,
                                  {vec_add(box.low, ends[0].position), vec_add(box.high, ends[0].position)},
                                  translation,
                                  approach->obstacle_deviation - approach->radius / 5,
                                  approach->deviation - approach->radius / 5};
    trimesh_near_path(&search, consider_facet, approach);
}

// Returns whether the shape stays above a plane obstacle, or above a face of a box that it starts outside.
static bool stays_over_a_face(const approach_t *approach) {
    const geometry_t *solid = approach->obstacle.geometry;
    if (solid->type == ED_GEOMETRY_PLANE) return stays_over(approach, vec_splat(0), vec_axis(AXIS_Y));
    for (int axis = 0; axis < DIM && solid->type == ED_GEOMETRY_BOX; ++axis) {
        const float along = vec_at(approach->ends[0].position, axis);
        const float half = vec_at(solid->half, axis);
        const vec_t up = vec_scale(vec_axis(axis), copysignf(1, along));
        if (fabsf(along) > half && stays_over(approach, vec_scale(up, half), up)) return true;
    }
    return false;
}

// Returns whether the pre-solve hook has disabled the contact, or the shape is being lifted out of a height
// field.
static bool is_contact_disabled(const world_t *world, uint32_t shape, uint32_t other) {
    const shape_collision_t *collision = world->shapes.collision.data;
    const bool is_ground = shape_is_trimesh(world, other) && collision[other].geometry.mesh->is_height_field;
    const uint32_t pair = is_ground || collision[shape].calls_hook || collision[other].calls_hook
                              ? pair_find(world, shape, other)
                              : NO_INDEX;
    return pair != NO_INDEX && world->pairs.graph.edges.data[pair].flags &
                                   (is_ground ? PAIR_DROPPED | PAIR_PLACED : PAIR_DROPPED);
}

static void consider_shape(shape_sweep_t *sweeper, uint32_t other) {
    const world_t *world = sweeper->world;
    const path_segment_t *segment = sweeper->segment;
    const shape_collision_t *collision = world->shapes.collision.data;
    const path_segment_t own = body_linear_segment(world, collision[other].body, segment->from, segment->to);
    const float thickness =
        shape_is_trimesh(world, other) ? 0 : world->shapes.infos.data[other].extent.inner_radius;
    approach_t approach;
    approach.obstacle =
        (obstacle_t){sweeper,
                     other,
                     NO_INDEX,
                     &collision[other].geometry,
                     path_segment_sweep(world, &own, other, segment->start.position),
                     path_segment_sweep(world, segment, sweeper->shape, segment->start.position),
                     min_float(thickness / 4, MAX_EXTRA_PENETRATION)};
    approach.geometry = &collision[sweeper->shape].geometry;
    approach.radius = world->shapes.infos.data[sweeper->shape].extent.inner_radius;
    // Stopping a body discards the solver's work on two bodies, so it is the last resort.
    if (body_is_dynamic(world, collision[other].body)) approach.obstacle.extra_depth += approach.radius / 2;
    find_ends(&approach);
    bound_deviation(&approach);
    if (shape_is_trimesh(world, other)) {
        consider_trimesh(&approach);
    } else if (!stays_over_a_face(&approach)) {
        search_obstacle(&approach.obstacle);
    }
}

// Returns whether the impact is left to the sweep of `other`. Of two fast continuous bodies, the faster is
// stopped.
static bool is_left_to_other(const world_t *world, uint32_t body, uint32_t other) {
    if (!world->bodies.statuses.data[other].continuous || !body_is_dynamic(world, other) ||
        !body_is_fast(world, other))
        return false;
    return vec_length_sq(body_displacement(world, other).linear) >
           vec_length_sq(body_displacement(world, body).linear);
}

// Returns whether two dynamic shapes have a face contact. The solver has then kept them apart on their true
// paths, which the linear segments only approximate.
static bool has_face_contact(const world_t *world, uint32_t shape, uint32_t other) {
    if (world->shapes.proxies.data[other].tree != TREE_DYNAMIC) return false;
    const uint32_t pair = pair_find(world, shape, other);
    return pair != NO_INDEX && world->pairs.graph.edges.data[pair].kind >= DIM;
}

static bool may_exceed_against(const world_t *world, const path_segment_t *segment, uint32_t shape,
                               uint32_t body, float distance) {
    if (body_type(world, body) == ED_STATIC) return path_segment_may_exceed(world, segment, shape, distance);
    const twist_t against = twist_scale(body_displacement(world, body), segment->to - segment->from);
    return body_relative_distance(world, segment->body, segment->displacement, body, against) > distance;
}

// A shape that moves less than half its inner radius relative to another is left to discrete contacts.
static void consider_pair(void *context, uint32_t shape, uint32_t other) {
    shape_sweep_t *sweeper = context;
    const world_t *world = sweeper->world;
    const path_segment_t *segment = sweeper->segment;
    const uint32_t body = world->shapes.proxies.data[other].body;
    const float least =
        world->shapes.infos.data[shape].extent.inner_radius / 2 * (segment->to - segment->from);
    sweeper->shape = shape;
    if (may_exceed_against(world, segment, shape, body, least) && shape_is_solid(world, shape) &&
        shape_is_solid(world, other) && shapes_may_collide(world, shape, other) &&
        !is_left_to_other(world, segment->body, body) && !is_contact_disabled(world, shape, other) &&
        !has_face_contact(world, shape, other))
        consider_shape(sweeper, other);
}

impact_t sweep_path_segment(const world_t *world, const path_segment_t *segment, uint32_t trees) {
    shape_sweep_t sweeper = {.world = world, .segment = segment, .first = {NO_INDEX, NO_INDEX, 1}};
    path_find_candidates(world, segment, trees, world->scratch.kinematic_travel, consider_pair, &sweeper);
    if (sweeper.searches)
        atomic_fetch_add_explicit(&((world_t *)world)->scratch.sweep_counts.searches, sweeper.searches,
                                  memory_order_relaxed);
    return sweeper.first;
}
