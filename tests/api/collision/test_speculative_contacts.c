// Speculative contacts: a body that passes close by is not touched, and one that hits at speed is.
#include "support/scenes/terrain.h"

// The last type stands for a closed mesh.
static edn_body add_obstacle(edn_world *world, int type, ed_body_type body_type) {
    if (type > LAST_SOLID_TYPE) return add_static_mesh(world, box_mesh(vec_splat(1)), place(0, 0, 0));
    return add_body(world, body_type, sample_geometry(type), place(0, 0, 0));
}

// Every sample reaches from y = -0.5 to y = 0.5, so a clearance is exact.
static void a_near_miss_is_no_hit_and_no_event(void **state) {
    random_t random = {6};
    for (int trial = 0; trial < 8 * LAST_SOLID_TYPE * (LAST_SOLID_TYPE + 1); ++trial) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const int type = ED_GEOMETRY_SPHERE + trial / 8 % (LAST_SOLID_TYPE + 1);
        add_obstacle(world, type, trial % 2 ? ED_STATIC : ED_DYNAMIC);
        const double clearance = random_between(&random, 0.001, 0.018);
        const vec_t velocity = xyz(expf(random_between(&random, log(1.5), log(150))), 0, 0);
        const edn_body body = add_body(
            world, ED_DYNAMIC, sample_geometry(ED_GEOMETRY_SPHERE + trial / 8 / (LAST_SOLID_TYPE + 1)),
            place(random_between(&random, -1.3, -1.05), 1 + clearance, 0));
        edn_body_set_continuous(world, body, trial % 4 > 1);
        edn_body_set_velocity(world, body, velocity);
        const int steps = 2 + (int)(2.5 / (velocity.x * STEP));
        const double end = x_of(world, body) + (double)velocity.x * STEP * steps;
        const int enters = step_world(world, steps).collision_enters;
        const double kick = vec_length(vec_sub(edn_body_get_velocity(world, body), velocity));
        if (enters || kick > 1e-4 || fabs(x_of(world, body) - end) > 1e-3)
            fail_msg("trial %d: %d enters and a kick of %g m/s, clearing %g m at %g m/s", trial, enters, kick,
                     clearance, velocity.x);
    }
}

// A ball that clips a corner leaves with no speed along the line from that corner to its centre.
static void a_graze_is_turned_by_the_true_normal(void **state) {
    for (int phase = 0; phase < 8; ++phase) {
        edn_world *world = fixture_open(state, 0);
        set_surface(world, add_obstacle(world, phase % 2 ? ED_GEOMETRY_BOX : LAST_SOLID_TYPE + 1, ED_STATIC),
                    0, 0);
        const edn_body body =
            add_body(world, ED_DYNAMIC, ball(0.5), place(-2 - 0.005 * phase, 0.5 + 0.45, 0));
        set_surface(world, body, 0, 0);
        edn_body_set_velocity(world, body, xyz(2.4, 0, 0));
        assert_at_least(step_world(world, 60).collision_enters, 1);
        const double lean = sqrt(1 - 0.9 * 0.9);
        assert_vec_near(edn_body_get_velocity(world, body), xyz(2.4 * 0.9 * 0.9, 2.4 * lean * 0.9, 0), 0.08);
    }
}

static void a_fast_spinning_bar_hits_a_thin_post(void **state) {
    random_t random = {7};
    for (int trial = 0; trial < 20; ++trial) {
        edn_world *world = fixture_open(state, 0);
        const edn_body post = trial % 2
                                  ? add_static_mesh(world, box_mesh(xyz(0.04, 0.04, 1)), place(0, 0.8, 0))
                                  : add_body(world, ED_STATIC, box(0.04, 0.04, 1), place(0, 0.8, 0));
        const edn_body bar = add_body(world, ED_DYNAMIC, box(2, 0.05, 0.05), place(0, 0, 0));
        edn_body_set_locks(world, bar, ED_LOCK_POSITION | ED_LOCK_ROTATION_X | ED_LOCK_ROTATION_Y);
        edn_body_set_angular_velocity(world, bar, about_z(random_between(&random, 20, 500)));
        step_world(world, 20);
        assert_at_most(fabs(spin_of(world, bar)), 1);
        assert_between(angular_dot(rot_to_angular(edn_body_get_rotation(world, bar)), about_z(1)), 1, PI / 2);
        assert_true(edn_body_is_valid(world, post));
    }
}

