#include "features/explosion/explosion.h"

#include "base/sort.h"
#include "features/explosion/occlusion.h"
#include "world/mass.h"
#include "world/motion.h"

#include <string.h>

// In metres. Two points that are nearer than this have no direction between them.
#define SAME_POINT 1e-5F

// Sets the hit's point and distance. The distance is infinite if the explosion acts on none of the body's
// shapes.
static void find_nearest_point(const world_t *world, const edn_explosion_def *blast, blast_hit_t *hit) {
    const geometry_t origin_sphere = {.type = ED_GEOMETRY_SPHERE, .radius = ED_MIN_SIZE};
    const bool is_solid = body_has_solid_shape(world, hit->body);
    hit->distance = INFINITY;
    FOR_EACH_SHAPE(shape, world, hit->body) {
        if (!blast_affects(world, blast, shape, is_solid)) continue;
        const pose_t pose = shape_pose(world, shape);
        const transform_t relative = {pose_unapply(pose, blast->position), rot_identity()};
        const closest_t closest =
            geometry_distance(&world->shapes.collision.data[shape].geometry, &origin_sphere, relative);
        if (closest.distance + origin_sphere.radius >= hit->distance) continue;
        hit->distance = closest.distance + origin_sphere.radius;
        hit->point = pose_apply(pose, closest.point_a);
    }
}

bool blast_measure_body(const world_t *world, const edn_explosion_def *blast, uint32_t body,
                        blast_hit_t *hit) {
    const float reach = blast->radius > 0 ? blast->radius : INFINITY;
    const point_t center = world->bodies.transforms.data[body].center;
    const bool has_shapes = world->bodies.infos.data[body].shapes.count;
    *hit = (blast_hit_t){.body = body, .exposure = 1};
    if (has_shapes) find_nearest_point(world, blast, hit);
    if (hit->distance >= reach) return false;
    if (blast->measure == ED_MEASURE_CENTER || !has_shapes) {
        hit->point = center;
        hit->distance = vec_length(point_sub(center, blast->position));
    } else if (hit->distance < SAME_POINT) {
        hit->point = center;
        hit->distance = 0;
    }
    const vec_t up = vec_axis(1);
    const vec_t away = vec_add_scaled(point_sub(hit->point, blast->position), up, blast->upwards_modifier);
    const vec_t direction = vec_length(away) < SAME_POINT ? up : vec_normalize_or(away, up);
    hit->force = vec_scale(direction, blast->force * (1 - hit->distance / reach));
    return hit->distance < reach;
}

// ---- Everything in range

typedef struct candidates {
    world_t *world;
    keys_t *bodies;
    bool allocated;
} candidates_t;

static void add_candidates(void *context, const uint32_t *shapes, uint32_t count) {
    candidates_t *candidates = context;
    candidates->allocated =
        candidates->allocated && RESERVE_MORE(&candidates->world->heap, *candidates->bodies, count);
    for (uint32_t i = 0; i < count && candidates->allocated; ++i) {
        const uint32_t body = candidates->world->shapes.proxies.data[shapes[i]].body;
        if (body_takes_pushes(candidates->world, body)) PUSH(*candidates->bodies) = body;
    }
}

// Leaves in `order` the body of each shape that may be in range, sorted.
static bool find_candidates(explosions_t *explosions, world_t *world, const edn_explosion_def *blast) {
    const vec_t reach = vec_splat(blast->radius > 0 ? blast->radius : UNBOUNDED);
    candidates_t candidates = {world, &explosions->order, true};
    explosions->order.count = 0;
    tree_overlap(world->tree_kernels, &world->shapes.trees[TREE_DYNAMIC],
                 aabb_to_world((aabb_t){vec_neg(reach), reach}, blast->position), add_candidates,
                 &candidates);
    const uint32_t count = explosions->order.count;
    if (!candidates.allocated || !RENEW(&world->heap, explosions->spare_keys, count) ||
        !RENEW(&world->heap, explosions->hits, count))
        return false;
    sort_keys(explosions->order.data, explosions->spare_keys.data, count, 0);
    return true;
}

// Sorts the hits by distance. Distances are not negative, so their bits sort as integers.
static void order_by_distance(explosions_t *explosions) {
    ASSERT(explosions->hits.count <= explosions->order.count);
    explosions->order.count = 0;
    for (uint32_t i = 0; i < explosions->hits.count; ++i) {
        uint32_t bits = 0;
        memcpy(&bits, &explosions->hits.data[i].distance, sizeof bits);
        PUSH(explosions->order) = make_key(bits, i);
    }
    sort_keys(explosions->order.data, explosions->spare_keys.data, explosions->order.count, 32);
}

bool blast_measure_world(explosions_t *explosions, world_t *world, const edn_explosion_def *blast,
                         uint32_t ignored_body) {
    if (!find_candidates(explosions, world, blast)) return false;
    const uint64_t *bodies = explosions->order.data;
    const point_t eye = blast->occlusion ? blast_eye(world, blast, ignored_body) : blast->position;
    for (uint32_t i = 0; i < explosions->order.count; ++i) {
        blast_hit_t hit;
        if ((i && bodies[i] == bodies[i - 1]) || bodies[i] == ignored_body ||
            !blast_measure_body(world, blast, key_low(bodies[i]), &hit))
            continue;
        if (blast->occlusion && hit.distance > 0)
            hit.exposure = blast_exposure(world, blast, eye, ignored_body, hit.body, hit.point);
        hit.force = vec_scale(hit.force, hit.exposure);
        if (hit.exposure > 0) PUSH(explosions->hits) = hit;
    }
    order_by_distance(explosions);
    return true;
}

static void install(void *context, world_t *world) {
    explosions_t *explosions = context;
    REGISTER(&world->scratch_arrays, explosions->hits);
    REGISTER(&world->scratch_arrays, explosions->order);
    REGISTER(&world->scratch_arrays, explosions->spare_keys);
}

const feature_t explosion_feature = {
    .size = sizeof(explosions_t),
    .install = install,
};
