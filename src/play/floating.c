#include "play/floating.h"

#include "world/sleep.h"
#include "world/solve.h"

enum { BODIES_PER_BLOCK = 256 };

// A float is slow for a long time at the top of its swing, so it must be this much slower than other bodies
// before it may sleep.
#define CALM_SHARE 0.1F

static uint32_t water_of(const floating_t *floating, const sea_t *sea) {
    return (uint32_t)((const water_t *)sea - floating->waters.list.data);
}

static bool is_near(const water_t *water, point_t center, float reach) {
    return center.y - water->sea.level < (double)reach && water_spans(water, center);
}

// ---- Entering and leaving

// Null if the body is dry.
static edn_water_event *stay_of(const floating_t *floating, uint32_t body) {
    if (body >= floating->stays.count || bitset_has(&floating->ended, body)) return NULL;
    return floating->stays.data[body].water.id ? &floating->stays.data[body] : NULL;
}

static edn_water_event make_event(const floating_t *floating, const world_t *world, uint32_t body,
                                  uint32_t water, ed_event_type type, float speed) {
    edn_water_event event = {.type = type,
                             .speed = max_float(speed, 0),
                             .water = water_handle(&floating->waters, world, water),
                             .body = body_handle(world, body),
                             .water_user_data = floating->waters.list.data[water].def.user_data,
                             .body_user_data = world->bodies.watches.data[body].user_data,
                             .point = world->bodies.places.data[body].center};
    double height = 0;
    water_heights(&floating->waters, water, &event.point, 1, &height);
    event.point.y = height;
    return event;
}

static void end_stay(floating_t *floating, const world_t *world, uint32_t body) {
    edn_water_event *stay = stay_of(floating, body);
    if (!stay) return;
    *stay = make_event(floating, world, body, handle_index(stay->water.id), ED_EVENT_EXIT, 0);
    bitset_add(&floating->ended, body);
}

static bool report_ended(floating_t *floating, world_t *world) {
    indices_t *ended = &floating->bodies;
    if (!RESERVE(&world->heap, *ended, floating->stays.count)) return false;
    bitset_list(&floating->ended, ended);
    if (!RESERVE_MORE(&world->heap, floating->events, ended->count)) return false;
    for (uint32_t i = 0; i < ended->count; ++i) {
        PUSH(floating->events) = floating->stays.data[ended->data[i]];
        floating->stays.data[ended->data[i]] = (edn_water_event){0};
        bitset_remove(&floating->ended, ended->data[i]);
    }
    return true;
}

static void report_crossing(floating_t *floating, const world_t *world, uint32_t body) {
    const visit_t *visit = &floating->visits.data[body];
    const immersion_t *immersion = &floating->immersions.data[body];
    edn_water_event *stay = &floating->stays.data[body];
    if (stay->water.id) {
        PUSH(floating->events) = make_event(floating, world, body, handle_index(stay->water.id),
                                            ED_EVENT_EXIT, visit->was_wet ? -immersion->crossing_speed : 0);
        *stay = (edn_water_event){0};
    }
    if (!visit->sea || immersion->fraction == 0) return;
    PUSH(floating->events) = *stay = make_event(floating, world, body, water_of(floating, visit->sea),
                                                ED_EVENT_ENTER, immersion->crossing_speed);
}

// Crossings that there is no room to report are found again in the next step.
static void after_step(void *context, world_t *world, float time_step) {
    floating_t *floating = context;
    indices_t *crossed = &floating->bodies;
    floating->waters.time += (double)time_step;
    flags_drain(&floating->crossed, crossed);
    if (!world_had_room(world, RESERVE_MORE(&world->heap, floating->events, 2 * (size_t)crossed->count)))
        return;
    for (uint32_t i = 0; i < crossed->count; ++i) {
        // One that has lost its fitting since the solver ran has diverged, or was held back by one that has.
        const uint32_t body = crossed->data[i];
        const bool is_void = floating->visits.data[body].sea && !floating->floaters.fittings.data[body].water;
        if (world->bodies.watches.data[body].enabled && !is_void) report_crossing(floating, world, body);
    }
}

edn_immersion floating_immersion(const floating_t *floating, const world_t *world, uint32_t body) {
    const edn_water_event *stay = stay_of(floating, body);
    if (!stay) return (edn_immersion){0};
    const immersion_t *immersion = &floating->immersions.data[body];
    return (edn_immersion){.water = stay->water,
                           .fraction = immersion->fraction,
                           .volume = immersion->volume,
                           .center = pose_apply(body_center_pose(world, body), immersion->center)};
}

// ---- Before the solver

typedef struct search {
    floating_t *floating;
    world_t *world;
    float time_step;
} search_t;

