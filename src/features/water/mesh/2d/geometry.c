// The segments that bound 2D geometries.
#include "features/water/mesh/facets.h"

static bool add_loop(heap_t *heap, facets_t *facets, const vec_t *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        if (!facets_add(heap, facets, (facet_t){.corners = {corners[i], corners[(i + 1) % count]}}))
            return false;
    }
    return true;
}

bool facets_add_box(heap_t *heap, facets_t *facets, vec_t half) {
    const vec_t corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    return add_loop(heap, facets, corners, 4);
}

bool facets_add_hull(heap_t *heap, facets_t *facets, const hull_t *hull) {
    return add_loop(heap, facets, hull->vertices, hull->vertex_count);
}

bool facets_add_revolved(heap_t *heap, facets_t *facets, const profile_point_t *profile, uint32_t count) {
    for (const profile_point_t *low = profile, *high = low + 1; high < profile + count; low = high++) {
        const facet_t right = {.corners = {{low->radius, low->y}, {high->radius, high->y}}};
        const facet_t left = {.corners = {{-high->radius, high->y}, {-low->radius, low->y}}};
        if (!facets_add(heap, facets, right) || !facets_add(heap, facets, left)) return false;
    }
    return true;
}
