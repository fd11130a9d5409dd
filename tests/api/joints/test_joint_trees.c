// Trees of joints are rigid at any mass ratio, and keep their energy and their momentum.
#include "joint_builders.h"

enum { MOST_BARS = 64 };

static const int rates[] = {30, 60, 144};

// A level row of bars from the origin, each of 1 kg and half a metre, but for the last one's mass.
typedef struct boom {
    edn_body bars[MOST_BARS];
    edn_joint joints[MOST_BARS];
    int count;
} boom_t;

static boom_t add_boom(edn_world *world, ed_joint_type type, int count, double last_mass) {
    boom_t boom = {.count = count};
    for (int i = 0; i < count; ++i) {
        boom.bars[i] =
            add_part(world, box(0.5, 0.1, 0.1), place(0.5 * i + 0.25, 0, 0), i + 1 < count ? 1 : last_mass);
        const edn_body before = i ? boom.bars[i - 1] : THE_WORLD;
        const point_t anchor = place(0.5 * i, 0, 0);
        boom.joints[i] = i % 2 ? add_joint(world, type, boom.bars[i], before, anchor)
                               : add_joint(world, type, before, boom.bars[i], anchor);
    }
    return boom;
}

static double gap_of(const edn_world *world, edn_joint joint) {
    return vec_length(point_sub(edn_joint_get_anchor_a(world, joint), edn_joint_get_anchor_b(world, joint)));
}

static double widest_gap(const edn_world *world, const boom_t *boom) {
    double widest = 0;
    for (int i = 0; i < boom->count; ++i)
        widest = fmax(widest, gap_of(world, boom->joints[i]));
    return widest;
}

// The moment about the root is the sum of m g x.
static void a_welded_beam_is_rigid_at_any_mass_ratio(void **state) {
    for (int i = 0; i < 6; ++i) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const double load = pow(1000, i % 3);
        const boom_t boom = add_boom(world, ED_JOINT_FIXED, MOST_BARS, load);
        for (int k = 0; k < boom.count && i >= 3; ++k)
            edn_joint_set_break_force(world, boom.joints[k], 1e12F);
        run_at(world, rates[i % 3], 1);
        assert_near(y_of(world, boom.bars[MOST_BARS - 1]), 0, 0.005);
        assert_close(torque_of(world, boom.joints[0]), GRAVITY * (63 * 15.75 + load * 31.75), 0.002);
    }
}

// Each brake is a tenth stronger than its load, but for one that is a tenth weaker in the second trial.
static void brakes_hold_all_that_they_can_and_no_more(void **state) {
    for (int trial = 0; trial < 6; ++trial) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const boom_t boom = add_boom(world, ED_JOINT_HINGE, 5, 1000);
        const bool slips = trial >= 3;
        double weak = 0;
        for (int i = 0; i < 5; ++i) {
            const double moment = GRAVITY * (1000 * (2.25 - 0.5 * i) + 0.25 * (4 - i) * (4 - i));
            if (i == 2) weak = 0.9 * moment;
            edn_joint_set_motor(world, boom.joints[i], ED_AXIS_ANGLE,
                                motor_of(0, slips && i == 2 ? weak : 1.1 * moment));
        }
        run_at(world, rates[trial % 3], slips ? 0.2 : 5);
        if (slips) assert_close(torque_of(world, boom.joints[2]), weak, 0.001);
        for (int i = 0; i < 5; ++i)
            assert_true(slips && i == 2 ? angle_of(world, boom.joints[i]) < -0.01
                                        : fabs(angle_of(world, boom.joints[i])) < 1e-4);
    }
}

static void limits_hold_a_heavy_load_at_their_angles(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const boom_t boom = add_boom(world, ED_JOINT_HINGE, 6, 5000);
    for (int i = 0; i < 6; ++i)
        edn_joint_set_limit(world, boom.joints[i], ED_AXIS_ANGLE, between(-0.1, 0.1));
    step_world(world, 180);
    for (int i = 0; i < 6; ++i)
        assert_near(angle_of(world, boom.joints[i]), i % 2 ? 0.1 : -0.1, 1e-4);
    assert_true(edn_body_is_asleep(world, boom.bars[0]));
}

static double energy_of_boom(const edn_world *world, const boom_t *boom) {
    double energy = 0;
    for (int i = 0; i < boom->count; ++i) {
        const edn_body bar = boom->bars[i];
        energy += edn_body_get_mass(world, bar) *
                      (vec_length_sq(edn_body_get_velocity(world, bar)) / 2 + GRAVITY * y_of(world, bar)) +
                  angular_dot(angular_momentum_of(world, bar), edn_body_get_angular_velocity(world, bar)) / 2;
    }
    return energy;
}

