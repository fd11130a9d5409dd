// Concave meshes on dynamic bodies, colliding with every other kind of shape.
#include "api/characters/character_builders.h"
#include "support/draw_recorder.h"
#include "support/events.h"
#include "support/scenes/concave_meshes.h"
#include "support/scenes/terrain.h"

enum { BOWL_DETAIL = 12, RING_SIDES = 24 };

// Contacts give by less than this.
#define GIVE 1.5e-3

// Cutting takes longer than any test here, so these are made once.
static edn_mesh *bowl; // of radii 0.98 and 1
static edn_mesh *ring; // of radius 0.5, and wire 0.05
static edn_mesh *tray; // 4 m wide and 0.5 m high, with walls of 0.1 m

static edn_mesh *mesh_of(soup_t soup) {
    return soup_to_mesh(&soup);
}

static int make_meshes(void **state) {
    (void)state;
    bowl = mesh_of(soup_bowl(0.98, 1, BOWL_DETAIL));
    ring = mesh_of(soup_ring(0.5, 0.05, RING_SIDES));
    tray = mesh_of(soup_tray(2, 0.5, 0.1));
    return 0;
}

static int release_meshes(void **state) {
    (void)state;
    edn_mesh_release(bowl);
    edn_mesh_release(ring);
    edn_mesh_release(tray);
    return 0;
}

static edn_body add_mesh(edn_world *world, const edn_mesh *mesh, double x, double y) {
    return add_body(world, ED_DYNAMIC, edn_geometry_mesh(mesh), place(x, y, 0));
}

// It is dynamic, and cannot move.
static edn_body add_held(edn_world *world, const edn_mesh *mesh) {
    const edn_body body = add_mesh(world, mesh, 0, 0);
    edn_body_set_locks(world, body, ED_LOCK_POSITION | ED_LOCK_ROTATION);
    return body;
}

static void make_slippery(edn_world *world, edn_body a, edn_body b) {
    set_surface(world, a, 0, 0);
    set_surface(world, b, 0, 0);
}

// ---- Bodies in hollows

// The bottom of the bowl is a cone, whose sides rise by half of a row's angle.
static double height_in_bowl(double radius) {
    return -0.98 + radius / cos((double)PI / (4 * BOWL_DETAIL));
}

static void a_ball_rests_at_the_bottom_of_a_bowl_on_the_floor(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body vessel = add_mesh(world, bowl, 0, 1);
    edn_body_set_locks(world, vessel, ED_LOCK_ROTATION);
    const edn_body marble = add_body(world, ED_DYNAMIC, ball(0.15), place(0.4, 1.5, 0.1));
    edn_body_set_drag(world, marble, 2);
    edn_body_set_angular_drag(world, marble, 2);
    step_world(world, 600);
    assert_near(y_of(world, vessel), 1, GIVE);
    assert_near(y_of(world, marble) - y_of(world, vessel), height_in_bowl(0.15), GIVE);
    assert_true(edn_body_is_asleep(world, marble) && edn_body_is_asleep(world, vessel));
}

// Its rim has a flat as wide as one side, and curves away from that.
static void a_ring_that_lands_on_a_flat_of_its_rim_stays_standing(void **state) {
    const double profile[][2] = {{0.3, -0.25}, {0.6, -0.25}, {0.6, 0.25}, {0.3, 0.25}};
    const double arch[][2] = {{0, 0},     {0.1, 0},   {0.25, 0.02}, {0.4, 0.07},
                              {0.6, 0.6}, {0.3, 0.6}, {0.1, 0.2},   {0, 0.2}};
    soup_t soup = DIM == 3 ? soup_lathe(profile, COUNT_OF(profile), 16) : soup_lathe(arch, COUNT_OF(arch), 0);
    edn_mesh *mesh = mesh_of(soup);
    for (int trial = 0; trial < 12; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        if (trial % 2)
            add_floor(world);
        else
            add_body(world, ED_STATIC, edn_geometry_mesh(tray), place(0.9, -0.1, 0.1));
        const edn_body body = add_mesh(world, mesh, 0, 1 + 0.1 * trial);
        if (DIM == 3) set_rotation(world, body, tilt(PI / 2));
        step_world(world, 45);
        assert_at_most(speed_of(world, body), 0.05);
    }
    edn_mesh_release(mesh);
}

