// Contacts between bodies and static triangle meshes.
#include "support/scenes/concave_meshes.h"
#include "support/scenes/terrain.h"

static double hills(double x, double z) {
    return 0.6 * sin(0.9 * x) * cos(0.7 * z);
}

static double valley(double x, double z) {
    (void)z;
    return fabs(x);
}

static double flat(double x, double z) {
    return 0 * x * z;
}

// The deepest that a body's shape is in anything else.
static double depth_of(const edn_world *world, edn_body body) {
    edn_query_def others;
    edn_query_def_init(&others);
    others.hit_dynamic = false;
    const edn_probe probe = edn_probe_distance(edn_shape_get_geometry(world, first_shape(world, body)),
                                               edn_body_get_pose(world, body), 50);
    edn_hit hit;
    assert_true(edn_world_query_closest(world, &probe, &others, &hit));
    return -hit.distance;
}

static double energy_of(const edn_world *world, edn_body body) {
    const double spin =
        angular_dot(angular_momentum_of(world, body), edn_body_get_angular_velocity(world, body));
    return (spin / edn_body_get_mass(world, body) + pow(speed_of(world, body), 2)) / 2 +
           GRAVITY * edn_body_get_world_center_of_mass(world, body).y;
}

static void every_shape_lands_on_hills_and_gains_no_energy(void **state) {
    random_t random = {3};
    const double cells[] = {0.2, 0.7, 2};
    for (int trial = 0; trial < 3 * LAST_SOLID_TYPE; ++trial) {
        const ed_geometry_type type = ED_GEOMETRY_SPHERE + trial / 3;
        edn_world *world = fixture_open(state, GRAVITY);
        add_static_mesh(world, terrain_mesh((int)(16 / cells[trial % 3]), cells[trial % 3], hills),
                        place(0, 0, 0));
        const edn_body body = add_body(world, ED_DYNAMIC, sample_geometry(type),
                                       point_add(place(0, 3, 0), random_vec(&random, -1, 1)));
        set_rotation(world, body, random_rot(&random));
        edn_body_set_angular_drag(world, body, 3);
        double least = energy_of(world, body);
        double last = least;
        int touches = 0;
        for (int step = 0; step < 480; ++step) {
            const event_counts_t counts = step_world(world, 1);
            touches += counts.collision_enters - counts.collision_exits;
            assert_between(touches, 0, 1);
            // Coming up out of the ground takes energy, and friction can overshoot as an impact ends a step.
            const double energy = energy_of(world, body);
            assert_at_most(energy, least + GRAVITY * 0.05);
            least = fmin(least, fmax(energy, last));
            last = energy;
        }
        assert_int_equal(touches, 1);
        assert_near(depth_of(world, body), 0, 0.004);
        if (type == ED_GEOMETRY_BOX || type == ED_GEOMETRY_HULL) assert_true(edn_body_is_asleep(world, body));
    }
}

static void a_ball_rests_on_both_sides_of_a_valley(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_static_mesh(world, terrain_mesh(4, 1, valley), place(0, 0, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0.8, 0.3));
    set_surface(world, body, 0, 0);
    assert_int_equal(step_world(world, 60).collision_enters, 1);
    assert_near(y_of(world, body), sqrt(0.5), 0.002);
    edn_contact contacts[3];
    assert_int_equal(edn_body_get_contacts(world, body, contacts, 3), 2);
    assert_near(contacts[0].normal.x, -contacts[1].normal.x, 1e-4);
    assert_int_not_equal(contacts[0].b.child, contacts[1].b.child);
    edn_body_destroy(world, body);
    assert_int_equal(step_world(world, 1).collision_exits, 1);
}

