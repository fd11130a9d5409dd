// The convex hull of a 3D point cloud: runs the stages of hull_triangulation.h, and packs their result into
// one block.
#include "geometry/hull/3d/hull_triangulation.h"
#include "geometry/primitives/block.h"

enum { MAX_PRUNING_ROUNDS = 64 };

// The hull's arrays, while they may still be written.
typedef struct hull_arrays {
    vec_t *vertices;
    hull_face_t *faces;
    half_edge_t *edges;
    uint32_t *face_edges, *vertex_edges, *outgoing_edges, *vertex_neighbors, *neighbors;
} hull_arrays_t;

static hull_t *allocate_polyhedron(const triangulation_t *surface, const merged_faces_t *faces,
                                   const ed_allocator *allocator, hull_arrays_t *arrays) {
    const size_t vertex_count = surface->triangle_count / 2 + 2; // by Euler's formula
    const size_t face_count = faces->face_count;
    const size_t edge_count = faces->edge_count;
    const size_t neighbor_count = (size_t)3 * surface->triangle_count;
    const size_t index_count = (face_count + 1) + 2 * (vertex_count + 1) + edge_count + neighbor_count;
    hull_t *hull =
        hull_allocate(allocator, vertex_count * sizeof(vec_t) + face_count * sizeof(hull_face_t) +
                                     edge_count * sizeof(half_edge_t) + index_count * sizeof(uint32_t));
    if (!hull) return NULL;
    char *cursor = (char *)(hull + 1);
    hull->vertices = arrays->vertices = take_array(&cursor, vertex_count, sizeof(vec_t));
    hull->faces = arrays->faces = take_array(&cursor, face_count, sizeof(hull_face_t));
    hull->edges = arrays->edges = take_array(&cursor, edge_count, sizeof(half_edge_t));
    hull->face_edges = arrays->face_edges = take_array(&cursor, face_count + 1, sizeof(uint32_t));
    hull->vertex_edges = arrays->vertex_edges = take_array(&cursor, vertex_count + 1, sizeof(uint32_t));
    hull->outgoing_edges = arrays->outgoing_edges = take_array(&cursor, edge_count, sizeof(uint32_t));
    hull->vertex_neighbors = arrays->vertex_neighbors =
        take_array(&cursor, vertex_count + 1, sizeof(uint32_t));
    hull->neighbors = arrays->neighbors = take_array(&cursor, neighbor_count, sizeof(uint32_t));
    hull->vertex_count = (uint32_t)vertex_count;
    hull->face_count = faces->face_count;
    hull->edge_count = faces->edge_count;
    return hull;
}

// Leaves each vertex's new index in its mark.
static void pack_vertices(triangulation_t *surface, const hull_arrays_t *arrays) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < surface->cloud->count; ++i) {
        if (surface->vertices[i].edge == NO_INDEX) continue;
        arrays->vertices[count] = surface->cloud->points[i].position;
        surface->vertices[i].mark = count++;
    }
    ASSERT(count == surface->triangle_count / 2 + 2);
}

// Leaves each half-edge's new index in `work`.
static void pack_edges(triangulation_t *surface, const merged_faces_t *faces, const hull_arrays_t *arrays) {
    uint32_t count = 0;
    for (uint32_t face = 0; face < faces->face_count; ++face) {
        arrays->face_edges[face] = count;
        uint32_t edge = faces->first_edge[face];
        do {
            arrays->edges[count] = (half_edge_t){surface->vertices[edge_origin(surface, edge)].mark,
                                                 surface->vertices[edge_target(surface, edge)].mark, face,
                                                 edge_twin(surface, edge)};
            surface->work[edge] = count++;
            edge = faces->next[edge];
        } while (edge != faces->first_edge[face]);
    }
    ASSERT(count == faces->edge_count);
    arrays->face_edges[faces->face_count] = count;
    for (uint32_t i = 0; i < count; ++i)
        arrays->edges[i].twin = surface->work[arrays->edges[i].twin];
}

