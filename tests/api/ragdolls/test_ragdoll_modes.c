// Following a pose kinematically, going limp, teleporting, and reading a pose back.
#include "api/ragdolls/figures.h"

static void following_is_exact_and_pushes_what_is_in_the_way(void **state) {
    edn_world *world = fixture_open(state, 0);
    const figure_t figure = add_humanoid(world, 1.75, 70);
    const edn_body crate = add_body(world, ED_DYNAMIC, cube(0.3), place(0.6, 1.3, 0));
    edn_body_sleep(world, crate);
    for (int step = 1; step <= 90; ++step) {
        const figure_pose_t pose = walk_pose(&figure, step / 60.0);
        figure_follow(&figure, &pose, STEP);
        edn_world_step(world, STEP);
        assert_at_most(worst_angle(&figure, &pose), 0.001);
        assert_at_most(worst_distance(&figure, &pose), 1e-5);
    }
    assert_at_least(x_of(world, crate), 1.5);
    assert_int_equal(edn_ragdoll_get_state(world, figure.ragdoll).mode, ED_RAGDOLL_KINEMATIC);
    step_world(world, 2);
    for (size_t i = 0; i < figure.count; ++i)
        assert_true(edn_body_is_asleep(world, figure_body(&figure, i)));
}

static void the_target_takes_its_time_and_then_stays(void **state) {
    const figure_t figure = add_humanoid(fixture_open(state, GRAVITY), 1.75, 70);
    figure_pose_t pose = rest_pose(&figure);
    pose.root.position.x = 3;
    pose.bones[ED_BONE_HEAD].rotation = tilt(0.6);
    figure_follow(&figure, &pose, 0.5);
    for (int step = 1; step <= 40; ++step) {
        const double share = fmin(step / 30.0, 1);
        edn_world_step(figure.world, STEP);
        assert_near(x_of(figure.world, figure_body(&figure, ED_BONE_HIPS)), 3 * share, 1e-4);
        assert_rot_near(edn_body_get_rotation(figure.world, figure_body(&figure, ED_BONE_HEAD)),
                        tilt(0.6 * share), 1e-4);
    }
}

static void poses_given_during_a_pause_leave_no_lag(void **state) {
    for (int paused = 1; paused < 100; paused *= 7) {
        const figure_t figure = add_humanoid(fixture_open(state, GRAVITY), 1.75, 70);
        for (int frame = 0; frame < paused + 5; ++frame) {
            const figure_pose_t pose = walk_pose(&figure, frame / 60.0);
            figure_follow(&figure, &pose, STEP);
            if (frame < paused) continue;
            edn_world_step(figure.world, STEP);
            assert_at_most(worst_distance(&figure, &pose), 1e-4);
        }
    }
}

// Returns the worst difference between the velocity of a bone's centre of mass and the walk's, over the step
// that ends at `time`.
static double worst_velocity(const figure_t *figure, double time) {
    const figure_pose_t poses[2] = {walk_pose(figure, time - 1 / 60.0), walk_pose(figure, time)};
    double worst = 0;
    for (size_t i = 0; i < figure->count; ++i) {
        const vec_t center = figure->bones[i].shape_offset;
        const vec_t way = point_sub(pose_apply(place_bone(figure, &poses[1], i), center),
                                    pose_apply(place_bone(figure, &poses[0], i), center));
        const edn_body body = figure_body(figure, i);
        assert_int_equal(edn_body_get_type(figure->world, body), ED_DYNAMIC);
        worst =
            fmax(worst, vec_length(vec_sub(edn_body_get_velocity(figure->world, body), vec_scale(way, 60))));
    }
    return worst;
}

static vec_t mean_velocity(const figure_t *figure) {
    vec_t sum = vec_splat(0);
    for (size_t i = 0; i < figure->count; ++i)
        sum = vec_add_scaled(sum, edn_body_get_velocity(figure->world, figure_body(figure, i)),
                             figure->bones[i].mass / 70);
    return sum;
}

