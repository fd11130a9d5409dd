// Long, thin and heavy bodies fall from a height on rough ground, alone or on each other. Nothing bounces or
// drives them, so their energy can only fall. See test_random_scenes.c for how to run more.
#include "support/runner.h"
#include "trial.h"

enum { USUAL_COUNT = 20 };

static void add_mast(edn_world *world, random_t *random, edn_body body, double length, double width) {
    const int parts = 3 + (int)random_below(random, 6);
    for (int i = 0; i < parts; ++i)
        add_shape(world, body, box(width, length / parts, width),
                  xyz(0, ((i + 0.5) / parts - 0.5) * length, 0));
    add_shape(world, body, box(1, width, width), xyz(0, 0.35 * length, 0));
}

// A mast, a plank, a slab or a rod, of wood up to steel. It fits in a ball of radius 2.5 m.
static edn_body add_debris(trial_t *trial, double height) {
    edn_world *world = trial->world;
    random_t *random = &trial->random;
    const double length = random_between(random, 1, 4);
    const double width = random_scale(random, 0.02, 0.2);
    const edn_geometry geometries[] = {
        box(width / 2, length, 0.25), box(width, length, length / 2),
        upright(ED_GEOMETRY_CAPSULE, width / 2, length),
        upright(DIM == 3 ? ED_GEOMETRY_CYLINDER : ED_GEOMETRY_CAPSULE, width / 2, length)};
    const uint32_t kind = random_below(random, COUNT_OF(geometries) + 1);
    const edn_body body =
        add_empty_body(world, ED_DYNAMIC, point_add(place(0, height, 0), random_vec(random, -0.5, 0.5)));
    if (kind < COUNT_OF(geometries)) {
        add_shape(world, body, geometries[kind], vec_splat(0));
    } else {
        add_mast(world, random, body, length, width);
    }
    edn_body_set_mass(world, body, edn_body_get_mass(world, body) * (float)random_scale(random, 0.4, 7.8));
    set_rotation(world, body, random_rot(random));
    edn_body_set_angular_velocity(world, body, random_angular(random, 2));
    return trial_watch(trial, body);
}

static bool is_over_ground(const trial_t *trial, const ground_t *ground) {
    bool is_over = true;
    for (int i = 0; i < trial->count; ++i)
        is_over &=
            vec_largest(vec_abs(vec_mul(point_to_vec(edn_body_get_position(trial->world, trial->movers[i])),
                                        xyz(1, 0, 1)))) < ground->reach;
    return is_over;
}

// A dead landing may give back as much as a bounce with a restitution of 0.2 would. Returns whether they
// have stayed over the ground.
static bool run_down(trial_t *trial, const ground_t *ground, double duration) {
    const double first = total_energy(trial);
    double least = first;
    while (trial_step(trial, duration) && !all_sleep(trial)) {
        if (!is_over_ground(trial, ground)) return false;
        trial_require(trial, "energy won back", total_energy(trial) - least, 0.04 * first);
        least = fmin(least, total_energy(trial));
        for (int i = 0; i < trial->count; ++i)
            trial_require(trial, "depth of a centre",
                          -edn_body_get_world_center_of_mass(trial->world, trial->movers[i]).y, 0.01);
    }
    return true;
}

static void lone_piece(trial_t *trial) {
    const ground_t ground = add_ground(trial->world, &trial->random, GROUND_SHEET, 4);
    const edn_body body = add_debris(trial, ground.top + random_between(&trial->random, 3, 10));
    const bool can_roll =
        edn_shape_get_geometry(trial->world, first_shape(trial->world, body)).type != ED_GEOMETRY_BOX;
    if (run_down(trial, &ground, can_roll ? 8 : 30) && !can_roll)
        trial_require(trial, "it never slept", !all_sleep(trial), 0);
}

static void wreck(trial_t *trial) {
    const ground_t ground = add_ground(trial->world, &trial->random, GROUND_SHEET, 4);
    for (int i = 0; i < 6; ++i)
        add_debris(trial, ground.top + 3 + 5.5 * i);
    run_down(trial, &ground, 5);
}

static void random_lone_piece(void **state) {
    run_trials(state, USUAL_COUNT, GRAVITY, lone_piece);
}

static void random_wreck(void **state) {
    run_trials(state, USUAL_COUNT, GRAVITY, wreck);
}

// Planks that rocked on a point that their contacts left out, and heaps that flew apart.
static void seeds_that_have_found_faults(void **state) {
    static const uint64_t planks[2][3] = {{69, 25, 18}, {31, 39, 85}};
    static const uint64_t heaps[2][3] = {{22, 76, 206}, {49, 154, 164}};
    for (int i = 0; i < 3; ++i) {
        run_trial(state, planks[DIM - 2][i], GRAVITY, lone_piece);
        run_trial(state, heaps[DIM - 2][i], GRAVITY, wreck);
    }
}

int test_random_wrecks(void) {
    const struct CMUnitTest tests[] = {fixture_test(random_lone_piece), fixture_test(random_wreck),
                                       fixture_test(seeds_that_have_found_faults)};
    if (test_argument) cmocka_set_test_filter(test_argument);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