static uint32_t choose_water(const search_t *search, uint32_t body, float reach) {
    const floating_t *floating = search->floating;
    const world_t *world = search->world;
    const float speed = fabsf(world->bodies.dynamics.data[body].velocity.linear.y) +
                        fabsf(world->settings.gravity.y) * search->time_step;
    for (uint32_t i = 0; i < floating->waters.order.count; ++i) {
        const uint32_t index = floating->waters.order.data[i];
        const water_t *water = &floating->waters.list.data[index];
        if (is_near(water, world->bodies.places.data[body].center,
                    reach + water->sea.waves->crest + 2 * speed * search->time_step) &&
            (floating->floaters.fittings.data[body].water == index + 1 ||
             floater_meets(&floating->floaters, world, body, water)))
            return index;
    }
    return NO_INDEX;
}

// Waves are felt to a depth of half their length.
static bool is_restless(const world_t *world, uint32_t body, const visit_t *visit, float reach) {
    const waves_t *waves = visit->sea->waves;
    const double depth = visit->sea->level - world->bodies.places.data[body].center.y;
    if (waves->crest > 0 && depth < (double)(reach + waves->crest + waves->longest / 2)) return true;
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const float drift =
        vec_length_sq(visit->sea->flow) > 0 ? vec_length(velocity->linear) : fabsf(velocity->linear.y);
    const float tilt = vec_length(angular_cross(velocity->angular, vec_axis(UP)));
    return visit->was_wet && drift + tilt * reach > CALM_SHARE * world->settings.sleep_speed;
}

// A body that is wholly under every trough has no waterline for the waves to bend.
static void note_curvature(floating_t *floating, const search_t *search, uint32_t body) {
    visit_t *visit = &floating->visits.data[body];
    const float reach = floating->floaters.list.data[body].form.reach;
    const double depth = visit->sea->level - search->world->bodies.places.data[body].center.y;
    const bool has_points = floating->floaters.list.data[body].point_count;
    visit->is_curved = reach >= floating->floaters.fittings.data[body].plane_reach &&
                       (has_points || depth < (double)(reach + visit->sea->waves->crest));
    if (visit->is_curved) floating->wettings.data[body].allowance = 0;
}

static void plan_visit(const search_t *search, uint32_t body) {
    floating_t *floating = search->floating;
    world_t *world = search->world;
    const float reach = floater_reach(&floating->floaters, world, body);
    const uint32_t water = choose_water(search, body, reach);
    const edn_water stay = floating->stays.data[body].water;
    visit_t *visit = &floating->visits.data[body];
    *visit = (visit_t){.was_wet = stay.id && handle_index(stay.id) == water};
    if (stay.id && !visit->was_wet) {
        flags_raise(&floating->crossed, body);
        floating->wettings.data[body].allowance = 0; // another filter may let other shapes float
    }
    if (water == NO_INDEX) {
        floating->wettings.data[body].allowance = floating->wettings.data[body].was_followed = 0;
        return;
    }
    visit->sea = &floating->waters.list.data[water].sea;
    visit->is_pushed = body_takes_loads(world, body);
    if (is_restless(world, body, visit, reach)) world->bodies.watches.data[body].still_time = 0;
    if (floating->floaters.fittings.data[body].water == water + 1) {
        note_curvature(floating, search, body);
    } else {
        flags_raise(&floating->unfitted, body);
    }
}

static void search_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const search_t *search = context;
    for (uint32_t i = begin; i < end; ++i) {
        const uint32_t body = search->floating->bodies.data[i];
        if (body_is_dynamic(search->world, body)) plan_visit(search, body);
    }
}

static bool reserve_bodies(floating_t *floating, world_t *world) {
    heap_t *heap = &world->heap;
    const uint32_t count = world->bodies.pool.slots.count;
    return bitset_extend(heap, &floating->ended, count) && RESERVE(heap, floating->bodies, count) &&
           EXTEND(heap, floating->wettings, count) && EXTEND(heap, floating->immersions, count) &&
           EXTEND(heap, floating->stays, count) && EXTEND(heap, floating->visits, count) &&
           EXTEND(heap, floating->floaters.list, count) && EXTEND(heap, floating->floaters.fittings, count) &&
           flags_extend(heap, &floating->unfitted, count) && flags_extend(heap, &floating->crossed, count);
}

static bool plan_visits(floating_t *floating, world_t *world, float time_step) {
    search_t search = {floating, world, time_step};
    if (!reserve_bodies(floating, world)) return false;
    bitset_list(&world->bodies.awake, &floating->bodies);
    world_for(world, floating->bodies.count, BODIES_PER_BLOCK, search_task, &search);
    flags_drain(&floating->unfitted, &floating->bodies);
    for (uint32_t i = 0; i < floating->bodies.count; ++i) {
        const uint32_t body = floating->bodies.data[i];
        const uint32_t water = water_of(floating, floating->visits.data[body].sea);
        if (!floater_fit(&floating->floaters, world, &floating->waters, body, water)) return false;
        note_curvature(floating, &search, body);
    }
    floaters_tidy(&floating->floaters, &world->heap);
    return true;
}

static bool before_solve(void *context, world_t *world, uint32_t source, float time_step) {
    (void)source;
    floating_t *floating = context;
    const bool has_water = floating->waters.order.count;
    // A step that was given up may have left some.
    flags_drain(&floating->crossed, &floating->bodies);
    if (!report_ended(floating, world) || (has_water && !plan_visits(floating, world, time_step)))
        return false;
    floating->afloat =
        (afloat_t){floating->waters.time,   floating->visits.data,     floating->floaters.list.data,
                   floating->wettings.data, floating->immersions.data, &floating->crossed};
    solve_set_medium(world,
                     (medium_t){has_water ? floating->waters.kernels->medium : NULL, &floating->afloat});
    return true;
}

