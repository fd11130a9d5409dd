// Meshes.
#include "fields/mesh.h"
#include "api/mesh.h"
#include "check/fields.h"

#include "geometry/decompose/concave.h"

#include DIM_HEADER(api, mesh_input.h)

void edn_mesh_def_init_sized(edn_mesh_def *def, size_t size) {
    def_init(def, size, &mesh_defaults.header);
}

static bool check_counts(call_t *call, const edn_mesh_def *def, uint32_t *facet_count) {
    const char *what = def->indices ? "index_count" : "vertex_count";
    const unsigned long long count = def->indices ? def->index_count : def->vertex_count;
    const unsigned per_facet = def->indices ? DIM : VERTICES_PER_UNINDEXED_FACET;
    if (count == 0) return call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s is 0, so the mesh has no facets", what);
    if (count / per_facet > MAX_MESH_FACETS) {
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s is %llu, but a mesh has at most %d facets", what,
                         count, MAX_MESH_FACETS);
    }
    if (count % per_facet) {
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s must be a multiple of %u, not %llu", what,
                         per_facet, count);
    }
    if (def->vertex_count > MAX_MESH_VERTICES) {
        return call_fail(call, ED_ERROR_OUT_OF_RANGE,
                         "vertex_count is %llu, but a mesh has at most %d vertices",
                         (unsigned long long)def->vertex_count, MAX_MESH_VERTICES);
    }
    *facet_count = (uint32_t)(count / per_facet);
    return true;
}

static bool check_indices(call_t *call, const edn_mesh_def *def) {
    for (size_t i = 0; i < def->index_count; ++i) {
        if (def->indices[i] < def->vertex_count) continue;
        return call_fail(call, ED_ERROR_OUT_OF_RANGE,
                         "indices[%llu] is %llu, but there are only %llu vertices", (unsigned long long)i,
                         (unsigned long long)def->indices[i], (unsigned long long)def->vertex_count);
    }
    return true;
}

static bool check_mesh_def(call_t *call, const edn_mesh_def *def, mesh_source_t *source) {
    *source = (mesh_source_t){.vertices = def->vertices,
                              .indices = def->indices,
                              .vertex_count = (uint32_t)def->vertex_count,
                              .materials = def->materials,
                              .is_level_only = def->level_only,
                              .piece_settings = {def->max_pieces, def->piece_tolerance}};
    return check_allocator(call, &def->allocator) && check_pointer(call, def->vertices, "vertices") &&
           check_buffer(call, def->indices, def->index_count, "indices") &&
           check_counts(call, def, &source->facet_count) && check_indices(call, def) &&
           check_vertices(call, def->vertices, def->vertex_count, "vertices");
}

bool check_mesh_built(call_t *call, ed_status status) {
    if (status == ED_ERROR_OUT_OF_RANGE) {
        call_fail(call, status, "the mesh has no facets with any size: each has %s", TERM_DEGENERATE_FACET);
    }
    return check_memory(call, status == ED_OK);
}

edn_mesh *edn_mesh_create(const edn_mesh_def *def, ed_error *error) {
    call_t call = call_begin(__func__, error);
    edn_mesh_def own = mesh_defaults;
    mesh_source_t source;
    mesh_t *mesh = NULL;
    if (def_accept(&call, mesh_fields(), def, &own) && check_mesh_def(&call, &own, &source))
        check_mesh_built(&call, mesh_build(&source, &own.allocator, &mesh));
    call_end(&call);
    return mesh;
}

void edn_mesh_release(edn_mesh *mesh) {
    shared_release(mesh);
}

edn_mesh_info edn_mesh_get_info(const edn_mesh *mesh) {
    if (!mesh) return (edn_mesh_info){0};
    const piece_settings_t pieces = mesh->hull ? mesh->piece_settings : (piece_settings_t){0};
    return (edn_mesh_info){.vertices = mesh->vertices,
                           .vertex_count = mesh->vertex_count,
                           .indices = mesh->indices,
                           .index_count = (size_t)DIM * mesh->facet_count,
                           .dropped_count = mesh->dropped_count,
                           .open_count = mesh->open_count,
                           .volume = mesh->mass.volume,
                           .is_solid = mesh->is_solid,
                           .is_level_only = mesh->is_level_only,
                           .materials = mesh->materials,
                           .hash = mesh->fingerprint,
                           .max_pieces = pieces.max_pieces,
                           .piece_tolerance = pieces.tolerance};
}

edn_mesh_pieces edn_mesh_get_pieces(const edn_mesh *mesh, ed_error *error) {
    call_t call = call_begin(__func__, error);
    edn_mesh_pieces pieces = {0};
    if (check_closed_mesh(&call, mesh, "mesh") && check_memory(&call, mesh_decompose(mesh))) {
        const concave_t *concave = mesh_concave(mesh);
        pieces = concave ? (edn_mesh_pieces){.hulls = concave->pieces,
                                             .count = concave->piece_count,
                                             .tolerance = concave->tolerance}
                         : (edn_mesh_pieces){
                               .hulls = &mesh->hull, .count = 1, .tolerance = mesh_piece_tolerance(mesh)};
    }
    call_end(&call);
    return pieces;
}
