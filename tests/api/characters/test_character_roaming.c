// Characters that roam at random over rough ground and rubble, checked by the engine's distance queries.
#include "character_builders.h"
#include "support/scenes/meshes.h"

enum { CELLS = 24, ROAMERS = 6, SECONDS = 5, SEEDS = 3 };

#define CELL 0.5

// A bowl, with bumps of every slope.
static vec_t ground_corner(int column, int row) {
    random_t random = {(uint64_t)column * 977 + (DIM == 3 ? row : 0)};
    random_bits(&random);
    const vec_t level = xyz(CELL * (column - CELLS / 2.0), 0, CELL * (row - CELLS / 2.0));
    const double rim = fmax(vec_length(level) - 4, 0);
    return vec_add(level, xyz(0, 6 * rim + random_between(&random, 0, column % 8 < 4 ? 0.15 : 0.7), 0));
}

static void add_rough_ground(edn_world *world) {
    soup_t soup = {0};
    for (int i = 0; i < CELLS * (DIM == 3 ? CELLS : 1); ++i) {
        const int x = i % CELLS;
        const int z = i / CELLS;
        const vec_t corners[] = {ground_corner(x + 1, z), ground_corner(x, z), ground_corner(x + 1, z + 1),
                                 ground_corner(x, z + 1)};
        for (int half = 0; half < DIM - 1; ++half)
            soup_add_facet(&soup, corners + half);
    }
    edn_mesh *mesh = soup_to_mesh(&soup);
    add_body(world, ED_STATIC, edn_geometry_mesh(mesh), place(0, 0, 0));
    edn_mesh_release(mesh);
}

static void add_rubble(edn_world *world, random_t *random) {
    for (int i = 0; i < (DIM == 3 ? 20 : 3); ++i) {
        point_t position = point_add(place(0, 0, 0), random_vec(random, -4, 4));
        position.y = i % 3 ? 0.3 : 1.5;
        const edn_geometry geometry = sample_geometry(ED_GEOMETRY_SPHERE + i % LAST_SOLID_TYPE);
        const edn_body body = add_body(world, ED_STATIC, geometry, position);
        set_rotation(world, body, random_rot(random));
    }
}

static double clearance_of(const edn_world *world, edn_body character) {
    const pose_t middle = {point_add(edn_body_get_position(world, character), xyz(0, HEIGHT / 2, 0)),
                           rot_identity()};
    const edn_probe probe = edn_probe_distance(edn_geometry_capsule(RADIUS, HEIGHT), middle, 1);
    edn_query_def def;
    edn_query_def_init(&def);
    def.ignored_body = character;
    edn_hit hit = {.distance = 1};
    edn_world_query_closest(world, &probe, &def, &hit);
    return hit.distance;
}

static void roam(edn_world *world, edn_body character, random_t *random, int rate) {
    const point_t before = edn_body_get_interpolated_pose(world, character, 0).position;
    assert_at_least(clearance_of(world, character), -0.01);
    assert_at_least(y_of(world, character), -0.1);
    assert_at_most(vec_length(point_sub(edn_body_get_position(world, character), before)),
                   0.35 + 15.0 / rate);
    assert_false(edn_character_get_state(world, character).is_squeezed);
    if (random_below(random, rate / 2) == 0) edn_character_move(world, character, random_vec(random, -6, 6));
    if (random_below(random, rate) == 0 && is_grounded(world, character))
        edn_character_jump(world, character, 5);
}

static void characters_never_sink_in_and_come_to_a_dead_stop(void **state) {
    for (uint64_t seed = 0; seed < SEEDS; ++seed) {
        const int rate = step_rates[seed % COUNT_OF(step_rates)];
        edn_world *world = fixture_open(state, GRAVITY);
        random_t random = {seed};
        add_rough_ground(world);
        add_rubble(world, &random);
        edn_body characters[ROAMERS];
        for (int i = 0; i < ROAMERS; ++i)
            characters[i] = add_character(world, place(i - 2.5, 3, 0));
        for (int step = 0; step < SECONDS * rate; ++step) {
            edn_world_step(world, 1.0F / (float)rate);
            for (int i = 0; i < ROAMERS; ++i)
                roam(world, characters[i], &random, rate);
        }
        point_t rests[ROAMERS];
        for (int i = 0; i < ROAMERS; ++i)
            edn_character_move(world, characters[i], xyz(0, 0, 0));
        pass_time(world, 3, rate);
        for (int i = 0; i < ROAMERS; ++i)
            rests[i] = edn_body_get_position(world, characters[i]);
        for (int step = 0; step < 5 * ROAMERS; ++step) {
            walk_for(world, characters[step % ROAMERS], xyz(0, 0, 0), 1.0 / rate, rate);
            assert_point_near(edn_body_get_position(world, characters[step % ROAMERS]), rests[step % ROAMERS],
                              SNUG);
        }
    }
}

int test_character_roaming(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(characters_never_sink_in_and_come_to_a_dead_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
