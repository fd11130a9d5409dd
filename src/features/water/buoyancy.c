// Water's part in a step: pairing bodies with waters before the solver, and reporting events after it.
#include "features/water/buoyancy.h"

#include "step/solve.h"
#include "world/wake.h"

enum { BODIES_PER_BLOCK = 256 };

// A floating body is slow for a long time at the top of its swing, so its sleep threshold is this fraction of
// the world's.
#define SLEEP_SPEED_FRACTION 0.1F

static uint32_t water_of(const buoyancy_t *buoyancy, const sea_t *sea) {
    ASSERT(sea);
    return (uint32_t)((const water_t *)sea - buoyancy->waters.list.data);
}

static bool is_near(const water_t *water, point_t center, float reach) {
    return center.y - water->sea.level < (double)reach && water_spans(water, center);
}

// ---- Entering and leaving

// Returns the event with which the body entered the water that it is in, or null if it is dry.
static edn_water_event *entry_of(const buoyancy_t *buoyancy, uint32_t body) {
    if (body >= buoyancy->current_events.count || bitset_has(&buoyancy->pending_exits, body)) return NULL;
    return buoyancy->current_events.data[body].water.id ? &buoyancy->current_events.data[body] : NULL;
}

static edn_water_event make_event(const buoyancy_t *buoyancy, const world_t *world, uint32_t body,
                                  uint32_t water, ed_event_type type, float speed) {
    edn_water_event event = {.type = type,
                             .speed = max_float(speed, 0),
                             .water = water_handle(&buoyancy->waters, world, water),
                             .body = body_handle(world, body),
                             .water_user_data = buoyancy->waters.list.data[water].def.user_data,
                             .body_user_data = world->bodies.statuses.data[body].user_data,
                             .point = world->bodies.transforms.data[body].center};
    double height = 0;
    water_heights(&buoyancy->waters, water, &event.point, 1, &height);
    event.point.y = height;
    return event;
}

// Takes a body out of its water between steps. The next step reports the exit.
static void queue_exit(buoyancy_t *buoyancy, const world_t *world, uint32_t body) {
    edn_water_event *entry = entry_of(buoyancy, body);
    if (!entry) return;
    *entry = make_event(buoyancy, world, body, handle_index(entry->water.id), ED_EVENT_EXIT, 0);
    bitset_add(&buoyancy->pending_exits, body);
}

static bool report_pending_exits(buoyancy_t *buoyancy, world_t *world) {
    indices_t *exits = &buoyancy->bodies;
    if (!RESERVE(&world->heap, *exits, buoyancy->current_events.count)) return false;
    bitset_list(&buoyancy->pending_exits, exits);
    if (!RESERVE_MORE(&world->heap, buoyancy->events, exits->count)) return false;
    for (uint32_t i = 0; i < exits->count; ++i) {
        PUSH(buoyancy->events) = buoyancy->current_events.data[exits->data[i]];
        buoyancy->current_events.data[exits->data[i]] = (edn_water_event){0};
        bitset_remove(&buoyancy->pending_exits, exits->data[i]);
    }
    return true;
}

static void report_crossing(buoyancy_t *buoyancy, const world_t *world, uint32_t body) {
    ASSERT(buoyancy->events.count + 2 <= buoyancy->events.capacity);
    const water_contact_t *contact = &buoyancy->contacts.data[body];
    const immersion_t *immersion = &buoyancy->immersions.data[body];
    edn_water_event *entry = &buoyancy->current_events.data[body];
    if (entry->water.id) {
        PUSH(buoyancy->events) = make_event(buoyancy, world, body, handle_index(entry->water.id),
                                            ED_EVENT_EXIT, contact->was_wet ? -immersion->crossing_speed : 0);
        *entry = (edn_water_event){0};
    }
    if (!contact->sea || immersion->fraction == 0) return;
    PUSH(buoyancy->events) = *entry = make_event(buoyancy, world, body, water_of(buoyancy, contact->sea),
                                                 ED_EVENT_ENTER, immersion->crossing_speed);
}

// Advances the water's clock and reports enters and exits. Any that there is no memory to report are found
// again in the next step.
static void after_step(void *context, world_t *world, float time_step) {
    buoyancy_t *buoyancy = context;
    indices_t *crossed = &buoyancy->bodies;
    buoyancy->waters.time += (double)time_step;
    flags_drain(&buoyancy->crossed, crossed);
    if (!world_note_allocation(world,
                               RESERVE_MORE(&world->heap, buoyancy->events, 2 * (size_t)crossed->count)))
        return;
    for (uint32_t i = 0; i < crossed->count; ++i) {
        // A body that has lost its proxy since the solve has diverged, or was held back by one that has.
        const uint32_t body = crossed->data[i];
        const bool is_discarded =
            buoyancy->contacts.data[body].sea && !buoyancy->buoyant_bodies.sources.data[body].water;
        if (world->bodies.statuses.data[body].enabled && !is_discarded)
            report_crossing(buoyancy, world, body);
    }
}

