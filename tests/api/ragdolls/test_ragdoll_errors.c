// Bad skeletons and poses, and running out of memory. None changes anything.
#include "api/ragdolls/figures.h"
#include "support/errors.h"

// Creates a humanoid after one change to its bones, which must be refused.
#define assert_bones_refused(change, status, text)                                                           \
    do {                                                                                                     \
        edn_bone bones[ED_HUMANOID_BONES];                                                                   \
        edn_ragdoll_def def =                                                                                \
            make_ragdoll_def(bones, edn_bones_humanoid(1.75F, 70, bones, COUNT_OF(bones), NULL));            \
        (change);                                                                                            \
        assert_zero_result(edn_ragdoll_create(error_fixture.world, &def).id, status, text);                  \
    } while (0)

static void a_skeleton_must_be_one_tree(void **state) {
    (void)state;
    assert_bones_refused(bones[1].parent = 3, ED_ERROR_BAD_SKELETON, "makes a loop");
    assert_bones_refused(bones[0].parent = 3, ED_ERROR_BAD_SKELETON, "makes a loop");
    assert_bones_refused(bones[6].parent = 6, ED_ERROR_BAD_SKELETON, "bones[6].parent makes a loop");
    assert_bones_refused(bones[5].parent = 16, ED_ERROR_BAD_SKELETON, "bones[5].parent is 16");
    assert_bones_refused(bones[5].parent = -2, ED_ERROR_BAD_SKELETON, "bones[5].parent is -2");
    assert_bones_refused(bones[5].parent = -1, ED_ERROR_BAD_SKELETON, "bones[0] is the root bone already");
    assert_bones_refused(def.bone_count = 0, ED_ERROR_OUT_OF_RANGE, "bone_count");
    assert_bones_refused(def.bone_count = ED_MAX_BONES + 1, ED_ERROR_OUT_OF_RANGE, "bone_count");
    assert_bones_refused(def.bones = NULL, ED_ERROR_NULL, "bones");
}

static void a_bad_bone_is_named(void **state) {
    (void)state;
    assert_bones_refused(bones[9].rotation = rot_scale(tilt(1), 2), ED_ERROR_BAD_ROTATION,
                         "bones[9].rotation");
    assert_bones_refused(bones[9].position.x = NAN, ED_ERROR_NOT_FINITE, "bones[9].position.x");
    assert_bones_refused(bones[15].mass = 0, ED_ERROR_NOT_POSITIVE, "bones[15].mass");
    assert_bones_refused(bones[3].geometry.radius = -1, ED_ERROR_NOT_POSITIVE, "bones[3].geometry.radius");
    assert_bones_refused(bones[3].geometry = edn_geometry_plane(), ED_ERROR_WRONG_BODY_TYPE,
                         "bones[3].geometry");
    assert_bones_refused(bones[5].min_angle = 3, ED_ERROR_LIMITS_REVERSED, "bones[5].min_angle");
    assert_bones_refused(bones[5].max_angle = NAN, ED_ERROR_NOT_FINITE, "bones[5].max_angle");
    assert_bones_refused(bones[5].joint_type = ED_JOINT_SLIDER, ED_ERROR_OUT_OF_RANGE, "bones[5].joint_type");
    assert_bones_refused(bones[5].joint_type = ED_JOINT_FIXED, ED_ERROR_WRONG_AXIS, "its joint is fixed");
    assert_bones_refused(bones[0].max_angle = 1, ED_ERROR_WRONG_AXIS, "is the root bone");
    assert_bones_refused(bones[2].reserved[3] = 1, ED_ERROR_OUT_OF_RANGE, "bones[2].reserved");
    assert_bones_refused(bones[2].body = error_fixture.body, ED_ERROR_OUT_OF_RANGE, "use_bodies");
    ed_error error;
    assert_int_equal(edn_bones_humanoid(0, 70, NULL, 0, &error), 0);
    assert_error(error, ED_ERROR_NOT_POSITIVE, "height");
}

static void bodies_and_joints_that_are_given_must_fit(void **state) {
    (void)state;
    const error_fixture_t *given = &error_fixture;
    assert_bones_refused((def.use_bodies = true, bones[1].body = bones[4].body = given->body),
                         ED_ERROR_SAME_BODY, "bones[4].body");
    assert_bones_refused((def.use_bodies = true, bones[1].body = given->body, bones[1].joint = given->joint),
                         ED_ERROR_BAD_SKELETON, "bones[1].joint");
    const figure_t figure = add_humanoid(given->world, 1, 10);
    error_fixture_accept();
    assert_bones_refused((def.use_bodies = true, bones[1].body = figure_body(&figure, 2)), ED_ERROR_SAME_BODY,
                         "another ragdoll");
}

