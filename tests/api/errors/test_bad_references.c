// Bad handles, null pointers, and definitions that were not filled by their init function.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for fileno
#define _POSIX_C_SOURCE 200809L

#include "support/errors.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// With no world there is no callback, and the error goes to standard error.
static void check_outcome(const edn_world *world, bool as_promised, ed_status status, const char *argument,
                          int line) {
    _assert_true(as_promised, "the result of a refused call", __FILE__, line);
    if (world) check_refusal(status, argument, __FILE__, line);
}

#define FAILS(call) check_outcome(world, (call) == status, status, argument, __LINE__)
#define GIVES(call, result) check_outcome(world, (call) == (result), status, argument, __LINE__)

static void change_body(edn_world *world, edn_body body, ed_status status) {
    const char *argument = "body";
    const point_t point = place(1, 2, 3);
    const edn_shape_def shape = make_shape_def(cube(1));
    FAILS(edn_body_destroy(world, body));
    FAILS(edn_body_teleport(world, body, point, rot_identity()));
    FAILS(edn_body_move_position(world, body, point));
    FAILS(edn_body_move_rotation(world, body, rot_identity()));
    FAILS(edn_body_set_velocity(world, body, vec_axis(0)));
    FAILS(edn_body_set_angular_velocity(world, body, about_z(1)));
    FAILS(edn_body_add_force(world, body, vec_axis(0), ED_FORCE));
    FAILS(edn_body_add_force_at_position(world, body, vec_axis(0), point, ED_FORCE));
    FAILS(edn_body_add_torque(world, body, about_z(1), ED_FORCE));
    FAILS(edn_body_set_mass(world, body, 1));
    FAILS(edn_body_set_center_of_mass(world, body, vec_axis(0)));
    FAILS(edn_body_set_inertia(world, body, inertia_diagonal(angular_splat(1))));
    FAILS(edn_body_reset_mass(world, body));
    FAILS(edn_body_set_type(world, body, ED_KINEMATIC));
    FAILS(edn_body_set_enabled(world, body, false));
    FAILS(edn_body_set_drag(world, body, 1));
    FAILS(edn_body_set_angular_drag(world, body, 1));
    FAILS(edn_body_set_gravity_scale(world, body, 2));
    FAILS(edn_body_set_locks(world, body, 1));
    FAILS(edn_body_set_continuous(world, body, true));
    FAILS(edn_body_wake(world, body));
    FAILS(edn_body_sleep(world, body));
    FAILS(edn_body_set_allow_sleep(world, body, false));
    FAILS(edn_body_set_name(world, body, "duck"));
    FAILS(edn_body_set_tag(world, body, "duck"));
    FAILS(edn_body_set_user_data(world, body, 1));
    GIVES(edn_shape_create(world, body, &shape).id, 0);
    if (!body.id) return; // null means "none" in these two
    const edn_joint_def joint = make_joint_def(ED_JOINT_BALL, error_fixture.body, body, point);
    GIVES(edn_joint_create(world, &joint).id, 0);
    edn_query_def query;
    edn_query_def_init(&query);
    query.ignored_body = body;
    GIVES(edn_world_raycast(world, point, xyz(0, -9, 0), &query, NULL), false);
}

static void read_body(const edn_world *world, edn_body body, ed_status status) {
    const char *argument = "bod";
    assert_false(edn_body_is_valid(world, body));
    GIVES(edn_body_get_position(world, body).y, 0);
    GIVES(rot_length_sq(edn_body_get_rotation(world, body)), 1);
    GIVES(edn_body_get_pose(world, body).position.y, 0);
    GIVES(edn_body_get_interpolated_pose(world, body, 0).position.y, 0);
    GIVES(edn_body_get_velocity(world, body).y, 0);
    GIVES(angular_length(edn_body_get_angular_velocity(world, body)), 0);
    GIVES(edn_body_get_point_velocity(world, body, place(0, 0, 0)).y, 0);
    GIVES(edn_body_get_mass(world, body), 0);
    GIVES(edn_body_get_center_of_mass(world, body).y, 0);
    GIVES(edn_body_get_world_center_of_mass(world, body).y, 0);
    GIVES(angular_length(inertia_apply(edn_body_get_inertia(world, body), about_z(1))), 0);
    GIVES(edn_body_get_type(world, body), 0);
    GIVES(edn_body_is_enabled(world, body), false);
    GIVES(edn_body_get_drag(world, body), 0);
    GIVES(edn_body_get_angular_drag(world, body), 0);
    GIVES(edn_body_get_gravity_scale(world, body), 0);
    GIVES(edn_body_get_locks(world, body), 0);
    GIVES(edn_body_is_continuous(world, body), false);
    GIVES(edn_body_is_asleep(world, body), false);
    GIVES(edn_body_get_allow_sleep(world, body), false);
    GIVES(*edn_body_get_name(world, body), '\0');
    GIVES(*edn_body_get_tag(world, body), '\0');
    GIVES(edn_body_get_user_data(world, body), 0);
    GIVES(edn_body_get_shapes(world, body, NULL, 0), 0);
    GIVES(edn_body_get_joints(world, body, NULL, 0), 0);
    GIVES(edn_body_get_contacts(world, body, NULL, 0), 0);
    GIVES(edn_body_get_overlaps(world, body, NULL, 0), 0);
    edn_transform transforms[2] = {0};
    FAILS(edn_world_get_transforms(world, (edn_body[]){error_fixture.body, body}, 2, place(0, 0, 0), 1,
                                   transforms));
    assert_true(transforms[0].position.y == 0);
}

