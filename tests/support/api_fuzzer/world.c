// The API fuzzer's operations that step the world and change its settings.
#include "support/api_fuzzer/fuzzer.h"
#include "support/api_fuzzer/operations.h"
#include "support/digest.h"
#include "support/water.h"

// The contact hook edits contacts as a game might, and queries a world that is halfway through a step.
static bool hook(void *context, edn_contact_edit *contact) {
    api_fuzzer_t *fuzzer = context;
    SEE(fuzzer, vec_t, edn_body_get_velocity(fuzzer->world, contact->a.body));
    if (one_in(fuzzer, 8)) contact->separations[0] += some_amount(fuzzer, 0.01F, -1, 1);
    if (one_in(fuzzer, 8)) contact->restitution = some_amount(fuzzer, 0.5F, 0, 1);
    if (one_in(fuzzer, 8)) contact->surface_velocity = some_vector(fuzzer, 1, ED_MAX_SPEED);
    if (injects_fault(fuzzer)) contact->normal = some_vector(fuzzer, 1, 1);
    if (injects_fault(fuzzer))
        assert_int_equal(edn_body_destroy(fuzzer->world, contact->b.body), ED_ERROR_BUSY);
    return sample_contact_hook(NULL, contact);
}

void fuzzer_read_events(api_fuzzer_t *fuzzer) {
    const edn_world *world = fuzzer->world;
    size_t count = 0;
    const edn_boomerang_event *flights = edn_world_get_boomerang_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        if (flights[i].type == ED_BOOMERANG_CATCH || flights[i].type == ED_BOOMERANG_LOST)
            assert_true(fuzzer->flights--);
    }
    const edn_joint_event *joints = edn_world_get_joint_events(world, &count);
    for (size_t i = 0; i < count; ++i) {
        assert_false(edn_joint_is_valid(world, joints[i].joint));
        see_whole(fuzzer, joints[i].joint.id);
        SEE(fuzzer, vec_t, joints[i].force);
    }
    event_checker_read(&fuzzer->checker, world);
    digest_events(&fuzzer->digest, world);
    digest_water(&fuzzer->digest, world);
}

// The hook is no part of the state, so each step sets its own.
op_result_t fuzzer_step(api_fuzzer_t *fuzzer, edn_body body) {
    (void)body;
    edn_world *world = fuzzer->world;
    const float time_step =
        one_in(fuzzer, 30) ? 0 : some_amount(fuzzer, STEP, ED_MIN_TIME_STEP, ED_MAX_TIME_STEP);
    edn_world_set_contact_hook(world, one_in(fuzzer, 8) ? NULL : hook, fuzzer);
    const ed_status status = edn_world_step(world, time_step);
    edn_world_set_contact_hook(world, NULL, NULL);
    if (time_step != 0 && !(time_step >= ED_MIN_TIME_STEP && time_step <= ED_MAX_TIME_STEP)) {
        assert_int_not_equal(status, ED_OK);
        return OP_REFUSED;
    }
    fuzzer_read_events(fuzzer);
    return OP_STEPPED;
}

static op_result_t change_settings(api_fuzzer_t *fuzzer, edn_body body) {
    (void)body;
    edn_world *world = fuzzer->world;
    switch (below(fuzzer, 6)) {
    case 0: return did(edn_world_set_gravity(world, some_vector(fuzzer, 5, 1e6F)));
    case 1: return did(edn_world_set_gravity(world, one_in(fuzzer, 2) ? vec_splat(0) : xyz(0, -9.81, 0)));
    case 2:
        return did(
            edn_world_set_sub_steps(world, (int)(1 + some_choice(fuzzer, goes_extreme(fuzzer) ? 64 : 6))));
    case 3: return did(edn_world_set_bounce_threshold(world, some_amount(fuzzer, 1, 0, ED_MAX_SPEED)));
    case 4: return did(edn_world_set_thread_count(world, (int)(1 + some_choice(fuzzer, 2))));
    default: return did(edn_world_set_profiling(world, one_in(fuzzer, 2)));
    }
}

static op_result_t read_world(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_world *world = fuzzer->world;
    const edn_body bodies[] = {body, some_body(fuzzer)};
    const point_t camera = some_point(fuzzer);
    transform_t transforms[2] = {0};
    edn_world_get_transforms(world, bodies, 2, camera, some_amount(fuzzer, 0.5F, 0, 1), transforms);
    see_floats(fuzzer, transforms, sizeof transforms);
    SEE(fuzzer, vec_t, edn_world_get_gravity(world));
    SEE(fuzzer, float, edn_world_get_bounce_threshold(world));
    see_whole(fuzzer, edn_world_get_sub_steps(world));
    see_whole(fuzzer, edn_world_get_stats(world).contact_count);
    assert_int_equal(edn_world_validate(world), ED_OK);
    assert_in_range(edn_world_get_thread_count(world), 1, ED_MAX_THREADS);
    assert_true(ed_simd_available(edn_world_get_simd(world)));
    assert_at_least(edn_world_get_profile(world).step, 0);
    return OP_READ;
}

op_result_t fuzz_world(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, change_settings, change_settings, read_world);
}