// The static bowl has no pieces, and so no internal edges.
static void a_ball_rolls_in_a_bowl_as_in_a_static_one(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_held(world, bowl);
    soup_t soup = soup_bowl(0.98, 1, BOWL_DETAIL);
    add_static_mesh(world, soup_to_mesh(&soup), place(4, 0, 0));
    const edn_body marble = add_body(world, ED_DYNAMIC, ball(0.2), place(-0.55, -0.55, 0));
    const edn_body twin = add_body(world, ED_DYNAMIC, ball(0.2), place(3.45, -0.55, 0));
    edn_body_set_velocity(world, marble, xyz(0, 0, 1));
    edn_body_set_velocity(world, twin, xyz(0, 0, 1));
    double highest_beyond = -1;
    for (int step = 0; step < 90; ++step) {
        step_world(world, 1);
        const vec_t at = point_to_vec(edn_body_get_position(world, marble));
        assert_vec_near(at, point_sub(edn_body_get_position(world, twin), place(4, 0, 0)), 0.01);
        assert_near(vec_length(at), 0.78, 0.005);
        if (at.x > 0) highest_beyond = fmax(highest_beyond, at.y);
    }
    assert_between(highest_beyond, -0.6, -0.549);
}

static void a_box_slides_over_a_tray_and_stops_at_its_wall(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body vessel = add_mesh(world, tray, 0, 0);
    const edn_body block = add_body(world, ED_DYNAMIC, cube(0.3), place(-1.5, 0.25, -0.7));
    ed_material ice = ed_material_make(0, 0);
    ice.friction_mix = ED_MIX_MINIMUM;
    edn_shape_set_material(world, first_shape(world, block), ice);
    step_world(world, 20);
    edn_body_set_velocity(world, block, xyz(2, 0, 0.6));
    for (int step = 0; step < 90; ++step) {
        step_world(world, 1);
        assert_vec_near(edn_body_get_velocity(world, block), xyz(2, 0, 0.6), 0.005);
    }
    step_world(world, 20);
    assert_near(x_of(world, block) - x_of(world, vessel), 1.9 - 0.15, 0.01);
    assert_near(y_of(world, block), 0.25, 2 * GIVE);
}

// Its top is y = 0, and is cut up by the dome under it.
static edn_mesh *make_arch(void) {
    const double profile[][2] = {{0, 0},      {1, 0},       {1, -0.6},    {0.9, -0.6},
                                 {0.8, -0.3}, {0.6, -0.12}, {0.3, -0.03}, {0, -0.02}};
    return mesh_of(soup_lathe(profile, COUNT_OF(profile), 8));
}

static void check_glide(edn_world *world, edn_body glider, double speed, int steps) {
    edn_body_set_locks(world, glider, ED_LOCK_ROTATION);
    step_world(world, 20);
    edn_body_set_velocity(world, glider, xyz(speed, 0, 0));
    for (int step = 0; step < steps; ++step) {
        step_world(world, 1);
        assert_vec_near(edn_body_get_velocity(world, glider), xyz(speed, 0, 0), 0.02);
    }
}

// The plank is too large to collide with facets, so its front edge crosses the internal edges of the pieces.
static void a_plank_slides_over_the_internal_edges_of_a_flat_top(void **state) {
    edn_mesh *arch = make_arch();
    for (int speed = 1; speed < 6; speed += 2) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body plank = add_body(world, ED_DYNAMIC, box(3, 0.2, 0.5), place(-2.2, 0.1, 0.1));
        make_slippery(world, add_held(world, arch), plank);
        check_glide(world, plank, speed, 120 / speed);
    }
    edn_mesh_release(arch);
}

