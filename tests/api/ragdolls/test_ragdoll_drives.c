// Powered ragdolls: how well they hold and follow a pose, and how they yield. The tests print the figures of
// docs/ragdolls.md.
#include "api/ragdolls/figures.h"

#define EARTH 9.81

static const struct {
    double height, mass;
} builds[] = {{1.75, 70}, {0.3, 0.5}, {1.1, 20}, {1.6, 200}, {8, 7000}};

static const int rates[] = {30, 60, 144};

// Returns the worst angle of any bone at any time, over every build.
static double hold(void **state, figure_pose_t (*make_pose)(const figure_t *), int rate, bool stands) {
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(builds); ++i) {
        edn_world *world = fixture_open_sleepless(state, EARTH);
        if (stands) add_floor(world);
        const figure_t figure = add_humanoid(world, builds[i].height, builds[i].mass);
        const figure_pose_t pose = make_pose(&figure);
        figure_teleport(&figure, &pose);
        figure_drive(&figure, &pose, 1, stands ? 0 : 1, 0);
        for (int step = 0; step < 3 * rate; ++step) {
            edn_world_step(world, 1.0F / (float)rate);
            worst = fmax(worst, worst_angle(&figure, &pose));
        }
    }
    return worst;
}

static void assert_holds(void **state, const int *step_rates, size_t count, bool stands) {
    double worst = 0;
    for (size_t i = 0; i < count; ++i) {
        const double arms_out = hold(state, arms_out_pose, step_rates[i], stands);
        const double crouched = hold(state, crouch_pose, step_rates[i], stands);
        print_message("%s at %d Hz: %.2f degrees with the arms out, %.2f crouched\n",
                      stands ? "standing" : "held by the root", step_rates[i], arms_out, crouched);
        worst = fmax(worst, fmax(arms_out, crouched));
    }
    assert_at_most(worst, 2);
}

static void a_humanoid_holds_a_pose_in_the_air(void **state) {
    assert_holds(state, rates, COUNT_OF(rates), false);
}

static void a_balanced_humanoid_stands_with_no_root_drive(void **state) {
    const int standing_rates[] = {30, 60, 144};
    assert_holds(state, standing_rates, COUNT_OF(standing_rates), true);
}

// Runs a game's loop, and returns the worst angle from the animation at the simulation's own time. The figure
// starts at rest, so the first half second does not count.
static double walk(const figure_t *figure, int frame_rate, int step_rate, bool is_kinematic) {
    figure_pose_t pose = walk_pose(figure, 0);
    figure_teleport(figure, &pose);
    double worst = 0;
    for (int frame = 1, step = 0; frame <= 3 * frame_rate; ++frame) {
        pose = walk_pose(figure, (double)frame / frame_rate);
        if (is_kinematic)
            figure_follow(figure, &pose, 1.0 / frame_rate);
        else
            figure_drive(figure, &pose, 1, 1, 1.0 / frame_rate);
        while ((step + 1) * frame_rate <= frame * step_rate) {
            edn_world_step(figure->world, 1.0F / (float)step_rate);
            pose = walk_pose(figure, (double)++step / step_rate);
            if (2 * step > step_rate) worst = fmax(worst, worst_angle(figure, &pose));
        }
    }
    return worst;
}

static double walk_on_floor(void **state, int frame_rate, int step_rate, bool is_kinematic) {
    edn_world *world = fixture_open(state, EARTH);
    add_floor(world);
    const figure_t figure = add_humanoid(world, 1.75, 70);
    const double worst = walk(&figure, frame_rate, step_rate, is_kinematic);
    print_message("%s poses at %d Hz, steps at %d Hz: %.2f degrees\n",
                  is_kinematic ? "following" : "driven to", frame_rate, step_rate, worst);
    return worst;
}

// A foot turns at up to 7 rad/s, so one step of lag would be 3 degrees even at 144 Hz.
static void a_humanoid_follows_a_walk_cycle(void **state) {
    for (size_t i = 0; i < COUNT_OF(rates); ++i)
        assert_at_most(walk_on_floor(state, rates[i], rates[i], false), 2);
}

static void the_animation_may_have_another_rate_than_the_step(void **state) {
    const int pairs[][2] = {{30, 60}, {144, 60}, {60, 50}, {60, 144}};
    for (size_t i = 0; i < COUNT_OF(pairs); ++i) {
        assert_at_most(walk_on_floor(state, pairs[i][0], pairs[i][1], false), 3);
        assert_at_most(walk_on_floor(state, pairs[i][0], pairs[i][1], true), 2);
    }
}

