// The character controller on static geometry: collide and slide, slopes, stairs and crouching.
#include "character_builders.h"
#include "support/draw_recorder.h"
#include "support/scenes/meshes.h"

static edn_body add_soup(edn_world *world, soup_t *soup) {
    edn_mesh *mesh = soup_to_mesh(soup);
    const edn_body body = add_body(world, ED_STATIC, edn_geometry_mesh(mesh), place(0, 0, 0));
    edn_mesh_release(mesh);
    return body;
}

static void a_character_falls_on_a_parabola_lands_and_then_does_not_move_by_a_bit(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body floor = add_floor(world);
    const edn_body character = add_character(world, place(0.3, 4.9, 0));
    pass_time(world, 0.5, 60);
    assert_near(y_of(world, character), 4.9 - GRAVITY * 0.25 / 2, 1e-4);
    assert_false(is_grounded(world, character));
    pass_time(world, 0.5, 60);
    edn_character_hit hit;
    assert_int_equal(edn_character_get_hits(world, character, &hit, 1), 1);
    assert_same(hit.collider.body, floor);
    assert_near(hit.speed, sqrt(2 * GRAVITY * 4.9), GRAVITY * STEP);

    const edn_character_state now = edn_character_get_state(world, character);
    assert_same(now.ground.body, floor);
    assert_vec_near(now.ground_normal, xyz(0, 1, 0), 1e-5);
    assert_point_near(now.ground_point, place(0.3, 0, 0), SNUG);
    const point_t rest = edn_body_get_position(world, character);
    assert_point_near(rest, place(0.3, 0, 0), SNUG);
    walk_for(world, character, xyz(0, 0, 0), 2, 60);
    assert_point_near(edn_body_get_position(world, character), rest, 0);
    assert_int_equal(edn_character_get_hits(world, character, NULL, 0), 0);
}

static void a_running_jump_is_as_high_and_as_long_at_any_step(void **state) {
    FOR_EACH_RATE(rate) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_floor(world);
        const edn_body character = add_character(world, place(0, 0, 0));
        edn_body_set_gravity_scale(world, character, 2);
        pass_time(world, 0.1, *rate);
        walk_for(world, character, xyz(4, 0, 0), 0.5, *rate);
        edn_character_jump(world, character, 10);
        pass_time(world, 0.5, *rate);
        assert_point_near(edn_body_get_position(world, character),
                          place(distance_from_rest(1, 4), 100 / (4 * GRAVITY), 0), SNUG);
        assert_vec_near(edn_body_get_velocity(world, character), xyz(4, 0, 0), 1e-3);
    }
}

// Tiles whose faces are flush, as a floor or as a wall: boxes, or one mesh.
static void add_tiles(edn_world *world, bool is_mesh, vec_t first) {
    soup_t soup = {0};
    for (int i = 0; i < 30; ++i) {
        const vec_t center = vec_add(first, xyz(0.5 * i, 0, 0));
        if (is_mesh) {
            soup_add_box_face(&soup, center, xyz(0.5, 4, 4), first.y < 0 ? 1 : DIM - 1, first.y < 0);
        } else {
            add_body(world, ED_STATIC, box(0.5, 4, 4), point_add(place(0, 0, 0), center));
        }
    }
    if (is_mesh) add_soup(world, &soup);
}

static void internal_edges_in_a_floor_and_a_wall_are_not_felt(void **state) {
    for (int is_mesh = 0; is_mesh < 2; ++is_mesh) {
        FOR_EACH_RATE(rate) {
            edn_world *world = fixture_open(state, GRAVITY);
            add_tiles(world, is_mesh, xyz(-1, -2, 0));
            if (DIM == 3) add_tiles(world, is_mesh, xyz(-1, 2, 2 + RADIUS));
            const edn_body character = add_character(world, place(0, 0, 0));
            pass_time(world, 0.1, *rate);
            walk_for(world, character, xyz(5, 0, 2), 0.5, *rate);
            const double start = x_of(world, character);
            for (int i = 1; i <= 2 * *rate; ++i) {
                walk_for(world, character, xyz(5, 0, 2), 1.0 / *rate, *rate);
                assert_point_near(edn_body_get_position(world, character),
                                  place(start + 5.0 * i / *rate, 0, 0), SNUG);
            }
        }
    }
}

