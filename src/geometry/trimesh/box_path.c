#include "geometry/trimesh/box_path.h"

#include "geometry/primitives/bounds.h"

static aabb_t rotated_bounds(const geometry_t *geometry, const basis_t *basis, rot_t rotation) {
    if (geometry->type != ED_GEOMETRY_BOX) return convex_bounds(geometry, rotation);
    const vec_t reach = basis_extents(*basis, geometry->half);
    return (aabb_t){vec_neg(reach), reach};
}

static void init_round(box_path_t *path, float half, rot_t start_rotation, const rot_t *end_rotation) {
    path->tips[0] = vec_scale(rot_to_basis(start_rotation).axis[AXIS_Y], half);
    path->tips[1] = end_rotation ? vec_scale(rot_to_basis(*end_rotation).axis[AXIS_Y], half) : path->tips[0];
    const vec_t reach =
        vec_add(vec_max(vec_abs(path->tips[0]), vec_abs(path->tips[1])), vec_splat(path->radius));
    path->bounds = (aabb_t){vec_neg(reach), reach};
}

void box_path_init(box_path_t *path, const geometry_t *geometry, transform_t start, vec_t translation,
                   const rot_t *end_rotation) {
    path->middle = vec_splat(0);
    path->half = vec_add(geometry->half, vec_splat(geometry->radius));
    path->centers[0] = start.position;
    path->centers[1] = vec_add(start.position, translation);
    path->radius = geometry->radius;
    if (geometry->radius > 0) {
        init_round(path, geometry->half.y, start.rotation, end_rotation);
        return;
    }
    path->bases[0] = rot_to_basis(start.rotation);
    path->bases[1] = end_rotation ? rot_to_basis(*end_rotation) : path->bases[0];
    path->bounds = rotated_bounds(geometry, &path->bases[0], start.rotation);
    if (end_rotation)
        path->bounds = aabb_union(path->bounds, rotated_bounds(geometry, &path->bases[1], *end_rotation));
    if (geometry->type != ED_GEOMETRY_HULL) return;
    const aabb_t own = convex_bounds(geometry, rot_identity());
    path->middle = vec_lerp(own.low, own.high, 0.5F);
    path->half = vec_scale(vec_sub(own.high, own.low), 0.5F);
    path->centers[0] = transform_apply(start, path->middle);
    path->centers[1] =
        vec_add(path->centers[1], rot_apply(end_rotation ? *end_rotation : start.rotation, path->middle));
}

typedef struct leaf_batch {
    const path_search_t *search;
    facet_fn *visit;
    void *context;
    uint32_t count;
    uint32_t leaves[MAX_BATCHED_LEAVES];
} leaf_batch_t;

// Visits the facets of the batched leaves that the kernel keeps, and empties the batch.
static void flush_batch(leaf_batch_t *batch) {
#define PATH_CULL_ROW(id, name) [id] = DIM_SYMBOL(path_cull_##name),
    static path_cull_fn *const kernels[] = {FOR_EACH_PATH(PATH_CULL_ROW)};
    const geometry_t *trimesh = batch->search->trimesh;
    uint32_t facets[FACETS_PER_LEAF * MAX_BATCHED_LEAVES];
    const uint32_t count = kernels[trimesh->mesh->path](batch->search, batch->leaves, batch->count, facets);
    batch->count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        trimesh_facet_t facet;
        trimesh_corners(trimesh, facets[i], &facet);
        batch->visit(batch->context, &facet);
    }
}

static float add_leaf(void *context, uint32_t leaf) {
    leaf_batch_t *batch = context;
    ASSERT(batch->count < MAX_BATCHED_LEAVES);
    batch->leaves[batch->count++] = leaf;
    if (batch->count == MAX_BATCHED_LEAVES) flush_batch(batch);
    return 1;
}

static void add_leaves(void *context, const uint32_t *leaves, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
        add_leaf(context, leaves[i]);
}

// For a long move, a box cast finds fewer leaves than an overlap with the swept AABB, but costs more for
// each.
void trimesh_near_path(const path_search_t *search, facet_fn *visit, void *context) {
    const mesh_t *mesh = search->trimesh->mesh;
    leaf_batch_t batch;
    batch.search = search;
    batch.visit = visit;
    batch.context = context;
    batch.count = 0;
    if (vec_length(search->translation) > vec_smallest(vec_sub(search->box.high, search->box.low))) {
        mesh->kernels->cast(&mesh->tree, trimesh_unscale_box(search->trimesh, search->box),
                            trimesh_unscale(search->trimesh, search->translation), 1, add_leaf, &batch);
    } else {
        tree_overlap(mesh->kernels, &mesh->tree,
                     trimesh_unscale_box(search->trimesh, aabb_sweep(search->box, search->translation)),
                     add_leaves, &batch);
    }
    if (batch.count) flush_batch(&batch);
}
