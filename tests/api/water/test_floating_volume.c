// Buoyancy: the volume that bodies displace, against Archimedes and against clipping every facet.
#include "support/fixture.h"
#include "support/oracles/clipper.h"
#include "support/scenes/meshes.h"
#include "support/water.h"

#define ALL_LOCKS (ED_LOCK_POSITION | ED_LOCK_ROTATION)

static edn_world *open_calm_sea(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_sea(world, NULL, 0);
    return world;
}

// The volume of a sample_geometry up to `height` above its lowest point, by slices.
static double sample_volume(ed_geometry_type type, double height) {
    enum { SLICES = 2000 };
    double volume = 0;
    for (int i = 0; i < SLICES; ++i) {
        const double y = height * (i + 0.5) / SLICES;
        const double into_cap = fmax(fabs(y - 0.5) - 0.25, 0);
        double radius = type == ED_GEOMETRY_CONE ? (1 - y) / 2 : 0.5;
        if (type == ED_GEOMETRY_SPHERE) radius = sqrt(y * (1 - y));
        if (type == ED_GEOMETRY_CAPSULE) radius = sqrt(0.0625 - into_cap * into_cap);
        const bool is_flat_sided = type == ED_GEOMETRY_BOX || type == ED_GEOMETRY_HULL || DIM == 2;
        volume += (is_flat_sided ? 2 * radius : PI * radius * radius) * height / SLICES;
    }
    return volume;
}

static void every_shape_settles_at_the_draft_that_bears_its_weight(void **state) {
    static const double shares[] = {0.1, 0.5, 0.85};
    for (ed_geometry_type type = ED_GEOMETRY_SPHERE; type <= (ed_geometry_type)LAST_SOLID_TYPE; ++type) {
        for (size_t i = 0; i < COUNT_OF(shares); ++i) {
            edn_world *world = open_calm_sea(state);
            const edn_body body =
                add_float(world, sample_geometry(type), shares[i] * WATER_DENSITY, place(3, 0.6, -2));
            edn_body_set_locks(world, body, ED_LOCK_ROTATION);
            edn_body_set_allow_sleep(world, body, false);
            step_world(world, 3000);
            const double whole = sample_volume(type, 1);
            assert_near(sample_volume(type, 0.5 - y_of(world, body)) / whole, shares[i], 0.004);
            assert_near(wet_share(world, body), shares[i], 1e-4);
            assert_near(wet_volume(world, body), shares[i] * whole, 2e-4 * whole);
            edn_body_set_allow_sleep(world, body, true);
            step_world(world, 60);
            assert_true(edn_body_is_asleep(world, body));
        }
    }
}

static void a_dense_body_sinks_and_weighs_less(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_water_def def = water_with(NULL, 0);
    def.drag = 0;
    def.density = 1200;
    edn_water_create(world, &def);
    const edn_body stone = add_float(world, ball(0.3), 3000, place(0, -5, 0));
    step_world(world, 60);
    assert_close(edn_body_get_velocity(world, stone).y, -GRAVITY * (1 - 1200.0 / 3000), 1e-4);
    assert_near(wet_share(world, stone), 1, 0);
}

static void the_draft_is_the_same_at_any_gravity_scale_size_and_place(void **state) {
    static const double sides[] = {0.02, 1, 30};
    for (size_t i = 0; i < COUNT_OF(sides); ++i) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        edn_water_def def = water_with(NULL, 0);
        def.position.y = 1e7;
        edn_water_create(world, &def);
        const double side = sides[i];
        const edn_body body = add_float(world, box(2 * side, side, 2 * side), 300, place(-1e8, 1e7, 1e8));
        edn_body_set_gravity_scale(world, body, 3);
        step_world(world, 3000);
        assert_near(y_of(world, body) - 1e7, 0.2 * side, 0.002 * side);
    }
}

// A square log of half the water's density is unstable with a face up, and floats with an edge up.
static void a_square_log_turns_an_edge_up_and_a_light_one_does_not(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body half = add_float(world, box(1, 1, 4), 500, place(0, 0, 0));
    const edn_body light = add_float(world, box(1, 1, 4), 100, place(20, 0.4, 0));
    set_rotation(world, half, tilt(0.1));
    set_rotation(world, light, tilt(0.1));
    step_world(world, 6000);
    assert_rot_near(edn_body_get_rotation(world, half), tilt(PI / 4), 0.02);
    assert_rot_near(edn_body_get_rotation(world, light), rot_identity(), 0.01);
}