static void rolling_over_hills_is_one_touch(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_static_mesh(world, terrain_mesh(32, 0.5, hills), place(0, 0, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(-1, hills(-1, 0) + 0.6, 0));
    edn_body_set_angular_drag(world, body, 0.2F);
    step_world(world, 60);
    const event_counts_t counts = step_world(world, 240);
    assert_int_equal(counts.collision_enters + counts.collision_exits, 0);
    assert_at_least(speed_of(world, body) + fabs(x_of(world, body) + PI / 1.8), 0.05);
}

static void a_mesh_can_be_scaled_and_mirrored(void **state) {
    edn_mesh *mesh = box_mesh(xyz(1, 1, 1));
    const vec_t scales[] = {xyz(4, 2, 4), xyz(-4, 2, 3), xyz(-5, -2, 5)};
    for (size_t i = 0; i < COUNT_OF(scales); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_body(world, ED_STATIC, edn_geometry_scaled_mesh(mesh, scales[i]), place(0, 0, 0));
        const edn_body on = add_body(world, ED_DYNAMIC, cube(0.5), place(1.7, 2, 0));
        const edn_body beside = add_body(world, ED_DYNAMIC, cube(0.5), place(2.8, 2, 0));
        step_world(world, 90);
        assert_near(y_of(world, on), 1.25, 0.002);
        assert_at_most(y_of(world, beside), -5);
        const edn_probe inside = edn_probe_point(place(1.9, -0.9, 0));
        assert_true(edn_world_query_any(world, &inside, NULL));
    }
    edn_mesh_release(mesh);
}

static void a_kinematic_mesh_lifts_and_carries(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body lift = add_static_mesh(world, terrain_mesh(6, 0.5, flat), place(0, 0, 0));
    edn_body_set_type(world, lift, ED_KINEMATIC);
    const edn_body body = add_body(world, ED_DYNAMIC, cube(1), place(0, 0.5, 0));
    step_world(world, 60);
    edn_body_set_velocity(world, lift, xyz(1, 2, 0));
    step_world(world, 120);
    assert_vec_near(edn_body_get_velocity(world, body), xyz(1, 2, 0), 1e-3);
    assert_near(y_of(world, body) - y_of(world, lift), 0.5, 0.002);
}

static void a_sheet_has_two_sides_and_a_room_holds_bodies_in(void **state) {
    soup_t soup = {0};
    soup_add_box(&soup, vec_splat(0), vec_splat(4));
    soup_flip(&soup, 0, soup_facet_count(&soup));
    edn_world *world = fixture_open(state, GRAVITY);
    add_static_mesh(world, soup_to_mesh(&soup), place(0, 0, 0));
    set_rotation(world, add_static_mesh(world, terrain_mesh(2, 2, flat), place(10, -2, 0)), tilt(PI));
    const edn_body in_room = add_body(world, ED_DYNAMIC, cube(1), place(1, 0, 0));
    const edn_body on_back = add_body(world, ED_DYNAMIC, cube(1), place(10, 0, 0));
    step_world(world, 120);
    assert_near(y_of(world, in_room), -1.5, 0.002);
    assert_near(y_of(world, on_back), -1.5, 0.002);
}

static void a_body_inside_a_solid_mesh_gets_out(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_static_mesh(world, box_mesh(xyz(8, 4, 8)), place(0, -2, 0));
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, -0.3, 0));
    step_world(world, 240);
    assert_near(y_of(world, body), 0.5, 0.002);
}

// Its underside is far below the top of the wall, which must not lift it.
static void a_box_slides_down_a_wall_past_its_ledge(void **state) {
    random_t random = {4};
    for (int trial = 0; trial < 10; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        edn_world_set_gravity(world, xyz(-30, -GRAVITY, 0));
        set_surface(world, add_static_mesh(world, box_mesh(xyz(4, 8, 4)), place(-2, -4, 0)), 0, 0);
        const edn_body body =
            add_body(world, ED_DYNAMIC, cube(1),
                     place(0.499, random_between(&random, 0, 0.4), random_between(&random, -2, 2)));
        set_surface(world, body, 0, 0);
        edn_body_set_locks(world, body, ED_LOCK_ROTATION);
        step_world(world, 30);
        assert_vec_near(edn_body_get_velocity(world, body), xyz(0, -GRAVITY / 2, 0), 0.01);
    }
}

// It starts 6 mm above the bottom, and may gain a twentieth of that.
static void a_ball_does_not_climb_a_bowl_of_small_facets(void **state) {
    soup_t soup = soup_bowl(1, 1.1, 32);
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_static_mesh(world, soup_to_mesh(&soup), place(0, 1, 0));
    const edn_body marble = add_body(world, ED_DYNAMIC, ball(0.05), place(0.1, 0.056, 0));
    step_world(world, 900);
    for (int step = 0; step < 150; ++step) {
        step_world(world, 1);
        assert_at_most(y_of(world, marble), 0.0563);
    }
}

static void a_mesh_of_one_piece_is_its_hull_only_while_it_is_dynamic(void **state) {
    soup_t soup = {0};
    soup_add_box(&soup, xyz(-2, 0, 0), xyz(1, 1, 4));
    soup_add_box(&soup, xyz(2, 0, 0), xyz(1, 1, 4));
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body rails = add_static_mesh(world, soup_to_pieces(&soup, 1, 0), place(0, 0, 0));
    edn_body_set_type(world, rails, ED_DYNAMIC);
    edn_body_set_locks(world, rails, ED_LOCK_POSITION | ED_LOCK_ROTATION);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.5), place(0, 1, 0));
    step_world(world, 60);
    assert_near(y_of(world, body), 1, 0.002);
    edn_body_set_type(world, rails, ED_STATIC);
    assert_int_equal(step_world(world, 60).collision_exits, 1);
    assert_at_most(y_of(world, body), -3);
}

