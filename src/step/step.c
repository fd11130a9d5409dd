// The stages of a step, in order. Start reading at world_step.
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

// Reserves the scratch arrays whose sizes follow the state's. The broad phase adds pairs, so this also runs
// after it.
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

// Runs the broad phase, for the user's changes and for fast bodies, and then the narrow phase.
static bool find_contacts(world_t *world) {
    broad_phase_update(world);
    broad_phase_pair_fast_bodies(world);
    PROFILE_LAP(world, pairs);
    if (!reserve_scratch(world)) return false;
    contacts_update(world);
    PROFILE_LAP(world, contacts);
    return reserve_scratch(world); // for the extra manifolds that pairs have gained
}

static bool solve(world_t *world, float time_step) {
    keep_awake_on_kinematic(world);
    keep_awake_on_conveyors(world);
    return world_note_allocation(world, world_solve(world, time_step));
}

// The features act as the user does between steps. The exits that they cause are pending like the user's, and
// must come before this step's enters.
static void begin_step(world_t *world, float time_step) {
    FOR_EACH_FEATURE(item, world) {
        if (item->feature->before_contacts) item->feature->before_contacts(item->context, world, time_step);
    }
    events_begin_step(world);
}

// Finds the contacts and solves them. The user's moves become velocities first, so that speculative contacts
// can follow them.
static bool find_motion(world_t *world, float time_step) {
    if (!reserve_scratch(world)) return false;
    moves_begin(world, time_step);
    const bool has_motion = find_contacts(world) && solve(world, time_step);
    if (!has_motion) moves_postpone(world);
    return has_motion;
}

// Tells the features of every body in an island that has diverged. The solver has discarded such an island's
// motion, but a feature may have cached something from it.
static void report_diverged_islands(world_t *world, const indices_t *diverged) {
    const step_scratch_t *scratch = &world->scratch;
    const islands_t *islands = &world->solver.plan.islands;
    uint32_t *has_diverged = scratch->list.data; // by island; there are no more islands than bodies
    memset(has_diverged, 0, islands->list.count * sizeof *has_diverged);
    for (uint32_t i = 0; i < diverged->count; ++i) {
        const uint32_t island = island_at(islands, scratch->awake_of_body.data[diverged->data[i]]);
        if (island != NO_INDEX) has_diverged[island] = 1;
    }
    for (uint32_t awake = 0; awake < scratch->awake_bodies.count; ++awake) {
        const uint32_t island = island_at(islands, awake);
        if (island != NO_INDEX && has_diverged[island])
            world_tell_features(world, scratch->awake_bodies.data[awake], BODY_RESHAPED);
    }
}

static void disable_diverged(world_t *world, step_result_t *result) {
    indices_t *diverged = &world->scratch.second_list;
    flags_drain(&world->scratch.diverged_bodies, diverged);
    if (!diverged->count) return;
    result->diverged_body = diverged->data[0];
    result->diverged_count = diverged->count;
    report_diverged_islands(world, diverged);
    for (uint32_t i = 0; i < diverged->count; ++i)
        world_note_allocation(world, body_set_enabled(world, diverged->data[i], false));
}

step_result_t world_step(world_t *world, float time_step) {
    ASSERT(!world->scratch.is_stepping);
    step_result_t result = {.diverged_body = NO_INDEX};
    world->scratch.is_stepping = true;
    world->scratch.short_of_memory = false;
    world->scratch.bad_edit = NULL;
    world->scratch.time_step = time_step;
    profiler_begin_step(&world->profiler);
    begin_step(world, time_step);
    result.moved = find_motion(world, time_step);
    if (result.moved) {
        bodies_advance(world, time_step);
        moves_end(world);
        PROFILE_LAP(world, advance);
        events_report_touches(world);
        joints_after_solve(world);
        PROFILE_LAP(world, events);
        broad_phase_update(world);
        PROFILE_LAP(world, pairs);
        if (reserve_scratch(world)) impacts_report(world);
        if (reserve_scratch(world)) triggers_update(world, &world->scratch.second_list);
        PROFILE_LAP(world, events);
        islands_try_sleep(world);
        PROFILE_LAP(world, sleep);
        disable_diverged(world, &result);
        FOR_EACH_FEATURE(item, world) {
            if (item->feature->after_step) item->feature->after_step(item->context, world, time_step);
        }
        ++world->settings.step_count;
    }
    scheduler_release_helpers(world->solver.scheduler);
    PROFILE_LAP(world, gameplay);
    world->scratch.is_stepping = false;
    result.short_of_memory = world->scratch.short_of_memory;
    return result;
}
