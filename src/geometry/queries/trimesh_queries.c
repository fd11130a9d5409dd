#include "geometry/queries/trimesh_queries.h"

// ---- One facet

// Distances, casts and times of impact need no more of a hull than this.
void facet_convex_init(facet_convex_t *form, const trimesh_facet_t *facet) {
    float reach_sq = 0;
    FOR_EACH_AXIS {
        form->vertices[axis] = vec_sub(facet->corners[axis], facet->corners[0]);
        reach_sq = max_float(reach_sq, vec_length_sq(form->vertices[axis]));
    }
    form->hull.concave = NULL;
    form->hull.vertices = form->vertices;
    form->hull.vertex_count = DIM;
    form->hull.centroid = vec_splat(0);
    form->hull.inner_radius = 0;
    form->hull.outer_radius = sqrtf(reach_sq);
    form->geometry = (geometry_t){.type = ED_GEOMETRY_HULL, .hull = &form->hull};
}

static transform_t from_first_corner(const trimesh_facet_t *facet, transform_t b_in_a) {
    return (transform_t){vec_sub(b_in_a.position, facet->corners[0]), b_in_a.rotation};
}

closest_t facet_distance(const trimesh_facet_t *facet, const geometry_t *b, transform_t b_in_a) {
    facet_convex_t form;
    facet_convex_init(&form, facet);
    closest_t closest = geometry_distance(&form.geometry, b, from_first_corner(facet, b_in_a));
    closest.point_a = vec_add(closest.point_a, facet->corners[0]);
    closest.point_b = vec_add(closest.point_b, facet->corners[0]);
    return closest;
}

cast_result_t facet_cast(const geometry_t *level, trimesh_facet_t *facet, const geometry_t *b,
                         transform_t b_in_a, vec_t translation, float limit, cast_hit_t *hit) {
    facet_convex_t form;
    facet_convex_init(&form, facet);
    const cast_result_t result =
        geometry_cast(&form.geometry, b, from_first_corner(facet, b_in_a), translation, limit, hit);
    if (result != CAST_HIT) return result;
    hit->point = vec_add(hit->point, facet->corners[0]);
    if (!level->mesh->is_solid) return CAST_HIT;
    trimesh_find_normal(level, facet);
    return vec_dot(facet->normal, translation) > 0 ? CAST_MISS : CAST_HIT;
}

// ---- The whole mesh

typedef struct inquiry {
    const geometry_t *level, *b;
    transform_t b_in_a;
    vec_t translation;
    uint32_t facet; // the best so far
    cast_result_t result;
    cast_hit_t hit;
    closest_t closest;
} inquiry_t;

static aabb_t bounds_of_b(const inquiry_t *inquiry) {
    const aabb_t box = geometry_bounds(inquiry->b, inquiry->b_in_a.rotation);
    return (aabb_t){vec_add(box.low, inquiry->b_in_a.position), vec_add(box.high, inquiry->b_in_a.position)};
}

static float find_nearest(void *context, trimesh_facet_t *facet) {
    inquiry_t *inquiry = context;
    const closest_t closest = facet_distance(facet, inquiry->b, inquiry->b_in_a);
    if (closest.distance < inquiry->closest.distance) {
        inquiry->closest = closest;
        inquiry->facet = facet->index;
    }
    return max_float(inquiry->closest.distance, 0) / UNBOUNDED;
}

closest_t trimesh_surface_distance(const geometry_t *level, const geometry_t *b, transform_t b_in_a,
                                   uint32_t *facet) {
    inquiry_t inquiry = {level, b, b_in_a, .closest = {.normal = vec_axis(AXIS_Y), .distance = UNBOUNDED}};
    trimesh_nearby(level, bounds_of_b(&inquiry), UNBOUNDED, 1, find_nearest, &inquiry);
    *facet = inquiry.facet;
    return inquiry.closest;
}

bool trimesh_engulfs(const geometry_t *level, const geometry_t *b, transform_t b_in_a, closest_t *closest,
                     uint32_t *facet) {
    if (!level->mesh->is_solid) return false;
    const extent_t extent = geometry_extent(b, vec_splat(0));
    const transform_t middle = {transform_apply(b_in_a, extent.inner_center), rot_identity()};
    if (!trimesh_contains(level, middle.position)) return false;
    const geometry_t ball = {.type = ED_GEOMETRY_SPHERE, .radius = extent.inner_radius};
    *closest = trimesh_surface_distance(level, &ball, middle, facet);
    closest->normal = vec_neg(closest->normal);
    closest->distance = -closest->distance - 2 * ball.radius;
    closest->point_b = vec_add_scaled(closest->point_a, closest->normal, closest->distance);
    return true;
}

closest_t trimesh_distance(const geometry_t *level, const geometry_t *b, transform_t b_in_a) {
    closest_t closest;
    uint32_t facet = 0;
    return trimesh_engulfs(level, b, b_in_a, &closest, &facet)
               ? closest
               : trimesh_surface_distance(level, b, b_in_a, &facet);
}

static float find_first_hit(void *context, trimesh_facet_t *facet) {
    inquiry_t *inquiry = context;
    cast_hit_t hit;
    const cast_result_t result = facet_cast(inquiry->level, facet, inquiry->b, inquiry->b_in_a,
                                            inquiry->translation, inquiry->hit.fraction, &hit);
    if (result != CAST_MISS) inquiry->result = result;
    if (result == CAST_HIT) inquiry->hit = hit;
    return result == CAST_STARTED_INSIDE ? -1 : inquiry->hit.fraction;
}

cast_result_t trimesh_shape_cast(const geometry_t *level, const geometry_t *b, transform_t b_in_a,
                                 vec_t translation, float limit, cast_hit_t *hit) {
    inquiry_t inquiry = {level, b, b_in_a, translation, .hit.fraction = limit};
    if (trimesh_contains(level, transform_apply(b_in_a, geometry_extent(b, vec_splat(0)).inner_center)))
        return CAST_STARTED_INSIDE;
    trimesh_cast(level, bounds_of_b(&inquiry), translation, limit, find_first_hit, &inquiry);
    if (inquiry.result == CAST_HIT) *hit = inquiry.hit;
    return inquiry.result;
}

typedef struct encounter {
    const sweep_t *own, *sweep_b;
    const geometry_t *b;
    float target, tolerance, time;
    cast_result_t result;
} encounter_t;

static float find_first_impact(void *context, trimesh_facet_t *facet) {
    encounter_t *encounter = context;
    facet_convex_t form;
    facet_convex_init(&form, facet);
    sweep_t sweep = *encounter->own;
    sweep.local.position = transform_apply(sweep.local, facet->corners[0]);
    const cast_result_t result =
        geometry_time_of_impact(&form.geometry, &sweep, encounter->b, encounter->sweep_b, encounter->target,
                                encounter->tolerance, encounter->time, &encounter->time);
    if (result != CAST_MISS) encounter->result = result;
    return result == CAST_STARTED_INSIDE ? -1 : 1;
}

cast_result_t trimesh_time_of_impact(const geometry_t *level, const sweep_t *own, const geometry_t *b,
                                     const sweep_t *sweep_b, float target, float tolerance, float max_time,
                                     float *time) {
    encounter_t encounter = {own, sweep_b, b, target, tolerance, max_time, CAST_MISS};
    trimesh_sweep(level, own, b, sweep_b, find_first_impact, &encounter);
    if (encounter.result == CAST_HIT) *time = encounter.time;
    return encounter.result;
}