// An inelastic hit on the line of centres leaves both with the mean velocity.
static void continuous_bodies_meet_head_on_with_their_momentum(void **state) {
    random_t random = {8};
    for (int trial = 0; trial < 40; ++trial) {
        edn_world *world = fixture_open(state, 0);
        edn_body bodies[2];
        double momentum = 0;
        double mass = 0;
        for (int i = 0; i < 2; ++i) {
            const double side = i ? 1 : -1;
            const double speed = i && trial % 4 == 0 ? 0 : random_between(&random, 30, 300);
            bodies[i] = add_body(world, ED_DYNAMIC, trial % 3 == i ? box(0.05, 0.4, 0.4) : ball(0.05),
                                 place(side * random_between(&random, 1, 6), 0, 0));
            edn_body_set_mass(world, bodies[i], random_between(&random, 1, 10));
            edn_body_set_continuous(world, bodies[i], trial % 4 == 0 || trial / 4 % 3 != i);
            edn_body_set_velocity(world, bodies[i], xyz(-side * speed, 0, 0));
            mass += edn_body_get_mass(world, bodies[i]);
            momentum -= side * speed * edn_body_get_mass(world, bodies[i]);
        }
        step_world(world, 30);
        for (int i = 0; i < 2; ++i) {
            const double error =
                vec_length(vec_sub(edn_body_get_velocity(world, bodies[i]), xyz(momentum / mass, 0, 0)));
            if (error > 0.5) fail_msg("trial %d: off by %g m/s", trial, error);
        }
    }
}

static void a_mesh_hides_the_trigger_behind_it(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_static_mesh(world, box_mesh(xyz(0.02, 4, 4)), place(0, 0, 0));
    add_trigger(world, box(0.2, 4, 4), place(0.3, 0, 0));
    const edn_body bullet = add_body(world, ED_DYNAMIC, ball(0.02), place(-2, 0.3, 0.1));
    edn_body_set_velocity(world, bullet, xyz(400, 0, 0));
    const event_counts_t counts = step_world(world, 5);
    assert_int_equal(counts.collision_enters, 1);
    assert_int_equal(counts.trigger_enters, 0);
}

// The least height from which a cast along x finds nothing.
static double grazing_height(const edn_world *world, edn_geometry geometry, rot_t rotation) {
    double low = 0;
    double high = 2;
    for (int i = 0; i < 16; ++i) {
        const pose_t start = {place(-2, (low + high) / 2, 0), rotation};
        const edn_probe probe = edn_probe_shape_cast(geometry, start, xyz(4, 0, 0));
        *(edn_world_query_any(world, &probe, NULL) ? &low : &high) = start.position.y;
    }
    return high;
}

// A slow body keeps one manifold for several steps, and a mesh's corner has a plane for each facet.
static void a_turned_body_clears_a_corner_at_any_speed(void **state) {
    random_t random = {9};
    for (int trial = 0; trial < 240; ++trial) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const edn_body obstacle =
            trial % 4 ? add_static_mesh(world, blob_mesh(4), place(0, 0, 0))
                      : add_obstacle(world, ED_GEOMETRY_BOX, trial % 8 ? ED_STATIC : ED_DYNAMIC);
        set_rotation(world, obstacle, random_rot(&random));
        const edn_geometry geometry = box(0.5, 0.1, 0.3);
        const rot_t rotation = random_rot(&random);
        const double height =
            grazing_height(world, geometry, rotation) + random_between(&random, 0.002, 0.008);
        const edn_body body = add_body(world, ED_DYNAMIC, geometry, place(-1.3, height, 0));
        const vec_t velocity = xyz(random_between(&random, 0.3, trial % 2 ? 20 : 0.6), 0, 0);
        set_rotation(world, body, rotation);
        edn_body_set_velocity(world, body, velocity);
        if (step_world(world, (int)(2.4 / (velocity.x * STEP))).collision_enters)
            fail_msg("trial %d: a hit", trial);
        assert_vec_near(edn_body_get_velocity(world, body), velocity, 1e-4);
    }
}

int test_speculative_contacts(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_near_miss_is_no_hit_and_no_event),
        fixture_test(a_graze_is_turned_by_the_true_normal),
        fixture_test(a_fast_spinning_bar_hits_a_thin_post),
        fixture_test(continuous_bodies_meet_head_on_with_their_momentum),
        fixture_test(a_mesh_hides_the_trigger_behind_it),
        fixture_test(a_turned_body_clears_a_corner_at_any_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