static void use_shape(edn_world *world, edn_shape shape, ed_status status) {
    const char *argument = "shape";
    const edn_geometry sphere = ball(1);
    assert_false(edn_shape_is_valid(world, shape));
    FAILS(edn_shape_destroy(world, shape));
    FAILS(edn_shape_set_geometry(world, shape, &sphere));
    FAILS(edn_shape_set_transform(world, shape, (transform_t){vec_axis(0), rot_identity()}));
    FAILS(edn_shape_set_density(world, shape, 1));
    FAILS(edn_shape_set_material(world, shape, ed_material_make(0, 0)));
    FAILS(edn_shape_set_filter(world, shape, (ed_filter){0}));
    FAILS(edn_shape_set_response(world, shape, ED_RESPONSE_NONE));
    FAILS(edn_shape_set_user_data(world, shape, 1));
    GIVES(edn_shape_get_body(world, shape).id, 0);
    GIVES(edn_shape_get_geometry(world, shape).type, 0);
    GIVES(edn_shape_get_transform(world, shape).position.y, 0);
    GIVES(edn_shape_get_pose(world, shape).position.y, 0);
    GIVES(edn_shape_get_density(world, shape), 0);
    GIVES(edn_shape_get_material(world, shape).static_friction, 0);
    GIVES(edn_shape_get_filter(world, shape).belongs_to, 0);
    GIVES(edn_shape_get_response(world, shape), 0);
    GIVES(edn_shape_get_user_data(world, shape), 0);
}

static void use_joint(edn_world *world, edn_joint joint, ed_status status) {
    const char *argument = "joint";
    assert_false(edn_joint_is_valid(world, joint));
    FAILS(edn_joint_destroy(world, joint));
    FAILS(edn_joint_set_user_data(world, joint, 1));
    GIVES(edn_joint_get_type(world, joint), 0);
    GIVES(edn_joint_get_body_a(world, joint).id, 0);
    GIVES(edn_joint_get_body_b(world, joint).id, 0);
    GIVES(edn_joint_get_anchor_a(world, joint).y, 0);
    GIVES(edn_joint_get_anchor_b(world, joint).y, 0);
    GIVES(edn_joint_get_user_data(world, joint), 0);
    FAILS(edn_joint_set_limit(world, joint, ED_AXIS_ANGLE, (ed_joint_limit){0}));
    FAILS(edn_joint_set_motor(world, joint, ED_AXIS_ANGLE, (ed_joint_motor){0}));
    FAILS(edn_joint_set_spring(world, joint, ED_AXIS_ANGLE, (ed_joint_spring){0}));
    FAILS(edn_joint_set_break_force(world, joint, 1));
    FAILS(edn_joint_set_break_torque(world, joint, 1));
    GIVES(edn_joint_get_limit(world, joint, ED_AXIS_ANGLE).max, 0);
    GIVES(edn_joint_get_motor(world, joint, ED_AXIS_ANGLE).speed, 0);
    GIVES(edn_joint_get_spring(world, joint, ED_AXIS_ANGLE).stiffness, 0);
    GIVES(edn_joint_get_position(world, joint, ED_AXIS_ANGLE), 0);
    GIVES(edn_joint_get_speed(world, joint, ED_AXIS_ANGLE), 0);
    GIVES(edn_joint_get_force(world, joint).y, 0);
    GIVES(angular_length(edn_joint_get_torque(world, joint)), 0);
    GIVES(edn_joint_get_break_force(world, joint), 0);
    GIVES(edn_joint_get_break_torque(world, joint), 0);
}

typedef struct handles {
    edn_body body;
    edn_shape shape;
    edn_joint joint;
} handles_t;