static void a_chain_that_whips_stays_closed_and_gains_no_energy(void **state) {
    random_t random = {5};
    for (int trial = 0; trial < 12; ++trial) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const int count = 2 + (int)random_below(&random, 14);
        const double load = pow(10, random_between(&random, -1, 4));
        const boom_t boom = add_boom(world, ED_JOINT_BALL, count, load);
        edn_body_set_velocity(world, boom.bars[count - 1], xyz(0, 0, random_between(&random, 0, 2)));
        const double most = energy_of_boom(world, &boom) + 0.01 * GRAVITY * (count + load) * 0.5 * count;
        for (int step = 0; step < 3 * rates[trial % 3]; ++step) {
            edn_world_step(world, 1.0F / (float)rates[trial % 3]);
            assert_at_most(energy_of_boom(world, &boom), most);
            assert_at_most(widest_gap(world, &boom), 0.01);
        }
    }
}

// About the origin.
typedef struct momentum {
    vec_t linear;
    angular_t angular;
} momentum_t;

static momentum_t momentum_of_boom(const edn_world *world, const boom_t *boom) {
    momentum_t sum = {0};
    for (int i = 0; i < boom->count; ++i) {
        const edn_body bar = boom->bars[i];
        const vec_t momentum = vec_scale(edn_body_get_velocity(world, bar), edn_body_get_mass(world, bar));
        const angular_t orbital = vec_cross(point_to_vec(edn_body_get_position(world, bar)), momentum);
        sum = (momentum_t){vec_add(sum.linear, momentum),
                           angular_add(sum.angular, angular_add(orbital, angular_momentum_of(world, bar)))};
    }
    return sum;
}

static void a_tumbling_tree_keeps_its_momentum(void **state) {
    for (ed_joint_type type = ED_JOINT_BALL; type <= ED_JOINT_FIXED; ++type) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const boom_t boom = add_boom(world, type, 5, 4);
        edn_joint_destroy(world, boom.joints[0]);
        edn_body_set_velocity(world, boom.bars[0], xyz(1, 6, 2));
        edn_body_set_velocity(world, boom.bars[4], xyz(0, -1, 0.5));
        edn_body_set_angular_velocity(world, boom.bars[2], about_z(5));
        const momentum_t before = momentum_of_boom(world, &boom);
        step_world(world, 300);
        const momentum_t after = momentum_of_boom(world, &boom);
        assert_vec_near(after.linear, before.linear, 0.002);
        assert_at_most(angular_length(angular_sub(after.angular, before.angular)),
                       0.005 * angular_length(before.angular));
    }
}

// At 20 rad/s the light bars whip, and have added inertia.
static void a_chain_that_is_whirled_freely_keeps_its_angular_momentum(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const boom_t boom = add_boom(world, ED_JOINT_BALL, 6, 30);
    edn_joint_destroy(world, boom.joints[0]);
    edn_body_set_mass(world, boom.bars[0], 10);
    for (int i = 0; i < 6; ++i) {
        edn_body_set_velocity(world, boom.bars[i],
                              xyz(0, 20 * x_of(world, boom.bars[i]) + 8 * (i % 2), i % 3));
        edn_body_set_angular_velocity(world, boom.bars[i], about_z(20));
    }
    const momentum_t before = momentum_of_boom(world, &boom);
    step_world(world, 60);
    const momentum_t after = momentum_of_boom(world, &boom);
    assert_at_most(angular_length(angular_sub(after.angular, before.angular)),
                   2e-4 * angular_length(before.angular));
}

// A rope does no work, so the load never rises above where its energy would take it.
static void a_slack_rope_catches_a_heavy_load_by_a_light_hook(void **state) {
    for (int trial = 0; trial < 6; ++trial) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const edn_body hook = add_part(world, ball(0.1), place(0, -2, 0), 1);
        const edn_body load = add_part(world, ball(0.5), place(0, -3, 0), 1000);
        const edn_joint rope = hang(world, ED_JOINT_DISTANCE, hook);
        edn_joint_set_limit(world, rope, ED_AXIS_DISTANCE, between(0, 2.4));
        add_joint(world, trial % 2 ? ED_JOINT_DISTANCE : ED_JOINT_BALL, hook, load, place(0, -2.1, 0));
        edn_body_set_velocity(world, load, xyz(1, 0, 0));
        for (int step = 0; step < 4 * rates[trial % 3]; ++step) {
            edn_world_step(world, 1.0F / (float)rates[trial % 3]);
            assert_at_most(y_of(world, load) + pow(speed_of(world, load), 2) / (2 * GRAVITY),
                           -3 + 1 / (2 * GRAVITY) + 0.01);
            assert_at_most(edn_joint_get_position(world, rope, ED_AXIS_DISTANCE), 2.42);
        }
    }
}