static void a_character_slides_down_a_wall_of_bricks_as_fast_as_it_falls(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    for (int i = 0; i < 40; ++i)
        add_block(world, RADIUS, 1, 0.25 * i, 0.25 * (i + 1));
    const edn_body character = add_character(world, place(0, 7, 0));
    edn_character_move(world, character, xyz(6, 0, 0));
    pass_time(world, 1, 60);
    assert_point_near(edn_body_get_position(world, character), place(0, 7 - GRAVITY / 2, 0), SNUG);
}

static void a_wall_stops_it_at_any_speed_and_is_reported(void **state) {
    static const double speeds[] = {3, 40, 3000};
    for (size_t i = 0; i < COUNT_OF(speeds); ++i) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_floor(world);
        const edn_body wall = add_block(world, 2, 2.01, 0, 3);
        edn_character_def def = make_character_def();
        def.acceleration = 1e6F;
        const edn_body character = add_character_with(world, place(0, 0, 0), &def);
        pass_time(world, 0.1, 60);
        walk_for(world, character, xyz(speeds[i], 0, 0), 1, 60);
        assert_point_near(edn_body_get_position(world, character), place(2 - RADIUS, 0, 0), SNUG);
        assert_at_most(speed_of(world, character), 1e-3 * speeds[i]);
        edn_character_hit hit;
        assert_int_equal(edn_character_get_hits(world, character, &hit, 1), 1);
        assert_same(hit.collider.body, wall);
        assert_vec_near(hit.normal, xyz(-1, 0, 0), 1e-4);
        assert_near(hit.point.x, 2, 1e-4);
    }
}

static void assert_stays(edn_world *world, edn_body character, vec_t velocity, point_t where, int rate) {
    for (int i = 0; i < 20; ++i) {
        walk_for(world, character, velocity, 1.0 / rate, rate);
        assert_point_near(edn_body_get_position(world, character), where, 4 * SNUG);
    }
}

// A ceiling that comes down to the floor, and in 3D two walls 30 degrees apart.
static void a_character_rests_in_a_sharp_corner_and_walks_out_again(void **state) {
    const double angle = (double)PI / 12;
    FOR_EACH_RATE(rate) {
        for (int has_walls = 0; has_walls < DIM - 1; ++has_walls) {
            edn_world *world = fixture_open(state, GRAVITY);
            add_floor(world);
            for (int side = -1; has_walls && side < 2; side += 2) {
                set_rotation(world, add_slope(world, 10, 0),
                             rot_mul(rot_from_angular(about(0, -side * angle, 0)),
                                     rot_from_angular(about(side * (double)PI / 2, 0, 0))));
            }
            if (!has_walls) add_slope(world, 10, (double)PI - angle);
            const double clearance = has_walls ? RADIUS : RADIUS + (HEIGHT - RADIUS) * cos(angle);
            const point_t corner = place(10 - clearance / sin(angle), 0, 0);
            const edn_body character = add_character(world, place(0, 0, has_walls));
            walk_for(world, character, xyz(6, 0, 0), 2.5, *rate);
            assert_stays(world, character, xyz(6, 0, 0), corner, *rate);
            walk_for(world, character, xyz(-6, 0, 0), 0.5, *rate);
            assert_near(x_of(world, character), corner.x - distance_from_rest(0.5, 6), 4 * SNUG);
        }
    }
}

static void a_character_climbs_a_slope_at_the_limit_and_not_a_steeper_one(void **state) {
    const double angle = (double)PI / 4;
    FOR_EACH_RATE(rate) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_floor(world);
        const edn_body slope = add_slope(world, 1, angle);
        const edn_body character = add_character(world, place(0, 0, 0));
        pass_time(world, 0.1, *rate);
        walk_for(world, character, xyz(4, 0, 0), 1, *rate);
        assert_vec_near(edn_body_get_velocity(world, character), xyz(4, 4, 0), 1e-3);
        walk_for(world, character, xyz(0, 0, 0), 1, *rate);
        assert_point_near(edn_body_get_position(world, character), place(4, 3 + RADIUS * (sqrt(2) - 1), 0),
                          SNUG);
        walk_for(world, character, xyz(-8, 0, 0), 1, *rate);
        assert_near(y_of(world, character), 0, SNUG);

        set_rotation(world, slope, tilt(angle + 0.02));
        walk_for(world, character, xyz(4, 0, 0), 2, *rate);
        assert_stays(world, character, xyz(4, 0, 0), place(1 - RADIUS * tan(angle / 2 + 0.01), 0, 0), *rate);
        edn_character_jump(world, character, 5);
        pass_time(world, 0.5, *rate);
        assert_near(y_of(world, character), 25 / (2 * GRAVITY), SNUG);
        assert_false(is_grounded(world, character));
        pass_time(world, 0.6, *rate);
        assert_near(y_of(world, character), 0, SNUG);
    }
}