static void a_concave_bodys_internal_edges_slide_over_the_edge_of_static_geometry(void **state) {
    edn_mesh *arch = make_arch();
    for (int is_mesh = 0; is_mesh < 2; ++is_mesh) {
        edn_world *world = fixture_open(state, GRAVITY);
        const edn_body block = is_mesh
                                   ? add_static_mesh(world, box_mesh(xyz(0.4, 0.4, 0.4)), place(0, -0.2, 0.1))
                                   : add_body(world, ED_STATIC, cube(0.4), place(0, -0.2, 0.1));
        const edn_body dish = add_mesh(world, arch, -0.8, 0);
        set_rotation(world, dish, tilt(PI));
        make_slippery(world, block, dish);
        check_glide(world, dish, 2, 45);
    }
    edn_mesh_release(arch);
}

// ---- Holes

static edn_body add_peg(edn_world *world, edn_geometry geometry) {
    const edn_body peg = add_body(world, ED_STATIC, geometry, place(0, 0, 0));
    if (DIM == 3) set_rotation(world, peg, rot_from_angular(about((double)PI / 2, 0, 0)));
    return peg;
}

// The top of the peg is at 0.05, and a side of the hole is 0.45 cos(pi / 24) from the ring's centre.
static void a_ring_hangs_on_a_peg(void **state) {
    const double tolerance = edn_mesh_get_pieces(ring, NULL).tolerance;
    const edn_geometry pegs[] = {DIM == 3 ? upright(ED_GEOMETRY_CAPSULE, 0.05, 0.6) : ball(0.05),
                                 DIM == 3 ? upright(ED_GEOMETRY_CYLINDER, 0.05, 3) : box(0.01, 0.1, 0)};
    for (int i = 0; i < 2; ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_peg(world, pegs[i]);
        const edn_body hoop = add_mesh(world, ring, 0, 0.3);
        edn_body_set_drag(world, hoop, 0.5F);
        step_world(world, 300);
        const double hole = 0.45 * cos((double)PI / RING_SIDES);
        assert_between(y_of(world, hoop), 0.05 - 0.45 - GIVE, 0.05 - hole + (i ? tolerance : 0) + GIVE);
    }
}

static void a_ring_falls_round_a_post_of_static_triangles(void **state) {
    if (DIM == 2) skip();
    edn_world *world = fixture_open(state, GRAVITY);
    soup_t soup = {0};
    soup_add_box(&soup, xyz(0, -0.5, 0), xyz(8, 1, 8));
    soup_add_box(&soup, xyz(0, 0.4, 0), xyz(0.3, 1, 0.3));
    add_static_mesh(world, soup_to_mesh(&soup), place(0, 0, 0));
    const edn_body hoop = add_mesh(world, ring, 0.1, 2);
    set_rotation(world, hoop, rot_from_angular(about(1.4, 0, 0)));
    step_world(world, 150);
    assert_near(y_of(world, hoop), 0.05, GIVE);
    edn_body_set_velocity(world, hoop, xyz(6, 0, 0));
    step_world(world, 60);
    assert_at_most(vec_length(point_to_vec(edn_body_get_position(world, hoop))), 0.45 - 0.15 + 0.02);
}

// Each link starts slack, and is turned a quarter from the last. Taut, their centres are two holes' radii
// apart.
static void the_links_of_a_chain_stay_linked(void **state) {
    if (DIM == 2) skip();
    edn_world *world = fixture_open(state, GRAVITY);
    edn_body links[6] = {add_held(world, ring)};
    for (int i = 1; i < 6; ++i) {
        links[i] = add_mesh(world, ring, 0, -0.7 * i);
        set_rotation(world, links[i], rot_from_angular(about(0, i * (double)PI / 2, 0)));
        edn_body_set_drag(world, links[i], 1);
    }
    edn_body_set_velocity(world, links[5], xyz(6, 0, 3));
    step_world(world, 400);
    const double tolerance = edn_mesh_get_pieces(ring, NULL).tolerance;
    for (int i = 1; i < 6; ++i)
        assert_between(y_of(world, links[i - 1]) - y_of(world, links[i]), 0.88 - 2 * tolerance,
                       0.9 + 4 * GIVE);
}

