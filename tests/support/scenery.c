#include "support/scenery.h"

#include <stdlib.h>

static double flat(double x, double z) {
    (void)x;
    (void)z;
    return 0;
}

edn_mesh *scenery_ground(int count, double cell, height_fn *height) {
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

edn_mesh *scenery_stripe(edn_mesh *mesh, double width, int count) {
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

edn_body scenery_add(edn_world *world, edn_mesh *mesh, point_t position) {
    const edn_body body = stage_add(world, ED_STATIC, edn_geometry_mesh(mesh), position);
    edn_mesh_release(mesh);
    return body;
}

static edn_body add_body(edn_world *world, ed_body_type type, pose_t pose) {
    const edn_body body = stage_body(world, type, pose.position);
    turn_to(world, body, pose.rotation);
    return body;
}

void scenery_pave(edn_world *world, paving_t paving, pose_t frame, int count, double tile,
                  ed_material material) {
    const bool is_sheet = paving == PAVING_MESH || paving == PAVING_SHEETS;
    edn_mesh *mesh = is_sheet ? scenery_ground(paving == PAVING_MESH ? count : 1, tile, flat)
                              : model_box(vec_splat((float)tile));
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    edn_hull *hull =
        paving == PAVING_HULLS ? edn_hull_create(info.vertices, info.vertex_count, NULL, NULL) : NULL;
    edn_geometry geometry = hull ? edn_geometry_hull(hull) : cube(tile);
    if (paving >= PAVING_MESH) geometry = edn_geometry_mesh(mesh);
    if (paving == PAVING_MESH) count = 1;
    edn_body body = add_body(world, ED_KINEMATIC, frame);
    for (int i = 0; i < count * (DIM == 3 ? count : 1); ++i) {
        const int row = i / count;
        const vec_t offset = xyz((i % count - (count - 1) / 2.0) * tile, is_sheet ? 0 : -tile / 2,
                                 (row - (count - 1) / 2.0) * tile);
        const bool is_shared = paving == PAVING_KINEMATIC;
        if (!is_shared)
            body = add_body(world, ED_STATIC, (pose_t){pose_apply(frame, offset), frame.rotation});
        edn_shape_set_material(world, stage_shape(world, body, geometry, is_shared ? offset : vec_splat(0)),
                               material);
    }
    edn_hull_release(hull);
    edn_mesh_release(mesh);
}
