// Describes meshes. Each is written once, under the name of the first body that has it.
#include "io/write/describe.h"

static entry_t *enter_mesh(writer_t *writer, const edn_mesh *mesh) {
    return roster_enter(writer, &writer->rosters[MESHES], (uintptr_t)mesh);
}

void count_mesh_uses(writer_t *writer, const entry_t *body) {
    size_t count = 0;
    const edn_shape *shapes = list_shapes(writer, body_of(body), &count);
    for (size_t i = 0; i < count; ++i) {
        const edn_geometry geometry = edn_shape_get_geometry(writer->world, shapes[i]);
        entry_t *entry = geometry.type == ED_GEOMETRY_MESH ? enter_mesh(writer, geometry.mesh) : NULL;
        if (entry) ++entry->uses;
    }
}

// A closed mesh that was given facing inwards is a room. The engine has turned its facets, by swapping their
// last two corners.
static uint32_t corner_as_given(const edn_mesh_info *info, size_t index) {
    const size_t corner = index % DIM;
    const bool is_room = info->volume > 0 && !info->is_solid;
    if (!is_room || corner + 2 < DIM) return info->indices[index];
    return info->indices[corner == DIM - 1 ? index - 1 : index + 1];
}

// Whether the facets are those that the vertices alone would give.
static bool has_usual_facets(const edn_mesh_info *info) {
    if (info->index_count != (DIM == 3 ? 1 : 2) * info->vertex_count) return false;
    for (size_t i = 0; i < info->index_count; ++i)
        if (corner_as_given(info, i) != (DIM == 3 ? i : (i + 1) / 2 % info->vertex_count)) return false;
    return true;
}

static void put_facets(writer_t *writer, json_object *to, const edn_mesh_info *info) {
    json_object *list = put_list(writer, to, DIM == 3 ? "triangles" : "segments");
    for (size_t first = 0; first < info->index_count; first += DIM) {
        json_object *facet = put_list(writer, list, NULL);
        for (size_t i = first; i < first + DIM; ++i)
            put_whole(writer, facet, NULL, corner_as_given(info, i));
    }
}

static void put_mesh(writer_t *writer, json_object *to, const edn_mesh *mesh) {
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    offer_bool(writer, to, "level_only", info.is_level_only, false);
    put_vecs(writer, to, "vertices", info.vertices, info.vertex_count);
    if (!has_usual_facets(&info)) put_facets(writer, to, &info);
    if (info.materials) put_indices(writer, to, "material_indices", info.materials, info.index_count / DIM);
}

void put_mesh_name(writer_t *writer, json_object *to, const entry_t *body, const edn_mesh *mesh) {
    entry_t *entry = enter_mesh(writer, mesh);
    if (!entry) return;
    if (!entry->name) {
        roster_name(writer, &writer->rosters[MESHES], entry, body->name);
        put_mesh(writer, put_object(writer, writer->meshes, entry->name), mesh);
    }
    put_text(writer, to, "mesh", entry->name);
}

void put_mesh_form(writer_t *writer, json_object *to, const entry_t *body, const edn_geometry *geometry) {
    const entry_t *entry = enter_mesh(writer, geometry->mesh);
    edn_geometry own = *geometry;
    if (same_vec(own.scale, vec_splat(0))) own.scale = vec_splat(1);
    if (!entry || put_level_form(writer, to, &own, entry->uses > 1)) return;
    put_mesh_name(writer, to, body, own.mesh);
    if (!same_vec(own.scale, vec_splat(1))) put_vec(writer, to, "scale", own.scale);
}