// The walls are 0.03 thick on the level and spread by 0.3 for each 1 up, so each cup is 0.1 above the last.
static void cups_stack(void **state) {
    const double profile[][2] = {{0, 0}, {0.2, 0}, {0.35, 0.5}, {0.32, 0.5}, {0.179, 0.03}, {0, 0.03}};
    edn_mesh *cup = mesh_of(soup_lathe(profile, COUNT_OF(profile), 12));
    const double tolerance = edn_mesh_get_pieces(cup, NULL).tolerance;
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    edn_body cups[4];
    for (int i = 0; i < 4; ++i)
        cups[i] = add_mesh(world, cup, 0.01 * i, 0.55 * i);
    edn_mesh_release(cup);
    step_world(world, 300);
    for (int i = 1; i < 4; ++i) {
        assert_between(y_of(world, cups[i]) - y_of(world, cups[i - 1]), 0.1 - 0.015, 0.1 + tolerance / 0.28);
        assert_true(edn_body_is_asleep(world, cups[i]));
    }
}

// ---- Fast bodies

static void a_bullet_flies_into_a_bowl_and_stops_at_its_bottom(void **state) {
    const edn_geometry bullets[] = {ball(0.02), cube(0.04)};
    for (int i = 0; i < 2; ++i) {
        edn_world *world = fixture_open(state, 0);
        add_held(world, bowl);
        const edn_body bullet = add_body(world, ED_DYNAMIC, bullets[i], place(0, 3, 0));
        edn_body_set_continuous(world, bullet, true);
        edn_body_set_velocity(world, bullet, xyz(0, -300, 0));
        step_world(world, 1);
        // It has the rest of the step to glance off the facets round the bottom.
        const point_t at = edn_body_get_position(world, bullet);
        assert_between(vec_length(point_to_vec(at)), 0.93, 0.005 - height_in_bowl(0.02));
        assert_at_most(at.y, -0.93);
        step_world(world, 2);
        assert_at_most(vec_length(point_to_vec(edn_body_get_position(world, bullet))), 0.98);
    }
}

// Upside down, it passes its rim over the pebble, and is stopped when its bottom arrives.
static void a_thrown_bowl_is_stopped_by_a_pebble_inside_it(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body vessel = add_mesh(world, bowl, 0, 3);
    make_slippery(world, vessel, add_body(world, ED_STATIC, cube(0.06), place(0, 0, 0)));
    set_rotation(world, vessel, tilt(PI));
    edn_body_set_locks(world, vessel, ED_LOCK_ROTATION | ED_LOCK_POSITION_X | ED_LOCK_POSITION_Z);
    edn_body_set_velocity(world, vessel, xyz(0, -200, 0));
    step_world(world, 5);
    assert_between(y_of(world, vessel), 0.03 - 0.98 - GIVE,
                   0.04 - 0.98 + edn_mesh_get_pieces(bowl, NULL).tolerance);
}

// ---- One shape to the user

static void a_pair_has_one_enter_and_one_exit(void **state) {
    static event_checker_t checker;
    checker = (event_checker_t){0};
    edn_world *world = fixture_open(state, 0);
    const edn_body vessel = add_held(world, tray);
    edn_shape_set_response(world, first_shape(world, vessel), ED_RESPONSE_COLLIDE_WITH_EVENTS);
    const edn_body marble = add_body(world, ED_DYNAMIC, ball(0.1), place(1.5, 0.21, 1.4));
    for (int step = 0; step < 120; ++step) {
        edn_body_add_force(world, marble, xyz(3, step < 90 ? -10 : 10, 3), ED_ACCELERATION);
        edn_world_step(world, STEP);
        event_checker_read(&checker, world);
        if (step == 89)
            assert_point_near(edn_body_get_position(world, marble), place(1.8, 0.2, 1.8), 2 * GIVE);
    }
    assert_int_equal(checker.collision_enters, 1);
    assert_int_equal(checker.count, 0);
    assert_int_equal(edn_body_get_shapes(world, vessel, NULL, 0), 1);
}

