// Steps, and the world's settings.
#include "support/monkey/tricks.h"
#include "support/waters.h"

// It meddles as a game might, and asks questions of a world that is halfway through a step.
static bool hook(void *context, edn_contact_edit *contact) {
    monkey_t *monkey = context;
    SEE(monkey, vec_t, edn_body_get_velocity(monkey->world, contact->a.body));
    if (one_in(monkey, 8)) contact->separations[0] += some_amount(monkey, 0.01F, -1, 1);
    if (one_in(monkey, 8)) contact->restitution = some_amount(monkey, 0.5F, 0, 1);
    if (one_in(monkey, 8)) contact->surface_velocity = some_vector(monkey, 1, ED_MAX_SPEED);
    if (slips(monkey)) contact->normal = some_vector(monkey, 1, 1);
    if (slips(monkey)) assert_int_equal(edn_body_destroy(monkey->world, contact->b.body), ED_ERROR_BUSY);
    return rig_hook(NULL, contact);
}

void monkey_read_events(monkey_t *monkey) {
    const edn_world *world = monkey->world;
    size_t count = 0;
    const edn_boomerang_event *flights = edn_world_get_boomerang_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        if (flights[i].type == ED_BOOMERANG_CATCH || flights[i].type == ED_BOOMERANG_LOST)
            assert_true(monkey->flights--);
    }
    const edn_joint_event *joints = edn_world_get_joint_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        assert_false(edn_joint_is_valid(world, joints[i].joint));
        see_whole(monkey, joints[i].joint.id);
        SEE(monkey, vec_t, joints[i].force);
    }
    ledger_read(&monkey->ledger, world);
    rig_digest_events(&monkey->digest, world);
    digest_water(&monkey->digest, world);
}

// The hook is no part of the state, so each step sets its own.
deed_t monkey_step(monkey_t *monkey, edn_body body) {
    (void)body;
    edn_world *world = monkey->world;
    const float time_step =
        one_in(monkey, 30) ? 0 : some_amount(monkey, RIG_STEP, ED_MIN_TIME_STEP, ED_MAX_TIME_STEP);
    edn_world_set_contact_hook(world, one_in(monkey, 8) ? NULL : hook, monkey);
    const ed_status status = edn_world_step(world, time_step);
    edn_world_set_contact_hook(world, NULL, NULL);
    if (time_step != 0 && !(time_step >= ED_MIN_TIME_STEP && time_step <= ED_MAX_TIME_STEP)) {
        assert_int_not_equal(status, ED_OK);
        return DEED_REFUSED;
    }
    monkey_read_events(monkey);
    return DEED_STEPPED;
}

static deed_t change_settings(monkey_t *monkey, edn_body body) {
    (void)body;
    edn_world *world = monkey->world;
    switch (below(monkey, 6)) {
    case 0: return did(edn_world_set_gravity(world, some_vector(monkey, 5, 1e6F)));
    case 1: return did(edn_world_set_gravity(world, one_in(monkey, 2) ? vec_splat(0) : xyz(0, -9.81, 0)));
    case 2:
        return did(edn_world_set_sub_steps(world, (int)(1 + some_choice(monkey, goes_far(monkey) ? 64 : 6))));
    case 3: return did(edn_world_set_bounce_threshold(world, some_amount(monkey, 1, 0, ED_MAX_SPEED)));
    case 4: return did(edn_world_set_thread_count(world, (int)(1 + some_choice(monkey, 2))));
    default: return did(edn_world_set_profiling(world, one_in(monkey, 2)));
    }
}

static deed_t read_world(monkey_t *monkey, edn_body body) {
    const edn_world *world = monkey->world;
    const edn_body bodies[] = {body, some_body(monkey)};
    const point_t camera = some_point(monkey);
    transform_t transforms[2] = {0};
    edn_world_get_transforms(world, bodies, 2, camera, some_amount(monkey, 0.5F, 0, 1), transforms);
    see_floats(monkey, transforms, sizeof transforms);
    SEE(monkey, vec_t, edn_world_get_gravity(world));
    SEE(monkey, float, edn_world_get_bounce_threshold(world));
    see_whole(monkey, edn_world_get_sub_steps(world));
    see_whole(monkey, edn_world_get_stats(world).contact_count);
    assert_int_equal(edn_world_validate(world), ED_OK);
    assert_in_range(edn_world_get_thread_count(world), 1, ED_MAX_THREADS);
    assert_true(ed_simd_available(edn_world_get_simd(world)));
    assert_at_least(edn_world_get_profile(world).step, 0);
    return DEED_LOOKED;
}

deed_t monkey_use_world(monkey_t *monkey, edn_body body) {
    DO_ONE_OF(monkey, body, change_settings, change_settings, read_world);
}
