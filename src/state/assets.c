// Hulls, meshes and material tables in a save.
#include "fields/mesh.h"
#include "fields/shape.h"
#include "geometry/hull/hull_build.h"
#include "state/sections.h"
#include "world/materials.h"

#include <string.h>

// Returns `items`, or for a reader space for them in `buffer`, which the caller releases. A reader that has
// failed gets null.
static void *buffer_to_read(stream_t *stream, array_t *buffer, const void *items, uint64_t count,
                            size_t size) {
    if (!stream_reads(stream)) return (void *)items;
    const bool allocated =
        stream_can_hold(stream, count, size) &&
        stream_allocated(stream, array_extend(&stream->heap, buffer, (size_t)count * size, 1));
    return allocated ? buffer->data : NULL;
}

static const vec_t *serialize_vertices(stream_t *stream, bytes_t *buffer, const vec_t *vertices,
                                       uint32_t *count) {
    serialize_small(stream, "vertex_count", count, sizeof *count, 4, MAX_MESH_VERTICES);
    vec_t *own = buffer_to_read(stream, &buffer->raw, vertices, *count, sizeof *own);
    if (own) serialize_floats(stream, "vertices", own, (size_t)DIM * *count, OFFSETS);
    return own;
}

static void check_built(stream_t *stream, ed_status status, const char *problem) {
    if (stream_allocated(stream, status != ED_ERROR_OUT_OF_MEMORY))
        stream_require(stream, status == ED_OK, problem);
}

// A hull follows from its own vertices: see hull_build.
const void *serialize_hull(stream_t *stream, const void *block) {
    const hull_t *hull = block;
    if (stream->is_digest) {
        serialize_integer(stream, "hull", hull->fingerprint, 8, UINT64_MAX);
        return block;
    }
    bytes_t buffer = {0};
    uint32_t count = hull ? hull->vertex_count : 0;
    const vec_t *vertices = serialize_vertices(stream, &buffer, hull ? hull->vertices : NULL, &count);
    hull_t *built = NULL;
    if (stream_has_read(stream))
        check_built(stream, hull_build(vertices, count, &stream->heap.allocator, &built), "has a flat hull");
    RELEASE(&stream->heap, buffer);
    return built;
}

// ---- Meshes

enum { VERTICES, INDICES, MATERIALS, RUNS, MESH_ARRAYS };

static void serialize_facets(stream_t *stream, mesh_t *mesh, bytes_t buffers[MESH_ARRAYS]) {
    SERIALIZE_WORD(stream, "facet_count", mesh->facet_count, MAX_MESH_FACETS);
    stream_require(stream, mesh->vertex_count && mesh->facet_count, "has an empty mesh");
    const size_t count = (size_t)DIM * mesh->facet_count;
    uint32_t *indices = buffer_to_read(stream, &buffers[INDICES].raw, mesh->indices, count, sizeof *indices);
    for (size_t i = 0; i < count && indices; ++i)
        SERIALIZE_WORD(stream, "indices", indices[i], mesh->vertex_count - 1);
    mesh->indices = indices;
    if (!serialize_flag(stream, "has_materials", mesh->materials)) return;
    uint8_t *materials =
        buffer_to_read(stream, &buffers[MATERIALS].raw, mesh->materials, mesh->facet_count, 1);
    if (materials) serialize_bytes(stream, "materials", materials, mesh->facet_count);
    mesh->materials = materials;
}

static void serialize_keys(stream_t *stream, mesh_t *mesh, bytes_t *buffer) {
    SERIALIZE_WORD(stream, "run_count", mesh->run_count, mesh->facet_count);
    key_run_t *runs = buffer_to_read(stream, &buffer->raw, mesh->runs, mesh->run_count, sizeof *runs);
    for (uint32_t i = 0; i < mesh->run_count && runs; ++i) {
        SERIALIZE_WORD(stream, "run_facet", runs[i].facet, mesh->facet_count - 1);
        SERIALIZE_WORD(stream, "run_key", runs[i].key, UINT32_MAX);
    }
    mesh->runs = runs;
}