// ---- Compounds

static double held_volume(edn_world *world, edn_body body, double y) {
    edn_body_set_locks(world, body, ALL_LOCKS);
    edn_body_teleport(world, body, place(0, y, 0), rot_identity());
    step_world(world, 1);
    return wet_volume(world, body);
}

static void overlapping_boxes_count_once(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    add_shape(world, body, cube(1), xyz(0, 0, 0));
    add_shape(world, body, ball(0.3), xyz(0.1, 0, 0));
    assert_near(held_volume(world, body, -3), 1, 1e-4);
    add_shape(world, body, cube(1), xyz(0.5, 0.25, 0));
    assert_near(held_volume(world, body, -3), 2 - 0.5 * 0.75, 1e-4);
    add_shape(world, body, cube(1), xyz(-1, 0, 0));
    assert_near(held_volume(world, body, -3), 3 - 0.5 * 0.75, 1e-4);
    assert_near(held_volume(world, body, 0), 2 * 0.5 + 0.5 * 0.25, 1e-4);
    assert_near(edn_body_get_immersion(world, body).center.x, (-0.5 + 0.125 * 0.75) / 1.125, 1e-4);
}

static void overlapping_balls_lose_their_lens(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(1), place(0, 0, 0));
    add_shape(world, body, ball(1), xyz(1, 0, 0));
    const double each = DIM == 3 ? 4 * PI / 3 : PI;
    const double lens = DIM == 3 ? 5 * PI / 12 : 2 * PI / 3 - sqrt(3) / 2;
    assert_close(held_volume(world, body, -3), 2 * each - lens, 0.003);
    assert_close(held_volume(world, body, 0), each - lens / 2, 0.003);
}

// From the share of random points that are in any of the boxes.
static double count_volume(const transform_t *frames, const vec_t *sizes, int count, random_t *random) {
    enum { SAMPLES = 200000 };
    int inside = 0;
    for (int i = 0; i < SAMPLES; ++i) {
        const vec_t point = random_vec(random, -1.2, 1.2);
        bool is_inside = false;
        for (int part = 0; part < count && !is_inside; ++part) {
            const vec_t local = vec_scale(vec_abs(transform_unapply(frames[part], point)), 2);
            is_inside = vec_largest(vec_sub(local, sizes[part])) < 0;
        }
        inside += is_inside;
    }
    return pow(2.4, DIM) * inside / SAMPLES;
}

static void a_jumble_of_boxes_displaces_what_random_points_find(void **state) {
    enum { PARTS = 6 };
    random_t random = {1};
    for (int round = 0; round < 4; ++round) {
        edn_world *world = open_calm_sea(state);
        const edn_body body = add_empty_body(world, ED_DYNAMIC, place(0, 0, 0));
        transform_t frames[PARTS];
        vec_t sizes[PARTS];
        for (int i = 0; i < PARTS; ++i) {
            sizes[i] = random_vec(&random, 0.5, 1);
            frames[i].position = random_vec(&random, -0.3, 0.3);
            frames[i].rotation = i % 3 ? random_rot(&random) : rot_identity();
            edn_shape_set_transform(world, add_shape(world, body, edn_geometry_box(sizes[i]), xyz(0, 0, 0)),
                                    frames[i]);
        }
        assert_close(held_volume(world, body, -3), count_volume(frames, sizes, PARTS, &random), 0.025);
    }
}

static void the_volume_follows_changes_to_the_shapes_and_ignores_triggers(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0, 0));
    const edn_shape second = add_shape(world, body, cube(1), xyz(3, 0, 0));
    assert_near(held_volume(world, body, 0), 1, 1e-5);
    edn_shape_set_response(world, second, ED_RESPONSE_TRIGGER);
    assert_near(held_volume(world, body, 0), 0.5, 1e-5);
    edn_shape_set_response(world, second, ED_RESPONSE_COLLIDE);
    edn_shape_set_transform(world, second, (transform_t){xyz(3, -1, 0), rot_identity()});
    assert_near(held_volume(world, body, 0), 1.5, 1e-5);
    const edn_geometry wider = box(2, 1, 1);
    edn_shape_set_geometry(world, second, &wider);
    assert_near(held_volume(world, body, 0), 2.5, 1e-5);
    edn_shape_destroy(world, second);
    assert_near(held_volume(world, body, 0), 0.5, 1e-5);
}

// ---- Meshes