static void between_two_steep_slopes_it_can_stand_and_jump(void **state) {
    FOR_EACH_RATE(rate) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_slope(world, 0, (double)PI / 3);
        add_slope(world, 0, -(double)PI / 3);
        const edn_body character = add_character(world, place(0.4, 2, 0));
        pass_time(world, 1, *rate);
        assert_stays(world, character, xyz(3, 0, 0), place(0, RADIUS, 0), *rate);
        edn_character_jump(world, character, 5);
        pass_time(world, 0.5, *rate);
        assert_near(y_of(world, character), RADIUS + 25 / (2 * GRAVITY), 4 * SNUG);
    }
}

static void a_character_takes_stairs_up_and_down_at_its_own_speed_and_can_stop_on_them(void **state) {
    static const double speeds[] = {0.5, 6};
    FOR_EACH_RATE(rate) {
        for (size_t i = 0; i < 2 * COUNT_OF(speeds); ++i) {
            edn_world *world = fixture_open(state, GRAVITY);
            const double speed = speeds[i / 2];
            soup_t soup = {0};
            add_floor(world);
            for (int stair = 0; stair < 5; ++stair) {
                const double left = 0.5 + 0.25 * stair;
                if (i % 2)
                    soup_add_box(&soup, xyz((left + 5) / 2, 0.1 + 0.2 * stair, 0), xyz(5 - left, 0.2, 4));
                if (i % 2 == 0) add_block(world, left, 5, 0.2 * stair, 0.2 * (stair + 1));
            }
            if (i % 2) add_soup(world, &soup);
            const edn_body character = add_character(world, place(0, 0, 0));
            pass_time(world, 0.1, *rate);
            walk_for(world, character, xyz(speed, 0, 0), 1 / speed, *rate);
            walk_for(world, character, xyz(0, 0, 0), 1.0 / 6, *rate);
            assert_near(x_of(world, character), 1, 0.005);
            assert_stays(world, character, xyz(0, 0, 0), edn_body_get_position(world, character), *rate);
            walk_for(world, character, xyz(speed, 0, 0), 1 / speed, *rate);
            assert_near(y_of(world, character), 1, SNUG);
            walk_for(world, character, xyz(-speed, 0, 0), 3 / speed, *rate);
            assert_near(y_of(world, character), 0, SNUG);
        }
    }
}

static double height_after_ledge(void **state, double step_height, double ledge, double headroom, int rate) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_block(world, 1, 9, 0, ledge);
    add_block(world, -5, 9, ledge + headroom, 5);
    edn_character_def def = make_character_def();
    def.step_height = (float)step_height;
    const edn_body character = add_character_with(world, place(0, 0, 0), &def);
    pass_time(world, 0.1, rate);
    walk_for(world, character, xyz(3, 0, 0), 1, rate);
    return y_of(world, character);
}

static void a_ledge_is_a_step_up_to_the_step_height_if_there_is_headroom(void **state) {
    FOR_EACH_RATE(rate) {
        assert_near(height_after_ledge(state, 0.3, 0.3, 3, *rate), 0.3, SNUG);
        assert_near(height_after_ledge(state, 0.3, 0.31, 3, *rate), 0, SNUG);
        assert_near(height_after_ledge(state, 0.2, 0.21, 3, *rate), 0, SNUG);
        assert_near(height_after_ledge(state, 0.6, 0.59, 3, *rate), 0.59, SNUG);
        assert_near(height_after_ledge(state, 0.6, 0.61, 3, *rate), 0, SNUG);
        assert_near(height_after_ledge(state, 0.6, 0.59, HEIGHT + 0.01, *rate), 0.59, SNUG);
        assert_near(height_after_ledge(state, 0.6, 0.59, HEIGHT - 0.4, *rate), 0, SNUG);
    }
}