static void pack_adjacency(const triangulation_t *surface, const merged_faces_t *faces,
                           const hull_arrays_t *arrays) {
    uint32_t outgoing_count = 0;
    uint32_t neighbor_count = 0;
    arrays->vertex_edges[0] = 0;
    arrays->vertex_neighbors[0] = 0;
    for (uint32_t i = 0; i < surface->cloud->count; ++i) {
        const triangulation_vertex_t vertex = surface->vertices[i];
        if (vertex.edge == NO_INDEX) continue;
        uint32_t edge = vertex.edge;
        do {
            arrays->neighbors[neighbor_count++] = surface->vertices[edge_target(surface, edge)].mark;
            if (faces->next[edge] != NO_INDEX) arrays->outgoing_edges[outgoing_count++] = surface->work[edge];
            edge = edge_around(surface, edge);
        } while (edge != vertex.edge);
        arrays->vertex_edges[vertex.mark + 1] = outgoing_count;
        arrays->vertex_neighbors[vertex.mark + 1] = neighbor_count;
    }
}

// The normal is the area-weighted mean over the face, and the plane rests on the hull, so that no vertex is
// outside.
static hull_face_t fit_plane(const hull_t *hull, uint32_t face) {
    const uint32_t hub = hull->edges[hull->face_edges[face]].origin;
    dvec_t sum = dvec_zero();
    for (uint32_t i = hull->face_edges[face] + 1; i + 1 < hull->face_edges[face + 1]; ++i) {
        const dvec_t corners[3] = {dvec_from(hull->vertices[hub]),
                                   dvec_from(hull->vertices[hull->edges[i].origin]),
                                   dvec_from(hull->vertices[hull->edges[i].target])};
        sum = dvec_add(sum, facet_normal(corners));
    }
    const vec_t normal = dvec_round(dvec_normalize_or(sum, dvec_on_axis(AXIS_Y, 1)));
    const uint32_t top = hull_top_vertex(hull, dvec_from(normal), hub);
    return (hull_face_t){normal, (float)hull_height(hull, top, dvec_from(normal))};
}

static hull_t *pack(triangulation_t *surface, const merged_faces_t *faces, const ed_allocator *allocator) {
    hull_arrays_t arrays;
    hull_t *hull = allocate_polyhedron(surface, faces, allocator, &arrays);
    if (!hull) return NULL;
    pack_vertices(surface, &arrays);
    pack_edges(surface, faces, &arrays);
    pack_adjacency(surface, faces, &arrays);
    for (uint32_t face = 0; face < hull->face_count; ++face)
        arrays.faces[face] = fit_plane(hull, face);
    return hull;
}

static ed_status merge_and_pack(triangulation_t *surface, heap_t *scratch, hull_t **hull) {
    const size_t count = surface->triangle_count;
    const size_t bytes = count * (sizeof(keyed_t) + 7 * sizeof(uint32_t));
    char *cursor = heap_allocate(scratch, bytes);
    if (!cursor) return ED_ERROR_OUT_OF_MEMORY;
    merged_faces_t faces = {0};
    faces.order = take_array(&cursor, count, sizeof(keyed_t));
    faces.next = take_array(&cursor, 3 * count, sizeof(uint32_t));
    faces.previous = take_array(&cursor, 3 * count, sizeof(uint32_t));
    faces.first_edge = take_array(&cursor, count, sizeof(uint32_t));
    triangulation_merge(surface, &faces);
    *hull = pack(surface, &faces, &scratch->allocator);
    heap_release(scratch, faces.order, bytes);
    return *hull ? ED_OK : ED_ERROR_OUT_OF_MEMORY;
}

// Builds and prunes until every vertex is a corner. False if the cloud is flat.
static bool build_and_prune(triangulation_t *surface) {
    for (int round = 0; triangulation_build(surface); ++round)
        if (round == MAX_PRUNING_ROUNDS || !triangulation_prune(surface)) return true;
    return false;
}

ed_status hull_from_cloud(cloud_t *cloud, heap_t *scratch, hull_t **hull) {
    const size_t count = cloud->count;
    const size_t bytes =
        count * (2 * sizeof(triangle_t) + sizeof(triangulation_vertex_t) + 6 * sizeof(uint32_t));
    char *cursor = heap_allocate(scratch, bytes);
    if (!cursor) return ED_ERROR_OUT_OF_MEMORY;
    triangulation_t surface = {.cloud = cloud};
    surface.triangles = take_array(&cursor, 2 * count, sizeof(triangle_t));
    surface.vertices = take_array(&cursor, count, sizeof(triangulation_vertex_t));
    surface.work = take_array(&cursor, 6 * count, sizeof(uint32_t));
    const ed_status status =
        build_and_prune(&surface) ? merge_and_pack(&surface, scratch, hull) : ED_ERROR_FLAT_HULL;
    heap_release(scratch, surface.triangles, bytes);
    return status;
}