edn_immersion buoyancy_immersion(const buoyancy_t *buoyancy, const world_t *world, uint32_t body) {
    const edn_water_event *entry = entry_of(buoyancy, body);
    if (!entry) return (edn_immersion){0};
    const immersion_t *immersion = &buoyancy->immersions.data[body];
    return (edn_immersion){.water = entry->water,
                           .fraction = immersion->fraction,
                           .volume = immersion->volume,
                           .center = pose_apply(body_center_pose(world, body), immersion->center)};
}

// ---- Before the solver

typedef struct water_search {
    buoyancy_t *buoyancy;
    world_t *world;
    float time_step;
} water_search_t;

// Returns the first water in order of precedence that the body may touch in this step, or NO_INDEX.
static uint32_t choose_water(const water_search_t *search, uint32_t body, float reach) {
    const buoyancy_t *buoyancy = search->buoyancy;
    const world_t *world = search->world;
    const float speed = fabsf(world->bodies.dynamics.data[body].velocity.linear.y) +
                        fabsf(world->settings.gravity.y) * search->time_step;
    for (uint32_t i = 0; i < buoyancy->waters.order.count; ++i) {
        const uint32_t index = buoyancy->waters.order.data[i];
        const water_t *water = &buoyancy->waters.list.data[index];
        if (is_near(water, world->bodies.transforms.data[body].center,
                    reach + water->sea.waves->crest + 2 * speed * search->time_step) &&
            (buoyancy->buoyant_bodies.sources.data[body].water == index + 1 ||
             buoyant_body_passes_filter(&buoyancy->buoyant_bodies, world, body, water)))
            return index;
    }
    return NO_INDEX;
}

// Returns whether the water keeps a body from sleeping. Waves are felt to a depth of half their length.
static bool prevents_sleep(const world_t *world, uint32_t body, const water_contact_t *contact, float reach) {
    const waves_t *waves = contact->sea->waves;
    const double depth = contact->sea->level - world->bodies.transforms.data[body].center.y;
    if (waves->crest > 0 && depth < (double)(reach + waves->crest + waves->longest / 2)) return true;
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const float speed =
        vec_length_sq(contact->sea->flow) > 0 ? vec_length(velocity->linear) : fabsf(velocity->linear.y);
    const float tilt = vec_length(angular_cross(velocity->angular, vec_axis(UP)));
    return contact->was_wet && speed + tilt * reach > SLEEP_SPEED_FRACTION * world->settings.sleep_speed;
}

// Decides whether one plane can stand for the surface. A body that is wholly under every trough has no
// waterline for the waves to bend.
static void note_curvature(buoyancy_t *buoyancy, const water_search_t *search, uint32_t body) {
    water_contact_t *contact = &buoyancy->contacts.data[body];
    const float reach = buoyancy->buoyant_bodies.list.data[body].params.reach;
    const double depth = contact->sea->level - search->world->bodies.transforms.data[body].center.y;
    const bool has_points = buoyancy->buoyant_bodies.list.data[body].point_count;
    contact->is_curved = reach >= buoyancy->buoyant_bodies.sources.data[body].plane_reach &&
                         (has_points || depth < (double)(reach + contact->sea->waves->crest));
    if (contact->is_curved) buoyancy->submerged_moments.data[body].reuse_distance = 0;
}

static void find_contact(const water_search_t *search, uint32_t body) {
    buoyancy_t *buoyancy = search->buoyancy;
    world_t *world = search->world;
    const float reach = buoyant_body_reach(&buoyancy->buoyant_bodies, world, body);
    const uint32_t water = choose_water(search, body, reach);
    const edn_water entry = buoyancy->current_events.data[body].water;
    water_contact_t *contact = &buoyancy->contacts.data[body];
    *contact = (water_contact_t){.was_wet = entry.id && handle_index(entry.id) == water};
    if (entry.id && !contact->was_wet) {
        flags_raise(&buoyancy->crossed, body);
        buoyancy->submerged_moments.data[body].reuse_distance =
            0; // another filter may let other shapes float
    }
    if (water == NO_INDEX) {
        buoyancy->submerged_moments.data[body].reuse_distance =
            buoyancy->submerged_moments.data[body].was_near = 0;
        return;
    }
    contact->sea = &buoyancy->waters.list.data[water].sea;
    contact->is_pushed = body_takes_forces(world, body);
    if (prevents_sleep(world, body, contact, reach)) world->bodies.statuses.data[body].sleep_time = 0;
    if (buoyancy->buoyant_bodies.sources.data[body].water == water + 1) {
        note_curvature(buoyancy, search, body);
    } else {
        flags_raise(&buoyancy->needs_proxy, body);
    }
}