static void a_character_snaps_over_a_crest_and_falls_off_a_cliff(void **state) {
    for (int snaps = 0; snaps < 2; ++snaps) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_block(world, -5, 1, -1, 0);
        const edn_body ramp = add_empty_body(world, ED_STATIC, place(1, 0, 0));
        add_shape(world, ramp, box(4, 1, 4), xyz(2, -0.5, 0));
        set_rotation(world, ramp, tilt(-0.6));
        edn_character_def def = make_character_def();
        def.snap_distance = snaps ? 0.3F : 0;
        const edn_body character = add_character_with(world, place(0, 0, 0), &def);
        edn_character_move(world, character, xyz(6, 0, 0));
        while (x_of(world, character) < 2)
            step_world(world, 1);
        assert_int_equal(is_grounded(world, character), snaps);
        pass_time(world, 0.6, 60);
        assert_false(is_grounded(world, character));
    }
}

static void a_ceiling_ends_a_jump(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_block(world, -5, 5, HEIGHT + 0.5, 5);
    const edn_body character = add_character(world, place(0, 0, 0));
    edn_character_jump(world, character, 8);
    while (!edn_character_get_hits(world, character, NULL, 0))
        step_world(world, 1);
    assert_near(y_of(world, character), 0.5, 0.002);
    assert_near(edn_body_get_velocity(world, character).y, 0, GRAVITY * STEP);
}

static void a_character_crouches_into_a_tunnel_and_stands_only_past_it(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_block(world, 1, 4, HEIGHT / 2 + 0.01, 5);
    const edn_body character = add_character(world, place(0, 0, 0));
    walk_for(world, character, xyz(2, 0, 0), 1, 60);
    assert_near(x_of(world, character), 1 - RADIUS, SNUG);
    edn_character_crouch(world, character, true);
    walk_for(world, character, xyz(2, 0, 0), 1, 60);
    assert_near(x_of(world, character), 1 - RADIUS + distance_from_rest(1, 2), SNUG);
    edn_character_crouch(world, character, false);
    while (edn_character_get_state(world, character).is_crouching)
        walk_for(world, character, xyz(2, 0, 0), STEP, 60);
    assert_between(x_of(world, character), 4 + RADIUS - SNUG, 4 + RADIUS + 2 * (double)STEP);
    edn_hit hit;
    assert_true(edn_world_raycast(world, place(x_of(world, character), 3, 0), xyz(0, -3, 0), NULL, &hit));
    assert_near(hit.point.y, HEIGHT, 0.011);
}

static void a_character_that_starts_inside_a_wall_gets_out(void **state) {
    for (int kind = 0; kind < 3; ++kind) {
        for (int i = 0; i < 9; ++i) {
            edn_world *world = fixture_open(state, GRAVITY);
            soup_t soup = {0};
            add_floor(world);
            if (kind == 0) add_block(world, -2, 2, 0, 6);
            for (int brick = 0; kind == 1 && brick < 24; ++brick)
                add_block(world, brick % 4 - 2, brick % 4 - 1, brick >> 2, (brick >> 2) + 1);
            if (kind == 2) soup_add_box(&soup, xyz(0, 3, 0), xyz(4, 6, 20));
            if (kind == 2) add_soup(world, &soup);
            const edn_body character = add_character(world, place(0.25 * i, 0, 0));
            pass_time(world, 1.2, 60);
            assert_true(is_grounded(world, character));
            assert_at_most(speed_of(world, character), 0);
            assert_at_least(y_of(world, character), -SNUG);
            assert_true(fabs(x_of(world, character)) > 2 + RADIUS - SNUG ||
                        y_of(world, character) > 6 - SNUG);
        }
    }
}

static void make_one_way(edn_world *world, edn_body body) {
    ed_material material = ed_material_make(0.6F, 0);
    material.one_way[1] = 1;
    edn_shape_set_material(world, first_shape(world, body), material);
}

