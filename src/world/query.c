#include "world/query.h"

#include "world/events.h"

static bool sees(const world_t *world, const query_filter_t *filter, uint32_t shape) {
    const shape_proxy_t *proxy = &world->shapes.proxies.data[shape];
    return shape_is_on_layers(world, shape, filter->layers) && proxy->body != filter->ignored_bodies[0] &&
           proxy->body != filter->ignored_bodies[1] && filter->responses >> proxy->response & 1U &&
           filter->body_types >> body_type(world, proxy->body) & 1U;
}

// ---- Casts

typedef struct caster {
    const world_t *world;
    const query_filter_t *filter;
    const geometry_t *geometry;
    pose_t start;
    vec_t shift;
    uint32_t shape; // the closest so far
    cast_result_t result;
    cast_hit_t hit;
} caster_t;

static float cast_at(void *context, uint32_t shape) {
    caster_t *caster = context;
    const float limit = caster->hit.fraction;
    const geometry_t *target = &caster->world->shapes.forms.data[shape].geometry;
    const pose_t pose = shape_pose(caster->world, shape);
    const vec_t shift = rot_unapply(pose.rotation, caster->shift);
    if (!sees(caster->world, caster->filter, shape)) return limit;
    cast_hit_t hit = {.fraction = 0};
    const cast_result_t result =
        caster->geometry
            ? geometry_cast(target, caster->geometry, pose_relative(pose, caster->start), shift, limit, &hit)
            : geometry_raycast(target, pose_unapply(pose, caster->start.position), shift, limit, &hit);
    if (result == CAST_MISS || (result == CAST_STARTED_INSIDE && !caster->filter->hit_from_inside))
        return limit;
    if (result == CAST_STARTED_INSIDE) hit.fraction = 0;
    if (hit.fraction < limit || shape < caster->shape) {
        caster->shape = shape;
        caster->result = result;
        caster->hit = hit;
    }
    return caster->hit.fraction;
}

static edn_hit describe_hit(const caster_t *caster) {
    edn_hit hit = {.collider = shape_collider(caster->world, caster->shape),
                   .fraction = caster->hit.fraction};
    hit.started_inside = caster->result == CAST_STARTED_INSIDE;
    const pose_t pose = shape_pose(caster->world, caster->shape);
    hit.point = hit.started_inside ? caster->start.position : pose_apply(pose, caster->hit.point);
    hit.normal = hit.started_inside ? vec_normalize_or(vec_neg(caster->shift), vec_axis(1))
                                    : rot_apply(pose.rotation, caster->hit.normal);
    return hit;
}

// A shape's own test may find a hit a little before its box's does, by rounding. Boxes have their margin for
// that, so which hit is closest does not depend on the order of the search.
bool world_cast(const world_t *world, const geometry_t *geometry, pose_t start, vec_t shift,
                const query_filter_t *filter, edn_hit *hit) {
    caster_t caster = {world, filter, geometry, start, shift, NO_INDEX, CAST_MISS, {.fraction = 1}};
    const aabb_t box = aabb_place(geometry ? geometry_bounds(geometry, start.rotation)
                                           : (aabb_t){vec_splat(0), vec_splat(0)},
                                  start.position);
    for (int tree = TREE_COUNT; tree-- > 0;) {
        if (world->shapes.trees[tree].state.leaf_count)
            world->tree_kernels->cast(&world->shapes.trees[tree], box, shift, caster.hit.fraction, cast_at,
                                      &caster);
    }
    if (caster.shape == NO_INDEX) return false;
    if (hit) *hit = describe_hit(&caster);
    return true;
}

// ---- Overlaps

// While it searches, the caller's buffer is a heap of shape indices with the highest on top.
typedef struct collector {
    const world_t *world;
    const query_filter_t *filter;
    const geometry_t *geometry;
    pose_t pose;
    edn_collider *heap;
    size_t capacity, count;
} collector_t;

// Puts `index` in the place of the top.
static void sift_down(edn_collider *heap, size_t size, uint64_t index) {
    size_t at = 0;
    for (size_t child = 1; child < size; at = child, child = 2 * at + 1) {
        if (child + 1 < size && heap[child + 1].shape.id > heap[child].shape.id) ++child;
        if (heap[child].shape.id < index) break;
        heap[at].shape = heap[child].shape;
    }
    heap[at].shape.id = index;
}

static void keep(collector_t *collector, uint32_t shape) {
    edn_collider *heap = collector->heap;
    size_t at = collector->count++;
    if (at < collector->capacity) {
        for (; at > 0 && heap[(at - 1) / 2].shape.id < shape; at = (at - 1) / 2)
            heap[at].shape = heap[(at - 1) / 2].shape;
        heap[at].shape.id = shape;
    } else if (collector->capacity && shape < heap[0].shape.id) {
        sift_down(heap, collector->capacity, shape);
    }
}

static void collect(void *context, const uint32_t *shapes, uint32_t count) {
    collector_t *collector = context;
    const world_t *world = collector->world;
    for (uint32_t i = 0; i < count; ++i) {
        if (!sees(world, collector->filter, shapes[i])) continue;
        const transform_t relative = pose_relative(shape_pose(world, shapes[i]), collector->pose);
        if (geometry_distance(&world->shapes.forms.data[shapes[i]].geometry, collector->geometry, relative)
                .distance < 0)
            keep(collector, shapes[i]);
    }
}

size_t world_overlap(const world_t *world, const geometry_t *geometry, pose_t pose,
                     const query_filter_t *filter, edn_collider *colliders, size_t capacity) {
    collector_t collector = {world, filter, geometry, pose, colliders, capacity, 0};
    const aabb_t box = aabb_place(geometry_bounds(geometry, pose.rotation), pose.position);
    for (int tree = 0; tree < TREE_COUNT; ++tree)
        world->tree_kernels->overlap(&world->shapes.trees[tree], box, collect, &collector);
    for (size_t size = collector.count < capacity ? collector.count : capacity; size > 0; --size) {
        const uint32_t highest = (uint32_t)colliders[0].shape.id;
        sift_down(colliders, size - 1, colliders[size - 1].shape.id);
        colliders[size - 1] = shape_collider(world, highest);
    }
    return collector.count;
}
