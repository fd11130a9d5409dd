// Making, stepping and setting up a world.
#include "fields/world.h"
#include "check/fields.h"
#include "features/features.h"
#include "state/describe.h"
#include "state/lifetime.h"
#include "state/validate.h"
#include "step/step.h"
#include "world/bodies.h"
#include "world/events.h"
#include "world/labels.h"
#include "world/wake.h"

#include <stdio.h>
#include <string.h>

static edn_world_def default_def(void) {
    edn_world_def def = world_defaults;
    def.diagnostic = print_diagnostic;
    return def;
}

void edn_world_def_init_sized(edn_world_def *def, size_t size) {
    const edn_world_def defaults = default_def();
    def_init(def, size, &defaults.header);
}

static bool check_world_def(call_t *call, edn_world_def *def) {
    if (check_fields(call, world_fields(), def, NULL) && !ed_simd_available(def->simd)) {
        call_fail(call, ED_ERROR_UNSUPPORTED, "simd is %s, which this build or this processor lacks",
                  ed_simd_name(def->simd));
    }
    if (!def->job_system.submit != !def->job_system.wait)
        call_fail(call, ED_ERROR_NULL, "job_system needs both submit and wait, or neither");
    return check_allocator(call, &def->allocator);
}

edn_world *edn_world_create(const edn_world_def *def, ed_error *error) {
    call_t call = call_begin(__func__, error);
    edn_world_def own = default_def();
    world_t *world = NULL;
    if ((!def || def_take(&call, world_fields(), def, &own)) && check_world_def(&call, &own)) {
        world = world_create(&own, all_features);
        check_memory(&call, world);
    }
    call_end(&call);
    return world;
}

void edn_world_destroy(edn_world *world) {
    if (!world) return;
    call_t call = call_on_world(__func__, world);
    if (call_end(&call) == ED_OK) world_destroy(world);
}

static void report_step(call_t *call, const world_t *world, step_result_t result) {
    if (world->scratch.bad_edit && result.diverged_body == NO_INDEX && !result.short_of_memory) {
        call_fail(call, ED_ERROR_OUT_OF_RANGE,
                  "the contact hook left %s out of range, so that edit was ignored", world->scratch.bad_edit);
    }
    if (result.diverged_body != NO_INDEX) {
        char others[32] = "";
        if (result.diverged_count > 1)
            (void)snprintf(others, sizeof others, ", with %u more", result.diverged_count - 1);
        call_fail(call, ED_ERROR_DIVERGED,
                  "body \"%s\" (handle %#llx) went too far or too fast, and was disabled%s",
                  body_label(world, result.diverged_body, LABEL_NAME),
                  (unsigned long long)body_handle(world, result.diverged_body).id, others);
    } else if (result.short_of_memory) {
        call_fail(call, ED_ERROR_OUT_OF_MEMORY, "out of memory; %s",
                  result.moved ? "new contacts and events were put off" : "nothing has moved");
    }
}

ed_status edn_world_step(edn_world *world, float time_step) {
    call_t call = call_on_world(__func__, world);
    if (time_step == 0) {
        if (call_ok(&call)) events_clear(world);
    } else if (check_range(&call, time_step, ED_MIN_TIME_STEP, ED_MAX_TIME_STEP, "time_step")) {
        report_step(&call, world, world_step(world, time_step));
    }
    return call_end(&call);
}

// ---- Settings

ed_status edn_world_get_def(const edn_world *world, edn_world_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_world_def given = world_defaults;
    if (!call_ok(&call) || !def_take(&call, world_fields(), def, &given)) return call_end(&call);
    const edn_world_def own = world_describe(world);
    def_give(world_fields(), def, &own);
    return call_end(&call);
}

ed_status edn_world_set_gravity(edn_world *world, edn_vec gravity) {
    call_t call = call_on_world(__func__, world);
    if (CHECK_SETTING(&call, world, gravity, gravity) &&
        vec_largest(vec_abs(vec_sub(gravity, world->settings.gravity))) > 0) {
        world->settings.gravity = gravity;
        world->scratch.plan_is_current = false; // sub-step levels depend on gravity
        for (uint32_t body = 0; body < world->bodies.pool.slots.count; ++body)
            body_wake(world, body);
    }
    return call_end(&call);
}

edn_vec edn_world_get_gravity(const edn_world *world) {
    return has_world(__func__, world) ? world->settings.gravity : vec_splat(0);
}

ed_status edn_world_set_sub_steps(edn_world *world, int sub_steps) {
    call_t call = call_on_world(__func__, world);
    if (CHECK_SETTING(&call, world, sub_steps, sub_steps)) world->settings.sub_steps = (uint32_t)sub_steps;
    return call_end(&call);
}

