// The hull of a 3D cloud: runs the stages of hull_skin.h, and packs their result into one block.
#include "geometry/hull/3d/hull_triangulation.h"
#include "geometry/primitives/block.h"

enum { MAX_PRUNING_ROUNDS = 64 };

// The hull's arrays, while they may still be written.
typedef struct hull_arrays {
    vec_t *vertices;
    hull_face_t *faces;
    half_edge_t *edges;
    uint32_t *face_edges, *vertex_links, *links, *vertex_neighbors, *neighbors;
} hull_arrays_t;

static hull_t *allocate_polyhedron(const skin_t *skin, const skin_faces_t *faces,
                                   const ed_allocator *allocator, hull_arrays_t *arrays) {
    const size_t vertex_count = skin->triangle_count / 2 + 2; // by Euler's formula
    const size_t face_count = faces->face_count;
    const size_t edge_count = faces->edge_count;
    const size_t neighbor_count = (size_t)3 * skin->triangle_count;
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
    hull->vertex_links = arrays->vertex_links = take_array(&cursor, vertex_count + 1, sizeof(uint32_t));
    hull->links = arrays->links = take_array(&cursor, edge_count, sizeof(uint32_t));
    hull->vertex_neighbors = arrays->vertex_neighbors =
        take_array(&cursor, vertex_count + 1, sizeof(uint32_t));
    hull->neighbors = arrays->neighbors = take_array(&cursor, neighbor_count, sizeof(uint32_t));
    hull->vertex_count = (uint32_t)vertex_count;
    hull->face_count = faces->face_count;
    hull->edge_count = faces->edge_count;
    return hull;
}

// Leaves each vertex's new index in its mark.
static void pack_vertices(skin_t *skin, const hull_arrays_t *arrays) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < skin->cloud->count; ++i) {
        if (skin->vertices[i].edge == NO_INDEX) continue;
        arrays->vertices[count] = skin->cloud->points[i].position;
        skin->vertices[i].mark = count++;
    }
}

// Leaves each half-edge's new index in `work`.
static void pack_edges(skin_t *skin, const skin_faces_t *faces, const hull_arrays_t *arrays) {
    uint32_t count = 0;
    for (uint32_t face = 0; face < faces->face_count; ++face) {
        arrays->face_edges[face] = count;
        uint32_t edge = faces->first_edge[face];
        do {
            arrays->edges[count] =
                (half_edge_t){skin->vertices[edge_origin(skin, edge)].mark,
                              skin->vertices[edge_target(skin, edge)].mark, face, edge_twin(skin, edge)};
            skin->work[edge] = count++;
            edge = faces->next[edge];
        } while (edge != faces->first_edge[face]);
    }
    arrays->face_edges[faces->face_count] = count;
    for (uint32_t i = 0; i < count; ++i)
        arrays->edges[i].twin = skin->work[arrays->edges[i].twin];
}

static void pack_links(const skin_t *skin, const skin_faces_t *faces, const hull_arrays_t *arrays) {
    uint32_t link_count = 0;
    uint32_t neighbor_count = 0;
    arrays->vertex_links[0] = 0;
    arrays->vertex_neighbors[0] = 0;
    for (uint32_t i = 0; i < skin->cloud->count; ++i) {
        const skin_vertex_t vertex = skin->vertices[i];
        if (vertex.edge == NO_INDEX) continue;
        uint32_t edge = vertex.edge;
        do {
            arrays->neighbors[neighbor_count++] = skin->vertices[edge_target(skin, edge)].mark;
            if (faces->next[edge] != NO_INDEX) arrays->links[link_count++] = skin->work[edge];
            edge = edge_around(skin, edge);
        } while (edge != vertex.edge);
        arrays->vertex_links[vertex.mark + 1] = link_count;
        arrays->vertex_neighbors[vertex.mark + 1] = neighbor_count;
    }
}

// The normal is the mean over the face's area, and the plane rests on the hull, so that no vertex is outside.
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

static hull_t *pack(skin_t *skin, const skin_faces_t *faces, const ed_allocator *allocator) {
    hull_arrays_t arrays;
    hull_t *hull = allocate_polyhedron(skin, faces, allocator, &arrays);
    if (!hull) return NULL;
    pack_vertices(skin, &arrays);
    pack_edges(skin, faces, &arrays);
    pack_links(skin, faces, &arrays);
    for (uint32_t face = 0; face < hull->face_count; ++face)
        arrays.faces[face] = fit_plane(hull, face);
    return hull;
}

static ed_status merge_and_pack(skin_t *skin, heap_t *scratch, hull_t **hull) {
    const size_t count = skin->triangle_count;
    const size_t bytes = count * (sizeof(keyed_t) + 7 * sizeof(uint32_t));
    char *cursor = heap_allocate(scratch, bytes);
    if (!cursor) return ED_ERROR_OUT_OF_MEMORY;
    skin_faces_t faces = {0};
    faces.order = take_array(&cursor, count, sizeof(keyed_t));
    faces.next = take_array(&cursor, 3 * count, sizeof(uint32_t));
    faces.previous = take_array(&cursor, 3 * count, sizeof(uint32_t));
    faces.first_edge = take_array(&cursor, count, sizeof(uint32_t));
    skin_merge(skin, &faces);
    *hull = pack(skin, &faces, &scratch->allocator);
    heap_release(scratch, faces.order, bytes);
    return *hull ? ED_OK : ED_ERROR_OUT_OF_MEMORY;
}

static bool wrap_corners(skin_t *skin) {
    for (int round = 0; skin_wrap(skin); ++round)
        if (round == MAX_PRUNING_ROUNDS || !skin_prune(skin)) return true;
    return false;
}

ed_status hull_from_cloud(cloud_t *cloud, heap_t *scratch, hull_t **hull) {
    const size_t count = cloud->count;
    const size_t bytes = count * (2 * sizeof(triangle_t) + sizeof(skin_vertex_t) + 6 * sizeof(uint32_t));
    char *cursor = heap_allocate(scratch, bytes);
    if (!cursor) return ED_ERROR_OUT_OF_MEMORY;
    skin_t skin = {.cloud = cloud};
    skin.triangles = take_array(&cursor, 2 * count, sizeof(triangle_t));
    skin.vertices = take_array(&cursor, count, sizeof(skin_vertex_t));
    skin.work = take_array(&cursor, 6 * count, sizeof(uint32_t));
    const ed_status status = wrap_corners(&skin) ? merge_and_pack(&skin, scratch, hull) : ED_ERROR_FLAT_HULL;
    heap_release(scratch, skin.triangles, bytes);
    return status;
}
