// Bad numbers, geometries and choices. test_bad_references.c has handles, pointers and definitions.
#include "support/digest.h"
#include "support/errors.h"

#define WORLD error_fixture.world
#define BODY error_fixture.world, error_fixture.body
#define SHAPE error_fixture.world, error_fixture.shape

// Spoils one field of a good definition.
#define assert_def_refused(type, good, field, value, create, status, argument)                               \
    do {                                                                                                     \
        type def = good;                                                                                     \
        def.field = value;                                                                                   \
        assert_zero_result((create).id, status, argument);                                                   \
    } while (0)

#define assert_body_refused(field, value, status)                                                            \
    assert_def_refused(edn_body_def, make_body_def(ED_DYNAMIC, place(0, 0, 0)), field, value,                \
                       edn_body_create(WORLD, &def), status, #field)

#define assert_shape_refused(field, value, status)                                                           \
    assert_def_refused(edn_shape_def, make_shape_def(cube(1)), field, value, edn_shape_create(BODY, &def),   \
                       status, #field)

#define assert_joint_refused(field, value, status, argument)                                                 \
    assert_def_refused(                                                                                      \
        edn_joint_def,                                                                                       \
        make_joint_def(ED_JOINT_HINGE, error_fixture.body, error_fixture.other, place(0, 0, 0)), field,      \
        value, edn_joint_create(WORLD, &def), status, argument)

#define assert_world_refused(field, value, status)                                                           \
    do {                                                                                                     \
        edn_world_def def = make_world_def(NULL, NULL);                                                      \
        def.field = value;                                                                                   \
        ed_error error;                                                                                      \
        assert_null(edn_world_create(&def, &error));                                                         \
        assert_error(error, status, #field);                                                                 \
    } while (0)

static pose_t at(point_t position) {
    return (pose_t){position, rot_identity()};
}

static void refuse_in_definitions(float bad, ed_status status) {
    assert_world_refused(gravity.y, bad, status);
    assert_world_refused(bounce_threshold, bad, status);
    assert_world_refused(sleep_speed, bad, status);
    assert_body_refused(position.y, bad, status);
    assert_body_refused(velocity.x, bad, status);
    assert_body_refused(angular_velocity, about_z(bad), status);
    assert_body_refused(drag, bad, status);
    assert_body_refused(angular_drag, bad, status);
    assert_body_refused(gravity_scale, bad, status);
    assert_shape_refused(offset.y, bad, status);
    assert_shape_refused(density, bad, status);
    assert_shape_refused(material.static_friction, bad, status);
    assert_shape_refused(material.dynamic_friction, bad, status);
    assert_shape_refused(material.restitution, bad, status);
    assert_joint_refused(anchor.x, bad, status, "anchor.x");
}

static void refuse_in_setters(float bad, ed_status status) {
    const vec_t vector = xyz(0, bad, 0);
    const point_t point = place(0, bad, 0);
    assert_refused(edn_world_step(WORLD, bad), status, "time_step");
    assert_refused(edn_world_set_gravity(WORLD, vector), status, "gravity.y");
    assert_refused(edn_world_set_bounce_threshold(WORLD, bad), status, "speed");
    assert_refused(edn_body_teleport(BODY, point, rot_identity()), status, "position.y");
    assert_refused(edn_body_move_position(BODY, point), status, "target.y");
    assert_refused(edn_body_set_velocity(BODY, vector), status, "velocity.y");
    assert_refused(edn_body_set_angular_velocity(BODY, about_z(bad)), status, "angular_velocity");
    assert_refused(edn_body_add_force(BODY, vector, ED_FORCE), status, "force.y");
    assert_refused(edn_body_add_force_at_position(BODY, vector, place(0, 0, 0), ED_FORCE), status, "force.y");
    assert_refused(edn_body_add_force_at_position(BODY, vec_axis(0), point, ED_FORCE), status, "position.y");
    assert_refused(edn_body_add_torque(BODY, about_z(bad), ED_IMPULSE), status, "torque");
    assert_refused(edn_body_set_mass(BODY, bad), status, "mass");
    assert_refused(edn_body_set_center_of_mass(BODY, vector), status, "center.y");
    assert_refused(edn_body_set_inertia(BODY, inertia_diagonal(angular_splat(bad))), status, "inertia");
    assert_refused(edn_body_set_drag(BODY, bad), status, "drag");
    assert_refused(edn_body_set_angular_drag(BODY, bad), status, "angular_drag");
    assert_refused(edn_body_set_gravity_scale(BODY, bad), status, "gravity_scale");
    assert_refused(edn_shape_set_transform(SHAPE, (transform_t){vector, rot_identity()}), status,
                   "position.y");
    assert_refused(edn_shape_set_density(SHAPE, bad), status, "density");
    assert_refused(edn_shape_set_material(SHAPE, ed_material_make(bad, 0)), status, "friction");
}

static void refuse_in_questions(float bad, ed_status status) {
    const point_t good = place(0, 5, 0);
    const point_t point = place(0, bad, 0);
    const edn_geometry block = cube(1);
    edn_transform transform;
    assert_zero_result(edn_body_get_interpolated_pose(BODY, bad).position.y, status, "blend");
    assert_zero_result(edn_body_get_point_velocity(BODY, point).y, status, "point.y");
    assert_refused(edn_world_get_transforms(WORLD, &error_fixture.body, 1, point, 1, &transform), status,
                   "camera.y");
    assert_refused(edn_world_get_transforms(WORLD, &error_fixture.body, 1, good, bad, &transform), status,
                   "blend");
    assert_zero_result(edn_world_raycast(WORLD, point, xyz(0, -9, 0), NULL, NULL), status, "origin.y");
    assert_zero_result(edn_world_raycast(WORLD, good, xyz(bad, -9, 0), NULL, NULL), status, "displacement.x");
    assert_zero_result(edn_world_shape_cast(WORLD, &block, at(point), xyz(0, -9, 0), NULL, NULL), status,
                       "start");
    assert_zero_result(edn_world_overlap_box(WORLD, at(point), vec_splat(1), NULL, NULL, 0), status, "pose");
    assert_zero_result(edn_world_overlap_box(WORLD, at(good), xyz(1, bad, 1), NULL, NULL, 0), status,
                       "size.y");

    ed_error error;
    assert_false(edn_geometry_overlap(&block, at(good), &block, at(point), &error));
    assert_error(error, status, "pose_b");
    const vec_t points[] = {xyz(0, 0, 0), xyz(1, 0, 0), xyz(0, 1, 0), xyz(bad, 0, 1)};
    assert_null(edn_hull_create(points, COUNT_OF(points), NULL, &error));
    assert_error(error, status, "points[3].x");
    ed_stepper stepper = ed_stepper_make(STEP);
    assert_int_equal(ed_stepper_advance(&stepper, bad, &error), 0);
    assert_error(error, status, "frame_time");
    assert_true(stepper.pending_time == 0);
}

static void refuse_geometry(edn_geometry geometry, ed_status status, const char *argument) {
    const edn_shape_def def = make_shape_def(geometry);
    const edn_geometry block = cube(1);
    const pose_t pose = at(place(0, 5, 0));
    assert_zero_result(edn_shape_create(BODY, &def).id, status, argument);
    assert_refused(edn_shape_set_geometry(SHAPE, &geometry), status, argument);
    assert_zero_result(edn_world_shape_cast(WORLD, &geometry, pose, xyz(0, -9, 0), NULL, NULL), status,
                       argument);
    ed_error error;
    assert_true(edn_geometry_distance(&block, pose, &geometry, pose, &error) == 0);
    assert_error(error, status, argument);
}

static void refuse_as_size(float bad, ed_status status) {
    refuse_geometry(ball(bad), status, "radius");
    refuse_geometry(edn_geometry_box(xyz(1, bad, 1)), status, "size.y");
    refuse_geometry(edn_geometry_capsule(bad, 1), status, "radius");
    refuse_geometry(edn_geometry_capsule(0.1F, bad), status, "height");
    for (ed_geometry_type type = ED_GEOMETRY_CYLINDER; type <= ED_GEOMETRY_CONE && DIM == 3; ++type) {
        refuse_geometry((edn_geometry){.type = type, .radius = bad, .height = 1}, status, "radius");
        refuse_geometry((edn_geometry){.type = type, .radius = 1, .height = bad}, status, "height");
    }
}

static void numbers_must_be_finite_and_in_range(void **state) {
    (void)state;
    const float values[] = {NAN, INFINITY, -INFINITY, FLT_MAX};
    for (size_t i = 0; i < COUNT_OF(values); ++i) {
        const ed_status status = isfinite(values[i]) ? ED_ERROR_OUT_OF_RANGE : ED_ERROR_NOT_FINITE;
        refuse_in_definitions(values[i], status);
        refuse_in_setters(values[i], status);
        refuse_in_questions(values[i], status);
        refuse_as_size(values[i], status);
    }
}

static void sizes_and_masses_must_be_positive(void **state) {
    (void)state;
    const float values[] = {0, -0.0F, -1, 1e-30F};
    for (size_t i = 0; i < COUNT_OF(values); ++i) {
        const float bad = values[i];
        const ed_status status = bad > 0 ? ED_ERROR_OUT_OF_RANGE : ED_ERROR_NOT_POSITIVE;
        refuse_as_size(bad, status);
        assert_shape_refused(density, bad, status);
        assert_refused(edn_shape_set_density(SHAPE, bad), status, "density");
        assert_refused(edn_body_set_mass(BODY, bad), status, "mass");
        assert_refused(edn_body_set_inertia(BODY, inertia_diagonal(angular_splat(bad))), status, "inertia");
    }
    // In 3D its diagonal is positive.
    const inertia_t indefinite =
        inertia_add(inertia_diagonal(angular_splat(1)),
                    inertia_scale(inertia_outer(angular_splat(1)), -1.5F / ANGULAR_DIM));
    assert_refused(edn_body_set_inertia(BODY, indefinite), ED_ERROR_NOT_POSITIVE, "inertia");
}

static void geometries_must_make_sense(void **state) {
    (void)state;
    refuse_geometry((edn_geometry){0}, ED_ERROR_OUT_OF_RANGE, "type");
    refuse_geometry(edn_geometry_capsule(1, 1.9F), ED_ERROR_OUT_OF_RANGE, "height");
    refuse_geometry(edn_geometry_hull(NULL), ED_ERROR_NULL, "hull");
    refuse_geometry((edn_geometry){ED_GEOMETRY_SPHERE, 1, .reserved[3] = 1}, ED_ERROR_OUT_OF_RANGE,
                    "reserved");
    if (DIM == 2) refuse_geometry((edn_geometry){.type = ED_GEOMETRY_CONE}, ED_ERROR_UNSUPPORTED, "cone");

    const edn_geometry plane = edn_geometry_plane();
    const pose_t pose = at(place(0, 0, 0));
    assert_zero_result(edn_world_shape_cast(WORLD, &plane, pose, vec_axis(0), NULL, NULL),
                       ED_ERROR_UNSUPPORTED, "plane");
    assert_zero_result(edn_world_raycast(WORLD, pose.position, vec_splat(0), NULL, NULL),
                       ED_ERROR_ZERO_VECTOR, "displacement");
    ed_error error;
    assert_false(edn_geometry_overlap(&plane, pose, &plane, pose, &error));
    assert_error(error, ED_ERROR_UNSUPPORTED, "planes");

    vec_t points[6];
    for (int i = 0; i < 6; ++i)
        points[i] = xyz(i, 2 * i, i * i);
    for (size_t count = 0; count <= COUNT_OF(points); ++count) {
        assert_null(edn_hull_create(points, count, NULL, &error));
        assert_error(error, ED_ERROR_FLAT_HULL, "flat");
    }
}

static void rotations_must_have_unit_length(void **state) {
    (void)state;
    const float lengths[] = {0, 0.98F, 1.02F, FLT_MAX, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(lengths); ++i) {
        const ed_status status = isfinite(lengths[i]) ? ED_ERROR_BAD_ROTATION : ED_ERROR_NOT_FINITE;
        const pose_t pose = {place(0, 0, 0), rot_scale(rot_identity(), lengths[i])};
        assert_body_refused(rotation, pose.rotation, status);
        assert_shape_refused(rotation, pose.rotation, status);
        assert_refused(edn_body_teleport(BODY, pose.position, pose.rotation), status, "rotation");
        assert_refused(edn_body_move_rotation(BODY, pose.rotation), status, "target");
        assert_refused(edn_shape_set_transform(SHAPE, (transform_t){vec_splat(0), pose.rotation}), status,
                       "rotation");
        assert_zero_result(edn_world_overlap_box(WORLD, pose, vec_splat(1), NULL, NULL, 0), status, "pose");
    }
}

static void choices_and_counts_must_be_known(void **state) {
    (void)state;
    const ed_status status = ED_ERROR_OUT_OF_RANGE;
    const int values[] = {-1, 65, 65536};
    for (size_t i = 0; i < COUNT_OF(values); ++i) {
        const int bad = values[i];
        assert_world_refused(sub_steps, bad, status);
        assert_world_refused(thread_count, bad, status);
        assert_world_refused(simd, bad, status);
        assert_body_refused(type, bad, status);
        assert_body_refused(locks, bad, status);
        assert_shape_refused(response, bad, status);
        assert_shape_refused(material.friction_mix, bad, status);
        assert_shape_refused(material.restitution_mix, bad, status);
        assert_joint_refused(type, bad, status, "type");
        assert_refused(edn_world_set_sub_steps(WORLD, bad), status, "sub_steps");
        assert_refused(edn_body_set_type(BODY, bad), status, "type");
        assert_refused(edn_body_set_locks(BODY, bad), status, "locks");
        assert_refused(edn_body_add_force(BODY, vec_axis(0), bad), status, "mode");
        assert_refused(edn_shape_set_response(SHAPE, bad), status, "response");
        ed_error error;
        ed_layer_matrix_set(&(ed_layer_matrix){0}, 0, bad, true, &error);
        assert_error(error, status, "layer_b");
    }
    assert_world_refused(id, 65536, status);
    assert_world_refused(thread_count, 0, status);
    assert_world_refused(simd, ed_simd_available(ED_SIMD_NEON) ? ED_SIMD_AVX2 : ED_SIMD_NEON,
                         ED_ERROR_UNSUPPORTED);
    assert_refused(edn_world_set_sub_steps(WORLD, 0), status, "sub_steps");
    assert_refused(edn_world_step(WORLD, -STEP), status, "time_step");
    assert_refused(edn_body_add_force(BODY, xyz(1e20, 0, 0), ED_IMPULSE), status, "velocity");
}

static void calls_must_suit_the_body(void **state) {
    (void)state;
    const ed_status status = ED_ERROR_WRONG_BODY_TYPE;
    const edn_shape_def plane = make_shape_def(edn_geometry_plane());
    assert_zero_result(edn_shape_create(BODY, &plane).id, status, "plane");
    assert_refused(edn_shape_set_geometry(SHAPE, &plane.geometry), status, "plane");
    assert_refused(edn_body_set_type(WORLD, error_fixture.ground, ED_DYNAMIC), status, "plane");
    assert_refused(edn_body_set_velocity(WORLD, error_fixture.ground, vec_axis(0)), status, "static");
    assert_refused(edn_body_set_angular_velocity(WORLD, error_fixture.ground, about_z(1)), status, "static");
    assert_refused(edn_body_move_position(WORLD, error_fixture.ground, place(1, 0, 0)), status, "static");
    assert_refused(edn_body_move_rotation(WORLD, error_fixture.ground, rot_identity()), status, "static");
    assert_joint_refused(body_b, error_fixture.body, ED_ERROR_SAME_BODY, "body_b");
    assert_joint_refused(anchor.x, 1e8, ED_ERROR_OUT_OF_RANGE, "anchor");
}

static void a_step_of_zero_does_nothing(void **state) {
    (void)state;
    assert_int_equal(edn_world_step(WORLD, 0), ED_OK);
    assert_int_equal(world_fingerprint(WORLD), error_fixture.fingerprint);
    uint64_t events = 0;
    digest_events(&events, WORLD);
    assert_int_equal(events, 0);
}

static void a_body_that_diverges_is_disabled_and_reported(void **state) {
    (void)state;
    const edn_body rocket = add_body_with(WORLD, make_body_def(ED_DYNAMIC, place(0, 50, 0)), ball(0.1F));
    edn_body_set_name(WORLD, rocket, "rocket");
    edn_body_add_force(WORLD, rocket, xyz(0, 1e24, 0), ED_FORCE);
    assert_int_equal(edn_world_step(WORLD, STEP), ED_ERROR_DIVERGED);
    assert_error(error_fixture.log.last, ED_ERROR_DIVERGED, "rocket");
    assert_false(edn_body_is_enabled(WORLD, rocket));
    assert_near(edn_body_get_position(WORLD, rocket).y, 50, 0);
    assert_true(edn_body_is_enabled(BODY));
    assert_int_equal(edn_world_step(WORLD, STEP), ED_OK);
    assert_world_valid(WORLD, &error_fixture.log);
    error_fixture.log.count = 0;
    edn_world_restore(WORLD, error_fixture.start);
}

int test_bad_input(void) {
    const struct CMUnitTest tests[] = {
        ERROR_TEST(numbers_must_be_finite_and_in_range),
        ERROR_TEST(sizes_and_masses_must_be_positive),
        ERROR_TEST(geometries_must_make_sense),
        ERROR_TEST(rotations_must_have_unit_length),
        ERROR_TEST(choices_and_counts_must_be_known),
        ERROR_TEST(calls_must_suit_the_body),
        ERROR_TEST(a_step_of_zero_does_nothing),
        ERROR_TEST(a_body_that_diverges_is_disabled_and_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
