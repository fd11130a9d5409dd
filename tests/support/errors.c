#include "support/errors.h"

#include "support/digest.h"

#include <string.h>

error_fixture_t error_fixture;

int error_fixture_open(void **state) {
    (void)state;
    error_fixture = (error_fixture_t){0};
    edn_world_def def = make_world_def(NULL, &error_fixture.log);
    def.id = 1;
    edn_world *world = error_fixture.world = edn_world_create(&def, NULL);
    error_fixture.ground =
        add_body_with(world, make_body_def(ED_STATIC, place(0, 0, 0)), edn_geometry_plane());
    error_fixture.body = add_body_with(world, make_body_def(ED_DYNAMIC, place(0, 0.5, 0)), cube(1));
    error_fixture.other = add_body_with(world, make_body_def(ED_DYNAMIC, place(2, 2, 0)), ball(0.5F));
    error_fixture.plane = first_shape(world, error_fixture.ground);
    error_fixture.shape = first_shape(world, error_fixture.body);
    const edn_joint_def joint =
        make_joint_def(ED_JOINT_BALL, error_fixture.body, error_fixture.other, place(1, 1, 0));
    error_fixture.joint = edn_joint_create(world, &joint);
    edn_world_step(world, STEP);
    error_fixture.start = edn_snapshot_create(world);
    error_fixture.fingerprint = world_fingerprint(world);
    return 0;
}

void error_fixture_accept(void) {
    edn_snapshot_update(error_fixture.world, error_fixture.start);
    error_fixture.fingerprint = world_fingerprint(error_fixture.world);
}

int error_fixture_close(void **state) {
    (void)state;
    edn_world_step(error_fixture.world, STEP);
    const uint64_t outcome = world_fingerprint(error_fixture.world);
    edn_world_restore(error_fixture.world, error_fixture.start);
    edn_world_step(error_fixture.world, STEP);
    assert_int_equal(outcome, world_fingerprint(error_fixture.world));
    assert_int_equal(error_fixture.log.count, 0);
    edn_snapshot_destroy(error_fixture.start);
    edn_world_destroy(error_fixture.world);
    return 0;
}

void check_error(const ed_error *error, ed_status status, const char *argument, const char *file, int line) {
    const char *cause = strstr(error->message, ": ");
    if (error->status == status && strncmp(error->message, "ed", 2) == 0 && cause &&
        strstr(cause, argument) && strstr(cause, ed_status_name(status)))
        return;
    print_error("wanted %s about \"%s\", but got \"%s\"\n", ed_status_name(status), argument, error->message);
    _fail(file, line);
}

void check_refusal(ed_status status, const char *argument, const char *file, int line) {
    _assert_int_equal(error_fixture.log.count, 1, file, line);
    check_error(&error_fixture.log.last, status, argument, file, line);
    _assert_int_equal(world_fingerprint(error_fixture.world), error_fixture.fingerprint, file, line);
    error_fixture.log = (error_log_t){0};
}
