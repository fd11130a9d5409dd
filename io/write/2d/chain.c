// Finds the meshes that are chains.
#include "io/write/describe.h"

// Whether each side starts where the last ended.
static bool is_one_line(const ed2_mesh_info *info) {
    for (size_t i = 2; i < info->index_count; i += 2)
        if (info->indices[i] != info->indices[i - 1]) return false;
    return true;
}

// As a mesh a closed chain would be solid, so it is written out for each shape, with its scale applied.
bool put_level_form(writer_t *writer, json_object *to, const ed2_geometry *geometry, bool is_shared) {
    const ed2_mesh_info info = ed2_mesh_get_info(geometry->mesh);
    if (!info.is_level_only || info.volume > 0 || !is_one_line(&info)) return false;
    const bool is_closed = info.indices[0] == info.indices[info.index_count - 1];
    if (!is_closed && (is_shared || !same_vec(geometry->scale, vec_splat(1)))) return false;

    const size_t sides = info.index_count / 2;
    put_text(writer, to, "type", "chain");
    json_object *points = put_list(writer, to, "points");
    for (size_t i = 0; i < sides + !is_closed; ++i) {
        const ed2_vec point = info.vertices[info.indices[i ? 2 * i - 1 : 0]];
        put_vec(writer, points, NULL, vec_mul(point, geometry->scale));
    }
    offer_bool(writer, to, "closed", is_closed, false);
    if (info.materials) put_indices(writer, to, "material_indices", info.materials, sides);
    return true;
}