// Five light links on slack ropes fall with a heavy load, which then pulls them straight within a sub-step.
static void a_rope_that_snaps_straight_throws_nothing_higher(void **state) {
    random_t random = {11};
    for (int trial = 0; trial < 150; ++trial) {
        edn_world *world = fixture_open_sleepless(state, GRAVITY);
        const double mass = random_between(&random, 500, 1500);
        edn_body bodies[7] = {THE_WORLD};
        for (int i = 1; i <= 6; ++i) {
            bodies[i] = add_part(world, ball(i < 6 ? 0.05 : 0.1), place(0, -0.33 * i, 0), i < 6 ? 1 : mass);
            edn_joint_def def =
                make_joint_def(ED_JOINT_DISTANCE, bodies[i - 1], bodies[i], place(0, -0.33 * (i - 1), 0));
            def.anchor_b = place(0, -0.33 * i, 0);
            const edn_joint rope = edn_joint_create(world, &def);
            if (i < 5)
                edn_joint_set_limit(world, rope, ED_AXIS_DISTANCE,
                                    between(0, random_between(&random, 0.38, 0.43)));
        }
        edn_body_set_velocity(world, bodies[6], xyz(1.1, 0, 0));
        for (int step = 0; step < 72; ++step) {
            edn_world_step(world, 1.0F / 144);
            assert_at_most(y_of(world, bodies[6]) + pow(speed_of(world, bodies[6]), 2) / (2 * GRAVITY),
                           -0.33 * 6 + 1.1 * 1.1 / (2 * GRAVITY) + 0.01);
        }
    }
}

// Two joints with random frames hold a thin bar to another, or to the world. A joint closes at 4 m/s.
static void joints_that_contradict_each_other_fling_nothing(void **state) {
    random_t random = {4};
    for (int trial = 0; trial < 36; ++trial) {
        edn_world *world = fixture_open_sleepless(state, 0);
        const edn_body bar = add_part(world, box(1, 0.08, 0.08), place(0, 0, 0), 1);
        const edn_body other = trial % 2 ? THE_WORLD : add_part(world, box(1, 0.08, 0.08), place(0, 0, 0), 5);
        for (int i = 0; i < 2; ++i) {
            edn_joint_def def =
                make_joint_def((ed_joint_type)(trial / (i ? 2 : 6) % 3), other, bar, place(0, 0, 0));
            def.use_frames = true;
            def.frame_a = (edn_transform){random_vec(&random, -0.5F, 0.5F), random_rot(&random)};
            def.frame_b = (edn_transform){random_vec(&random, -0.5F, 0.5F), random_rot(&random)};
            edn_joint_create(world, &def);
        }
        for (int step = 0; step < 300; ++step) {
            step_world(world, 1);
            assert_at_most(speed_of(world, bar), 20);
        }
    }
}

static void join_at_random(edn_world *world, random_t *random, edn_body a, edn_body b) {
    static const ed_joint_type types[] = {ED_JOINT_HINGE, ED_JOINT_FIXED, ED_JOINT_SLIDER, ED_JOINT_SLIDER};
    join_with_random_frames(world, random, types[random_below(random, 4)], a, b);
}

// Up to six bars have more joints than they can obey, and half of those slide. With no gravity all their
// energy is the joints' doing. The manual allows 8 m/s, and a bar that is not yet strained may add to that.
static void a_tangle_of_sliders_gains_a_bounded_energy(void **state) {
    random_t random = {7};
    for (int trial = 0; trial < 60; ++trial) {
        edn_world *world = fixture_open_sleepless(state, 0);
        edn_body bars[6];
        const uint32_t count = 2 + random_below(&random, 5);
        for (uint32_t i = 0; i < count; ++i)
            bars[i] = add_part(world, box(1, 0.08, 0.08), place(i, 0, 0), 1 + 10 * (i % 3));
        for (uint32_t i = 1; i < count; ++i)
            join_at_random(world, &random, bars[random_below(&random, i)], bars[i]);
        for (int i = 0; i < 3; ++i)
            join_at_random(world, &random, trial % 2 ? THE_WORLD : bars[0],
                           bars[1 + random_below(&random, count - 1)]);
        for (int step = 0; step < 180; ++step) {
            step_world(world, 1);
            assert_at_most(rms_speed(world, bars, count), 2 * 8);
        }
    }
}

