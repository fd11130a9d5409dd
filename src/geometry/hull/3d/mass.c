// The mass properties of a 3D hull.
#include "geometry/hull/cloud.h"
#include "geometry/primitives/moments.h"

// Each face is a fan of triangles.
void hull_measure(hull_t *hull) {
    moments_t moments = {.apex = dvec_from(hull->vertices[0])};
    for (uint32_t i = 0; i < hull->edge_count; ++i) {
        const half_edge_t edge = hull->edges[i];
        const uint32_t hub = hull->edges[hull->face_edges[edge.face]].origin;
        if (edge.origin == hub || edge.target == hub) continue;
        moments_add_facet(&moments, hull->vertices, (uint32_t[]){hub, edge.origin, edge.target});
    }
    const mass_shape_t mass = moments_to_mass(&moments);
    hull->volume = mass.volume;
    hull->centroid = mass.centroid;
    hull->inertia = mass.inertia;
}
