// The area, centroid and inertia of 2D forms.
#include "geometry/hull_build.h"

// A rectangle and two half discs. The halves' centroids lie 4 r / 3 pi beyond the ends of the core.
static mass_shape_t capsule_mass(float radius, float half) {
    const float middle = 4 * radius * half;
    const float ends = PI * radius * radius;
    const float area = middle + ends;
    const float middle_moment = (radius * radius + half * half) / 3;
    const float ends_moment = radius * radius / 2 + half * half + 8 * radius * half / (3 * PI);
    return (mass_shape_t){area, vec_splat(0), middle / area * middle_moment + ends / area * ends_moment};
}

mass_shape_t geometry_mass(const geometry_t *geometry) {
    const vec_t half = geometry->half;
    const hull_t *hull = geometry->hull;
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: return capsule_mass(geometry->radius, 0);
    case ED_GEOMETRY_CAPSULE: return capsule_mass(geometry->radius, half.y);
    case ED_GEOMETRY_HULL: return (mass_shape_t){hull->volume, hull->centroid, hull->inertia};
    default: return (mass_shape_t){4 * half.x * half.y, vec_splat(0), vec_length_sq(half) / 3};
    }
}

// A fan of triangles (0, a, b) from the first vertex. Each has the centroid (a + b) / 3, and the moment
// (a.a + a.b + b.b) / 6 about that vertex for a mass of 1.
void hull_measure(hull_t *hull) {
    const dvec_t apex = dvec_from(hull->vertices[0]);
    double area = 0;
    double moment = 0;
    dvec_t center = dvec_zero();
    for (uint32_t i = 2; i < hull->vertex_count; ++i) {
        const dvec_t a = dvec_sub(dvec_from(hull->vertices[i - 1]), apex);
        const dvec_t b = dvec_sub(dvec_from(hull->vertices[i]), apex);
        const double part = dvec_cross(a, b) / 2;
        area += part;
        center = dvec_add_scaled(center, dvec_add(a, b), part / 3);
        moment += part * (dvec_dot(a, a) + dvec_dot(a, b) + dvec_dot(b, b)) / 6;
    }
    center = dvec_scale(center, 1 / area);
    hull->volume = (float)area;
    hull->centroid = dvec_round(dvec_add(apex, center));
    hull->inertia = (float)(moment / area - dvec_length_sq(center));
}