// Two welds that are 30 cm at odds strain the pair, which a force must still speed up as a whole.
static void a_strained_tree_keeps_its_momentum(void **state) {
    edn_world *world = fixture_open_sleepless(state, 0);
    const edn_body front = add_part(world, box(1, 1, 1), place(0, 0, 0), 10);
    const edn_body back = add_part(world, box(1, 1, 1), place(2, 0, 0), 10);
    add_joint(world, ED_JOINT_FIXED, front, back, place(1, 0, 0));
    edn_joint_def def = make_joint_def(ED_JOINT_FIXED, front, back, place(0, 0, 0));
    def.use_frames = true;
    def.frame_a = (edn_transform){xyz(1.3, 0, 0), rot_identity()};
    def.frame_b = (edn_transform){xyz(-1, 0, 0), rot_identity()};
    edn_joint_create(world, &def);
    for (int step = 0; step < 120; ++step) {
        edn_body_add_force(world, front, xyz(600, 0, 0), ED_FORCE);
        step_world(world, 1);
    }
    assert_near(edn_body_get_velocity(world, front).x + edn_body_get_velocity(world, back).x, 2 * 60, 0.1);
}

// A trunk on two stiff legs with feet of 1 kg, 5 cm above the floor. Returns the trunk.
static edn_body add_stander(edn_world *world, double mass, double speed) {
    const edn_body trunk = add_part(world, box(1, 0.4, 0.4), place(0, 1.25, 0), mass);
    edn_body_set_velocity(world, trunk, xyz(0, -speed, 0));
    for (int side = -1; side <= 1; side += 2) {
        const edn_body leg = add_part(world, box(0.1, 0.9, 0.1), place(0.4 * side, 0.6, 0), 1);
        const edn_body foot = add_part(world, box(0.2, 0.1, 0.5), place(0.4 * side, 0.1, 0), 1);
        edn_joint_set_motor(world, add_joint(world, ED_JOINT_HINGE, trunk, leg, place(0.4 * side, 1.05, 0)),
                            ED_AXIS_ANGLE, motor_of(0, INFINITY));
        edn_body_set_velocity(world, leg, xyz(0, -speed, 0));
        edn_body_set_velocity(world, foot, xyz(0, -speed, 0));
        add_joint(world, ED_JOINT_FIXED, leg, foot, place(0.4 * side, 0.15, 0));
    }
    return trunk;
}

static void a_heavy_figure_that_lands_on_light_feet_does_not_bounce(void **state) {
    for (int trial = 0; trial < 6; ++trial) {
        edn_world *world = fixture_open(state, GRAVITY);
        add_floor(world);
        const edn_body trunk = add_stander(world, trial % 2 ? 70 : 700, trial < 3 ? 4 : 15);
        for (int step = 0; step < 3 * rates[trial % 3]; ++step) {
            edn_world_step(world, 1.0F / (float)rates[trial % 3]);
            assert_at_most(edn_body_get_velocity(world, trunk).y, 0.3);
            assert_at_least(y_of(world, trunk), 1.2 - 0.04);
        }
        assert_near(y_of(world, trunk), 1.2, 0.01);
    }
}

// The piston's force is 500 times its weight, and no weight or impact accounts for it.
static void a_light_piston_does_not_sink_into_the_wall_that_it_presses(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    add_body(world, ED_STATIC, box(1, 2, 2), place(1, 0, 0));
    const edn_body piston = add_body(world, ED_DYNAMIC, cube(1), place(-0.2, 0, 0));
    edn_body_set_mass(world, piston, 1);
    edn_joint_def def = joint_def_to(world, ED_JOINT_SLIDER, THE_WORLD, piston, place(-0.2, 0, 0));
    def.direction = xyz(1, 0, 0);
    edn_joint_set_motor(world, edn_joint_create(world, &def), ED_AXIS_TRAVEL, motor_of(1, 5000));
    step_world(world, 120);
    assert_between(x_of(world, piston), 0, 0.015);
}

