// The volume, centroid and inertia of 3D forms.
#include "geometry/hull_build.h"

static inertia_t round_inertia(float across, float along) {
    return inertia_diagonal((vec_t){across, along, across});
}

// A cylinder and two half balls. The halves' centroids lie 3 r / 8 beyond the ends of the core.
static mass_shape_t capsule_mass(float radius, float half) {
    const float radius_sq = radius * radius;
    const float length = 2 * half + 4 * radius / 3; // of a cylinder of the same volume
    const float middle = 2 * half / length;
    const float ends = 4 * radius / 3 / length;
    const float across = middle * (radius_sq / 4 + half * half / 3) +
                         ends * (0.4F * radius_sq + half * half + 0.75F * radius * half);
    const float along = (middle / 2 + 0.4F * ends) * radius_sq;
    return (mass_shape_t){PI * radius_sq * length, vec_splat(0), round_inertia(across, along)};
}

mass_shape_t geometry_mass(const geometry_t *geometry) {
    const vec_t half = geometry->half;
    const vec_t square = vec_mul(half, half);
    const hull_t *hull = geometry->hull;
    switch (geometry->type) {
    case ED_GEOMETRY_SPHERE: return capsule_mass(geometry->radius, 0);
    case ED_GEOMETRY_CAPSULE: return capsule_mass(geometry->radius, half.y);
    case ED_GEOMETRY_HULL: return (mass_shape_t){hull->volume, hull->centroid, hull->inertia};
    case ED_GEOMETRY_CYLINDER:
        return (mass_shape_t){2 * PI * square.x * half.y, vec_splat(0),
                              round_inertia(square.x / 4 + square.y / 3, square.x / 2)};
    case ED_GEOMETRY_CONE:
        return (mass_shape_t){2 * PI * square.x * half.y / 3, (vec_t){0, -half.y / 2, 0},
                              round_inertia(0.15F * (square.x + square.y), 0.3F * square.x)};
    default:
        return (mass_shape_t){8 * half.x * half.y * half.z, vec_splat(0),
                              inertia_diagonal((vec_t){(square.y + square.z) / 3, (square.x + square.z) / 3,
                                                       (square.x + square.y) / 3})};
    }
}

// The integrals of 1, x and x x^T over a solid.
typedef struct moments {
    double volume;
    dvec_t first;
    dvec_t second[DIM];
} moments_t;

static void add_outer_product(moments_t *moments, dvec_t v, double weight) {
    FOR_EACH_AXIS moments->second[axis] = dvec_add_scaled(moments->second[axis], v, weight * v.at[axis]);
}

// Over the tetrahedron (0, a, b, c), with s = a + b + c, the mean of x is s / 4, and that of x x^T is
// (a a^T + b b^T + c c^T + s s^T) / 20.
static void add_tetrahedron(moments_t *moments, const dvec_t corners[DIM]) {
    const double volume = dvec_dot(corners[0], facet_normal(corners)) / 6;
    const dvec_t sum = dvec_add(dvec_add(corners[0], corners[1]), corners[2]);
    moments->volume += volume;
    moments->first = dvec_add_scaled(moments->first, sum, volume / 4);
    add_outer_product(moments, sum, volume / 20);
    for (int i = 0; i < DIM; ++i)
        add_outer_product(moments, corners[i], volume / 20);
}

void hull_measure(hull_t *hull) {
    const dvec_t apex = dvec_from(hull->vertices[0]);
    moments_t moments = {0};
    for (uint32_t i = 0; i < hull->edge_count; ++i) {
        const half_edge_t edge = hull->edges[i];
        const uint32_t hub = hull->edges[hull->face_edges[edge.face]].origin;
        if (edge.origin == hub || edge.target == hub) continue;
        const dvec_t corners[DIM] = {dvec_sub(dvec_from(hull->vertices[hub]), apex),
                                     dvec_sub(dvec_from(hull->vertices[edge.origin]), apex),
                                     dvec_sub(dvec_from(hull->vertices[edge.target]), apex)};
        add_tetrahedron(&moments, corners);
    }
    const dvec_t center = dvec_scale(moments.first, 1 / moments.volume);
    add_outer_product(&moments, center, -moments.volume);
    const dvec_t x = dvec_scale(moments.second[0], 1 / moments.volume);
    const dvec_t y = dvec_scale(moments.second[1], 1 / moments.volume);
    const dvec_t z = dvec_scale(moments.second[2], 1 / moments.volume);
    hull->volume = (float)moments.volume;
    hull->centroid = dvec_round(dvec_add(apex, center));
    hull->inertia = (inertia_t){(float)(y.at[1] + z.at[2]),
                                (float)(x.at[0] + z.at[2]),
                                (float)(x.at[0] + y.at[1]),
                                (float)-x.at[1],
                                (float)-x.at[2],
                                (float)-y.at[2]};
}