static void a_solid_mesh_can_be_a_trigger(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body zone = add_static_mesh(world, box_mesh(vec_splat(4)), place(0, 0, 0));
    edn_shape_set_response(world, first_shape(world, zone), ED_RESPONSE_TRIGGER);
    const edn_body body = add_body(world, ED_DYNAMIC, ball(0.25), place(-3, 0, 0));
    edn_body_set_velocity(world, body, xyz(3, 0, 0));
    const event_counts_t to_middle = step_world(world, 60);
    assert_int_equal(to_middle.trigger_enters, 1);
    assert_int_equal(to_middle.trigger_exits, 0);
    assert_int_equal(step_world(world, 60).trigger_exits, 1);
}

static void nothing_fast_passes_a_sheet(void **state) {
    random_t random = {5};
    edn_world *world = fixture_open(state, 0);
    add_static_mesh(world, terrain_mesh(40, 0.5, hills), place(0, 0, 0));
    for (int trial = 0; trial < 10 * LAST_SOLID_TYPE; ++trial) {
        const double side = trial % 2 ? 1 : -1;
        const edn_body body = add_body(world, ED_DYNAMIC, sample_geometry(ED_GEOMETRY_SPHERE + trial / 10),
                                       point_add(place(0, 4 * side, 0), random_vec(&random, -2, 2)));
        set_rotation(world, body, random_rot(&random));
        edn_body_set_velocity(world, body, xyz(0, -side * random_between(&random, 30, 400), 0));
        edn_body_set_angular_velocity(world, body, random_angular(&random, 50));
        for (int step = 0; step < 15; ++step) {
            step_world(world, 1);
            const vec_t at = point_to_vec(edn_body_get_world_center_of_mass(world, body));
            if (fabsf(at.x) > 9 || (DIM == 3 && fabsf(vec_at(at, DIM - 1)) > 9)) break;
            assert_at_least(side * (at.y - hills(at.x, DIM == 3 ? vec_at(at, DIM - 1) : 0)), 0);
        }
        edn_body_destroy(world, body);
    }
}

// A slide from speed v is v^2 / (2 mu g) long. The last crate starts 1 m before the rough band.
static void each_facet_has_the_friction_of_its_material(void **state) {
    static const double starts[] = {0.5, 6.5, -5.5, 5};
    static const double lengths[] = {4, 1, 1.6, 1.75};
    for (size_t i = 0; i < COUNT_OF(starts); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body ground =
            add_static_mesh(world, stripe_materials(terrain_mesh(12, 2, flat), 6, 3), place(0, 0, 0));
        const ed_material surfaces[] = {ed_material_make(0.2F, 0), ed_material_make(0.8F, 0)};
        edn_shape_set_materials(world, first_shape(world, ground), surfaces, COUNT_OF(surfaces));
        set_surface(world, ground, 0.5, 0); // for the third band, which is beyond the table
        const edn_body crate = add_body(world, ED_DYNAMIC, box(0.2, 0.1, 0.2), place(starts[i], 0.05, 0.3));
        ed_material own = ed_material_make(1, 0);
        own.friction_mix = ED_MIX_MULTIPLY;
        edn_shape_set_material(world, first_shape(world, crate), own);
        edn_body_set_velocity(world, crate, xyz(4, 0, 0));
        step_world(world, 130);
        assert_near(x_of(world, crate) - starts[i], lengths[i], 0.08);
    }
}

// At 30 Hz, contacts give by about a millimetre under a body's own weight.
static void a_thin_plate_does_not_sag_through_a_sheet(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_static_mesh(world, terrain_mesh(4, 1, flat), place(0, 0, 0));
    const edn_body plate = add_body(world, ED_DYNAMIC, box(0.02, 0.002, 0.02), place(0.3, 0.001, 0.1));
    for (int i = 0; i < 90; ++i)
        edn_world_step(world, 2 * STEP);
    assert_near(y_of(world, plate), 0, 0.001);
}

int test_trimesh_contacts(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_shape_lands_on_hills_and_gains_no_energy),
        fixture_test(a_ball_rests_on_both_sides_of_a_valley),
        fixture_test(rolling_over_hills_is_one_touch),
        fixture_test(a_mesh_can_be_scaled_and_mirrored),
        fixture_test(a_kinematic_mesh_lifts_and_carries),
        fixture_test(a_sheet_has_two_sides_and_a_room_holds_bodies_in),
        fixture_test(a_body_inside_a_solid_mesh_gets_out),
        fixture_test(a_box_slides_down_a_wall_past_its_ledge),
        fixture_test(a_ball_does_not_climb_a_bowl_of_small_facets),
        fixture_test(a_mesh_of_one_piece_is_its_hull_only_while_it_is_dynamic),
        fixture_test(a_solid_mesh_can_be_a_trigger),
        fixture_test(each_facet_has_the_friction_of_its_material),
        fixture_test(nothing_fast_passes_a_sheet),
        fixture_test(a_thin_plate_does_not_sag_through_a_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