static void search_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const water_search_t *search = context;
    for (uint32_t i = begin; i < end; ++i) {
        const uint32_t body = search->buoyancy->bodies.data[i];
        if (body_is_dynamic(search->world, body)) find_contact(search, body);
    }
}

static bool reserve_bodies(buoyancy_t *buoyancy, world_t *world) {
    heap_t *heap = &world->heap;
    const uint32_t count = world->bodies.pool.slots.count;
    return bitset_extend(heap, &buoyancy->pending_exits, count) && RESERVE(heap, buoyancy->bodies, count) &&
           EXTEND(heap, buoyancy->submerged_moments, count) && EXTEND(heap, buoyancy->immersions, count) &&
           EXTEND(heap, buoyancy->current_events, count) && EXTEND(heap, buoyancy->contacts, count) &&
           EXTEND(heap, buoyancy->buoyant_bodies.list, count) &&
           EXTEND(heap, buoyancy->buoyant_bodies.sources, count) &&
           flags_extend(heap, &buoyancy->needs_proxy, count) && flags_extend(heap, &buoyancy->crossed, count);
}

// Finds each awake body's water in parallel, and then builds the proxies that are missing.
static bool find_contacts(buoyancy_t *buoyancy, world_t *world, float time_step) {
    water_search_t search = {buoyancy, world, time_step};
    if (!reserve_bodies(buoyancy, world)) return false;
    bitset_list(&world->bodies.awake, &buoyancy->bodies);
    world_for(world, buoyancy->bodies.count, BODIES_PER_BLOCK, search_task, &search);
    flags_drain(&buoyancy->needs_proxy, &buoyancy->bodies);
    for (uint32_t i = 0; i < buoyancy->bodies.count; ++i) {
        const uint32_t body = buoyancy->bodies.data[i];
        const uint32_t water = water_of(buoyancy, buoyancy->contacts.data[body].sea);
        if (!buoyant_body_build(&buoyancy->buoyant_bodies, world, &buoyancy->waters, body, water))
            return false;
        note_curvature(buoyancy, &search, body);
    }
    buoyant_bodies_sweep_cache(&buoyancy->buoyant_bodies, &world->heap);
    return true;
}

static bool before_solve(void *context, world_t *world, uint32_t source, float time_step) {
    (void)source;
    buoyancy_t *buoyancy = context;
    const bool has_water = buoyancy->waters.order.count;
    // A step that was abandoned may have left flags raised.
    flags_drain(&buoyancy->crossed, &buoyancy->bodies);
    if (!report_pending_exits(buoyancy, world) || (has_water && !find_contacts(buoyancy, world, time_step)))
        return false;
    buoyancy->solver_context = (buoyancy_context_t){buoyancy->waters.time,
                                                    buoyancy->contacts.data,
                                                    buoyancy->buoyant_bodies.list.data,
                                                    buoyancy->submerged_moments.data,
                                                    buoyancy->immersions.data,
                                                    &buoyancy->crossed};
    solve_set_medium(
        world, (medium_t){has_water ? buoyancy->waters.kernels->medium : NULL, &buoyancy->solver_context});
    return true;
}

// ---- Changes between steps

// Discards a body's proxy and its measurement, and any immersion that divergence has left not finite.
static void invalidate_body(buoyancy_t *buoyancy, uint32_t body) {
    if (body < buoyancy->buoyant_bodies.sources.count) buoyancy->buoyant_bodies.sources.data[body].water = 0;
    if (body < buoyancy->submerged_moments.count)
        buoyancy->submerged_moments.data[body] = (submerged_moments_t){0};
    immersion_t *immersion = body < buoyancy->immersions.count ? &buoyancy->immersions.data[body] : NULL;
    if (immersion && !isfinite(immersion->volume + immersion->fraction + vec_length_sq(immersion->center)))
        *immersion = (immersion_t){0};
}

// Returns whether a dynamic body may touch a water whose waves rise by `crest`.
static bool is_within_reach(const buoyancy_t *buoyancy, const world_t *world, uint32_t body,
                            const water_t *water, float crest) {
    return body_is_dynamic(world, body) &&
           is_near(water, world->bodies.transforms.data[body].center,
                   crest + buoyant_body_reach(&buoyancy->buoyant_bodies, world, body));
}