static void any_skeleton_holds_a_pose_with_the_default_torques(void **state) {
    random_t random = {7};
    for (int trial = 0; trial < 12; ++trial) {
        figure_t figure = random_skeleton(&random, trial ? 1 + random_below(&random, 20) : ED_MAX_BONES);
        figure_create(&figure, fixture_open(state, EARTH));
        figure_pose_t pose = rest_pose(&figure);
        pose.root = (pose_t){place(0.5, 0.5, 0.5), random_rot(&random)};
        for (size_t i = 0; i < figure.count; ++i)
            pose.bones[i].rotation = random_rot(&random);
        figure_drive(&figure, &pose, 1, 1, 1);
        run_seconds(figure.world, 3, rates[trial % 3]);
        assert_at_most(worst_angle(&figure, &pose), 2);
    }
}

// A level arm of 2 kg, whose centre is 0.5 m out, needs 10 N m.
static void a_bone_gives_its_strength_times_its_torque(void **state) {
    const double strengths[] = {0.55, 0.25};
    for (size_t i = 0; i < COUNT_OF(strengths); ++i) {
        figure_t figure = {.count = 2};
        figure.bones[0] = edn_bone_make(-1, xyz(0, 0, 0), ball(0.1), 10);
        figure.bones[1] = edn_bone_make(0, xyz(0, 0, 0), box(1, 0.1, 0.1), 2);
        figure.bones[1].shape_offset = xyz(0.5, 0, 0);
        figure.bones[1].max_torque = 20;
        figure_create(&figure, fixture_open_sleepless(state, GRAVITY));
        edn_body_set_angular_drag(figure.world, figure_body(&figure, 1), 20);
        const figure_pose_t pose = rest_pose(&figure);
        figure_drive(&figure, &pose, strengths[i], 10, 0);
        run_seconds(figure.world, 8, 60);
        assert_near(worst_angle(&figure, &pose), acos(fmin(2 * strengths[i], 1)) * DEGREES, 1.5);
    }
}

// The root's force is at most twice the weight times its strength, so a quarter of that halves the fall.
static void the_root_drive_has_a_limited_force(void **state) {
    const figure_t figure = add_humanoid(fixture_open(state, EARTH), 1.75, 70);
    const figure_pose_t pose = rest_pose(&figure);
    figure_drive(&figure, &pose, 1, 0.25, 0);
    run_seconds(figure.world, 1, 60);
    assert_close(speed_of(figure.world, figure_body(&figure, ED_BONE_HIPS)), EARTH / 2, 0.02);
    assert_close(vec_length(edn_joint_get_force(figure.world, figure_joint(&figure, ED_BONE_HIPS))),
                 70 * EARTH / 2, 0.01);
    figure_drive(&figure, &pose, 1, 0, 0);
    assert_same(figure_joint(&figure, ED_BONE_HIPS), (edn_joint){0});
}

static void a_struck_figure_yields_recovers_and_sleeps(void **state) {
    edn_world *world = fixture_open(state, EARTH);
    add_floor(world);
    const figure_t figure = add_humanoid(world, 1.75, 70);
    const figure_pose_t pose = rest_pose(&figure);
    edn_body_add_force(world, figure_body(&figure, ED_BONE_HEAD), xyz(-60, 0, 0), ED_IMPULSE);
    double worst = 0;
    for (int step = 0; step < 180; ++step) {
        figure_drive(&figure, &pose, 1, 1, STEP);
        edn_world_step(world, STEP);
        worst = fmax(worst, worst_angle(&figure, &pose));
    }
    assert_at_least(worst, 10);
    assert_at_most(worst_angle(&figure, &pose), 2);
    assert_true(edn_body_is_asleep(world, figure_body(&figure, ED_BONE_HEAD)));
    const figure_pose_t raised = arms_out_pose(&figure);
    figure_drive(&figure, &raised, 1, 1, 0.5);
    run_seconds(world, 1, 60);
    assert_at_most(worst_angle(&figure, &raised), 2);
}

int test_ragdoll_drives(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_humanoid_holds_a_pose_in_the_air),
        fixture_test(a_balanced_humanoid_stands_with_no_root_drive),
        fixture_test(a_humanoid_follows_a_walk_cycle),
        fixture_test(the_animation_may_have_another_rate_than_the_step),
        fixture_test(any_skeleton_holds_a_pose_with_the_default_torques),
        fixture_test(a_bone_gives_its_strength_times_its_torque),
        fixture_test(the_root_drive_has_a_limited_force),
        fixture_test(a_struck_figure_yields_recovers_and_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