static void a_trigger_in_the_hole_is_entered_only_by_the_wire(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_trigger(world, cube(0.2), place(0, 0, 0));
    const edn_body hoop = add_mesh(world, ring, 0, 0);
    edn_body_set_velocity(world, hoop, xyz(1, 0, 0));
    assert_int_equal(step_world(world, 18).trigger_enters, 0);
    const event_counts_t counts = step_world(world, 30);
    assert_int_equal(counts.trigger_enters, 1);
    assert_int_equal(counts.trigger_exits, 1);
}

static void queries_pass_through_the_hole_and_find_one_shape(void **state) {
    edn_world *world = fixture_open(state, 0);
    const edn_body hoop = add_mesh(world, ring, 0, 0);
    const double hole = 0.45 * cos((double)PI / RING_SIDES);
    const vec_t through = DIM == 3 ? xyz(0, 0, 4) : xyz(0, 0.1, 0);
    const pose_t before = pose_at(0.1, 0, -2);
    const edn_geometry block = cube(0.3);
    assert_false(edn_world_raycast(world, before.position, through, NULL, NULL));
    assert_false(edn_world_shape_cast(world, &block, before, through, NULL, NULL));
    assert_int_equal(overlap_ball(world, place(0, 0, 0), 0.42F, NULL, NULL, 0), 0);
    assert_int_equal(overlap_ball(world, place(0, 0, 0), 0.47F, NULL, NULL, 0), 1);

    edn_hit hits[4];
    assert_true(edn_world_raycast(world, place(0, 0, 0), xyz(2, 0, 1e-4), NULL, hits));
    assert_near(hits[0].distance, hole, 1e-4);
    assert_same(hits[0].collider.shape, first_shape(world, hoop));
    assert_int_equal(hits[0].collider.child, 0);
    const edn_geometry marble = ball(0.1);
    assert_true(edn_world_shape_cast(world, &marble, pose_at(0, 0, 0), xyz(2, 0, 0), NULL, hits));
    assert_near(hits[0].distance, hole - 0.1, 1e-4);
    const edn_probe across = edn_probe_ray(place(-2, 0, 0), xyz(4, 0, 1e-4));
    assert_int_equal(edn_world_query_all(world, &across, NULL, hits, 4), 1);

    // A ray skips a shape that it starts in.
    assert_false(edn_world_raycast(world, place(-0.5, 0, 0), xyz(4, 0, 0), NULL, NULL));
    const edn_probe in_wire = edn_probe_point(place(-0.5, 0, 0));
    assert_true(edn_world_query_any(world, &in_wire, NULL));
}

static void a_blast_in_a_bowl_pushes_the_nearest_point_of_its_wall(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_mesh(world, bowl, 0, 0);
    edn_explosion_def def;
    edn_explosion_def_init(&def);
    def.position = place(0, -0.7, 0);
    def.force = 10;
    def.radius = 2;
    def.occlusion = true;
    edn_explosion_hit hit;
    assert_int_equal(edn_world_explode(world, &def, &hit, 1), 1);
    assert_near(hit.distance, 0.28 * cos((double)PI / (4 * BOWL_DETAIL)), 1e-4);
    assert_near(hit.impulse.y, -10 * (1 - 0.28 / 2), 0.05);
    assert_near(hit.exposure, 1, 1e-6);
}

static void a_character_walks_in_a_tray_as_far_as_its_wall(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    const edn_body vessel = add_mesh(world, tray, 0, 0);
    edn_body_set_mass(world, vessel, 20000);
    const edn_body character = add_character(world, place(0, 0.11, 0));
    pass_time(world, 0.3, 60);
    walk_for(world, character, xyz(2, 0, 2), 2, 60);
    assert_point_near(edn_body_get_position(world, character), place(1.9 - RADIUS, 0.1, 1.9 - RADIUS), 0.01);
    assert_point_near(edn_body_get_position(world, vessel), place(0, 0, 0), 0.005);
}