static void use_all(edn_world *world, handles_t handles, ed_status status) {
    change_body(world, handles.body, status);
    read_body(world, handles.body, status);
    use_shape(world, handles.shape, status);
    use_joint(world, handles.joint, status);
}

static handles_t make_one_of_each(edn_world *world) {
    const edn_body body = add_body_with(world, make_body_def(ED_DYNAMIC, place(9, 9, 0)), cube(1));
    const edn_joint_def joint = make_joint_def(ED_JOINT_BALL, body, (edn_body){0}, place(9, 9, 0));
    return (handles_t){body, first_shape(world, body), edn_joint_create(world, &joint)};
}

static void handles_go_stale_even_if_their_slots_are_used_again(void **state) {
    (void)state;
    const handles_t stale = make_one_of_each(error_fixture.world);
    edn_body_destroy(error_fixture.world, stale.body);
    error_fixture_accept();
    use_all(error_fixture.world, stale, ED_ERROR_STALE_HANDLE);
    make_one_of_each(error_fixture.world);
    error_fixture_accept();
    use_all(error_fixture.world, stale, ED_ERROR_STALE_HANDLE);
}

static void null_and_made_up_handles_are_refused(void **state) {
    (void)state;
    use_all(error_fixture.world, (handles_t){0}, ED_ERROR_NULL);
    const uint64_t beyond = error_fixture.body.id + 100000;
    use_all(error_fixture.world, (handles_t){{beyond}, {beyond}, {beyond}}, ED_ERROR_STALE_HANDLE);
    // The slot before the first body's is the world's own.
    change_body(error_fixture.world, (edn_body){error_fixture.ground.id - 1}, ED_ERROR_STALE_HANDLE);
}

static void handles_from_a_world_with_another_id_are_refused(void **state) {
    (void)state;
    edn_world *other = edn_world_create(NULL, NULL);
    use_all(error_fixture.world, make_one_of_each(other), ED_ERROR_WRONG_WORLD);
    edn_snapshot *snapshot = edn_snapshot_create(other);
    assert_refused(edn_world_restore(error_fixture.world, snapshot), ED_ERROR_WRONG_WORLD, "snapshot");
    edn_snapshot_destroy(snapshot);
    edn_world_destroy(other);
}

static void use_world(edn_world *world, ed_status status) {
    const char *argument = "world";
    const edn_body_def body = make_body_def(ED_DYNAMIC, place(0, 0, 0));
    const edn_geometry sphere = ball(1);
    const pose_t pose = {place(0, 0, 0), rot_identity()};
    size_t count = 1;
    FAILS(edn_world_step(world, STEP));
    FAILS(edn_world_step(world, 0));
    FAILS(edn_world_set_gravity(world, vec_axis(0)));
    FAILS(edn_world_set_sub_steps(world, 1));
    FAILS(edn_world_set_bounce_threshold(world, 1));
    FAILS(edn_world_validate(world));
    FAILS(edn_snapshot_update(world, error_fixture.start));
    FAILS(edn_world_restore(world, error_fixture.start));
    GIVES(edn_snapshot_create(world), NULL);
    GIVES(edn_body_create(world, &body).id, 0);
    GIVES(edn_world_find_body(world, "duck").id, 0);
    GIVES(edn_world_get_bodies(world, NULL, 0) + edn_world_get_stats(world).body_count, 0);
    GIVES(edn_world_get_gravity(world).y + edn_world_get_bounce_threshold(world), 0);
    GIVES(edn_world_get_sub_steps(world) + edn_world_get_simd(world) + edn_world_hash(world), 0);
    GIVES(edn_world_shape_cast(world, &sphere, pose, vec_axis(0), NULL, NULL), false);
    GIVES(edn_world_overlap_box(world, pose, vec_splat(1), NULL, NULL, 0), 0);
    GIVES(edn_world_get_move_events(world, &count), NULL);
    assert_int_equal(count, 0);
}

static void a_null_world_is_refused_on_standard_error(void **state) {
    (void)state;
    FILE *printed = tmpfile();
    const int kept = dup(STDERR_FILENO);
    assert_true(printed && kept >= 0 && dup2(fileno(printed), STDERR_FILENO) >= 0);
    use_world(NULL, ED_ERROR_NULL);
    use_all(NULL, (handles_t){error_fixture.other, error_fixture.shape, error_fixture.joint}, ED_ERROR_NULL);
    dup2(kept, STDERR_FILENO);
    close(kept);
    char line[200] = "";
    rewind(printed);
    assert_non_null(fgets(line, sizeof line, printed));
    assert_non_null(strstr(line, "_world_step: world is null"));
    fclose(printed);
}