static void a_bad_pose_is_named(void **state) {
    (void)state;
    edn_world *world = error_fixture.world;
    const figure_t figure = add_humanoid(world, 1, 10);
    const edn_ragdoll doll = figure.ragdoll;
    figure_pose_t pose = rest_pose(&figure);
    const float strengths[ED_HUMANOID_BONES] = {[11] = -1};
    error_fixture_accept();
    assert_refused(edn_ragdoll_drive(world, doll, pose.root, pose.bones, strengths, 16, 0),
                   ED_ERROR_OUT_OF_RANGE, "strengths[11]");
    assert_refused(edn_ragdoll_drive(world, doll, pose.root, pose.bones, NULL, 15, 0), ED_ERROR_OUT_OF_RANGE,
                   "has 16 bones");
    assert_refused(edn_ragdoll_drive(world, doll, pose.root, pose.bones, NULL, 16, -1), ED_ERROR_OUT_OF_RANGE,
                   "time");
    assert_refused(edn_ragdoll_follow(world, doll, pose.root, NULL, 16, 0), ED_ERROR_NULL, "pose");
    assert_refused(edn_ragdoll_follow(world, doll, (pose_t){0}, pose.bones, 16, 0), ED_ERROR_BAD_ROTATION,
                   "root");
    pose.bones[15].rotation = rot_scale(tilt(1), 0.9F);
    assert_refused(edn_ragdoll_teleport(world, doll, pose.root, pose.bones, 16), ED_ERROR_BAD_ROTATION,
                   "pose[15].rotation");
    assert_refused(edn_ragdoll_go_limp(world, (edn_ragdoll){0}), ED_ERROR_NULL, "ragdoll");
    assert_zero_result(edn_ragdoll_get_bone(world, doll, 16).body.id, ED_ERROR_OUT_OF_RANGE, "index");
    assert_zero_result(edn_ragdoll_get_pose(world, doll, pose.root, 2, pose.bones, 16), ED_ERROR_OUT_OF_RANGE,
                       "blend");
    edn_ragdoll_destroy(world, doll);
    error_fixture_accept();
    assert_refused(edn_ragdoll_destroy(world, doll), ED_ERROR_STALE_HANDLE, "ragdoll");
}

static bool make_call(figure_t *figure, int call) {
    const edn_ragdoll_def def = make_ragdoll_def(figure->bones, figure->count);
    const figure_pose_t pose = crouch_pose(figure);
    edn_world *world = figure->world;
    switch (call) {
    case 0: return (figure->ragdoll = edn_ragdoll_create(world, &def)).id;
    case 1: return !edn_ragdoll_follow(world, figure->ragdoll, pose.root, pose.bones, figure->count, 1);
    case 2: return !edn_ragdoll_drive(world, figure->ragdoll, pose.root, pose.bones, NULL, figure->count, 1);
    case 3: return !edn_ragdoll_go_limp(world, figure->ragdoll);
    default: return !edn_ragdoll_destroy(world, figure->ragdoll);
    }
}

// Each attempt gets one allocation more than the last, in a world of its own.
static void a_call_that_runs_out_of_memory_changes_nothing(void **state) {
    int failures = 0;
    for (int failing = 0, allowed = 0; failing < 5; ++allowed) {
        test_heap_t heap = {0};
        error_log_t log = {0};
        const edn_world_def def = make_world_def(&heap, &log);
        figure_t figure = {.world = fixture_open_with(state, &def), .height = 1.75};
        figure.count = edn_bones_humanoid(1.75F, 70, figure.bones, ED_MAX_BONES, NULL);
        add_floor(figure.world);
        for (int call = 0; call < failing; ++call) {
            assert_true(make_call(&figure, call));
            step_world(figure.world, 2);
        }
        const uint64_t hash = edn_world_hash(figure.world);
        heap.first_refused = heap.requests + 1 + (uint64_t)allowed;
        heap.last_refused = UINT64_MAX;
        const bool has_succeeded = make_call(&figure, failing);
        heap.last_refused = 0;
        assert_int_equal(has_succeeded, heap.refusals == 0);
        assert_int_equal(has_succeeded, edn_world_hash(figure.world) != hash);
        fixture_close(state);
        failures += !has_succeeded;
        failing += has_succeeded;
        if (has_succeeded) allowed = -1;
    }
    assert_at_least(failures, 20);
}

int test_ragdoll_errors(void) {
    const struct CMUnitTest tests[] = {
        ERROR_TEST(a_skeleton_must_be_one_tree),
        ERROR_TEST(a_bad_bone_is_named),
        ERROR_TEST(bodies_and_joints_that_are_given_must_fit),
        ERROR_TEST(a_bad_pose_is_named),
        fixture_test(a_call_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
