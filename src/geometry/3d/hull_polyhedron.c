// The hull of a 3D cloud: runs the stages of hull_mesh.h, and packs their result into one block.
#include "geometry/3d/hull_mesh.h"

enum { MAX_PRUNING_ROUNDS = 64 };

// The hull's arrays, while they may still be written.
typedef struct hull_arrays {
    vec_t *vertices;
    hull_face_t *faces;
    half_edge_t *edges;
    uint32_t *face_edges, *vertex_links, *links, *vertex_neighbors, *neighbors;
} hull_arrays_t;

static hull_t *allocate_polyhedron(const mesh_t *mesh, const mesh_faces_t *faces,
                                   const ed_allocator *allocator, hull_arrays_t *arrays) {
    const size_t vertex_count = mesh->triangle_count / 2 + 2; // by Euler's formula
    const size_t face_count = faces->face_count;
    const size_t edge_count = faces->edge_count;
    const size_t neighbor_count = (size_t)3 * mesh->triangle_count;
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
static void pack_vertices(mesh_t *mesh, const hull_arrays_t *arrays) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->cloud->count; ++i) {
        if (mesh->vertices[i].edge == NO_INDEX) continue;
        arrays->vertices[count] = mesh->cloud->points[i].position;
        mesh->vertices[i].mark = count++;
    }
}

// Leaves each half-edge's new index in `work`.
static void pack_edges(mesh_t *mesh, const mesh_faces_t *faces, const hull_arrays_t *arrays) {
    uint32_t count = 0;
    for (uint32_t face = 0; face < faces->face_count; ++face) {
        arrays->face_edges[face] = count;
        uint32_t edge = faces->first_edge[face];
        do {
            arrays->edges[count] =
                (half_edge_t){mesh->vertices[edge_origin(mesh, edge)].mark,
                              mesh->vertices[edge_target(mesh, edge)].mark, face, edge_twin(mesh, edge)};
            mesh->work[edge] = count++;
            edge = faces->next[edge];
        } while (edge != faces->first_edge[face]);
    }
    arrays->face_edges[faces->face_count] = count;
    for (uint32_t i = 0; i < count; ++i)
        arrays->edges[i].twin = mesh->work[arrays->edges[i].twin];
}

static void pack_links(const mesh_t *mesh, const mesh_faces_t *faces, const hull_arrays_t *arrays) {
    uint32_t link_count = 0;
    uint32_t neighbor_count = 0;
    arrays->vertex_links[0] = 0;
    arrays->vertex_neighbors[0] = 0;
    for (uint32_t i = 0; i < mesh->cloud->count; ++i) {
        const mesh_vertex_t vertex = mesh->vertices[i];
        if (vertex.edge == NO_INDEX) continue;
        uint32_t edge = vertex.edge;
        do {
            arrays->neighbors[neighbor_count++] = mesh->vertices[edge_target(mesh, edge)].mark;
            if (faces->next[edge] != NO_INDEX) arrays->links[link_count++] = mesh->work[edge];
            edge = edge_around(mesh, edge);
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

static hull_t *pack(mesh_t *mesh, const mesh_faces_t *faces, const ed_allocator *allocator) {
    hull_arrays_t arrays;
    hull_t *hull = allocate_polyhedron(mesh, faces, allocator, &arrays);
    if (!hull) return NULL;
    pack_vertices(mesh, &arrays);
    pack_edges(mesh, faces, &arrays);
    pack_links(mesh, faces, &arrays);
    for (uint32_t face = 0; face < hull->face_count; ++face)
        arrays.faces[face] = fit_plane(hull, face);
    return hull;
}

static ed_status merge_and_pack(mesh_t *mesh, heap_t *scratch, hull_t **hull) {
    const size_t count = mesh->triangle_count;
    const size_t bytes = count * (sizeof(keyed_t) + 7 * sizeof(uint32_t));
    char *cursor = heap_allocate(scratch, bytes);
    if (!cursor) return ED_ERROR_OUT_OF_MEMORY;
    mesh_faces_t faces = {0};
    faces.order = take_array(&cursor, count, sizeof(keyed_t));
    faces.next = take_array(&cursor, 3 * count, sizeof(uint32_t));
    faces.previous = take_array(&cursor, 3 * count, sizeof(uint32_t));
    faces.first_edge = take_array(&cursor, count, sizeof(uint32_t));
    mesh_merge(mesh, &faces);
    *hull = pack(mesh, &faces, &scratch->allocator);
    heap_release(scratch, faces.order, bytes);
    return *hull ? ED_OK : ED_ERROR_OUT_OF_MEMORY;
}

static bool wrap_corners(mesh_t *mesh) {
    for (int round = 0; mesh_wrap(mesh); ++round)
        if (round == MAX_PRUNING_ROUNDS || !mesh_prune(mesh)) return true;
    return false;
}

ed_status hull_from_cloud(cloud_t *cloud, heap_t *scratch, hull_t **hull) {
    const size_t count = cloud->count;
    const size_t bytes = count * (2 * sizeof(triangle_t) + sizeof(mesh_vertex_t) + 6 * sizeof(uint32_t));
    char *cursor = heap_allocate(scratch, bytes);
    if (!cursor) return ED_ERROR_OUT_OF_MEMORY;
    mesh_t mesh = {.cloud = cloud};
    mesh.triangles = take_array(&cursor, 2 * count, sizeof(triangle_t));
    mesh.vertices = take_array(&cursor, count, sizeof(mesh_vertex_t));
    mesh.work = take_array(&cursor, 6 * count, sizeof(uint32_t));
    const ed_status status = wrap_corners(&mesh) ? merge_and_pack(&mesh, scratch, hull) : ED_ERROR_FLAT_HULL;
    heap_release(scratch, mesh.triangles, bytes);
    return status;
}