static void null_pointers_are_refused_or_ignored(void **state) {
    (void)state;
    edn_world *world = error_fixture.world;
    const ed_status status = ED_ERROR_NULL;
    const pose_t pose = {place(0, 0, 0), rot_identity()};
    assert_zero_result(edn_body_create(world, NULL).id, status, "def");
    assert_zero_result(edn_shape_create(world, error_fixture.body, NULL).id, status, "def");
    assert_zero_result(edn_joint_create(world, NULL).id, status, "def");
    assert_refused(edn_shape_set_geometry(world, error_fixture.shape, NULL), status, "geometry");
    assert_zero_result(edn_world_shape_cast(world, NULL, pose, vec_axis(0), NULL, NULL), status, "geometry");
    assert_zero_result(edn_world_overlap_box(world, pose, vec_splat(1), NULL, NULL, 1), status, "colliders");
    assert_zero_result(edn_world_get_bodies(world, NULL, 1), status, "bodies");
    assert_zero_result(edn_body_get_contacts(world, error_fixture.body, NULL, 1), status, "buffer");
    assert_zero_result(edn_world_get_collision_events(world, NULL), status, "count");
    assert_zero_result(edn_world_find_body(world, NULL).id, status, "name");
    assert_refused(edn_world_get_transforms(world, &error_fixture.body, 1, pose.position, 1, NULL), status,
                   "transforms");
    assert_refused(edn_snapshot_update(world, NULL), status, "snapshot");
    assert_refused(edn_world_restore(world, NULL), status, "snapshot");

    ed_error error;
    assert_null(edn_hull_create(NULL, 4, NULL, &error));
    assert_error(error, status, "points");
    edn_world_def def = make_world_def(&(test_heap_t){0}, NULL);
    def.allocator.release = NULL;
    assert_null(edn_world_create(&def, &error));
    assert_error(error, status, "allocator");
    assert_int_equal(ed_stepper_advance(NULL, 1, NULL), 0);
    assert_int_equal(edn_hull_get_vertices(NULL, NULL, 0), 0);
    edn_world_destroy(NULL);
    edn_snapshot_destroy(NULL);
    edn_hull_release(NULL);
    edn_body_def_init(NULL);
}

static void definitions_must_come_from_their_init_function(void **state) {
    (void)state;
    edn_world *world = error_fixture.world;
    const ed_status status = ED_ERROR_DEF_NOT_INITIALIZED;
    assert_zero_result(edn_body_create(world, &(edn_body_def){0}).id, status, "body_def_init");
    assert_zero_result(edn_shape_create(world, error_fixture.body, &(edn_shape_def){0}).id, status,
                       "shape_def_init");
    assert_zero_result(edn_joint_create(world, &(edn_joint_def){0}).id, status, "joint_def_init");
    assert_zero_result(edn_world_raycast(world, place(0, 0, 0), vec_axis(0), &(edn_query_def){0}, NULL),
                       status, "query_def_init");
    const edn_body_def wrong_kind = {.header = make_shape_def(cube(1)).header};
    assert_zero_result(edn_body_create(world, &wrong_kind).id, status, "body_def_init");
    ed_error error;
    assert_null(edn_world_create(&(edn_world_def){0}, &error));
    assert_error(error, status, "world_def_init");
}

static void definitions_from_other_versions_work(void **state) {
    (void)state;
    struct {
        edn_body_def def;
        uint64_t later_field;
    } any;
    memset(&any, 0xFF, sizeof any);
    edn_body_def_init_sized(&any.def, offsetof(edn_body_def, gravity_scale));
    assert_true(isnan(any.def.gravity_scale));
    assert_near(
        edn_body_get_gravity_scale(error_fixture.world, edn_body_create(error_fixture.world, &any.def)), 1,
        0);
    edn_body_def_init_sized(&any.def, sizeof any);
    assert_true(edn_body_create(error_fixture.world, &any.def).id);
    edn_world_restore(error_fixture.world, error_fixture.start);
    any.later_field = 1;
    assert_zero_result(edn_body_create(error_fixture.world, &any.def).id, ED_ERROR_UNSUPPORTED,
                       "later version");
}

int test_bad_references(void) {
    const struct CMUnitTest tests[] = {
        ERROR_TEST(handles_go_stale_even_if_their_slots_are_used_again),
        ERROR_TEST(null_and_made_up_handles_are_refused),
        ERROR_TEST(handles_from_a_world_with_another_id_are_refused),
        ERROR_TEST(a_null_world_is_refused_on_standard_error),
        ERROR_TEST(null_pointers_are_refused_or_ignored),
        ERROR_TEST(definitions_must_come_from_their_init_function),
        ERROR_TEST(definitions_from_other_versions_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
