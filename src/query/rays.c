#include "query/rays.h"

#include "geometry/trimesh/ray_stream.h"
#include "query/query.h"

typedef struct bundle {
    const world_t *world;
    const query_filter_t *filter;
    bool sees_all;
    const edn_ray *rays;
    tree_rays_t walks; // a ray that is lost is cast again, alone
    find_t best[RAY_STREAM_SIZE];
    trimesh_ray_stream_t levels;
    uint32_t level_rays[RAY_STREAM_SIZE], level_shapes[RAY_STREAM_SIZE];
} bundle_t;

// It starts to load what describing the hit will read.
FORCE_INLINE void take(bundle_t *bundle, uint32_t ray, const find_t *find) {
    if (!find_precedes(find, &bundle->best[ray])) return;
    bundle->best[ray] = *find;
    bundle->walks.limits[ray] = find->at.fraction;
    const world_t *world = bundle->world;
    const uint32_t body = world->shapes.collision.data[find->shape].body;
    PREFETCH(&world->shapes.infos.data[find->shape].user_data);
    PREFETCH(&world->shapes.pool.slots.data[find->shape]);
    PREFETCH(&world->bodies.statuses.data[body].user_data);
    PREFETCH(&world->bodies.pool.slots.data[body]);
}

static void trace_levels(bundle_t *bundle) {
    trimesh_ray_stream_t *levels = &bundle->levels;
    trimesh_ray_stream_trace(levels);
    for (uint32_t i = 0; i < levels->walks.count; ++i) {
        const uint32_t ray = bundle->level_rays[i];
        const trimesh_shot_t *shot = &levels->shots[i];
        bundle->walks.lost |= (levels->walks.lost >> i & 1U) << ray;
        if (shot->facet != NO_INDEX)
            take(bundle, ray, &(find_t){bundle->level_shapes[i], shot->facet, shot->hit, 0, false});
    }
    levels->walks.count = 0;
    levels->walks.lost = 0;
}

FORCE_INLINE void ray_in_shape(const world_t *world, uint32_t shape, const edn_ray *ray, vec_t *origin,
                               vec_t *translation) {
    const pose_t pose = shape_pose(world, shape);
    *origin = pose_unapply(pose, ray->origin);
    *translation = rot_unapply(pose.rotation, ray->displacement);
}

static void try_shape(bundle_t *bundle, uint32_t ray, uint32_t shape) {
    const geometry_t *geometry = &bundle->world->shapes.collision.data[shape].geometry;
    vec_t origin;
    vec_t translation;
    ray_in_shape(bundle->world, shape, &bundle->rays[ray], &origin, &translation);
    const float limit = bundle->walks.limits[ray];
    if (geometry->type == ED_GEOMETRY_MESH) {
        if (bundle->filter->hit_from_inside && geometry->mesh->is_solid)
            bundle->walks.lost |= UINT64_C(1) << ray;
        bundle->level_rays[bundle->levels.walks.count] = ray;
        bundle->level_shapes[bundle->levels.walks.count] = shape;
        trimesh_ray_stream_add(&bundle->levels, geometry, origin, translation, limit);
        if (bundle->levels.walks.count == RAY_STREAM_SIZE) trace_levels(bundle);
        return;
    }
    cast_hit_t hit;
    const cast_result_t result = geometry_raycast(geometry, origin, translation, limit, &hit);
    if (result == CAST_HIT) take(bundle, ray, &(find_t){shape, NO_INDEX, hit, 0, false});
    if (result == CAST_STARTED_INSIDE && bundle->filter->hit_from_inside)
        take(bundle, ray, &(find_t){.shape = shape, .facet = NO_INDEX, .is_inside = true});
}

static void try_shapes(void *context, leaf_hits_t *meetings) {
    bundle_t *bundle = context;
    const world_t *world = bundle->world;
    for (uint32_t i = 0; i < meetings->count; ++i) {
        const uint32_t shape = meetings->leaves[i] &= ~TREE_LEAF_BIT;
        PREFETCH(&world->bodies.transforms.data[world->shapes.collision.data[shape].body]);
    }
    for (uint32_t i = 0; i < meetings->count; ++i) {
        if (bundle->sees_all || filter_sees(world, bundle->filter, meetings->leaves[i]))
            try_shape(bundle, meetings->rays[i], meetings->leaves[i]);
    }
    if (bundle->levels.walks.count) trace_levels(bundle);
}

static void trace(bundle_t *bundle, uint32_t count) {
    bundle->walks.count = count;
    bundle->walks.lost = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const edn_ray *ray = &bundle->rays[i];
        tree_ray_set(&bundle->walks.rays[i], point_to_vec(ray->origin), ray->displacement);
        bundle->walks.limits[i] = 1;
        bundle->best[i] = (find_t){.shape = NO_INDEX, .at.fraction = FLT_MAX};
    }
    for (int id = TREE_COUNT; id-- > 0;) {
        const tree_t *tree = &bundle->world->shapes.trees[id];
        if (!tree->state.leaf_count) continue;
        for (uint32_t i = 0; i < count; ++i)
            bundle->walks.nodes[i] = tree->nodes.data;
        tree_trace_for(bundle->world->simd)(&bundle->walks, try_shapes, bundle);
    }
}

static bool describe(const bundle_t *bundle, uint32_t i, edn_hit *hit) {
    const edn_ray *ray = &bundle->rays[i];
    const bool is_lost = bundle->walks.lost >> i & 1U;
    if (bundle->best[i].shape != NO_INDEX && !is_lost) {
        describe_cast(bundle->world, &ray->origin, &ray->displacement, &bundle->best[i], hit);
        return true;
    }
    *hit = (edn_hit){.fraction = 1};
    return is_lost && world_cast(bundle->world, NULL, (pose_t){ray->origin, rot_identity()},
                                 ray->displacement, bundle->filter, hit);
}

uint32_t world_cast_rays(const world_t *world, const edn_ray *rays, uint32_t count,
                         const query_filter_t *filter, edn_hit *hits) {
    bundle_t bundle;
    bundle.world = world;
    bundle.filter = filter;
    bundle.sees_all = filter_sees_all(filter);
    bundle.levels.walks.count = 0;
    bundle.levels.walks.lost = 0;
    bundle.levels.path = world->simd;
    uint32_t found = 0;
    for (uint32_t first = 0; first < count; first += RAY_STREAM_SIZE) {
        const uint32_t size = min_u32(count - first, RAY_STREAM_SIZE);
        bundle.rays = &rays[first];
        trace(&bundle, size);
        for (uint32_t i = 0; i < size; ++i)
            found += describe(&bundle, i, &hits[first + i]);
    }
    return found;
}
