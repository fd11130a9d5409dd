#include "geometry/queries/trimesh_queries.h"

// ---- One facet

// Fills only the members of a hull that distances, casts and times of impact read.
void facet_convex_init(facet_convex_t *convex, const trimesh_facet_t *facet) {
    float reach_sq = 0;
    FOR_EACH_AXIS {
        convex->vertices[axis] = vec_sub(facet->corners[axis], facet->corners[0]);
        reach_sq = max_float(reach_sq, vec_length_sq(convex->vertices[axis]));
    }
    convex->hull.concave = NULL;
    convex->hull.vertices = convex->vertices;
    convex->hull.vertex_count = DIM;
    convex->hull.centroid = vec_splat(0);
    convex->hull.inner_radius = 0;
    convex->hull.outer_radius = sqrtf(reach_sq);
    convex->geometry = (geometry_t){.type = ED_GEOMETRY_HULL, .hull = &convex->hull};
}

static transform_t from_first_corner(const trimesh_facet_t *facet, transform_t b_in_a) {
    return (transform_t){vec_sub(b_in_a.position, facet->corners[0]), b_in_a.rotation};
}

closest_t facet_distance(const trimesh_facet_t *facet, const geometry_t *b, transform_t b_in_a) {
    facet_convex_t convex;
    facet_convex_init(&convex, facet);
    closest_t closest = geometry_distance(&convex.geometry, b, from_first_corner(facet, b_in_a));
    closest.point_a = vec_add(closest.point_a, facet->corners[0]);
    closest.point_b = vec_add(closest.point_b, facet->corners[0]);
    return closest;
}

cast_result_t facet_cast(const geometry_t *trimesh, trimesh_facet_t *facet, const geometry_t *b,
                         transform_t b_in_a, vec_t translation, float limit, cast_hit_t *hit) {
    facet_convex_t convex;
    facet_convex_init(&convex, facet);
    const cast_result_t result =
        geometry_cast(&convex.geometry, b, from_first_corner(facet, b_in_a), translation, limit, hit);
    if (result != CAST_HIT) return result;
    hit->point = vec_add(hit->point, facet->corners[0]);
    if (!trimesh->mesh->is_solid) return CAST_HIT;
    trimesh_find_normal(trimesh, facet);
    return vec_dot(facet->normal, translation) > 0 ? CAST_MISS : CAST_HIT;
}

// ---- The whole mesh

typedef struct mesh_query {
    const geometry_t *trimesh, *b;
    transform_t b_in_a;
    vec_t translation;
    uint32_t facet; // the best so far
    cast_result_t result;
    cast_hit_t hit;
    closest_t closest;
} mesh_query_t;

static aabb_t bounds_of_b(const mesh_query_t *query) {
    const aabb_t box = geometry_bounds(query->b, query->b_in_a.rotation);
    return (aabb_t){vec_add(box.low, query->b_in_a.position), vec_add(box.high, query->b_in_a.position)};
}

static float find_nearest(void *context, trimesh_facet_t *facet) {
    mesh_query_t *query = context;
    const closest_t closest = facet_distance(facet, query->b, query->b_in_a);
    if (closest.distance < query->closest.distance) {
        query->closest = closest;
        query->facet = facet->index;
    }
    return max_float(query->closest.distance, 0) / UNBOUNDED;
}

closest_t trimesh_surface_distance(const geometry_t *trimesh, const geometry_t *b, transform_t b_in_a,
                                   uint32_t *facet) {
    mesh_query_t query = {trimesh, b, b_in_a, .closest = {.normal = vec_axis(AXIS_Y), .distance = UNBOUNDED}};
    trimesh_nearby(trimesh, bounds_of_b(&query), UNBOUNDED, 1, find_nearest, &query);
    *facet = query.facet;
    return query.closest;
}

bool trimesh_contains_shape(const geometry_t *trimesh, const geometry_t *b, transform_t b_in_a,
                            closest_t *closest, uint32_t *facet) {
    if (!trimesh->mesh->is_solid) return false;
    const extent_t extent = geometry_extent(b, vec_splat(0));
    const transform_t middle = {transform_apply(b_in_a, extent.inner_center), rot_identity()};
    if (!trimesh_contains(trimesh, middle.position)) return false;
    const geometry_t ball = {.type = ED_GEOMETRY_SPHERE, .radius = extent.inner_radius};
    *closest = trimesh_surface_distance(trimesh, &ball, middle, facet);
    closest->normal = vec_neg(closest->normal);
    closest->distance = -closest->distance - 2 * ball.radius;
    closest->point_b = vec_add_scaled(closest->point_a, closest->normal, closest->distance);
    return true;
}

closest_t trimesh_distance(const geometry_t *trimesh, const geometry_t *b, transform_t b_in_a) {
    closest_t closest;
    uint32_t facet = 0;
    return trimesh_contains_shape(trimesh, b, b_in_a, &closest, &facet)
               ? closest
               : trimesh_surface_distance(trimesh, b, b_in_a, &facet);
}

static float find_first_hit(void *context, trimesh_facet_t *facet) {
    mesh_query_t *query = context;
    cast_hit_t hit;
    const cast_result_t result = facet_cast(query->trimesh, facet, query->b, query->b_in_a,
                                            query->translation, query->hit.fraction, &hit);
    if (result != CAST_MISS) query->result = result;
    if (result == CAST_HIT) query->hit = hit;
    return result == CAST_STARTED_INSIDE ? -1 : query->hit.fraction;
}

cast_result_t trimesh_shape_cast(const geometry_t *trimesh, const geometry_t *b, transform_t b_in_a,
                                 vec_t translation, float limit, cast_hit_t *hit) {
    mesh_query_t query = {trimesh, b, b_in_a, translation, .hit.fraction = limit};
    if (trimesh_contains(trimesh, transform_apply(b_in_a, geometry_extent(b, vec_splat(0)).inner_center)))
        return CAST_STARTED_INSIDE;
    trimesh_cast(trimesh, bounds_of_b(&query), translation, limit, find_first_hit, &query);
    if (query.result == CAST_HIT) *hit = query.hit;
    return query.result;
}

typedef struct impact_query {
    const sweep_t *mesh_sweep, *sweep_b;
    const geometry_t *b;
    float target, tolerance, time;
    cast_result_t result;
} impact_query_t;

static float find_first_impact(void *context, trimesh_facet_t *facet) {
    impact_query_t *query = context;
    facet_convex_t convex;
    facet_convex_init(&convex, facet);
    sweep_t sweep = *query->mesh_sweep;
    sweep.local.position = transform_apply(sweep.local, facet->corners[0]);
    const cast_result_t result =
        geometry_time_of_impact(&convex.geometry, &sweep, query->b, query->sweep_b, query->target,
                                query->tolerance, query->time, &query->time);
    if (result != CAST_MISS) query->result = result;
    return result == CAST_STARTED_INSIDE ? -1 : 1;
}

cast_result_t trimesh_time_of_impact(const geometry_t *trimesh, const sweep_t *mesh_sweep,
                                     const geometry_t *b, const sweep_t *sweep_b, float target,
                                     float tolerance, float max_time, float *time) {
    impact_query_t query = {mesh_sweep, sweep_b, b, target, tolerance, max_time, CAST_MISS};
    trimesh_sweep(trimesh, mesh_sweep, b, sweep_b, find_first_impact, &query);
    if (query.result == CAST_HIT) *time = query.time;
    return query.result;
}
