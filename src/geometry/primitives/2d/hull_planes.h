// A 2D hull as the planes that bound it.
#pragma once

#include "geometry/primitives/hull.h"
#include "geometry/primitives/precise.h"

static inline uint32_t hull_plane_count(const hull_t *hull) {
    return hull->vertex_count;
}

static inline dvec_t hull_plane_normal(const hull_t *hull, uint32_t plane) {
    return dvec_from(hull->normals[plane]);
}

static inline double hull_plane_height(const hull_t *hull, uint32_t plane, dvec_t point) {
    return dvec_dot(hull_plane_normal(hull, plane), dvec_sub(point, dvec_from(hull->vertices[plane])));
}
