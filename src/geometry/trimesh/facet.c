#include "geometry/trimesh/facet.h"

FORCE_INLINE dvec_t area_normal(const vec_t corners[DIM]) {
    dvec_t precise[DIM];
    FOR_EACH_AXIS precise[axis] = dvec_from(corners[axis]);
    return facet_normal(precise);
}

FORCE_INLINE vec_t unit_normal(const geometry_t *level, dvec_t area) {
    const dvec_t normal = dvec_normalize_or(area, dvec_on_axis(AXIS_Y, 1));
    return dvec_round(trimesh_is_mirrored(level) ? dvec_neg(normal) : normal);
}

void trimesh_find_normal(const geometry_t *level, trimesh_facet_t *facet) {
    facet->normal = unit_normal(level, area_normal(facet->corners));
}

// Without its part along the ridge, and of unit length.
static vec_t across_ridge(const vec_t corners[DIM], int corner, vec_t v) {
    const vec_t along = vec_sub(corners[(corner + DIM - 1) % DIM], corners[(corner + 1) % DIM]);
    const float share = vec_dot(v, along) / max_float(vec_length_sq(along), TINY);
    return vec_normalize_or(vec_add_scaled(v, along, -share), vec_splat(0));
}

// Uneven scaling changes angles, so the direction is then found in the mesh's own frame and scaled.
vec_t trimesh_beyond(const geometry_t *level, const trimesh_facet_t *facet, int corner, vec_t out) {
    const int16_t fold = level->mesh->edge_angles[(size_t)DIM * facet->index + (size_t)corner];
    if (fold == EDGE_ANGLE_OPEN) return vec_splat(0);
    const fold_direction_t way = fold_direction(fold);
    if (vec_smallest(level->half) == vec_largest(vec_abs(level->half)))
        return vec_normalize_or(vec_add_scaled(vec_scale(out, way.out), facet->normal, way.up), out);
    const geometry_t plain = {.half = vec_splat(1), .mesh = level->mesh};
    trimesh_facet_t own;
    trimesh_corners(&plain, facet->index, &own);
    trimesh_find_normal(&plain, &own);
    const vec_t beyond =
        vec_add_scaled(vec_scale(trimesh_edge(&own, corner).out, way.out), own.normal, way.up);
    return across_ridge(facet->corners, corner, vec_mul(beyond, level->half));
}

bool facet_raycast(const geometry_t *level, trimesh_facet_t *facet, vec_t origin, vec_t translation,
                   float limit, bool from_inside_too, cast_hit_t *hit) {
    const dvec_t normal = area_normal(facet->corners);
    const double fall = -dvec_dot(normal, dvec_from(translation));
    const bool from_outside = (fall > 0) != trimesh_is_mirrored(level);
    if (fall == 0 || (level->mesh->is_solid && !from_outside && !from_inside_too)) return false;
    const double t = dvec_dot(normal, dvec_sub(dvec_from(origin), dvec_from(facet->corners[0]))) / fall;
    if (t < 0 || t > 2 || (float)t > limit) return false;
    facet->normal = unit_normal(level, normal);
    *hit = (cast_hit_t){dvec_round(dvec_add_scaled(dvec_from(origin), dvec_from(translation), t)),
                        from_outside ? facet->normal : vec_neg(facet->normal), (float)fabs(t)};
    return true;
}