static void a_character_jumps_up_through_a_one_way_platform_and_drops_down_through_it(void **state) {
    FOR_EACH_RATE(rate) {
        for (int is_mesh = 0; is_mesh < 2; ++is_mesh) {
            edn_world *world = fixture_open(state, GRAVITY);
            soup_t soup = {0};
            add_floor(world);
            for (int i = 0; i < 2; ++i) {
                if (is_mesh) soup_add_box(&soup, xyz(2 + 2 * i, 0.85, 0), xyz(2, 0.3, 4));
                if (!is_mesh) make_one_way(world, add_block(world, 1 + 2 * i, 3 + 2 * i, 0.7, 1));
            }
            if (is_mesh) make_one_way(world, add_soup(world, &soup));
            const edn_body character = add_character(world, place(0, 0, 0));
            pass_time(world, 0.1, *rate);
            edn_character_drop(world, character);
            walk_for(world, character, xyz(2.85, 0, 0), 1, *rate);
            walk_for(world, character, xyz(0, 0, 0), 0.5, *rate);
            // The first jump is 3 cm short.
            for (int reaches = 0; reaches < 2; ++reaches) {
                edn_character_jump(world, character, (float)sqrt(2 * GRAVITY * (reaches ? 1.03 : 0.97)));
                pass_time(world, 1, *rate);
                assert_point_near(edn_body_get_position(world, character), place(2.85, reaches, 0), SNUG);
            }
            walk_for(world, character, xyz(1, 0, 0), 1, *rate);
            assert_near(y_of(world, character), 1, SNUG);
            edn_character_drop(world, character);
            pass_time(world, 0.5, *rate);
            assert_near(y_of(world, character), 0, SNUG);
        }
    }
}

static void a_characters_up_is_its_bodys_and_it_is_as_exact_far_out(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_block(world, 1e6, 1e6 + 1, -10, 10);
    const edn_body character = add_character(world, place(1e6 - 1, 0, 0));
    set_rotation(world, character, tilt((double)PI / 2));
    pass_time(world, 0.5, 60);
    walk_for(world, character, xyz(0, 2, 0), 1, 60);
    assert_point_near(edn_body_get_position(world, character), place(1e6, distance_from_rest(1, 2), 0), SNUG);
}

static void without_gravity_it_moves_freely_and_slides(void **state) {
    edn_world *world = fixture_open(state, 0);
    add_block(world, 1, 2, -20, 20);
    const edn_body character = add_character(world, place(0, 0, 0));
    edn_character_move(world, character, xyz(3, -4, 0));
    pass_time(world, 1, 60);
    assert_near(x_of(world, character), 1 - RADIUS, SNUG);
    assert_vec_near(edn_body_get_velocity(world, character), xyz(0, -4, 0), 1e-3);
}

static void debug_drawing_shows_its_ground_and_its_hits(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    add_floor(world);
    add_block(world, 1, 2, 0, 3);
    assert_int_equal(record_world(world, ED_DRAW_CHARACTERS), 0);
    const edn_body character = add_character(world, place(0, 0, 0));
    walk_for(world, character, xyz(2, 0, 0), 1, 60);
    record_world(world, ED_DRAW_CHARACTERS);
    assert_non_null(find_recorded(POINTS, xyz(1 - RADIUS, 0, 0)));
    assert_non_null(find_recorded(LINES, xyz(1 - RADIUS, 0.3, 0)));
    assert_near(recorded_bounds(POINTS).high.x, 1, SNUG);
}

int test_character_walking(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_character_falls_on_a_parabola_lands_and_then_does_not_move_by_a_bit),
        fixture_test(a_running_jump_is_as_high_and_as_long_at_any_step),
        fixture_test(internal_edges_in_a_floor_and_a_wall_are_not_felt),
        fixture_test(a_character_slides_down_a_wall_of_bricks_as_fast_as_it_falls),
        fixture_test(a_wall_stops_it_at_any_speed_and_is_reported),
        fixture_test(a_character_rests_in_a_sharp_corner_and_walks_out_again),
        fixture_test(a_character_climbs_a_slope_at_the_limit_and_not_a_steeper_one),
        fixture_test(between_two_steep_slopes_it_can_stand_and_jump),
        fixture_test(a_character_takes_stairs_up_and_down_at_its_own_speed_and_can_stop_on_them),
        fixture_test(a_ledge_is_a_step_up_to_the_step_height_if_there_is_headroom),
        fixture_test(a_character_snaps_over_a_crest_and_falls_off_a_cliff),
        fixture_test(a_ceiling_ends_a_jump),
        fixture_test(a_character_crouches_into_a_tunnel_and_stands_only_past_it),
        fixture_test(a_character_that_starts_inside_a_wall_gets_out),
        fixture_test(a_character_jumps_up_through_a_one_way_platform_and_drops_down_through_it),
        fixture_test(a_characters_up_is_its_bodys_and_it_is_as_exact_far_out),
        fixture_test(without_gravity_it_moves_freely_and_slides),
        fixture_test(debug_drawing_shows_its_ground_and_its_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
