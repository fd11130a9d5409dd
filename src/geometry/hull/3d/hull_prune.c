// Drops the vertices of a hull's triangulation that are not corners: those within tolerance of the hull of
// their neighbours, whether in a face, on an edge or beside another vertex.
#include "geometry/hull/3d/hull_triangulation.h"
#include "geometry/primitives/simplex.h"

// A vertex's mark. A vertex that replaces a dropped one is kept, so a round moves the surface by no more than
// the tolerance.
enum { UNDECIDED, NEEDED, DROPPED };

enum { MAX_ITERATIONS = 32 };

// The remaining neighbour that is lowest along a direction, or NO_INDEX.
static uint32_t lowest_neighbor(const triangulation_t *surface, uint32_t vertex, dvec_t direction) {
    uint32_t lowest = NO_INDEX;
    double bottom = DBL_MAX;
    uint32_t edge = surface->vertices[vertex].edge;
    do {
        const uint32_t neighbor = edge_target(surface, edge);
        const double height = dvec_dot(cloud_at(surface->cloud, neighbor), direction);
        if (height < bottom && surface->vertices[neighbor].mark != DROPPED) {
            bottom = height;
            lowest = neighbor;
        }
        edge = edge_around(surface, edge);
    } while (edge != surface->vertices[vertex].edge);
    return lowest;
}

// Whether the vertex is within tolerance of its neighbours' hull, by GJK. The simplex is left with the
// neighbours that replace it, each with its index as its source's x.
static bool find_replacements(const triangulation_t *surface, uint32_t vertex, simplex_t *simplex) {
    const double tolerance = surface->cloud->tolerance;
    dvec_t nearest = dvec_zero();
    simplex->count = 0;
    for (int i = 0; i < MAX_ITERATIONS; ++i) {
        const uint32_t neighbor = lowest_neighbor(surface, vertex, nearest);
        if (neighbor == NO_INDEX) return false;
        const dvec_t offset = dvec_sub(cloud_at(surface->cloud, neighbor), cloud_at(surface->cloud, vertex));
        if (dvec_dot(offset, nearest) > tolerance * dvec_length(nearest)) return false;
        simplex_add(simplex, offset, dvec_on_axis(AXIS_X, neighbor));
        nearest = simplex_reduce(simplex);
        if (dvec_length(nearest) <= tolerance || simplex->count > DIM) return true;
    }
    return false;
}

bool triangulation_prune(triangulation_t *surface) {
    cloud_t *cloud = surface->cloud;
    bool dropped = false;
    for (uint32_t i = 0; i < cloud->count; ++i) {
        triangulation_vertex_t *vertex = &surface->vertices[i];
        simplex_t simplex;
        if (vertex->edge == NO_INDEX || vertex->mark == NEEDED || !find_replacements(surface, i, &simplex))
            continue;
        vertex->mark = DROPPED;
        dropped = true;
        for (int k = 0; k < simplex.count; ++k)
            surface->vertices[(uint32_t)simplex.sources[k].at[AXIS_X]].mark = NEEDED;
    }
    if (!dropped) return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cloud->count; ++i)
        if (surface->vertices[i].edge != NO_INDEX && surface->vertices[i].mark != DROPPED)
            cloud->points[kept++] = cloud->points[i];
    cloud->count = kept;
    return true;
}