// The swinging foot reaches 4.5 m/s. A body has its velocity of the moment, which differs from the mean over
// the step by h w^2 r / 2 for each bone that it swings with: about 0.1 m/s for the shin.
static void going_limp_keeps_the_animations_velocities(void **state) {
    for (int is_driven = 0; is_driven < 2; ++is_driven) {
        double worst = 0;
        for (int last = 40; last < 106; last += 6) {
            const figure_t figure = add_humanoid(fixture_open(state, 0), 1.75, 70);
            for (int step = 0; step <= last; ++step) {
                const figure_pose_t pose = walk_pose(&figure, step / 60.0);
                if (!step) figure_teleport(&figure, &pose);
                if (step && is_driven) figure_drive(&figure, &pose, 1, 1, STEP);
                if (step && !is_driven) figure_follow(&figure, &pose, STEP);
                edn_world_step(figure.world, STEP);
            }
            edn_ragdoll_go_limp(figure.world, figure.ragdoll);
            worst = fmax(worst, worst_velocity(&figure, last / 60.0));
            const vec_t before = mean_velocity(&figure);
            step_world(figure.world, 10);
            assert_vec_near(mean_velocity(&figure), before, 1e-4);
        }
        print_message("limp after %s: %.3f m/s\n", is_driven ? "driving" : "following", worst);
        assert_at_most(worst, is_driven ? 0.25 : 0.1);
    }
}

// A game may make the ragdoll only as its character dies, from the last two frames.
static void two_poses_give_the_velocities_with_no_step(void **state) {
    const figure_t figure = add_humanoid(fixture_open(state, GRAVITY), 1.75, 70);
    const figure_pose_t poses[2] = {walk_pose(&figure, 0.9 - 1 / 60.0), walk_pose(&figure, 0.9)};
    figure_teleport(&figure, &poses[0]);
    figure_follow(&figure, &poses[1], STEP);
    edn_ragdoll_go_limp(figure.world, figure.ragdoll);
    assert_at_most(worst_velocity(&figure, 0.9), 0.2);
}

static void a_limp_humanoid_falls_within_its_limits_and_sleeps(void **state) {
    const int rates[] = {30, 60, 144};
    random_t random = {3};
    double falling = 0;
    double resting = 0;
    double longest = 0;
    for (int trial = 0; trial < 12; ++trial) {
        const int rate = rates[trial % COUNT_OF(rates)];
        edn_world *world = fixture_open(state, 9.81);
        add_floor(world);
        const double height = random_between(&random, 1, 2.2);
        const figure_t figure = add_humanoid(world, height, 13 * pow(height, 3));
        const figure_pose_t pose = walk_pose(&figure, random_between(&random, 0, 1));
        figure_teleport(&figure, &pose);
        edn_body_add_force(world, figure_body(&figure, ED_BONE_CHEST), random_vec(&random, -5, 5),
                           ED_VELOCITY_CHANGE);
        int step = 0;
        for (; !edn_body_is_asleep(world, figure_body(&figure, 0)) && step < 10 * rate; ++step) {
            edn_world_step(world, 1.0F / (float)rate);
            falling = fmax(falling, worst_excess(&figure));
        }
        resting = fmax(resting, worst_excess(&figure));
        longest = fmax(longest, (double)step / rate);
        assert_between(y_of(world, figure_body(&figure, ED_BONE_HEAD)), 0,
                       0.5 * height); // it may end sitting
    }
    print_message("beyond a limit by %.2f degrees falling, %.2f at rest; asleep by %.1f s\n", falling,
                  resting, longest);
    assert_at_most(falling, 5);
    assert_at_most(resting, 1);
    assert_at_most(longest, 8);
}

// A rotation about a bone's default axis, which in 3D is y.
static rot_t twist(double angle) {
    const float parts[] = {0, (float)angle, 0};
    return rot_from_angular(angular_load(parts + (DIM == 2)));
}