// A new mass or filter upsets a body's balance in water, though it would not on the ground.
static void wake_if_near(const buoyancy_t *buoyancy, world_t *world, uint32_t body) {
    for (uint32_t i = 0; i < buoyancy->waters.order.count; ++i) {
        const water_t *water = &buoyancy->waters.list.data[buoyancy->waters.order.data[i]];
        if (is_within_reach(buoyancy, world, body, water, water->sea.waves->crest)) body_wake(world, body);
    }
}

static void body_changes(void *context, world_t *world, uint32_t body, body_change_t change) {
    buoyancy_t *buoyancy = context;
    invalidate_body(buoyancy, body);
    if (change == BODY_RESHAPED) {
        wake_if_near(buoyancy, world, body);
    } else {
        queue_exit(buoyancy, world, body);
    }
    if (change == BODY_DESTROYED && floats_of(&buoyancy->buoyant_bodies, body))
        asset_set(&buoyancy->buoyant_bodies.floats.data[body], NULL);
}

// Invalidates the proxies that were built for a water, and wakes the bodies near it. The water's waves may
// have been freed, so their crest is passed separately.
static void invalidate_water(buoyancy_t *buoyancy, world_t *world, uint32_t index, const water_t *water,
                             float crest) {
    for (uint32_t body = 0; body < world->bodies.pool.slots.count; ++body) {
        if (body < buoyancy->buoyant_bodies.sources.count &&
            buoyancy->buoyant_bodies.sources.data[body].water == index + 1)
            buoyancy->buoyant_bodies.sources.data[body].water = 0;
        if (!pool_is_live(&world->bodies.pool, body) || !is_within_reach(buoyancy, world, body, water, crest))
            continue;
        body_wake(world, body);
        if (body < buoyancy->submerged_moments.count)
            buoyancy->submerged_moments.data[body].reuse_distance = 0;
    }
}

uint32_t buoyancy_write_water(buoyancy_t *buoyancy, world_t *world, uint32_t water, const edn_water_def *def,
                              rot_t rotation) {
    const water_t old = water == NO_INDEX ? (water_t){0} : buoyancy->waters.list.data[water];
    const float old_crest = water == NO_INDEX ? 0 : old.sea.waves->crest;
    const uint32_t index = water_write(&buoyancy->waters, world, water, def, rotation);
    if (index == NO_INDEX) return NO_INDEX;
    const water_t *current = &buoyancy->waters.list.data[index];
    if (water != NO_INDEX) invalidate_water(buoyancy, world, index, &old, old_crest);
    invalidate_water(buoyancy, world, index, current, current->sea.waves->crest);
    return index;
}

void buoyancy_destroy_water(buoyancy_t *buoyancy, world_t *world, uint32_t water) {
    const water_t *current = &buoyancy->waters.list.data[water];
    invalidate_water(buoyancy, world, water, current, current->sea.waves->crest);
    for (uint32_t body = 0; body < buoyancy->current_events.count; ++body) {
        if (handle_index(buoyancy->current_events.data[body].water.id) == water)
            queue_exit(buoyancy, world, body);
    }
    water_remove(&buoyancy->waters, water);
}

static void clear_events(void *context) {
    ((buoyancy_t *)context)->events.count = 0;
}

static void after_restore(void *context) {
    ((buoyancy_t *)context)->buoyant_bodies.sources.count = 0;
}

static void release(void *context, world_t *world) {
    mesh_cache_release(&((buoyancy_t *)context)->buoyant_bodies.meshes, &world->heap);
}

static void install(void *context, world_t *world) {
    buoyancy_t *buoyancy = context;
    waters_install(&buoyancy->waters, world);
    buoyant_bodies_register(&buoyancy->buoyant_bodies, world);
    REGISTER(&world->state, buoyancy->submerged_moments);
    REGISTER(&world->state, buoyancy->immersions);
    REGISTER(&world->state, buoyancy->current_events);
    REGISTER(&world->state, buoyancy->pending_exits);
    REGISTER(&world->scratch_arrays, buoyancy->events);
    REGISTER(&world->scratch_arrays, buoyancy->contacts);
    REGISTER(&world->scratch_arrays, buoyancy->bodies);
    REGISTER(&world->scratch_arrays, buoyancy->needs_proxy);
    REGISTER(&world->scratch_arrays, buoyancy->crossed);
}

static pool_t *handle_pool(void *context) {
    return &((buoyancy_t *)context)->waters.pool;
}

const feature_t water_feature = {
    .size = sizeof(buoyancy_t),
    .install = install,
    .before_solve = before_solve,
    .after_step = after_step,
    .body_changes = body_changes,
    .clear_events = clear_events,
    .after_restore = after_restore,
    .release = release,
    .sections = water_sections,
    .pool = handle_pool,
    .pool_name = "waters",
    .layers = water_layers,
};
