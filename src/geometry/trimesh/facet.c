// The normal and edges of one facet of a triangle mesh, and ray casts against it.
#include "geometry/trimesh/facet.h"

FORCE_INLINE dvec_t area_normal(const vec_t corners[DIM]) {
    dvec_t precise[DIM];
    FOR_EACH_AXIS precise[axis] = dvec_from(corners[axis]);
    return facet_normal(precise);
}

FORCE_INLINE vec_t unit_normal(const geometry_t *trimesh, dvec_t area) {
    const dvec_t normal = dvec_normalize_or(area, dvec_on_axis(AXIS_Y, 1));
    return dvec_round(trimesh_is_mirrored(trimesh) ? dvec_neg(normal) : normal);
}

void trimesh_find_normal(const geometry_t *trimesh, trimesh_facet_t *facet) {
    facet->normal = unit_normal(trimesh, area_normal(facet->corners));
}

// The unit direction of v's component at right angles to the edge opposite a corner.
static vec_t across_edge(const vec_t corners[DIM], int corner, vec_t v) {
    const vec_t along = vec_sub(corners[(corner + DIM - 1) % DIM], corners[(corner + 1) % DIM]);
    const float fraction = vec_dot(v, along) / max_float(vec_length_sq(along), TINY);
    return vec_normalize_or(vec_add_scaled(v, along, -fraction), vec_splat(0));
}

// Non-uniform or mirrored scaling changes angles, so the direction is then found in the mesh's own frame and
// scaled.
vec_t trimesh_beyond(const geometry_t *trimesh, const trimesh_facet_t *facet, int corner, vec_t out) {
    ASSERT(corner >= 0 && corner < DIM && facet->index < trimesh->mesh->facet_count);
    const int16_t edge_angle = trimesh->mesh->edge_angles[(size_t)DIM * facet->index + (size_t)corner];
    if (edge_angle == EDGE_ANGLE_OPEN) return vec_splat(0);
    const edge_direction_t direction = edge_angle_direction(edge_angle);
    if (vec_smallest(trimesh->half) == vec_largest(vec_abs(trimesh->half)))
        return vec_normalize_or(vec_add_scaled(vec_scale(out, direction.out), facet->normal, direction.up),
                                out);
    const geometry_t unscaled_mesh = {.half = vec_splat(1), .mesh = trimesh->mesh};
    trimesh_facet_t unscaled_facet;
    trimesh_corners(&unscaled_mesh, facet->index, &unscaled_facet);
    trimesh_find_normal(&unscaled_mesh, &unscaled_facet);
    const vec_t neighbor = vec_add_scaled(vec_scale(trimesh_edge(&unscaled_facet, corner).out, direction.out),
                                          unscaled_facet.normal, direction.up);
    return across_edge(facet->corners, corner, vec_mul(neighbor, trimesh->half));
}

bool facet_raycast(const geometry_t *trimesh, trimesh_facet_t *facet, vec_t origin, vec_t translation,
                   float limit, bool from_inside_too, cast_hit_t *hit) {
    const dvec_t normal = area_normal(facet->corners);
    const double approach = -dvec_dot(normal, dvec_from(translation));
    const bool from_outside = (approach > 0) != trimesh_is_mirrored(trimesh);
    if (approach == 0 || (trimesh->mesh->is_solid && !from_outside && !from_inside_too)) return false;
    const double t = dvec_dot(normal, dvec_sub(dvec_from(origin), dvec_from(facet->corners[0]))) / approach;
    if (t < 0 || t > 2 || (float)t > limit) return false;
    facet->normal = unit_normal(trimesh, normal);
    *hit = (cast_hit_t){dvec_round(dvec_add_scaled(dvec_from(origin), dvec_from(translation), t)),
                        from_outside ? facet->normal : vec_neg(facet->normal), (float)fabs(t)};
    return true;
}
