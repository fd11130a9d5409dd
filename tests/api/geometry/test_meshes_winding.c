// How a closed mesh's winding is corrected, and which of its pieces are cavities.
#include "support/fixture.h"
#include "support/scenes/meshes.h"

// How many times the mesh wraps round a point: its angle or solid angle there, in whole turns. The solid
// angle of a triangle is by the formula of Van Oosterom and Strackee.
static double winding_at(const edn_mesh_info *info, vec_t point) {
    double turns = 0;
    for (size_t i = 0; i < info->index_count; i += DIM) {
        double arms[3][3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 1}}; // the last is for 2D
        for (int k = 0; k < DIM; ++k) {
            const vec_t arm = vec_normalize_or(vec_sub(info->vertices[info->indices[i + k]], point), point);
            for (int axis = 0; axis < DIM; ++axis)
                arms[k][axis] = vec_at(arm, axis);
        }
        double triple = 0;
        double dots = 0;
        for (int k = 0; k < 3; ++k) {
            const int next = (k + 1) % 3;
            const int last = (k + 2) % 3;
            triple += arms[0][k] * (arms[1][next] * arms[2][last] - arms[1][last] * arms[2][next]);
            dots += arms[0][k] * arms[1][k] + arms[1][k] * arms[2][k] + arms[2][k] * arms[0][k];
        }
        turns += atan2(triple, DIM - 2 + dots) / (2 * PI);
    }
    return turns;
}

static double power(double side) {
    return pow(side, DIM);
}

typedef enum sense { OUT, IN } sense_t;

static void add_cube(soup_t *soup, double x, double side, sense_t sense) {
    const uint32_t first = soup_facet_count(soup);
    soup_add_box(soup, xyz(x, 0, 0), vec_splat((float)side));
    if (sense == IN) soup_flip(soup, first, soup_facet_count(soup));
}

static void turn_some(soup_t *soup, random_t *random, double share) {
    for (uint32_t facet = 0; facet < soup_facet_count(soup); ++facet) {
        if (random_between(random, 0, 1) < share) soup_flip(soup, facet, facet + 1);
    }
}

// The mesh has this volume, and wraps round the point at `x` so many times.
static void check_one_way(const soup_t *soup, double volume, double x, int winding) {
    edn_mesh *mesh = soup_try_mesh(soup, NULL, NULL);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    assert_int_equal(info.open_count, 0);
    assert_close(info.volume, volume, 1e-5);
    assert_near(winding_at(&info, xyz(x, 0.01, 0.02)), winding, 1e-3);
    edn_mesh_release(mesh);
}

// As it is, and then wholly inside out. It frees the soup.
static void check(soup_t *soup, double volume, double x, int winding) {
    check_one_way(soup, volume, x, winding);
    soup_flip(soup, 0, soup_facet_count(soup));
    check_one_way(soup, volume, x, winding);
    soup_free(soup);
}

static void facets_turned_at_random_are_turned_back(void **state) {
    (void)state;
    edn_mesh *blob = blob_mesh(16);
    const edn_mesh_info info = edn_mesh_get_info(blob);
    random_t random = {1};
    for (int tenths = 0; tenths <= 5; ++tenths) {
        soup_t soup = {0};
        for (size_t i = 0; i < info.index_count; i += DIM) {
            const uint32_t *at = &info.indices[i];
            soup_add_facet(&soup,
                           (vec_t[]){info.vertices[at[0]], info.vertices[at[1]], info.vertices[at[DIM - 1]]});
        }
        turn_some(&soup, &random, tenths / 10.0);
        check(&soup, info.volume, 0, 1);
    }
    edn_mesh_release(blob);
}

static void one_inverted_piece_of_two_is_turned(void **state) {
    (void)state;
    soup_t soup = {0};
    add_cube(&soup, 0, 2, OUT);
    add_cube(&soup, 3, 1, IN);
    check(&soup, power(2) + 1, 3, 1);
}

static void a_piece_inside_and_wound_the_other_way_is_a_cavity(void **state) {
    (void)state;
    soup_t soup = {0};
    add_cube(&soup, 0, 1, IN);
    add_cube(&soup, 0, 2, OUT);
    check(&soup, power(2) - 1, 0, 0);
}

