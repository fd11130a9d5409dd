// Searching level geometry, and asking of it as a whole. The tree is in the mesh's own frame, so a search is
// scaled down to it.
#include "geometry/trimesh/trimesh.h"

#include "geometry/trimesh/ray.h"

typedef struct walk {
    const geometry_t *level;
    facet_fn *visit;
    void *context;
    float limit;
    const aabb_t *box;        // that a facet has to overlap
    const trimesh_ray_t *ray; // or that has to pass through it
} walk_t;

aabb_t trimesh_bounds(const geometry_t *level) {
    return box_between(vec_mul(level->mesh->bounds.low, level->half),
                       vec_mul(level->mesh->bounds.high, level->half));
}

FORCE_INLINE bool overlaps(const trimesh_facet_t *facet, const aabb_t *box) {
    const vec_t *corners = facet->corners;
    return aabb_overlaps(*box, (aabb_t){vec_min(vec_min(corners[0], corners[1]), corners[DIM - 1]),
                                        vec_max(vec_max(corners[0], corners[1]), corners[DIM - 1])});
}

// All its facets are read before any is tested, so that their cache misses overlap.
FORCE_INLINE uint32_t read_leaf(const geometry_t *level, uint32_t leaf, trimesh_facet_t *facets) {
    const uint32_t first = FACETS_PER_LEAF * leaf;
    const uint32_t count = min_u32(level->mesh->facet_count - first, FACETS_PER_LEAF);
    UNROLL for (uint32_t i = 0; i < FACETS_PER_LEAF; ++i)
        trimesh_corners(level, level->mesh->order[first + min_u32(i, count - 1)], &facets[i]);
    return (1U << count) - 1;
}

FORCE_INLINE float visit_facets(walk_t *walk, trimesh_facet_t *facets, uint32_t chosen) {
    for (; chosen && walk->limit >= 0; chosen &= chosen - 1)
        walk->limit = walk->visit(walk->context, &facets[lowest_bit(chosen)]);
    return walk->limit;
}

static float visit_leaf(void *context, uint32_t leaf) {
    walk_t *walk = context;
    trimesh_facet_t facets[FACETS_PER_LEAF];
    uint32_t chosen = read_leaf(walk->level, leaf, facets);
    UNROLL for (uint32_t i = 0; i < FACETS_PER_LEAF; ++i) chosen &=
        ~((uint32_t)!overlaps(&facets[i], walk->box) << i);
    return visit_facets(walk, facets, chosen);
}

static float visit_leaf_on_ray(void *context, uint32_t leaf) {
    walk_t *walk = context;
    trimesh_facet_t facets[FACETS_PER_LEAF];
    uint32_t chosen = read_leaf(walk->level, leaf, facets);
    UNROLL for (uint32_t i = 0; i < FACETS_PER_LEAF; ++i) chosen &=
        ~((uint32_t)!passes_through(&facets[i], walk->ray) << i);
    return visit_facets(walk, facets, chosen);
}

void trimesh_trace(const geometry_t *level, vec_t origin, vec_t translation, float limit, facet_fn *visit,
                   void *context) {
    const trimesh_ray_t ray = trimesh_ray(origin, translation);
    walk_t walk = {level, visit, context, limit, NULL, &ray};
    const vec_t start = unscaled(level, origin);
    level->mesh->kernels->cast(&level->mesh->tree, box_between(start, start), unscaled(level, translation),
                               limit, visit_leaf_on_ray, &walk);
}

static void visit_leaves(void *context, const uint32_t *leaves, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
        visit_leaf(context, leaves[i]);
}

void trimesh_overlap(const geometry_t *level, aabb_t box, facet_fn *visit, void *context) {
    walk_t walk = {level, visit, context, 1, &box, NULL};
    level->mesh->kernels->overlap(&level->mesh->tree, unscaled_box(level, box), visit_leaves, &walk);
}

void trimesh_cast(const geometry_t *level, aabb_t box, vec_t translation, float limit, facet_fn *visit,
                  void *context) {
    const aabb_t path = aabb_sweep(box, translation);
    const aabb_t wide_path = box_between(path.low, path.high);
    walk_t walk = {level, visit, context, limit, &wide_path, NULL};
    level->mesh->kernels->cast(&level->mesh->tree, unscaled_box(level, box), unscaled(level, translation),
                               limit, visit_leaf, &walk);
}

void trimesh_nearby(const geometry_t *level, aabb_t box, float range, float limit, facet_fn *visit,
                    void *context) {
    range = min_float(range, UNBOUNDED);
    const aabb_t reach = aabb_inflate(box_between(box.low, box.high), 1.001F * range);
    walk_t walk = {level, visit, context, limit, &reach, NULL};
    level->mesh->kernels->nearby(&level->mesh->tree, unscaled_box(level, box),
                                 range / vec_smallest(vec_abs(level->half)), limit, visit_leaf, &walk);
}

static transform_t form_at_end(const sweep_t *sweep) {
    const transform_t body = {vec_add(sweep->body.position, sweep->translation),
                              rot_integrate(sweep->body.rotation, sweep->turn)};
    return transform_mul(body, sweep->local);
}

// Seen from a level that turns by an angle a, b's centre strays from a straight line by less than a times its
// travel and a^2 / 8 times its distance.
void trimesh_sweep(const geometry_t *level, const sweep_t *own, const geometry_t *b, const sweep_t *sweep_b,
                   facet_fn *visit, void *context) {
    const vec_t start = transform_unapply(transform_mul(own->body, own->local), sweep_b->body.position);
    const vec_t end =
        transform_unapply(form_at_end(own), vec_add(sweep_b->body.position, sweep_b->translation));
    const float angle = min_float(angular_length(own->turn), 4);
    const float stray = angle * (vec_length(vec_sub(sweep_b->translation, own->translation)) +
                                 angle / 8 * vec_length(vec_sub(sweep_b->body.position, own->body.position)));
    const float reach = sweep_b->core_reach + b->radius + stray;
    trimesh_cast(level, aabb_inflate((aabb_t){start, start}, reach), vec_sub(end, start), 1, visit, context);
}

// ---- Point containment

typedef struct containment {
    const geometry_t *level;
    vec_t origin, translation;
    cast_hit_t hit; // the nearest so far
    bool is_inside; // whether that hit is on a back face
} containment_t;

static float find_first_crossing(void *context, trimesh_facet_t *facet) {
    containment_t *test = context;
    if (facet_raycast(test->level, facet, test->origin, test->translation, test->hit.fraction, true,
                      &test->hit))
        test->is_inside = vec_dot(facet->normal, test->translation) > 0;
    return test->hit.fraction;
}

// The first wall that a ray meets is seen from inside. It goes askew, so as not to graze a level's edges.
bool trimesh_contains(const geometry_t *level, vec_t point) {
    static const float askew[3] = {0.1372F, 1, 0.2391F};
    const aabb_t bounds = trimesh_bounds(level);
    if (!level->mesh->is_solid || !aabb_overlaps(bounds, (aabb_t){point, point})) return false;
    const vec_t translation = vec_scale(vec_load(askew), 2 * (bounds.high.y - bounds.low.y));
    containment_t test = {level, point, translation, .hit.fraction = 1};
    trimesh_trace(level, point, translation, 1, find_first_crossing, &test);
    return test.is_inside;
}