// Each swing is within the limits, but is over half a turn, so the short way round ends beyond them.
static void a_bone_that_is_moved_across_its_range_stays_there(void **state) {
    static const struct {
        float min, max;
        double from, to;
    } swings[] = {{-1, 3, -0.9, 2.9}, {-1, 3, 2.9, -0.9}, {-INFINITY, 1, 0.9, -2.9}, {0, 5, 0.1, 4.9}};
    for (size_t trial = 0; trial < 4 * COUNT_OF(swings); ++trial) {
        const double from = swings[trial / 4].from;
        const double to = swings[trial / 4].to;
        figure_t figure = {.count = 2};
        for (int i = 0; i < 2; ++i)
            figure.bones[i] = edn_bone_make(i - 1, xyz(i, 0, 0), ball(0.25), 1);
        figure.bones[1].joint_type = trial % 2 ? ED_JOINT_BALL : ED_JOINT_HINGE;
        figure.bones[1].min_angle = swings[trial / 4].min;
        figure.bones[1].max_angle = swings[trial / 4].max;
        figure_create(&figure, fixture_open(state, 0));
        figure_pose_t pose = rest_pose(&figure);
        pose.bones[1].rotation = twist(from);
        figure_teleport(&figure, &pose);
        step_world(figure.world, 2);
        for (int step = 1; step <= 12; ++step) {
            pose.bones[1].rotation = twist(from + (to - from) * fmin(step / 10.0, 1));
            if (trial % 4 < 2) continue;
            figure_follow(&figure, &pose, STEP);
            edn_world_step(figure.world, STEP);
        }
        if (trial % 4 < 2) figure_teleport(&figure, &pose);
        assert_near(edn_joint_get_position(figure.world, figure_joint(&figure, 1), ED_AXIS_ANGLE), to, 1e-4);
        edn_ragdoll_go_limp(figure.world, figure.ragdoll);
        step_world(figure.world, 10);
        assert_at_most(worst_angle(&figure, &pose), 0.1);
    }
}

static void a_pose_is_read_back_as_it_was_given(void **state) {
    random_t random = {5};
    for (int trial = 0; trial < 20; ++trial) {
        figure_t figure = random_skeleton(&random, 1 + random_below(&random, ED_MAX_BONES));
        figure_create(&figure, fixture_open(state, GRAVITY));
        figure_pose_t pose = rest_pose(&figure);
        assert_at_most(worst_distance(&figure, &pose), 1e-5);
        step_world(figure.world, 3);
        pose.root = (pose_t){place(trial * 4e7, 1, 2), random_rot(&random)};
        for (size_t i = 0; i < figure.count; ++i)
            pose.bones[i].rotation = random_rot(&random);
        figure_teleport(&figure, &pose);
        assert_at_most(worst_distance(&figure, &pose), 1e-5);
        transform_t read[ED_MAX_BONES];
        assert_int_equal(edn_ragdoll_get_pose(figure.world, figure.ragdoll, pose.root, 1, read, ED_MAX_BONES),
                         figure.count);
        for (size_t i = 0; i < figure.count; ++i) {
            assert_vec_near(read[i].position, pose.bones[i].position, 1e-5);
            assert_rot_near(read[i].rotation, pose.bones[i].rotation, 1e-5);
            assert_near(speed_of(figure.world, figure_body(&figure, i)), 0, 0);
        }
    }
}

static void a_pose_is_blended_between_steps(void **state) {
    const figure_t figure = add_humanoid(fixture_open(state, GRAVITY), 1.75, 70);
    figure_pose_t pose = rest_pose(&figure);
    pose.root.position.x = 1;
    pose.bones[ED_BONE_SPINE].rotation = tilt(0.2);
    figure_follow(&figure, &pose, STEP);
    edn_world_step(figure.world, STEP);
    transform_t read[3] = {0};
    assert_int_equal(edn_ragdoll_get_pose(figure.world, figure.ragdoll, pose_at(0, 0, 0), 0.25F, read, 2),
                     ED_HUMANOID_BONES);
    assert_near(read[ED_BONE_HIPS].position.x, 0.25, 1e-5);
    assert_rot_near(read[ED_BONE_SPINE].rotation, tilt(0.05), 1e-5);
    assert_near(rot_length_sq(read[2].rotation), 0, 0);
}

int test_ragdoll_modes(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(following_is_exact_and_pushes_what_is_in_the_way),
        fixture_test(the_target_takes_its_time_and_then_stays),
        fixture_test(poses_given_during_a_pause_leave_no_lag),
        fixture_test(going_limp_keeps_the_animations_velocities),
        fixture_test(two_poses_give_the_velocities_with_no_step),
        fixture_test(a_limp_humanoid_falls_within_its_limits_and_sleeps),
        fixture_test(a_bone_that_is_moved_across_its_range_stays_there),
        fixture_test(a_pose_is_read_back_as_it_was_given),
        fixture_test(a_pose_is_blended_between_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
