// Traversal of a triangle mesh's BVH (the mid phase), and point containment. The BVH is in the mesh's own
// frame, so each query is divided by the shape's scale.
#include "geometry/trimesh/trimesh.h"

#include "geometry/trimesh/ray.h"

typedef struct traversal {
    const geometry_t *trimesh;
    facet_fn *visit;
    void *context;
    float limit;
    const aabb_t *box;        // if set, a facet has to overlap this
    const trimesh_ray_t *ray; // if set, this has to pass through a facet
} traversal_t;

aabb_t trimesh_bounds(const geometry_t *trimesh) {
    return aabb_from_corners(vec_mul(trimesh->mesh->bounds.low, trimesh->half),
                             vec_mul(trimesh->mesh->bounds.high, trimesh->half));
}

FORCE_INLINE bool overlaps(const trimesh_facet_t *facet, const aabb_t *box) {
    const vec_t *corners = facet->corners;
    return aabb_overlaps(*box, (aabb_t){vec_min(vec_min(corners[0], corners[1]), corners[DIM - 1]),
                                        vec_max(vec_max(corners[0], corners[1]), corners[DIM - 1])});
}

// Reads a leaf's facets and returns a bit for each. All are read before any is tested, so that their cache
// misses overlap.
FORCE_INLINE uint32_t read_leaf(const geometry_t *trimesh, uint32_t leaf, trimesh_facet_t *facets) {
    const uint32_t first = FACETS_PER_LEAF * leaf;
    ASSERT(first < trimesh->mesh->facet_count);
    const uint32_t count = min_u32(trimesh->mesh->facet_count - first, FACETS_PER_LEAF);
    UNROLL for (uint32_t i = 0; i < FACETS_PER_LEAF; ++i)
        trimesh_corners(trimesh, trimesh->mesh->order[first + min_u32(i, count - 1)], &facets[i]);
    return (1U << count) - 1;
}

FORCE_INLINE float visit_facets(traversal_t *traversal, trimesh_facet_t *facets, uint32_t chosen) {
    for (; chosen && traversal->limit >= 0; chosen &= chosen - 1)
        traversal->limit = traversal->visit(traversal->context, &facets[lowest_bit(chosen)]);
    return traversal->limit;
}

static float visit_leaf(void *context, uint32_t leaf) {
    traversal_t *traversal = context;
    trimesh_facet_t facets[FACETS_PER_LEAF];
    uint32_t chosen = read_leaf(traversal->trimesh, leaf, facets);
    UNROLL for (uint32_t i = 0; i < FACETS_PER_LEAF; ++i) chosen &=
        ~((uint32_t)!overlaps(&facets[i], traversal->box) << i);
    return visit_facets(traversal, facets, chosen);
}

static float visit_leaf_on_ray(void *context, uint32_t leaf) {
    traversal_t *traversal = context;
    trimesh_facet_t facets[FACETS_PER_LEAF];
    uint32_t chosen = read_leaf(traversal->trimesh, leaf, facets);
    UNROLL for (uint32_t i = 0; i < FACETS_PER_LEAF; ++i) chosen &=
        ~((uint32_t)!ray_crosses_facet(&facets[i], traversal->ray) << i);
    return visit_facets(traversal, facets, chosen);
}

void trimesh_trace(const geometry_t *trimesh, vec_t origin, vec_t translation, float limit, facet_fn *visit,
                   void *context) {
    const trimesh_ray_t ray = trimesh_ray(origin, translation);
    traversal_t traversal = {trimesh, visit, context, limit, NULL, &ray};
    const vec_t start = trimesh_unscale(trimesh, origin);
    trimesh->mesh->kernels->cast(&trimesh->mesh->tree, aabb_from_corners(start, start),
                                 trimesh_unscale(trimesh, translation), limit, visit_leaf_on_ray, &traversal);
}

static void visit_leaves(void *context, const uint32_t *leaves, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
        visit_leaf(context, leaves[i]);
}

void trimesh_overlap(const geometry_t *trimesh, aabb_t box, facet_fn *visit, void *context) {
    traversal_t traversal = {trimesh, visit, context, 1, &box, NULL};
    tree_overlap(trimesh->mesh->kernels, &trimesh->mesh->tree, trimesh_unscale_box(trimesh, box),
                 visit_leaves, &traversal);
}