int edn_world_get_sub_steps(const edn_world *world) {
    return has_world(__func__, world) ? (int)world->settings.sub_steps : 0;
}

ed_status edn_world_set_bounce_threshold(edn_world *world, float speed) {
    call_t call = call_on_world(__func__, world);
    if (CHECK_SETTING(&call, world, bounce_threshold, speed)) world->settings.bounce_threshold = speed;
    return call_end(&call);
}

float edn_world_get_bounce_threshold(const edn_world *world) {
    return has_world(__func__, world) ? world->settings.bounce_threshold : 0;
}

ed_status edn_world_set_thread_count(edn_world *world, int thread_count) {
    call_t call = call_on_world(__func__, world);
    if (CHECK_SETTING(&call, world, thread_count, thread_count))
        check_memory(&call, world_set_thread_count(world, (uint32_t)thread_count));
    return call_end(&call);
}

int edn_world_get_thread_count(const edn_world *world) {
    return has_world(__func__, world) ? (int)world->solver.thread_count : 0;
}

ed_status edn_world_set_profiling(edn_world *world, bool enabled) {
    call_t call = call_on_world(__func__, world);
    if (call_ok(&call)) world->profiler.is_on = enabled;
    return call_end(&call);
}

ed_profile edn_world_get_profile(const edn_world *world) {
    return has_world(__func__, world) ? world->profiler.times : (ed_profile){0};
}

ed_status edn_world_set_contact_hook(edn_world *world, edn_contact_hook_fn *hook, void *context) {
    call_t call = call_on_world(__func__, world);
    if (call_ok(&call)) {
        world->contact_hook = hook;
        world->contact_hook_context = context;
    }
    return call_end(&call);
}

ed_simd edn_world_get_simd(const edn_world *world) {
    return has_world(__func__, world) ? world->simd : ED_SIMD_AUTO;
}

// ---- Inspection

ed_world_stats edn_world_get_stats(const edn_world *world) {
    if (!has_world(__func__, world)) return (ed_world_stats){0};
    ed_world_stats stats = {.step_count = world->settings.step_count,
                            .memory_bytes = world->heap.bytes_held + world->identity->heap.bytes_held,
                            .body_count = world->bodies.pool.state.live_count - 1,
                            .shape_count = world->shapes.pool.state.live_count,
                            .joint_count = world->joints.graph.pool.state.live_count,
                            .pair_count = world->pairs.graph.pool.state.live_count};
    for (uint32_t body = 0; body < world->bodies.pool.slots.count; ++body)
        stats.awake_body_count += body_is_awake(world, body);
    for (uint32_t pair = 0; pair < world->pairs.graph.pool.slots.count; ++pair)
        stats.contact_count += world->pairs.graph.edges.data[pair].kind != KIND_NONE;
    return stats;
}

edn_body edn_world_find_body(const edn_world *world, const char *name) {
    call_t call = call_on_world(__func__, world);
    check_pointer(&call, name, "name");
    if (call_end(&call) != ED_OK) return (edn_body){0};
    for (uint32_t body = WORLD_BODY + 1; body < world->bodies.pool.slots.count; ++body) {
        if (pool_is_live(&world->bodies.pool, body) && strcmp(body_label(world, body, LABEL_NAME), name) == 0)
            return body_handle(world, body);
    }
    return (edn_body){0};
}

ed_status edn_world_get_transforms(const edn_world *world, const edn_body *bodies, size_t count,
                                   edn_point camera, float blend, edn_transform *transforms) {
    call_t call = call_on_world(__func__, world);
    check_buffer(&call, bodies, count, "bodies");
    check_buffer(&call, transforms, count, "transforms");
    check_point(&call, camera, "camera");
    check_range(&call, blend, 0, 1, "blend");
    for (size_t i = 0; i < count && call_ok(&call); ++i)
        check_body(&call, world, bodies[i], "one of bodies");
    for (size_t i = 0; i < count && call_ok(&call); ++i) {
        const pose_t pose = body_blended_pose(world, handle_index(bodies[i].id), blend);
        transforms[i] = (transform_t){point_sub(pose.position, camera), pose.rotation};
    }
    return call_end(&call);
}

ed_status edn_world_validate(const edn_world *world) {
    call_t call = call_on_world(__func__, world);
    const violation_t violation = call_ok(&call) ? world_find_violation(world) : (violation_t){NULL, 0};
    if (violation.what) call_fail(&call, ED_ERROR_CORRUPT, "%s %u", violation.what, violation.index);
    return call_end(&call);
}