static void a_concave_body_may_change_its_type_and_its_geometry_while_it_holds_a_ball(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body vessel = add_held(world, tray);
    const edn_body marble = add_body(world, ED_DYNAMIC, ball(0.1), place(1.8, 0.2, 1.8));
    for (int i = 0; i < 4; ++i) {
        edn_body_set_type(world, vessel, i % 2 ? ED_DYNAMIC : ED_KINEMATIC);
        step_world(world, 5);
        assert_near(y_of(world, marble), 0.2, GIVE);
    }
    const edn_geometry geometries[] = {box(4, 0.2, 4), edn_geometry_mesh(tray)};
    for (int i = 0; i < 2; ++i) {
        edn_shape_set_geometry(world, first_shape(world, vessel), &geometries[i]);
        step_world(world, 5);
        assert_near(y_of(world, marble), 0.2, GIVE);
    }
}

static void with_one_piece_it_is_its_hull(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    soup_t soup = soup_tray(2, 0.5, 0.1);
    edn_mesh *lidded = soup_to_pieces(&soup, 1, 0);
    const edn_body vessel = add_held(world, lidded);
    edn_mesh_release(lidded);
    const edn_body marble = add_body(world, ED_DYNAMIC, ball(0.1), place(0, 0.7, 0));
    step_world(world, 60);
    assert_near(y_of(world, marble), 0.6, GIVE);
    assert_close(edn_body_get_mass(world, vessel),
                 DIM == 3 ? 1000 * (8 - 3.8 * 3.8 * 0.4) : 1000 * (2 - 3.8 * 0.4), 1e-5);
}

static void the_edges_that_are_drawn_are_those_of_the_pieces(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_mesh(world, tray, 0, 0);
    const edn_mesh_pieces pieces = edn_mesh_get_pieces(tray, NULL);
    const edn_draw_def def = recorder_begin(ED_DRAW_COLLIDER_EDGES);
    for (size_t i = 0; i < pieces.count; ++i) {
        const edn_geometry piece = edn_geometry_hull(pieces.hulls[i]);
        edn_geometry_draw(&piece, pose_at(0, 0, 0), 0, &def, NULL);
    }
    const double length = recorded_length();
    record_world(world, ED_DRAW_COLLIDER_EDGES | ED_DRAW_COLLIDERS);
    assert_close(recorded_length(), length, 1e-5);
    assert_close(recorded_volume(), edn_mesh_get_info(tray).volume, 1e-4);
}

int test_concave_bodies(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_ball_rests_at_the_bottom_of_a_bowl_on_the_floor),
        fixture_test(a_ring_that_lands_on_a_flat_of_its_rim_stays_standing),
        fixture_test(a_ball_rolls_in_a_bowl_as_in_a_static_one),
        fixture_test(a_box_slides_over_a_tray_and_stops_at_its_wall),
        fixture_test(a_plank_slides_over_the_internal_edges_of_a_flat_top),
        fixture_test(a_concave_bodys_internal_edges_slide_over_the_edge_of_static_geometry),
        fixture_test(a_ring_hangs_on_a_peg),
        fixture_test(a_ring_falls_round_a_post_of_static_triangles),
        fixture_test(the_links_of_a_chain_stay_linked),
        fixture_test(cups_stack),
        fixture_test(a_bullet_flies_into_a_bowl_and_stops_at_its_bottom),
        fixture_test(a_thrown_bowl_is_stopped_by_a_pebble_inside_it),
        fixture_test(a_pair_has_one_enter_and_one_exit),
        fixture_test(a_trigger_in_the_hole_is_entered_only_by_the_wire),
        fixture_test(queries_pass_through_the_hole_and_find_one_shape),
        fixture_test(a_blast_in_a_bowl_pushes_the_nearest_point_of_its_wall),
        fixture_test(a_character_walks_in_a_tray_as_far_as_its_wall),
        fixture_test(a_concave_body_may_change_its_type_and_its_geometry_while_it_holds_a_ball),
        fixture_test(with_one_piece_it_is_its_hull),
        fixture_test(the_edges_that_are_drawn_are_those_of_the_pieces),
    };
    return cmocka_run_group_tests(tests, make_meshes, release_meshes);
}
