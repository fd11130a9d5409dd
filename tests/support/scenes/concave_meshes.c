#include "support/scenes/concave_meshes.h"

enum { MOST_PROFILE_POINTS = 130, WIRE_SIDES = 8 };

static vec_t lathed(const double point[2], int side, int sides) {
    const double half_step = (double)PI / sides;
    const double angle = (2 * (side % sides) + 1) * half_step;
    const double radius = point[0] / cos(half_step);
    return xyz(radius * cos(angle), point[1], radius * sin(angle));
}

soup_t soup_lathe(const double (*profile)[2], int count, int sides) {
    soup_t soup = {0};
    for (int i = 0; i < count; ++i) {
        const double *from = profile[i];
        const double *to = profile[(i + 1) % count];
        if (from[0] == 0 && to[0] == 0) continue;
        if (DIM == 2) {
            soup_add_facet(&soup, (vec_t[3]){xyz(from[0], from[1], 0), xyz(to[0], to[1], 0)});
            soup_add_facet(&soup, (vec_t[3]){xyz(-to[0], to[1], 0), xyz(-from[0], from[1], 0)});
        }
        for (int side = 0; side < sides && DIM == 3; ++side) {
            const vec_t quad[4] = {lathed(from, side, sides), lathed(from, side + 1, sides),
                                   lathed(to, side + 1, sides), lathed(to, side, sides)};
            if (from[0] > 0) soup_add_facet(&soup, quad);
            if (to[0] > 0) soup_add_facet(&soup, (vec_t[]){quad[0], quad[2], quad[3]});
        }
    }
    return soup;
}

soup_t soup_bowl(double inner, double outer, int detail) {
    double profile[MOST_PROFILE_POINTS][2];
    const int rows = detail;
    assert_at_most(2 * rows + 2, MOST_PROFILE_POINTS);
    for (int i = 0; i <= rows; ++i) {
        const double angle = (double)PI / 2 * i / rows;
        profile[i][0] = outer * sin(angle);
        profile[i][1] = -outer * cos(angle);
        profile[2 * rows + 1 - i][0] = inner * sin(angle);
        profile[2 * rows + 1 - i][1] = -inner * cos(angle);
    }
    return soup_lathe((const double(*)[2])profile, 2 * rows + 2, 4 * detail);
}

soup_t soup_tray(double half_width, double height, double wall) {
    const double inner = half_width - wall;
    const double profile[][2] = {{0, 0},          {half_width, 0}, {half_width, height},
                                 {inner, height}, {inner, wall},   {0, wall}};
    return soup_lathe(profile, COUNT_OF(profile), 4);
}

static vec_t on_ring(double radius, double wire, double around, int corner) {
    const double angle = 2 * (double)PI * (corner % WIRE_SIDES) / WIRE_SIDES;
    const double from_axis = radius + wire * cos(angle);
    return xyz(from_axis * cos(around), from_axis * sin(around), wire * sin(angle));
}

soup_t soup_ring(double radius, double wire, int sides) {
    soup_t soup = {0};
    for (int side = 0; side < sides; ++side) {
        const double from = 2 * (double)PI * (side + 0.5) / sides;
        const double to = 2 * (double)PI * ((side + 1) % sides + 0.5) / sides;
        for (int k = 0; k < WIRE_SIDES; k += DIM == 3 ? 1 : WIRE_SIDES / 2) {
            const vec_t quad[4] = {on_ring(radius, wire, from, k), on_ring(radius, wire, to, k),
                                   on_ring(radius, wire, to, k + 1), on_ring(radius, wire, from, k + 1)};
            soup_add_facet(&soup, quad);
            if (DIM == 3) soup_add_facet(&soup, (vec_t[]){quad[0], quad[2], quad[3]});
        }
    }
    if (DIM == 2) {
        for (uint32_t facet = 1; facet < soup_facet_count(&soup); facet += 2)
            soup_flip(&soup, facet, facet + 1);
    }
    return soup;
}

edn_mesh *soup_to_pieces(soup_t *soup, uint32_t max_pieces, double tolerance) {
    edn_mesh *plain = soup_to_mesh(soup);
    const edn_mesh_info info = edn_mesh_get_info(plain);
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = info.vertices;
    def.vertex_count = info.vertex_count;
    def.indices = info.indices;
    def.index_count = info.index_count;
    if (max_pieces) def.max_pieces = max_pieces;
    def.piece_tolerance = (float)tolerance;
    edn_mesh *mesh = edn_mesh_create(&def, NULL);
    edn_mesh_release(plain);
    assert_non_null(mesh);
    return mesh;
}