void trimesh_cast(const geometry_t *trimesh, aabb_t box, vec_t translation, float limit, facet_fn *visit,
                  void *context) {
    const aabb_t path = aabb_sweep(box, translation);
    const aabb_t wide_path = aabb_from_corners(path.low, path.high);
    traversal_t traversal = {trimesh, visit, context, limit, &wide_path, NULL};
    trimesh->mesh->kernels->cast(&trimesh->mesh->tree, trimesh_unscale_box(trimesh, box),
                                 trimesh_unscale(trimesh, translation), limit, visit_leaf, &traversal);
}

void trimesh_nearby(const geometry_t *trimesh, aabb_t box, float range, float limit, facet_fn *visit,
                    void *context) {
    range = min_float(range, UNBOUNDED);
    const aabb_t reach = aabb_inflate(aabb_from_corners(box.low, box.high), 1.001F * range);
    traversal_t traversal = {trimesh, visit, context, limit, &reach, NULL};
    trimesh->mesh->kernels->nearby(&trimesh->mesh->tree, trimesh_unscale_box(trimesh, box),
                                   range / vec_smallest(vec_abs(trimesh->half)), limit, visit_leaf,
                                   &traversal);
}

static transform_t transform_at_end(const sweep_t *sweep) {
    const transform_t body = {vec_add(sweep->body.position, sweep->translation),
                              rot_integrate(sweep->body.rotation, sweep->rotation)};
    return transform_mul(body, sweep->local);
}

// Seen from a mesh that rotates by an angle a, b's centre strays from a straight line by less than a times
// its relative translation plus a^2 / 8 times its distance.
void trimesh_sweep(const geometry_t *trimesh, const sweep_t *mesh_sweep, const geometry_t *b,
                   const sweep_t *sweep_b, facet_fn *visit, void *context) {
    const vec_t start =
        transform_unapply(transform_mul(mesh_sweep->body, mesh_sweep->local), sweep_b->body.position);
    const vec_t end = transform_unapply(transform_at_end(mesh_sweep),
                                        vec_add(sweep_b->body.position, sweep_b->translation));
    const float angle = min_float(angular_length(mesh_sweep->rotation), 4);
    const float stray =
        angle * (vec_length(vec_sub(sweep_b->translation, mesh_sweep->translation)) +
                 angle / 8 * vec_length(vec_sub(sweep_b->body.position, mesh_sweep->body.position)));
    const float reach = sweep_b->core_reach + b->radius + stray;
    trimesh_cast(trimesh, aabb_inflate((aabb_t){start, start}, reach), vec_sub(end, start), 1, visit,
                 context);
}

// ---- Point containment

typedef struct containment {
    const geometry_t *trimesh;
    vec_t origin, translation;
    cast_hit_t hit; // the nearest so far
    bool is_inside; // whether that hit is on a back face
} containment_t;

static float find_first_crossing(void *context, trimesh_facet_t *facet) {
    containment_t *test = context;
    if (facet_raycast(test->trimesh, facet, test->origin, test->translation, test->hit.fraction, true,
                      &test->hit))
        test->is_inside = vec_dot(facet->normal, test->translation) > 0;
    return test->hit.fraction;
}

// A point is inside if the first facet that a ray from it hits is a back face. The ray is skewed, so as not
// to graze axis-aligned edges.
bool trimesh_contains(const geometry_t *trimesh, vec_t point) {
    static const float skew_direction[3] = {0.1372F, 1, 0.2391F};
    const aabb_t bounds = trimesh_bounds(trimesh);
    if (!trimesh->mesh->is_solid || !aabb_overlaps(bounds, (aabb_t){point, point})) return false;
    const vec_t translation = vec_scale(vec_load(skew_direction), 2 * (bounds.high.y - bounds.low.y));
    containment_t test = {trimesh, point, translation, .hit.fraction = 1};
    trimesh_trace(trimesh, point, translation, 1, find_first_crossing, &test);
    return test.is_inside;
}
