// Drops the vertices of a skin that are not corners: those within tolerance of the hull of their neighbours,
// whether in a face, on an edge or beside another vertex.
#include "geometry/hull/3d/hull_triangulation.h"
#include "geometry/primitives/simplex.h"

// A vertex's mark. One that stands in for a dropped vertex stays, so a round moves the surface by no more
// than the tolerance.
enum { UNDECIDED, NEEDED, DROPPED };

enum { MAX_ITERATIONS = 32 };

// The remaining neighbour that is lowest along a direction, or NO_INDEX.
static uint32_t lowest_neighbor(const skin_t *skin, uint32_t vertex, dvec_t direction) {
    uint32_t lowest = NO_INDEX;
    double bottom = DBL_MAX;
    uint32_t edge = skin->vertices[vertex].edge;
    do {
        const uint32_t neighbor = edge_target(skin, edge);
        const double height = dvec_dot(cloud_at(skin->cloud, neighbor), direction);
        if (height < bottom && skin->vertices[neighbor].mark != DROPPED) {
            bottom = height;
            lowest = neighbor;
        }
        edge = edge_around(skin, edge);
    } while (edge != skin->vertices[vertex].edge);
    return lowest;
}

// GJK between the vertex and its neighbours. Each point's source holds the neighbour's index.
static bool find_stand_ins(const skin_t *skin, uint32_t vertex, simplex_t *simplex) {
    const double tolerance = skin->cloud->tolerance;
    dvec_t nearest = dvec_zero();
    simplex->count = 0;
    for (int i = 0; i < MAX_ITERATIONS; ++i) {
        const uint32_t neighbor = lowest_neighbor(skin, vertex, nearest);
        if (neighbor == NO_INDEX) return false;
        const dvec_t offset = dvec_sub(cloud_at(skin->cloud, neighbor), cloud_at(skin->cloud, vertex));
        if (dvec_dot(offset, nearest) > tolerance * dvec_length(nearest)) return false;
        simplex_add(simplex, offset, dvec_on_axis(AXIS_X, neighbor));
        nearest = simplex_reduce(simplex);
        if (dvec_length(nearest) <= tolerance || simplex->count > DIM) return true;
    }
    return false;
}

bool skin_prune(skin_t *skin) {
    cloud_t *cloud = skin->cloud;
    bool dropped = false;
    for (uint32_t i = 0; i < cloud->count; ++i) {
        skin_vertex_t *vertex = &skin->vertices[i];
        simplex_t simplex;
        if (vertex->edge == NO_INDEX || vertex->mark == NEEDED || !find_stand_ins(skin, i, &simplex))
            continue;
        vertex->mark = DROPPED;
        dropped = true;
        for (int k = 0; k < simplex.count; ++k)
            skin->vertices[(uint32_t)simplex.sources[k].at[AXIS_X]].mark = NEEDED;
    }
    if (!dropped) return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cloud->count; ++i)
        if (skin->vertices[i].edge != NO_INDEX && skin->vertices[i].mark != DROPPED)
            cloud->points[kept++] = cloud->points[i];
    cloud->count = kept;
    return true;
}
