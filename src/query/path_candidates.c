#include "query/path_candidates.h"

enum { MAX_NEIGHBOURS = 8 };

typedef struct searcher {
    const world_t *world;
    const path_segment_t *segment;
    uint32_t trees;
    float kinematic_margin;
    path_candidate_fn *found;
    void *context;
    uint32_t shape;
    uint32_t neighbour_count; // of the whole body; above MAX_NEIGHBOURS, the list is not valid
    uint32_t neighbours[MAX_NEIGHBOURS];
} searcher_t;

typedef struct leaf_visitor {
    searcher_t *searcher;
    tree_reached_fn *visit;
} leaf_visitor_t;

static void visit_leaves(void *context, const uint32_t *leaves, uint32_t count) {
    const leaf_visitor_t *visitor = context;
    for (uint32_t i = 0; i < count; ++i)
        visitor->visit(visitor->searcher, leaves[i]);
}

// Whether a move is short enough for its swept AABB to find few more leaves than a cast, which costs more.
FORCE_INLINE bool is_short(vec_t translation, aabb_t box) {
    return vec_largest(vec_sub(vec_abs(translation), vec_sub(box.high, box.low))) <= 0;
}

FORCE_INLINE void cast_box(searcher_t *searcher, aabb_t box, tree_reached_fn *visit) {
    const world_t *world = searcher->world;
    const vec_t translation = searcher->segment->displacement.linear;
    for (uint32_t trees = searcher->trees; trees; trees &= trees - 1) {
        const uint32_t id = lowest_bit(trees);
        const tree_t *tree = &world->shapes.trees[id];
        const aabb_t wide = aabb_inflate(box, id == TREE_KINEMATIC ? searcher->kinematic_margin : 0);
        if (is_short(translation, box)) {
            tree_overlap(world->tree_kernels, tree, aabb_sweep(wide, translation), visit_leaves,
                         &(leaf_visitor_t){searcher, visit});
        } else {
            world->tree_kernels->cast(tree, wide, translation, 1, visit, searcher);
        }
    }
}

FORCE_INLINE uint32_t trees_with_leaves(const world_t *world, uint32_t trees) {
    UNROLL for (uint32_t id = 0; id < TREE_COUNT; ++id) trees &=
        ~((uint32_t)!world->shapes.trees[id].state.leaf_count << id);
    return trees;
}

FORCE_INLINE aabb_t sphere_bounds(point_t center, float radius) {
    return aabb_to_world((aabb_t){vec_splat(-radius), vec_splat(radius)}, center);
}

// Returns an AABB round the shape's bounding sphere, inflated for the rotation. That moves the sphere by no
// more than the arc, nor more than twice its distance from the centre of mass.
FORCE_INLINE aabb_t rotating_bounds(const searcher_t *searcher) {
    const shape_collision_t *collision = &searcher->world->shapes.collision.data[searcher->shape];
    const geometry_t *geometry = &collision->geometry;
    const bool is_hull = geometry->type == ED_GEOMETRY_HULL;
    vec_t arm =
        is_hull ? transform_apply(collision->local, geometry->hull->centroid) : collision->local.position;
    float radius = is_hull ? geometry->hull->outer_radius : vec_length(geometry->half) + geometry->radius;
    if (geometry->type == ED_GEOMETRY_MESH) {
        arm = vec_splat(0);
        radius = searcher->world->shapes.infos.data[searcher->shape].extent.core_reach;
    }
    if (vec_length_sq(arm) == 0)
        return sphere_bounds(searcher->segment->start.position, radius + collision->margin);
    const float angle = min_float(angular_length(searcher->segment->displacement.angular), 2);
    return sphere_bounds(pose_apply(searcher->segment->start, arm),
                         radius + angle * vec_length(arm) + collision->margin);
}

static float report_candidate(void *context, uint32_t other) {
    const searcher_t *searcher = context;
    searcher->found(searcher->context, searcher->shape, other);
    return 1;
}