// The load hangs from the middle of two straight halves, each 2.5 m long, whose ends are 4 m apart.
static void a_chain_between_two_posts_holds_a_heavy_load(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const edn_body load = add_part(world, ball(0.2), place(0, -1.5, 0), 1000);
    edn_joint ends[2];
    for (int side = 0; side < 2; ++side) {
        edn_body last = load;
        const vec_t link = xyz(side ? 0.4 : -0.4, 0.3, 0);
        for (int i = 0; i < 5; ++i) {
            const point_t start = point_add(place(0, -1.5, 0), vec_scale(link, (float)i));
            const edn_body next = add_part(world, ball(0.1), point_add(start, vec_scale(link, 0.5F)), 1);
            add_pin(world, last, next, start);
            last = next;
        }
        ends[side] = add_pin(world, THE_WORLD, last, place(side ? 2 : -2, 0, 0));
    }
    step_world(world, 120);
    assert_near(y_of(world, load), -1.5, 0.005);
    for (int side = 0; side < 2; ++side)
        assert_close(edn_joint_get_force(world, ends[side]).y, 505 * GRAVITY, 0.02);
}

// The puller goes to twice the chain's length, and waits there.
static void a_chain_that_is_pulled_past_its_length_stays_calm(void **state) {
    edn_world *world = fixture_open_sleepless(state, GRAVITY);
    const boom_t boom = add_boom(world, ED_JOINT_BALL, 8, 1);
    const edn_body puller = add_empty_body(world, ED_KINEMATIC, place(4, 0, 0));
    add_pin(world, boom.bars[7], puller, place(4, 0, 0));
    edn_body_set_velocity(world, puller, xyz(2, 1, 0));
    for (int step = 0; step < 360; ++step) {
        if (step == 120) edn_body_set_velocity(world, puller, vec_splat(0));
        step_world(world, 1);
        for (int i = 0; i < 8; ++i)
            assert_at_most(vec_length(edn_body_get_velocity(world, boom.bars[i])), step < 300 ? 10 : 0.5);
    }
    assert_at_most(widest_gap(world, &boom), 0.01);
}

static void only_the_weakest_joint_of_a_chain_breaks(void **state) {
    edn_world *world = fixture_open(state, 0);
    const boom_t boom = add_boom(world, ED_JOINT_BALL, 6, 100);
    for (int i = 0; i < 6; ++i)
        edn_joint_set_break_force(world, boom.joints[i], i == 3 ? 600 : 700);
    edn_body_set_velocity(world, boom.bars[5], xyz(1, 0, 0));
    edn_body_set_velocity(world, boom.bars[4], xyz(1, 0, 0));
    edn_body_set_velocity(world, boom.bars[3], xyz(1, 0, 0));
    step_world(world, 1);
    for (int i = 0; i < 6; ++i)
        assert_int_equal(edn_joint_is_valid(world, boom.joints[i]), i != 3);
    assert_close(edn_body_get_velocity(world, boom.bars[5]).x, 1 - 10.0 / 102, 0.001);
}

// Booms of several kinds fall in a heap, with some joints that break.
static uint64_t hash_of_heap(void **state, ed_simd simd, int threads) {
    edn_world_def def = fixture_def(GRAVITY);
    def.simd = simd;
    def.thread_count = threads;
    edn_world *world = fixture_open_with(state, &def);
    random_t random = {9};
    set_surface(world, add_body(world, ED_STATIC, box(40, 1, 40), place(0, -1.2, 0)), 0.5, 0.4);
    for (int i = 0; i < 24; ++i) {
        const ed_joint_type type = (ed_joint_type)(i % (ED_JOINT_WHEEL + 1));
        const boom_t boom = add_boom(world, type, 2 + (int)random_below(&random, 9), pow(10, i % 3));
        for (int k = 0; k < boom.count; ++k) {
            const ed_joint_axis axis = type == ED_JOINT_SLIDER     ? ED_AXIS_TRAVEL
                                       : type == ED_JOINT_DISTANCE ? ED_AXIS_DISTANCE
                                                                   : ED_AXIS_ANGLE;
            if (type == ED_JOINT_FIXED || i % 5 == 0) edn_joint_set_break_force(world, boom.joints[k], 3000);
            if (type == ED_JOINT_FIXED || random_below(&random, 2)) continue;
            edn_joint_set_limit(world, boom.joints[k], axis, between(0, 0.4));
            edn_joint_set_motor(world, boom.joints[k], axis, motor_of(1, random_between(&random, 0, 20)));
        }
        if (i % 4) edn_joint_destroy(world, boom.joints[0]);
    }
    step_world(world, 50);
    return edn_world_hash(world);
}

