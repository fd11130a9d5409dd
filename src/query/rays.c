#include "query/rays.h"

#include "geometry/trimesh/ray_stream.h"
#include "query/query.h"

typedef struct ray_batch {
    const world_t *world;
    const query_filter_t *filter;
    bool accepts_all;
    const edn_ray *rays;
    tree_rays_t traversal; // a ray that is marked as lost is cast again on its own
    query_hit_t best[RAY_STREAM_SIZE];
    trimesh_ray_stream_t meshes;
    uint32_t mesh_rays[RAY_STREAM_SIZE], mesh_shapes[RAY_STREAM_SIZE];
} ray_batch_t;

// Keeps a hit if it is the ray's closest so far, and prefetches what describing it will read.
FORCE_INLINE void keep_closest(ray_batch_t *batch, uint32_t ray, const query_hit_t *found) {
    if (!query_hit_precedes(found, &batch->best[ray])) return;
    batch->best[ray] = *found;
    batch->traversal.limits[ray] = found->at.fraction;
    const world_t *world = batch->world;
    const uint32_t body = world->shapes.collision.data[found->shape].body;
    PREFETCH(&world->shapes.infos.data[found->shape].user_data);
    PREFETCH(&world->shapes.pool.slots.data[found->shape]);
    PREFETCH(&world->bodies.statuses.data[body].user_data);
    PREFETCH(&world->bodies.pool.slots.data[body]);
}

static void trace_meshes(ray_batch_t *batch) {
    trimesh_ray_stream_t *meshes = &batch->meshes;
    trimesh_ray_stream_trace(meshes);
    for (uint32_t i = 0; i < meshes->traversal.count; ++i) {
        const uint32_t ray = batch->mesh_rays[i];
        const trimesh_stream_ray_t *cast = &meshes->casts[i];
        batch->traversal.lost |= (meshes->traversal.lost >> i & 1U) << ray;
        if (cast->facet != NO_INDEX)
            keep_closest(batch, ray, &(query_hit_t){batch->mesh_shapes[i], cast->facet, cast->hit, 0, false});
    }
    meshes->traversal.count = 0;
    meshes->traversal.lost = 0;
}

FORCE_INLINE void ray_in_shape(const world_t *world, uint32_t shape, const edn_ray *ray, vec_t *origin,
                               vec_t *translation) {
    const pose_t pose = shape_pose(world, shape);
    *origin = pose_unapply(pose, ray->origin);
    *translation = rot_unapply(pose.rotation, ray->displacement);
}

static void try_ray_on_shape(ray_batch_t *batch, uint32_t ray, uint32_t shape) {
    const geometry_t *geometry = &batch->world->shapes.collision.data[shape].geometry;
    vec_t origin;
    vec_t translation;
    ray_in_shape(batch->world, shape, &batch->rays[ray], &origin, &translation);
    const float limit = batch->traversal.limits[ray];
    if (geometry->type == ED_GEOMETRY_MESH) {
        if (batch->filter->hit_from_inside && geometry->mesh->is_solid)
            batch->traversal.lost |= UINT64_C(1) << ray;
        batch->mesh_rays[batch->meshes.traversal.count] = ray;
        batch->mesh_shapes[batch->meshes.traversal.count] = shape;
        trimesh_ray_stream_add(&batch->meshes, geometry, origin, translation, limit);
        if (batch->meshes.traversal.count == RAY_STREAM_SIZE) trace_meshes(batch);
        return;
    }
    cast_hit_t hit;
    const cast_result_t result = geometry_raycast(geometry, origin, translation, limit, &hit);
    if (result == CAST_HIT) keep_closest(batch, ray, &(query_hit_t){shape, NO_INDEX, hit, 0, false});
    if (result == CAST_STARTED_INSIDE && batch->filter->hit_from_inside)
        keep_closest(batch, ray, &(query_hit_t){.shape = shape, .facet = NO_INDEX, .is_inside = true});
}

static void try_shapes(void *context, leaf_hits_t *leaf_hits) {
    ray_batch_t *batch = context;
    const world_t *world = batch->world;
    for (uint32_t i = 0; i < leaf_hits->count; ++i) {
        const uint32_t shape = leaf_hits->leaves[i] &= ~TREE_LEAF_BIT;
        PREFETCH(&world->bodies.transforms.data[world->shapes.collision.data[shape].body]);
    }
    for (uint32_t i = 0; i < leaf_hits->count; ++i) {
        if (batch->accepts_all || filter_accepts(world, batch->filter, leaf_hits->leaves[i]))
            try_ray_on_shape(batch, leaf_hits->rays[i], leaf_hits->leaves[i]);
    }
    if (batch->meshes.traversal.count) trace_meshes(batch);
}

static void trace(ray_batch_t *batch, uint32_t count) {
    ASSERT(count <= RAY_STREAM_SIZE);
    batch->traversal.count = count;
    batch->traversal.lost = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const edn_ray *ray = &batch->rays[i];
        tree_ray_set(&batch->traversal.rays[i], point_to_vec(ray->origin), ray->displacement);
        batch->traversal.limits[i] = 1;
        batch->best[i] = (query_hit_t){.shape = NO_INDEX, .at.fraction = FLT_MAX};
    }
    for (int id = TREE_COUNT; id-- > 0;) {
        const tree_t *tree = &batch->world->shapes.trees[id];
        if (!tree->state.leaf_count) continue;
        for (uint32_t i = 0; i < count; ++i)
            batch->traversal.nodes[i] = tree->nodes.data;
        tree_trace_for(batch->world->simd)(&batch->traversal, try_shapes, batch);
    }
}

static bool describe(const ray_batch_t *batch, uint32_t i, edn_hit *hit) {
    const edn_ray *ray = &batch->rays[i];
    const bool is_lost = batch->traversal.lost >> i & 1U;
    if (batch->best[i].shape != NO_INDEX && !is_lost) {
        describe_cast(batch->world, &ray->origin, &ray->displacement, &batch->best[i], hit);
        return true;
    }
    *hit = (edn_hit){.fraction = 1};
    return is_lost && world_cast(batch->world, NULL, (pose_t){ray->origin, rot_identity()}, ray->displacement,
                                 batch->filter, hit);
}

uint32_t world_cast_rays(const world_t *world, const edn_ray *rays, uint32_t count,
                         const query_filter_t *filter, edn_hit *hits) {
    ray_batch_t batch;
    batch.world = world;
    batch.filter = filter;
    batch.accepts_all = filter_accepts_all(filter);
    batch.meshes.traversal.count = 0;
    batch.meshes.traversal.lost = 0;
    batch.meshes.path = world->simd;
    uint32_t found = 0;
    for (uint32_t first = 0; first < count; first += RAY_STREAM_SIZE) {
        const uint32_t size = min_u32(count - first, RAY_STREAM_SIZE);
        batch.rays = &rays[first];
        trace(&batch, size);
        for (uint32_t i = 0; i < size; ++i)
            found += describe(&batch, i, &hits[first + i]);
    }
    return found;
}