static float add_neighbour(void *context, uint32_t other) {
    searcher_t *searcher = context;
    if (searcher->neighbour_count < MAX_NEIGHBOURS) searcher->neighbours[searcher->neighbour_count] = other;
    return ++searcher->neighbour_count > MAX_NEIGHBOURS ? -1 : 1;
}

static void search_neighbours(searcher_t *searcher, aabb_t box) {
    const shape_store_t *shapes = &searcher->world->shapes;
    box = aabb_sweep(box, searcher->segment->displacement.linear);
    for (uint32_t i = 0; i < searcher->neighbour_count; ++i) {
        const uint32_t other = searcher->neighbours[i];
        const uint32_t id = shapes->proxies.data[other].tree;
        if (aabb_overlaps(id == TREE_KINEMATIC ? aabb_inflate(box, searcher->kinematic_margin) : box,
                          tree_leaf_box(&shapes->trees[id], other)))
            report_candidate(searcher, other);
    }
}

// A compound body is first cast as a whole. That mostly finds so few neighbours that its shapes need no casts
// of their own.
void path_find_candidates(const world_t *world, const path_segment_t *segment, uint32_t trees,
                          float kinematic_margin, path_candidate_fn *found, void *context) {
    trees = trees_with_leaves(world, trees);
    if (!trees) return;
    searcher_t searcher = {world, segment, trees, kinematic_margin, found, context, 0, MAX_NEIGHBOURS + 1,
                           {0}};
    const body_status_t *status = &world->bodies.statuses.data[segment->body];
    if (world->bodies.infos.data[segment->body].shapes.count > 2 && status->extent < UNBOUNDED) {
        searcher.neighbour_count = 0;
        cast_box(&searcher, sphere_bounds(segment->start.position, status->extent + MAX_MARGIN),
                 add_neighbour);
    }
    if (!searcher.neighbour_count) return;
    FOR_EACH_SHAPE(shape, world, segment->body) {
        searcher.shape = shape;
        if (world->shapes.collision.data[shape].geometry.type == ED_GEOMETRY_PLANE) continue;
        const aabb_t box = rotating_bounds(&searcher);
        if (searcher.neighbour_count > MAX_NEIGHBOURS) {
            cast_box(&searcher, box, report_candidate);
        } else {
            search_neighbours(&searcher, box);
        }
    }
}

// Returns an upper bound on the length of the path of any point of a shape's core. The velocity of the
// shape's origin, v + w x r, changes by no more than the angle times w x r.
static float longest_path(const world_t *world, const path_segment_t *segment, uint32_t shape) {
    const shape_collision_t *collision = &world->shapes.collision.data[shape];
    const float most = body_swept_distance(world, segment->body, segment->displacement);
    if (collision->geometry.type == ED_GEOMETRY_PLANE || collision->geometry.type == ED_GEOMETRY_MESH)
        return most;
    const vec_t orbit = angular_cross(segment->displacement.angular,
                                      rot_apply(segment->start.rotation, collision->local.position));
    const rot_t rotation = collision->is_rotated ? rot_mul(segment->start.rotation, collision->local.rotation)
                                                 : segment->start.rotation;
    const angular_t local_rotation = rot_apply_angular(rot_inverse(rotation), segment->displacement.angular);
    return min_float(most, vec_length(vec_add(segment->displacement.linear, orbit)) +
                               angular_length(segment->displacement.angular) * vec_length(orbit) / 2 +
                               geometry_swing(&collision->geometry, local_rotation));
}

// The path of the shape's origin alone mostly settles it.
bool path_segment_may_exceed(const world_t *world, const path_segment_t *segment, uint32_t shape,
                             float distance) {
    const float orbit = angular_length(segment->displacement.angular) *
                        vec_length(world->shapes.collision.data[shape].local.position);
    return vec_length(segment->displacement.linear) - orbit > distance ||
           longest_path(world, segment, shape) > distance;
}