static void serialize_decomposition(stream_t *stream, piece_settings_t *settings) {
    edn_mesh_def def = {.max_pieces = settings->max_pieces, .piece_tolerance = settings->tolerance};
    serialize_fields(stream, mesh_fields(), &def);
    *settings = (piece_settings_t){def.max_pieces, def.piece_tolerance};
}

// A mesh is measured before its slivers are dropped, so its facets do not tell these values.
static void serialize_solid(stream_t *stream, mesh_t *mesh) {
    SERIALIZE_WORD(stream, "dropped_count", mesh->dropped_count, MAX_MESH_FACETS);
    SERIALIZE_WORD(stream, "open_count", mesh->open_count, UINT32_MAX);
    SERIALIZE_BYTE(stream, "defect", mesh->defect, MESH_EMPTY);
    SERIALIZE_BOOL(stream, "level_only", mesh->is_level_only);
    if (mesh->defect != MESH_SOUND) return;
    SERIALIZE_BOOL(stream, "is_solid", mesh->is_solid);
    SERIALIZE_FLOATS(stream, "volume", mesh->mass.volume, FROM_TO(0, 1e30));
    SERIALIZE_FLOATS(stream, "centroid", mesh->mass.centroid, FINITE);
    SERIALIZE_FLOATS(stream, "inertia", mesh->mass.inertia, FINITE);
    if (mesh->is_level_only) return;
    serialize_decomposition(stream, &mesh->piece_settings);
    // The hull holds the mesh's convex pieces, so it is no shared asset.
    const hull_t *built = serialize_hull(stream, mesh->hull);
    if (stream_reads(stream)) mesh->hull = built;
    stream_require(stream, mesh->hull && mesh->mass.volume > 0, "has a closed mesh that encloses nothing");
}

const void *serialize_mesh(stream_t *stream, const void *block) {
    mesh_t copy = {0};
    if (block) { // leave out the last two members, which other threads may be changing
        const size_t start = offsetof(mesh_t, vertices);
        memcpy((char *)&copy + start, (const char *)block + start, offsetof(mesh_t, concave) - start);
    }
    bytes_t buffers[MESH_ARRAYS] = {0};
    if (stream->is_digest) {
        serialize_u64(stream, "mesh", &copy.fingerprint);
        serialize_u64(stream, "mesh_materials", &copy.attribute_hash);
    } else {
        copy.vertices = serialize_vertices(stream, &buffers[VERTICES], copy.vertices, &copy.vertex_count);
        serialize_facets(stream, &copy, buffers);
        serialize_keys(stream, &copy, &buffers[RUNS]);
    }
    serialize_solid(stream, &copy);
    mesh_t *built = NULL;
    if (stream_has_read(stream))
        check_built(stream, mesh_rebuild(&copy, &stream->heap.allocator, &built), "has a facet with no size");
    if (stream_reads(stream)) shared_release(copy.hull);
    for (int i = 0; i < MESH_ARRAYS; ++i)
        RELEASE(&stream->heap, buffers[i]);
    return built;
}

// ---- Material tables

const void *serialize_material_table(stream_t *stream, const void *block) {
    material_table_t *material_table = (material_table_t *)block;
    const uint32_t last = (uint32_t)serialize_integer(stream, "last_material",
                                                      block ? material_table->count - 1 : 0, 1, UINT8_MAX);
    if (stream_has_read(stream)) {
        const size_t size = sizeof *material_table + (last + 1) * sizeof(ed_material);
        material_table = shared_allocate(&stream->heap.allocator, size, size);
        if (material_table) material_table->count = last + 1;
    }
    for (uint32_t i = 0; material_table && i < material_table->count; ++i)
        serialize_fields(stream, material_fields(), &material_table->materials[i]);
    return material_table;
}