static void check_against_clipping(const edn_world *world, edn_water water, edn_body body,
                                   const edn_mesh *mesh, double share, double distance) {
    const plain_sea_t sea = plain_sea_of(world, water);
    const wet_part_t right = clip_mesh(&sea, mesh, edn_body_get_pose(world, body));
    const double whole = edn_mesh_get_info(mesh).volume;
    assert_near(wet_volume(world, body), right.volume, share * whole);
    if (right.volume > 0.1 * whole)
        assert_point_near(edn_body_get_immersion(world, body).center, right.center, distance);
}

static void the_oracle_clips_a_box_as_by_hand(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const plain_sea_t sea = plain_sea_of(world, add_sea(world, NULL, 0));
    edn_mesh *mesh = box_mesh(xyz(2, 2, 1));
    const wet_part_t wedge = clip_mesh(&sea, mesh, (pose_t){place(7, sqrt(2) - 1, 3), tilt(PI / 4)});
    assert_near(wedge.volume, 1, 1e-5);
    assert_point_near(wedge.center, place(7, -1.0 / 3, 3), 1e-5);
    edn_mesh_release(mesh);
}

// Coarse facets are integrated and fine ones lumped, and a mesh of 40 has a tree of three levels.
static void a_concave_mesh_displaces_what_clipping_finds_in_any_pose(void **state) {
    static const int details[] = {4, 12, 40};
    random_t random = {2};
    for (size_t i = 0; i < COUNT_OF(details); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_water water = add_sea(world, NULL, 0);
        edn_mesh *mesh = blob_mesh(details[i]);
        const edn_body body = add_float(world, edn_geometry_mesh(mesh), 500, place(0, 0, 0));
        edn_body_set_center_of_mass(world, body, xyz(0.2, -0.1, 0.1));
        edn_body_set_locks(world, body, ALL_LOCKS);
        for (int round = 0; round < 100; ++round) {
            const point_t position = point_add(place(0, 0, 0), random_vec(&random, -0.5, 0.5));
            edn_body_teleport(world, body, position, random_rot(&random));
            step_world(world, 1);
            check_against_clipping(world, water, body, mesh, 5e-4, 5e-4);
        }
        edn_mesh_release(mesh);
    }
}

static void a_mesh_that_is_thrown_into_waves_keeps_to_the_oracle(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    edn_wave waves[4];
    const edn_water water = add_sea(world, waves, edn_waves_duck_pond(3, 2, waves, COUNT_OF(waves), NULL));
    edn_mesh *mesh = blob_mesh(16);
    const edn_body body = add_float(world, edn_geometry_mesh(mesh), 450, place(0, 1, 0));
    edn_body_set_angular_velocity(world, body, about(3, 1, -6));
    double share = 0;
    for (int step = 0; step < 900; ++step) {
        step_world(world, 1);
        check_against_clipping(world, water, body, mesh, 0.01, 0.005);
        if (step >= 300) share += wet_share(world, body) / 600;
    }
    assert_near(share, 0.45, 0.005);
    edn_mesh_release(mesh);
}

// Of thin plates, 2 m wide, 1 m high and in 3D 1 m long.
static edn_body add_open_boat(edn_world *world, double x) {
    const edn_body boat = add_empty_body(world, ED_DYNAMIC, place(x, 0.5, 0));
    add_shape(world, boat, box(2, 0.02, 1), xyz(0, -0.49, 0));
    add_shape(world, boat, box(0.02, 1, 1), xyz(-0.99, 0, 0));
    add_shape(world, boat, box(0.02, 1, 1), xyz(0.99, 0, 0));
    edn_body_set_mass(world, boat, 500);
    return boat;
}

static void an_open_boat_floats_on_its_float_mesh_and_sinks_without_it(void **state) {
    edn_world *world = open_calm_sea(state);
    const edn_body boat = add_open_boat(world, 0);
    edn_mesh *mesh = box_mesh(xyz(2, 1, 1));
    edn_floats_def def = floats_of_mesh(mesh);
    edn_body_set_floats(world, boat, &def);
    edn_mesh_release(mesh);
    step_world(world, 1800);
    assert_near(y_of(world, boat), 0.5 - 500 / (2 * WATER_DENSITY), 0.002);
    assert_near(wet_share(world, boat), 0.25, 0.002);
    assert_true(edn_body_get_floats(world, boat, &def));
    assert_near(edn_mesh_get_info(def.mesh).volume, 2, 1e-6);

    edn_body_set_floats(world, boat, NULL);
    step_world(world, 300);
    assert_false(edn_body_get_floats(world, boat, NULL));
    assert_at_most(y_of(world, boat), -3);
}