static void a_piece_inside_and_wound_the_same_way_is_solid(void **state) {
    (void)state;
    soup_t soup = {0};
    add_cube(&soup, 0, 4, OUT);
    add_cube(&soup, 1, 1, OUT);
    check_one_way(&soup, power(4) + 1, 1, 2);
    add_cube(&soup, -1, 0.5, IN);
    check(&soup, power(4) + 1 - power(0.5), 1, 2);
}

static void what_lies_in_a_cavity_is_solid_however_it_is_wound(void **state) {
    (void)state;
    for (sense_t sense = OUT; sense <= IN; ++sense) {
        soup_t soup = {0};
        add_cube(&soup, 0, 2, sense);
        add_cube(&soup, 0, 4, OUT);
        add_cube(&soup, 0, 1, sense == OUT ? IN : OUT);
        add_cube(&soup, 0, 3, IN);
        check(&soup, power(4) - power(3) + power(2) - 1, 0.75, 1);
    }
}

static void a_cavity_may_touch_the_wall(void **state) {
    (void)state;
    for (int x = -1; x <= 1; x += 2) {
        soup_t soup = {0};
        add_cube(&soup, 0, 3, OUT);
        add_cube(&soup, x, 1, IN);
        check(&soup, power(3) - 1, x, 0);
    }
}

static double volume_of_ball(double radius, int detail) {
    soup_t soup = {0};
    soup_add_ball(&soup, vec_splat(0), radius, detail);
    edn_mesh *mesh = soup_to_mesh(&soup);
    const double volume = edn_mesh_get_info(mesh).volume;
    edn_mesh_release(mesh);
    return volume;
}

// The first cube is in a corner of the ball's bounds, and the second has only its corners outside the ball.
static void an_inverted_piece_that_is_not_wholly_inside_is_solid(void **state) {
    (void)state;
    const vec_t centers[] = {xyz(0.9, 0.9, 0), xyz(0, 0, 0)};
    const float sides[] = {0.1F, DIM == 3 ? 1.3F : 1.5F};
    for (int i = 0; i < 2; ++i) {
        soup_t soup = {0};
        soup_add_box(&soup, centers[i], vec_splat(sides[i]));
        soup_flip(&soup, 0, soup_facet_count(&soup));
        soup_add_ball(&soup, vec_splat(0), 1, 12);
        check(&soup, volume_of_ball(1, 12) + power(sides[i]), 0, 1 + i);
    }
}

static void a_hollow_ball_in_disorder_is_still_hollow(void **state) {
    (void)state;
    random_t random = {2};
    for (int tenths = 0; tenths <= 5; ++tenths) {
        soup_t soup = {0};
        soup_add_ball(&soup, vec_splat(0), 0.9, 20);
        soup_flip(&soup, 0, soup_facet_count(&soup));
        soup_add_ball(&soup, vec_splat(0), 1, 20);
        turn_some(&soup, &random, tenths / 10.0);
        check(&soup, volume_of_ball(1, 20) * (1 - power(0.9)), 0, 0);
    }
}

// ---- Edges with more than two facets

static void solids_that_touch_along_an_edge_are_closed(void **state) {
    (void)state;
    for (sense_t sense = OUT; sense <= IN; ++sense) {
        soup_t soup = {0};
        soup_add_box(&soup, xyz(1, 1, 0), vec_splat(1));
        add_cube(&soup, 0, 1, sense);
        check(&soup, 2, 0, 1);
    }
}

// The inner box stands on the whole floor of the outer one.
static void solids_that_overlap_and_share_a_wall_keep_their_winding(void **state) {
    (void)state;
    soup_t soup = {0};
    add_cube(&soup, 0, 2, OUT);
    soup_add_box(&soup, xyz(0, -0.25, 0), xyz(2, 1.5, 2));
    check(&soup, power(2) * 1.75, 0, 2);
}

enum { GRID = DIM == 3 ? 5 : 9, CELLS = DIM == 3 ? GRID * GRID * GRID : GRID * GRID };

typedef struct voxels {
    bool is_full[CELLS];
    int count;
    rot_t rotation;
} voxels_t;

