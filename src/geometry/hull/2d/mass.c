// The mass properties of a 2D hull.
#include "geometry/hull/cloud.h"
#include "geometry/primitives/moments.h"

// The two sides at the apex span no area, and are skipped.
void hull_measure(hull_t *hull) {
    moments_t moments = {.apex = dvec_from(hull->vertices[0])};
    for (uint32_t i = 2; i < hull->vertex_count; ++i)
        moments_add_facet(&moments, hull->vertices, (uint32_t[]){i - 1, i});
    const mass_shape_t mass = moments_to_mass(&moments);
    hull->volume = mass.volume;
    hull->centroid = mass.centroid;
    hull->inertia = mass.inertia;
}