// ---- Bodies as long as the waves

static edn_mesh *fine_box(vec_t size) {
    edn_mesh *mesh = box_mesh(size);
    for (int i = 0; i < (DIM == 3 ? 5 : 7); ++i) {
        edn_mesh *finer = refine_mesh(mesh);
        edn_mesh_release(mesh);
        mesh = finer;
    }
    return mesh;
}

// Such a body samples the waves' shape as a step begins. Within a step they move its centre of buoyancy by up
// to 5 cm.
static void a_barge_of_any_length_displaces_what_clipping_finds(void **state) {
    static const double wavelengths[] = {40, 16, 8, 4, 2.7};
    edn_mesh *mesh = fine_box(xyz(8, 1, 2));
    for (size_t i = 0; i < 2 * COUNT_OF(wavelengths); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_wave wave = wave_along_x(0.04 * fmin(wavelengths[i / 2], 10), wavelengths[i / 2]);
        wave.direction = xyz(1, 0, 0.3);
        wave.steepness = (float)(i % 2);
        const edn_water water = add_sea(world, &wave, 1);
        const edn_body barge = add_float(world, box(8, 1, 2), 400, place(0, 0.1, 0));
        for (int round = 0; round < 8; ++round) {
            step_world(world, 23);
            check_against_clipping(world, water, barge, mesh, 0.005, 0.05);
        }
    }
    edn_mesh_release(mesh);
}

static void a_barge_bridges_the_crests_that_a_cork_rides(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_wave wave = frozen_wave(0.2, 4);
    add_sea(world, &wave, 1);
    const edn_body barge = add_float(world, box(8, 1, 3), 500, place(0, 0.3, 0));
    const edn_body cork = add_float(world, box(0.2, 0.1, 0.2), 500, place(20, 0.3, 0));
    edn_body_set_locks(world, barge, ED_LOCK_POSITION_X);
    edn_body_set_locks(world, cork, ED_LOCK_POSITION_X);
    step_world(world, 1200);
    assert_near(y_of(world, barge), 0, 0.005);
    assert_near(y_of(world, cork), 0.2, 0.003);
}

// A thin raft takes the slope of the line that best fits the wave: with u = k L / 2, that is the slope at its
// middle times 3 (sin u - u cos u) / u^3.
static void a_raft_pitches_to_the_line_that_fits_the_wave(void **state) {
    static const double lengths[] = {1, 4, 8, 14};
    const double number = 2 * PI / 8;
    for (size_t i = 0; i < COUNT_OF(lengths); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_wave wave = frozen_wave(0.04, 8);
        add_sea(world, &wave, 1);
        const edn_body raft =
            add_float(world, box(lengths[i], fmin(lengths[i] / 10, 0.2), 2), 500, place(-2, 0, 0));
        edn_body_set_locks(world, raft, ED_LOCK_POSITION_X);
        step_world(world, 900);
        const double u = number * lengths[i] / 2;
        const double slope = 0.04 * number * 3 * (sin(u) - u * cos(u)) / (u * u * u);
        assert_rot_near(edn_body_get_rotation(world, raft), tilt(slope), 0.02 * 0.04 * number);
    }
}

int test_floating_volume(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_shape_settles_at_the_draft_that_bears_its_weight),
        fixture_test(a_dense_body_sinks_and_weighs_less),
        fixture_test(the_draft_is_the_same_at_any_gravity_scale_size_and_place),
        fixture_test(a_square_log_turns_an_edge_up_and_a_light_one_does_not),
        fixture_test(overlapping_boxes_count_once),
        fixture_test(overlapping_balls_lose_their_lens),
        fixture_test(a_jumble_of_boxes_displaces_what_random_points_find),
        fixture_test(the_volume_follows_changes_to_the_shapes_and_ignores_triggers),
        fixture_test(the_oracle_clips_a_box_as_by_hand),
        fixture_test(a_concave_mesh_displaces_what_clipping_finds_in_any_pose),
        fixture_test(a_mesh_that_is_thrown_into_waves_keeps_to_the_oracle),
        fixture_test(an_open_boat_floats_on_its_float_mesh_and_sinks_without_it),
        fixture_test(a_barge_of_any_length_displaces_what_clipping_finds),
        fixture_test(a_barge_bridges_the_crests_that_a_cork_rides),
        fixture_test(a_raft_pitches_to_the_line_that_fits_the_wave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