static voxels_t random_voxels(random_t *random, bool is_turned) {
    voxels_t voxels = {.rotation = is_turned ? random_rot(random) : rot_identity()};
    const float share = random_between(random, 0.3, 0.8);
    for (int cell = 0; cell < CELLS; ++cell) {
        voxels.is_full[cell] = random_between(random, 0, 1) < share;
        voxels.count += voxels.is_full[cell];
    }
    return voxels;
}

static vec_t center_of(int cell) {
    const int at[3] = {cell % GRID, cell / GRID % GRID, cell / GRID / GRID};
    return xyz(at[0], at[1], at[2]);
}

// It frees the soup.
static void check_voxels(const voxels_t *voxels, soup_t *soup) {
    for (uint32_t i = 0; i < soup->count; ++i)
        soup->corners[i] = rot_apply(voxels->rotation, soup->corners[i]);
    edn_mesh *mesh = soup_to_mesh(soup);
    const edn_mesh_info info = edn_mesh_get_info(mesh);
    assert_close(info.volume, voxels->count, 1e-5);
    for (int cell = 0; cell < CELLS; ++cell)
        assert_near(winding_at(&info, rot_apply(voxels->rotation, center_of(cell))), voxels->is_full[cell],
                    1e-3);
    edn_mesh_release(mesh);
}

static void add_surface(soup_t *soup, const voxels_t *voxels, int cell) {
    for (int axis = 0, stride = 1; axis < DIM; ++axis, stride *= GRID) {
        const int at = cell / stride % GRID;
        if (at == 0 || !voxels->is_full[cell - stride])
            soup_add_box_face(soup, center_of(cell), vec_splat(1), axis, false);
        if (at == GRID - 1 || !voxels->is_full[cell + stride])
            soup_add_box_face(soup, center_of(cell), vec_splat(1), axis, true);
    }
}

// Such a surface has many non-manifold edges, and has cavities that touch each other and the outside.
static void the_surface_of_random_voxels_is_corrected(void **state) {
    (void)state;
    const double shares[] = {0, 1, 0.02};
    random_t random = {3};
    for (int trial = 0; trial < 60; ++trial) {
        const voxels_t voxels = random_voxels(&random, trial % 2);
        soup_t soup = {0};
        for (int cell = 0; cell < CELLS; ++cell) {
            if (voxels.is_full[cell]) add_surface(&soup, &voxels, cell);
        }
        turn_some(&soup, &random, shares[trial % 3]);
        check_voxels(&voxels, &soup);
    }
}

// A mirrored cube is inside out, and cuts the walls that it shares along their other diagonals.
static void whole_cubes_that_share_walls_are_corrected(void **state) {
    (void)state;
    random_t random = {4};
    for (int trial = 0; trial < 60; ++trial) {
        const voxels_t voxels = random_voxels(&random, trial % 2);
        soup_t soup = {0};
        for (int cell = 0; cell < CELLS; ++cell) {
            const bool is_mirrored = trial % 3 && random_below(&random, 2);
            if (voxels.is_full[cell]) soup_add_box(&soup, center_of(cell), xyz(is_mirrored ? -1 : 1, 1, 1));
        }
        turn_some(&soup, &random, trial % 3 == 2 ? 0.5 : 0);
        check_voxels(&voxels, &soup);
    }
}

int test_meshes_winding(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(facets_turned_at_random_are_turned_back),
        cmocka_unit_test(one_inverted_piece_of_two_is_turned),
        cmocka_unit_test(a_piece_inside_and_wound_the_other_way_is_a_cavity),
        cmocka_unit_test(a_piece_inside_and_wound_the_same_way_is_solid),
        cmocka_unit_test(what_lies_in_a_cavity_is_solid_however_it_is_wound),
        cmocka_unit_test(a_cavity_may_touch_the_wall),
        cmocka_unit_test(an_inverted_piece_that_is_not_wholly_inside_is_solid),
        cmocka_unit_test(a_hollow_ball_in_disorder_is_still_hollow),
        cmocka_unit_test(solids_that_touch_along_an_edge_are_closed),
        cmocka_unit_test(solids_that_overlap_and_share_a_wall_keep_their_winding),
        cmocka_unit_test(the_surface_of_random_voxels_is_corrected),
        cmocka_unit_test(whole_cubes_that_share_walls_are_corrected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
