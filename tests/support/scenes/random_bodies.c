#include "support/scenes/random_bodies.h"

#include "support/oracles/convex.h"

enum { MOST_CELLS = 60, MOST_SHAPES = 16 };

double random_scale(random_t *random, double low, double high) {
    return exp((double)random_between(random, log(low), log(high)));
}

static void add_rock(edn_world *world, random_t *random, edn_body body, vec_t size) {
    vec_t corners[1 << DIM];
    box_corners(size, (transform_t){vec_splat(0), rot_identity()}, corners);
    for (int i = 0; i < 1 << DIM; ++i)
        corners[i] = vec_mul(corners[i], random_vec(random, 0.25, 0.5));
    edn_hull *hull = edn_hull_create(corners, 1 << DIM, NULL, NULL);
    add_shape(world, body, edn_geometry_hull(hull), vec_splat(0));
    edn_hull_release(hull);
}

edn_body add_random_body(edn_world *world, random_t *random, point_t position, double length,
                         double thinnest) {
    const double a = random_scale(random, fmin(thinnest, length), length);
    const double b = random_scale(random, fmin(thinnest, length), length);
    const edn_geometry geometries[] = {box(length, a, a), // the handle of a tool
                                       box(length, a, a),
                                       box(length, a, b),
                                       box(length, a, 0.7 * length),
                                       upright(ED_GEOMETRY_CAPSULE, 0.45 * a, length),
                                       ball(length / 2),
                                       upright(ED_GEOMETRY_CYLINDER, a / 2, length),
                                       upright(ED_GEOMETRY_CYLINDER, length / 2, a),
                                       upright(ED_GEOMETRY_CONE, fmax(a, length / 10) / 2, length)};
    const uint32_t count = DIM == 3 ? 9 : 6;
    const uint32_t kind = random_below(random, count + 1);
    const edn_body body = add_empty_body(world, ED_DYNAMIC, position);
    if (kind == count) add_rock(world, random, body, xyz(length, a, b));
    if (kind < count) add_shape(world, body, geometries[kind], vec_splat(0));
    if (kind == 0) add_shape(world, body, box(b / 2, length / 2, b / 2), xyz(0.4 * length, 0, 0));
    set_rotation(world, body, random_rot(random));
    return body;
}

void set_all_surfaces(edn_world *world, edn_body body, double friction, double restitution) {
    edn_shape shapes[MOST_SHAPES];
    const size_t count = edn_body_get_shapes(world, body, shapes, MOST_SHAPES);
    for (size_t i = 0; i < count && i < MOST_SHAPES; ++i)
        edn_shape_set_material(world, shapes[i], ed_material_make((float)friction, (float)restitution));
}

// ---- Ground

static struct {
    int count;
    double cell, top;
    float heights[MOST_CELLS + 1][MOST_CELLS + 1];
} bumps;

static double bump_height(double x, double z) {
    return bumps
        .heights[lround(x / bumps.cell + bumps.count / 2.0)][lround(z / bumps.cell + bumps.count / 2.0)];
}

// The rim is low, so that the same facets upside down close it.
static void draw_bumps(random_t *random, double length) {
    bumps.cell = fmax(length * random_scale(random, 0.1, 2), 0.05);
    bumps.top = bumps.cell * random_between(random, 0.05, 0.3);
    bumps.count = 2 * (int)fmin(fmax(6 * length / bumps.cell, 4), MOST_CELLS / 2.0);
    for (int i = 0; i <= bumps.count; ++i) {
        for (int j = 0; j <= bumps.count; ++j)
            bumps.heights[i][j] =
                i % bumps.count && j % bumps.count ? random_between(random, bumps.top / 100, bumps.top) : 0;
    }
}

static edn_mesh *close_underneath(edn_mesh *sheet) {
    const edn_mesh_info info = edn_mesh_get_info(sheet);
    soup_t soup = {0};
    for (size_t first = 0; first < 2 * info.index_count; first += DIM) {
        vec_t corners[DIM];
        for (size_t k = 0; k < DIM; ++k) {
            corners[k] = info.vertices[info.indices[first % info.index_count + k]];
            if (first >= info.index_count && corners[k].y > 0) corners[k].y = (float)-bumps.cell;
        }
        bool is_corner = true; // it would be in both halves
        for (size_t k = 0; k < DIM; ++k)
            is_corner &= corners[k].y == 0;
        if (is_corner) continue;
        soup_add_facet(&soup, corners);
        if (first >= info.index_count) soup_flip(&soup, soup_facet_count(&soup) - 1, soup_facet_count(&soup));
    }
    edn_mesh_release(sheet);
    return soup_to_mesh(&soup);
}

ground_t add_ground(edn_world *world, random_t *random, ground_kind_t kind, double length) {
    if (kind <= GROUND_DECK) {
        const double reach = 20 * length + 10;
        const double width = 2 * reach + 4 * length;
        return (ground_t){add_body(world, kind == GROUND_DECK ? ED_KINEMATIC : ED_STATIC,
                                   box(width, 0.1, width), place(0, -0.05, 0)),
                          0, reach};
    }
    draw_bumps(random, length);
    edn_mesh *mesh = terrain_mesh(bumps.count, bumps.cell, bump_height);
    if (kind == GROUND_ROCK) {
        mesh = close_underneath(mesh);
        assert_true(edn_mesh_get_info(mesh).is_solid);
    }
    return (ground_t){add_static_mesh(world, mesh, place(0, 0, 0)), bumps.top,
                      (bumps.count / 2.0 - 1) * bumps.cell - length};
}

edn_body add_room(edn_world *world, ed_body_type type, double room, double wall) {
    const edn_body body = add_empty_body(world, type, place(0, 0, 0));
    for (int side = 0; side < 2 * DIM; ++side) {
        const vec_t axis = vec_axis(side / 2);
        const vec_t size = vec_add_scaled(vec_splat((float)(room + 2 * wall)), axis, (float)(-room - wall));
        add_shape(world, body, edn_geometry_box(size),
                  vec_scale(axis, (float)((side % 2 - 0.5) * (room + wall))));
    }
    return body;
}
