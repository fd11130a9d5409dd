#include "step/step.h"

#include "ccd/impact_events.h"
#include "contact/broad_phase.h"
#include "contact/contacts.h"
#include "step/advance.h"
#include "step/joint_events.h"
#include "step/sleep.h"
#include "step/solve.h"
#include "step/triggers.h"
#include "world/bodies.h"
#include "world/events.h"
#include "world/motion.h"

#include <string.h>

// The scratch that is as long as the state. Each broad phase adds pairs, so it runs after each too.
static bool reserve_scratch(world_t *world) {
    heap_t *heap = &world->heap;
    step_scratch_t *scratch = &world->scratch;
    const uint32_t bodies = world->bodies.pool.slots.count;
    const uint32_t shapes = world->shapes.pool.slots.count;
    const uint32_t pairs = world->pairs.graph.pool.slots.count;
    const uint32_t most =
        max_u32(max_u32(bodies, shapes), max_u32(pairs, world->joints.graph.pool.slots.count));
    return world_note_allocation(world, RENEW(heap, scratch->list, most) &&
                                            RESERVE(heap, scratch->second_list, bodies) &&
                                            RESERVE(heap, scratch->deltas, bodies) &&
                                            flags_extend(heap, &scratch->changed_pairs, pairs) &&
                                            flags_extend(heap, &scratch->waiting_pairs, pairs) &&
                                            flags_extend(heap, &scratch->deep_pairs, pairs) &&
                                            flags_extend(heap, &scratch->moved_shapes, shapes) &&
                                            flags_extend(heap, &scratch->fast_bodies, bodies) &&
                                            flags_extend(heap, &scratch->struck_bodies, bodies) &&
                                            flags_extend(heap, &scratch->diverged_bodies, bodies));
}

// Pairs for what the user has changed and for what is coming, and their contacts.
static bool find_contacts(world_t *world) {
    broad_phase_update(world);
    broad_phase_pair_fast_bodies(world);
    PROFILE_LAP(world, pairs);
    if (!reserve_scratch(world)) return false;
    contacts_update(world);
    PROFILE_LAP(world, contacts);
    return reserve_scratch(world); // for the records that level geometry has gained
}

static bool solve(world_t *world, float time_step) {
    sleep_watch_kinematic(world);
    sleep_watch_conveyors(world);
    return world_note_allocation(world, world_solve(world, time_step));
}

// The user's moves become velocities first, so that contacts can look ahead along them.
static bool find_motion(world_t *world, float time_step) {
    if (!reserve_scratch(world)) return false;
    moves_begin(world, time_step);
    const bool has_motion = find_contacts(world) && solve(world, time_step);
    if (!has_motion) moves_postpone(world);
    return has_motion;
}

// The solver has held back the rest of their islands, but gameplay may have kept something of the wild
// motion.
static void tell_of_held_bodies(world_t *world, const indices_t *diverged) {
    const step_scratch_t *scratch = &world->scratch;
    const islands_t *islands = &world->solver.plan.islands;
    uint32_t *is_held = scratch->list.data; // by island; there are no more of those than bodies
    memset(is_held, 0, islands->list.count * sizeof *is_held);
    for (uint32_t i = 0; i < diverged->count; ++i) {
        const uint32_t island = island_at(islands, scratch->awake_of_body.data[diverged->data[i]]);
        if (island != NO_INDEX) is_held[island] = 1;
    }
    for (uint32_t awake = 0; awake < scratch->awake_bodies.count; ++awake) {
        const uint32_t island = island_at(islands, awake);
        if (island != NO_INDEX && is_held[island])
            world_tell_features(world, scratch->awake_bodies.data[awake], BODY_RESHAPED);
    }
}

static void disable_diverged(world_t *world, step_result_t *result) {
    indices_t *diverged = &world->scratch.second_list;
    flags_drain(&world->scratch.diverged_bodies, diverged);
    if (!diverged->count) return;
    result->diverged_body = diverged->data[0];
    result->diverged_count = diverged->count;
    world->scratch.plan_is_current = false; // see solver/divergence.h
    tell_of_held_bodies(world, diverged);
    for (uint32_t i = 0; i < diverged->count; ++i)
        world_note_allocation(world, body_set_enabled(world, diverged->data[i], false));
}

step_result_t world_step(world_t *world, float time_step) {
    step_result_t result = {.diverged_body = NO_INDEX};
    world->scratch.is_stepping = true;
    world->scratch.short_of_memory = false;
    world->scratch.bad_edit = NULL;
    world->scratch.time_step = time_step;
    profiler_begin_step(&world->profiler);
    events_begin_step(world);
    result.moved = find_motion(world, time_step);
    if (result.moved) {
        bodies_advance(world, time_step);
        moves_end(world);
        PROFILE_LAP(world, advance);
        events_report_touches(world);
        joints_watch(world);
        PROFILE_LAP(world, events);
        broad_phase_update(world);
        PROFILE_LAP(world, pairs);
        if (reserve_scratch(world)) impacts_report(world);
        if (reserve_scratch(world)) triggers_update(world, &world->scratch.second_list);
        PROFILE_LAP(world, events);
        sleep_settle(world);
        PROFILE_LAP(world, sleep);
        disable_diverged(world, &result);
        FOR_EACH_FEATURE(item, world) {
            if (item->feature->after_step) item->feature->after_step(item->context, world, time_step);
        }
        ++world->settings.step_count;
    }
    scheduler_rest(world->solver.scheduler);
    PROFILE_LAP(world, gameplay);
    world->scratch.is_stepping = false;
    result.short_of_memory = world->scratch.short_of_memory;
    return result;
}