static void trees_give_the_same_bits_on_any_lanes_and_threads(void **state) {
    const uint64_t hash = hash_of_heap(state, ED_SIMD_SCALAR, 1);
    assert_int_equal(hash_of_heap(state, ED_SIMD_AUTO, 1), hash);
    assert_int_equal(hash_of_heap(state, ED_SIMD_AUTO, 3), hash);
}

// Makes a change that a plan which was kept from the last step would miss.
static void disturb(edn_world *world, random_t *random, boom_t *boom) {
    const uint32_t k = random_below(random, (uint32_t)boom->count - 1);
    const edn_body bar = boom->bars[k];
    switch (random_below(random, 6)) {
    case 0: edn_body_set_mass(world, bar, random_between(random, 0.05, 50)); break;
    case 1:
        edn_shape_set_geometry(world, first_shape(world, bar),
                               &(edn_geometry){.type = ED_GEOMETRY_SPHERE, .radius = 0.06F});
        break;
    case 2:
        edn_body_set_type(world, bar,
                          edn_body_get_type(world, bar) == ED_DYNAMIC ? ED_KINEMATIC : ED_DYNAMIC);
        break;
    case 3: edn_body_sleep(world, bar); break;
    case 4:
        add_body(world, ED_DYNAMIC, cube(0.8), point_add(edn_body_get_position(world, bar), xyz(0, 0.6, 0)));
        break;
    default:
        edn_joint_destroy(world, boom->joints[k + 1]);
        boom->joints[k + 1] = add_pin(world, bar, boom->bars[k + 1], edn_body_get_position(world, bar));
    }
}

// Restoring a snapshot drops the plan.
static uint64_t hash_of_disturbed_booms(void **state, bool drops_plans) {
    static boom_t booms[12];
    edn_world *world = fixture_open(state, GRAVITY);
    random_t random = {4};
    add_body(world, ED_STATIC, box(40, 1, 40), place(0, -0.7, 0));
    for (size_t i = 0; i < COUNT_OF(booms); ++i)
        booms[i] = add_boom(world, i % 4 ? ED_JOINT_BALL : ED_JOINT_FIXED, 5, 20);
    for (int step = 0; step < 120; ++step) {
        if (step % 4 == 3) disturb(world, &random, &booms[random_below(&random, COUNT_OF(booms))]);
        edn_snapshot *snapshot = drops_plans ? edn_snapshot_create(world) : NULL;
        if (snapshot) assert_int_equal(edn_world_restore(world, snapshot), ED_OK);
        edn_snapshot_destroy(snapshot);
        step_world(world, 1);
    }
    return edn_world_hash(world);
}

static void a_plan_that_is_kept_gives_the_same_bits_as_a_new_one(void **state) {
    assert_int_equal(hash_of_disturbed_booms(state, false), hash_of_disturbed_booms(state, true));
}

int test_joint_trees(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_welded_beam_is_rigid_at_any_mass_ratio),
        fixture_test(brakes_hold_all_that_they_can_and_no_more),
        fixture_test(limits_hold_a_heavy_load_at_their_angles),
        fixture_test(a_chain_that_whips_stays_closed_and_gains_no_energy),
        fixture_test(a_tumbling_tree_keeps_its_momentum),
        fixture_test(a_chain_that_is_whirled_freely_keeps_its_angular_momentum),
        fixture_test(a_slack_rope_catches_a_heavy_load_by_a_light_hook),
        fixture_test(a_rope_that_snaps_straight_throws_nothing_higher),
        fixture_test(joints_that_contradict_each_other_fling_nothing),
        fixture_test(a_tangle_of_sliders_gains_a_bounded_energy),
        fixture_test(a_strained_tree_keeps_its_momentum),
        fixture_test(a_heavy_figure_that_lands_on_light_feet_does_not_bounce),
        fixture_test(a_light_piston_does_not_sink_into_the_wall_that_it_presses),
        fixture_test(a_chain_between_two_posts_holds_a_heavy_load),
        fixture_test(a_chain_that_is_pulled_past_its_length_stays_calm),
        fixture_test(only_the_weakest_joint_of_a_chain_breaks),
        fixture_test(trees_give_the_same_bits_on_any_lanes_and_threads),
        fixture_test(a_plan_that_is_kept_gives_the_same_bits_as_a_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
