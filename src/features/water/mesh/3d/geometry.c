// The triangles that bound 3D geometries.
#include "features/water/mesh/facets.h"

static bool add_quad(heap_t *heap, facets_t *facets, vec_t a, vec_t b, vec_t c, vec_t d) {
    return facets_add(heap, facets, (facet_t){.corners = {a, b, c}}) &&
           facets_add(heap, facets, (facet_t){.corners = {a, c, d}});
}

bool facets_add_box(heap_t *heap, facets_t *facets, vec_t half) {
    for (int face = 0; face < 6; ++face) {
        const float side = face < 3 ? 1.0F : -1.0F;
        const vec_t middle = vec_scale(vec_mul(half, vec_axis(face % 3)), side);
        const vec_t u = vec_scale(vec_mul(half, vec_axis((face + 1) % 3)), side);
        const vec_t v = vec_mul(half, vec_axis((face + 2) % 3));
        const vec_t low = vec_sub(middle, v);
        const vec_t high = vec_add(middle, v);
        if (!add_quad(heap, facets, vec_sub(low, u), vec_add(low, u), vec_add(high, u), vec_sub(high, u)))
            return false;
    }
    return true;
}

// Each face is a fan from its first corner, whose two edges there give triangles with no size.
bool facets_add_hull(heap_t *heap, facets_t *facets, const hull_t *hull) {
    for (const half_edge_t *edge = hull->edges; edge < hull->edges + hull->edge_count; ++edge) {
        const vec_t hub = hull->vertices[hull->edges[hull->face_edges[edge->face]].origin];
        const facet_t facet = {.corners = {hub, hull->vertices[edge->origin], hull->vertices[edge->target]}};
        if (!facets_add(heap, facets, facet)) return false;
    }
    return true;
}

enum { SECTORS = 4 * QUARTER_STEPS };

static vec_t revolve(const profile_point_t *point, sine_cosine_t angle) {
    return (vec_t){point->radius * (float)angle.sine, point->y, point->radius * (float)angle.cosine};
}

bool facets_add_revolved(heap_t *heap, facets_t *facets, const profile_point_t *profile, uint32_t count) {
    for (int sector = 0; sector < SECTORS; ++sector) {
        const sine_cosine_t from = sine_cosine(2 * (double)PI * sector / SECTORS);
        const sine_cosine_t to = sine_cosine(2 * (double)PI * ((sector + 1) % SECTORS) / SECTORS);
        for (const profile_point_t *low = profile, *high = low + 1; high < profile + count; low = high++) {
            if (!add_quad(heap, facets, revolve(low, from), revolve(low, to), revolve(high, to),
                          revolve(high, from)))
                return false;
        }
    }
    return true;
}
