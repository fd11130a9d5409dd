#include "support/scenes/terrain.h"

#include <stdlib.h>

static double flat(double x, double z) {
    (void)x;
    (void)z;
    return 0;
}

edn_mesh *terrain_mesh(int count, double cell, height_fn *height) {
    soup_t soup = {0};
    for (int i = 0; i < count * (DIM == 3 ? count : 1); ++i) {
        vec_t corners[4];
        for (int k = 0; k < 4; ++k) {
            const int column = i % count + k / 2;
            const int row = i / count + k % 2;
            const double x = (column - count / 2.0) * cell;
            const double z = (DIM - 2) * (row - count / 2.0) * cell;
            corners[k] = xyz(x, height(x, z), z);
        }
        soup_add_facet(&soup, DIM == 3 ? corners : (vec_t[3]){corners[2], corners[0]});
        if (DIM == 3) soup_add_facet(&soup, (vec_t[3]){corners[2], corners[1], corners[3]});
    }
    return soup_to_mesh(&soup);
}

edn_mesh *stripe_materials(edn_mesh *mesh, double width, int count) {
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    uint8_t *materials = malloc(info.index_count / DIM);
    if (!materials) abort();
    for (size_t facet = 0; facet < info.index_count / DIM; ++facet) {
        double x = 0;
        for (size_t k = 0; k < DIM; ++k)
            x += info.vertices[info.indices[DIM * facet + k]].x;
        materials[facet] = (uint8_t)(((int)floor(x / DIM / width) % count + count) % count);
    }
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = info.vertices;
    def.vertex_count = info.vertex_count;
    def.indices = info.indices;
    def.index_count = info.index_count;
    def.materials = materials;
    edn_mesh *striped = edn_mesh_create(&def, NULL);
    free(materials);
    edn_mesh_release(mesh);
    assert_non_null(striped);
    return striped;
}

edn_body add_static_mesh(edn_world *world, edn_mesh *mesh, point_t position) {
    const edn_body body = add_body(world, ED_STATIC, edn_geometry_mesh(mesh), position);
    edn_mesh_release(mesh);
    return body;
}

static edn_body add_posed_body(edn_world *world, ed_body_type type, pose_t pose) {
    const edn_body body = add_empty_body(world, type, pose.position);
    set_rotation(world, body, pose.rotation);
    return body;
}

void add_tiled_floor(edn_world *world, tiling_t tiling, pose_t frame, int count, double tile,
                     ed_material material) {
    const bool is_sheet = tiling == TILING_MESH || tiling == TILING_SHEETS;
    edn_mesh *mesh = is_sheet ? terrain_mesh(tiling == TILING_MESH ? count : 1, tile, flat)
                              : box_mesh(vec_splat((float)tile));
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    edn_hull *hull =
        tiling == TILING_HULLS ? edn_hull_create(info.vertices, info.vertex_count, NULL, NULL) : NULL;
    edn_geometry geometry = hull ? edn_geometry_hull(hull) : cube(tile);
    if (tiling >= TILING_MESH) geometry = edn_geometry_mesh(mesh);
    if (tiling == TILING_MESH) count = 1;
    edn_body body = add_posed_body(world, ED_KINEMATIC, frame);
    for (int i = 0; i < count * (DIM == 3 ? count : 1); ++i) {
        const int row = i / count;
        const vec_t offset = xyz((i % count - (count - 1) / 2.0) * tile, is_sheet ? 0 : -tile / 2,
                                 (row - (count - 1) / 2.0) * tile);
        const bool is_shared = tiling == TILING_KINEMATIC;
        if (!is_shared)
            body = add_posed_body(world, ED_STATIC, (pose_t){pose_apply(frame, offset), frame.rotation});
        edn_shape_set_material(world, add_shape(world, body, geometry, is_shared ? offset : vec_splat(0)),
                               material);
    }
    edn_hull_release(hull);
    edn_mesh_release(mesh);
}
