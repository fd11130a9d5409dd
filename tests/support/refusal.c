#include "support/refusal.h"

#include <string.h>

victim_t victim;

int victim_open(void **state) {
    (void)state;
    victim = (victim_t){0};
    edn_world_def def = rig_world_def(NULL, &victim.log);
    def.id = 1;
    edn_world *world = victim.world = edn_world_create(&def, NULL);
    victim.ground = rig_add(world, ED_STATIC, place(0, 0, 0), edn_geometry_plane());
    victim.body = rig_add(world, ED_DYNAMIC, place(0, 0.5, 0), rig_cube(1));
    victim.other = rig_add(world, ED_DYNAMIC, place(2, 2, 0), rig_ball(0.5F));
    victim.plane = rig_first_shape(world, victim.ground);
    victim.shape = rig_first_shape(world, victim.body);
    const edn_joint_def joint = rig_joint_def(ED_JOINT_BALL, victim.body, victim.other, place(1, 1, 0));
    victim.joint = edn_joint_create(world, &joint);
    edn_world_step(world, RIG_STEP);
    victim.start = edn_snapshot_create(world);
    victim.fingerprint = rig_fingerprint(world);
    return 0;
}

void victim_accept(void) {
    edn_snapshot_update(victim.world, victim.start);
    victim.fingerprint = rig_fingerprint(victim.world);
}

int victim_close(void **state) {
    (void)state;
    edn_world_step(victim.world, RIG_STEP);
    const uint64_t outcome = rig_fingerprint(victim.world);
    edn_world_restore(victim.world, victim.start);
    edn_world_step(victim.world, RIG_STEP);
    assert_int_equal(outcome, rig_fingerprint(victim.world));
    assert_int_equal(victim.log.count, 0);
    edn_snapshot_destroy(victim.start);
    edn_world_destroy(victim.world);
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
    _assert_int_equal(victim.log.count, 1, file, line);
    check_error(&victim.log.last, status, argument, file, line);
    _assert_int_equal(rig_fingerprint(victim.world), victim.fingerprint, file, line);
    victim.log = (rig_log_t){0};
}
