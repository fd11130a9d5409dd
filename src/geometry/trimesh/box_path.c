#include "geometry/trimesh/box_path.h"

#include "geometry/primitives/bounds.h"

static aabb_t turned_bounds(const geometry_t *geometry, const basis_t *basis, rot_t rotation) {
    if (geometry->type != ED_GEOMETRY_BOX) return convex_bounds(geometry, rotation);
    const vec_t reach = basis_reach(*basis, geometry->half);
    return (aabb_t){vec_neg(reach), reach};
}

void box_path_init(box_path_t *path, const geometry_t *geometry, transform_t start, vec_t translation,
                   const rot_t *turned) {
    path->middle = vec_splat(0);
    path->half = vec_add(geometry->half, vec_splat(geometry->radius));
    path->centers[0] = start.position;
    path->centers[1] = vec_add(start.position, translation);
    path->bases[0] = rot_to_basis(start.rotation);
    path->bases[1] = turned ? rot_to_basis(*turned) : path->bases[0];
    path->bounds = turned_bounds(geometry, &path->bases[0], start.rotation);
    if (turned) path->bounds = aabb_union(path->bounds, turned_bounds(geometry, &path->bases[1], *turned));
    if (geometry->type != ED_GEOMETRY_HULL) return;
    const aabb_t own = convex_bounds(geometry, rot_identity());
    path->middle = vec_lerp(own.low, own.high, 0.5F);
    path->half = vec_scale(vec_sub(own.high, own.low), 0.5F);
    path->centers[0] = transform_apply(start, path->middle);
    path->centers[1] = vec_add(path->centers[1], rot_apply(turned ? *turned : start.rotation, path->middle));
}

typedef struct sifter {
    const path_search_t *search;
    facet_fn *visit;
    void *context;
    uint32_t count;
    uint32_t leaves[MOST_SIFTED_LEAVES];
} sifter_t;

static void sift(sifter_t *sifter) {
#define SIEVE_ROW(id, name) [id] = DIM_SYMBOL(path_sieve_##name),
    static path_sieve_fn *const sieves[] = {FOR_EACH_PATH(SIEVE_ROW)};
    const geometry_t *level = sifter->search->level;
    uint32_t facets[FACETS_PER_LEAF * MOST_SIFTED_LEAVES];
    const uint32_t count = sieves[level->mesh->path](sifter->search, sifter->leaves, sifter->count, facets);
    sifter->count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        trimesh_facet_t facet;
        trimesh_corners(level, facets[i], &facet);
        sifter->visit(sifter->context, &facet);
    }
}

static float take_leaf(void *context, uint32_t leaf) {
    sifter_t *sifter = context;
    sifter->leaves[sifter->count++] = leaf;
    if (sifter->count == MOST_SIFTED_LEAVES) sift(sifter);
    return 1;
}

static void take_leaves(void *context, const uint32_t *leaves, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
        take_leaf(context, leaves[i]);
}

// A cast finds fewer leaves than the box round a long way does, and costs more for each.
void trimesh_near_path(const path_search_t *search, facet_fn *visit, void *context) {
    const mesh_t *mesh = search->level->mesh;
    sifter_t sifter;
    sifter.search = search;
    sifter.visit = visit;
    sifter.context = context;
    sifter.count = 0;
    if (vec_length(search->translation) > vec_smallest(vec_sub(search->box.high, search->box.low))) {
        mesh->kernels->cast(&mesh->tree, unscaled_box(search->level, search->box),
                            unscaled(search->level, search->translation), 1, take_leaf, &sifter);
    } else {
        mesh->kernels->overlap(&mesh->tree,
                               unscaled_box(search->level, aabb_sweep(search->box, search->translation)),
                               take_leaves, &sifter);
    }
    if (sifter.count) sift(&sifter);
}
