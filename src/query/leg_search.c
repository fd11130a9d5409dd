#include "query/leg_search.h"

enum { MOST_NEIGHBOURS = 8 };

typedef struct searcher {
    const world_t *world;
    const leg_t *leg;
    uint32_t trees;
    float leeway, angle;
    leg_found_fn *found;
    void *context;
    uint32_t shape;
    uint32_t neighbour_count; // of the whole body; if it is past the most, they are not listed
    uint32_t neighbours[MOST_NEIGHBOURS];
} searcher_t;

static void cast_box(searcher_t *searcher, aabb_t box, float (*visit)(void *, uint32_t)) {
    const world_t *world = searcher->world;
    for (uint32_t trees = searcher->trees; trees; trees &= trees - 1) {
        const uint32_t id = lowest_bit(trees);
        world->tree_kernels->cast(&world->shapes.trees[id],
                                  id == TREE_KINEMATIC ? aabb_inflate(box, searcher->leeway) : box,
                                  searcher->leg->displacement.linear, 1, visit, searcher);
    }
}

FORCE_INLINE aabb_t ball_box(point_t center, float radius) {
    return aabb_place((aabb_t){vec_splat(-radius), vec_splat(radius)}, center);
}

// Round the shape's outer ball. Turning moves that ball by no more than the arc, or than twice its distance
// from the centre.
FORCE_INLINE aabb_t turning_box(const searcher_t *searcher) {
    const shape_collision_t *form = &searcher->world->shapes.collision.data[searcher->shape];
    const geometry_t *geometry = &form->geometry;
    const bool is_hull = geometry->type == ED_GEOMETRY_HULL;
    vec_t arm = is_hull ? transform_apply(form->local, geometry->hull->centroid) : form->local.position;
    float radius = is_hull ? geometry->hull->outer_radius : vec_length(geometry->half) + geometry->radius;
    if (geometry->type == ED_GEOMETRY_MESH) {
        arm = vec_splat(0);
        radius = searcher->world->shapes.infos.data[searcher->shape].extent.core_reach;
    }
    return ball_box(pose_apply(searcher->leg->start, arm),
                    radius + searcher->angle * vec_length(arm) + form->margin);
}

static float pass_on(void *context, uint32_t other) {
    const searcher_t *searcher = context;
    searcher->found(searcher->context, searcher->shape, other);
    return 1;
}

static float note_neighbour(void *context, uint32_t other) {
    searcher_t *searcher = context;
    if (searcher->neighbour_count < MOST_NEIGHBOURS) searcher->neighbours[searcher->neighbour_count] = other;
    return ++searcher->neighbour_count > MOST_NEIGHBOURS ? -1 : 1;
}

static void search_neighbours(searcher_t *searcher, aabb_t box) {
    const shape_store_t *shapes = &searcher->world->shapes;
    box = aabb_sweep(box, searcher->leg->displacement.linear);
    for (uint32_t i = 0; i < searcher->neighbour_count; ++i) {
        const uint32_t other = searcher->neighbours[i];
        const uint32_t id = shapes->proxies.data[other].tree;
        if (aabb_overlaps(id == TREE_KINEMATIC ? aabb_inflate(box, searcher->leeway) : box,
                          tree_leaf_box(&shapes->trees[id], other)))
            pass_on(searcher, other);
    }
}

// One cast for a body of several shapes mostly finds so little that its shapes need none of their own.
void leg_search(const world_t *world, const leg_t *leg, uint32_t trees, float leeway, leg_found_fn *found,
                void *context) {
    for (uint32_t id = 0; id < TREE_COUNT; ++id)
        trees &= ~((uint32_t)!world->shapes.trees[id].state.leaf_count << id);
    const float angle = min_float(angular_length(leg->displacement.angular), 2);
    searcher_t searcher = {world, leg, trees, leeway, angle, found, context, 0, MOST_NEIGHBOURS + 1, {0}};
    const body_status_t *status = &world->bodies.statuses.data[leg->body];
    if (world->bodies.infos.data[leg->body].shapes.count > 2 && status->extent < UNBOUNDED) {
        searcher.neighbour_count = 0;
        cast_box(&searcher, ball_box(leg->start.position, status->extent + MAX_MARGIN), note_neighbour);
    }
    if (!trees || !searcher.neighbour_count) return;
    FOR_EACH_SHAPE(shape, world, leg->body) {
        searcher.shape = shape;
        if (world->shapes.collision.data[shape].geometry.type == ED_GEOMETRY_PLANE) continue;
        const aabb_t box = turning_box(&searcher);
        if (searcher.neighbour_count > MOST_NEIGHBOURS) {
            cast_box(&searcher, box, pass_on);
        } else {
            search_neighbours(&searcher, box);
        }
    }
}

// The velocity of the shape's origin, v + w x r, changes by no more than the angle times w x r.
float leg_distance(const world_t *world, const leg_t *leg, uint32_t shape) {
    const shape_collision_t *form = &world->shapes.collision.data[shape];
    const float most = body_swept_distance(world, leg->body, leg->displacement);
    if (form->geometry.type == ED_GEOMETRY_PLANE || form->geometry.type == ED_GEOMETRY_MESH) return most;
    const vec_t round =
        angular_cross(leg->displacement.angular, rot_apply(leg->start.rotation, form->local.position));
    const rot_t rotation =
        form->is_rotated ? rot_mul(leg->start.rotation, form->local.rotation) : leg->start.rotation;
    const angular_t own_turn = rot_apply_angular(rot_inverse(rotation), leg->displacement.angular);
    return min_float(most, vec_length(vec_add(leg->displacement.linear, round)) +
                               angular_length(leg->displacement.angular) * vec_length(round) / 2 +
                               geometry_swing(&form->geometry, own_turn));
}