// ---- Changes between steps

static void forget_form(floating_t *floating, uint32_t body) {
    if (body < floating->floaters.fittings.count) floating->floaters.fittings.data[body].water = 0;
    if (body < floating->wettings.count) floating->wettings.data[body] = (wetting_t){0};
    immersion_t *immersion = body < floating->immersions.count ? &floating->immersions.data[body] : NULL;
    if (immersion && !isfinite(immersion->volume + immersion->fraction + vec_length_sq(immersion->center)))
        *immersion = (immersion_t){0};
}

// For a water whose waves rise by `crest`.
static bool is_within_reach(const floating_t *floating, const world_t *world, uint32_t body,
                            const water_t *water, float crest) {
    return body_is_dynamic(world, body) && is_near(water, world->bodies.places.data[body].center,
                                                   crest + floater_reach(&floating->floaters, world, body));
}

// A new mass or filter upsets a body's balance in water, though it would not on the ground.
static void wake_if_near(const floating_t *floating, world_t *world, uint32_t body) {
    for (uint32_t i = 0; i < floating->waters.order.count; ++i) {
        const water_t *water = &floating->waters.list.data[floating->waters.order.data[i]];
        if (is_within_reach(floating, world, body, water, water->sea.waves->crest)) body_wake(world, body);
    }
}

static void body_changes(void *context, world_t *world, uint32_t body, body_change_t change) {
    floating_t *floating = context;
    forget_form(floating, body);
    if (change == BODY_RESHAPED) {
        wake_if_near(floating, world, body);
    } else {
        end_stay(floating, world, body);
    }
    if (change == BODY_DESTROYED && floats_of(&floating->floaters, body))
        asset_set(&floating->floaters.floats.data[body], NULL);
}

// The water's waves may be gone, so their crest is given apart.
static void disturb(floating_t *floating, world_t *world, uint32_t index, const water_t *water, float crest) {
    for (uint32_t body = 0; body < world->bodies.pool.slots.count; ++body) {
        if (body < floating->floaters.fittings.count &&
            floating->floaters.fittings.data[body].water == index + 1)
            floating->floaters.fittings.data[body].water = 0;
        if (!pool_is_live(&world->bodies.pool, body) || !is_within_reach(floating, world, body, water, crest))
            continue;
        body_wake(world, body);
        if (body < floating->wettings.count) floating->wettings.data[body].allowance = 0;
    }
}

uint32_t floating_write_water(floating_t *floating, world_t *world, uint32_t water, const edn_water_def *def,
                              rot_t rotation) {
    const water_t old = water == NO_INDEX ? (water_t){0} : floating->waters.list.data[water];
    const float old_crest = water == NO_INDEX ? 0 : old.sea.waves->crest;
    const uint32_t index = water_write(&floating->waters, world, water, def, rotation);
    if (index == NO_INDEX) return NO_INDEX;
    const water_t *own = &floating->waters.list.data[index];
    if (water != NO_INDEX) disturb(floating, world, index, &old, old_crest);
    disturb(floating, world, index, own, own->sea.waves->crest);
    return index;
}

void floating_destroy_water(floating_t *floating, world_t *world, uint32_t water) {
    const water_t *own = &floating->waters.list.data[water];
    disturb(floating, world, water, own, own->sea.waves->crest);
    for (uint32_t body = 0; body < floating->stays.count; ++body) {
        if (handle_index(floating->stays.data[body].water.id) == water) end_stay(floating, world, body);
    }
    water_remove(&floating->waters, water);
}

static void clear_events(void *context) {
    ((floating_t *)context)->events.count = 0;
}

static void after_restore(void *context) {
    ((floating_t *)context)->floaters.fittings.count = 0;
}

static void release(void *context, world_t *world) {
    shell_cache_release(&((floating_t *)context)->floaters.shells, &world->heap);
}

void floating_install(floating_t *floating, world_t *world) {
    waters_install(&floating->waters, world);
    floaters_register(&floating->floaters, world);
    REGISTER(&world->state, floating->wettings);
    REGISTER(&world->state, floating->immersions);
    REGISTER(&world->state, floating->stays);
    REGISTER(&world->state, floating->ended);
    REGISTER(&world->scratch_arrays, floating->events);
    REGISTER(&world->scratch_arrays, floating->visits);
    REGISTER(&world->scratch_arrays, floating->bodies);
    REGISTER(&world->scratch_arrays, floating->unfitted);
    REGISTER(&world->scratch_arrays, floating->crossed);
    world_add_plugin(world, (plugin_t){.context = floating,
                                       .before_solve = before_solve,
                                       .after_step = after_step,
                                       .body_changes = body_changes,
                                       .clear_events = clear_events,
                                       .after_restore = after_restore,
                                       .release = release});
}
