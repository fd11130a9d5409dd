#include "features/water/buoyancy.h"

#include "step/solve.h"
#include "world/wake.h"

enum { BODIES_PER_BLOCK = 256 };

// A float is slow for a long time at the top of its swing, so it must be this much slower than other bodies
// before it may sleep.
#define CALM_SHARE 0.1F

static uint32_t water_of(const buoyancy_t *buoyancy, const sea_t *sea) {
    return (uint32_t)((const water_t *)sea - buoyancy->waters.list.data);
}

static bool is_near(const water_t *water, point_t center, float reach) {
    return center.y - water->sea.level < (double)reach && water_spans(water, center);
}

// ---- Entering and leaving

// Null if the body is dry.
static edn_water_event *stay_of(const buoyancy_t *buoyancy, uint32_t body) {
    if (body >= buoyancy->stays.count || bitset_has(&buoyancy->ended, body)) return NULL;
    return buoyancy->stays.data[body].water.id ? &buoyancy->stays.data[body] : NULL;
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

static void end_stay(buoyancy_t *buoyancy, const world_t *world, uint32_t body) {
    edn_water_event *stay = stay_of(buoyancy, body);
    if (!stay) return;
    *stay = make_event(buoyancy, world, body, handle_index(stay->water.id), ED_EVENT_EXIT, 0);
    bitset_add(&buoyancy->ended, body);
}

static bool report_ended(buoyancy_t *buoyancy, world_t *world) {
    indices_t *ended = &buoyancy->bodies;
    if (!RESERVE(&world->heap, *ended, buoyancy->stays.count)) return false;
    bitset_list(&buoyancy->ended, ended);
    if (!RESERVE_MORE(&world->heap, buoyancy->events, ended->count)) return false;
    for (uint32_t i = 0; i < ended->count; ++i) {
        PUSH(buoyancy->events) = buoyancy->stays.data[ended->data[i]];
        buoyancy->stays.data[ended->data[i]] = (edn_water_event){0};
        bitset_remove(&buoyancy->ended, ended->data[i]);
    }
    return true;
}

static void report_crossing(buoyancy_t *buoyancy, const world_t *world, uint32_t body) {
    const visit_t *visit = &buoyancy->visits.data[body];
    const immersion_t *immersion = &buoyancy->immersions.data[body];
    edn_water_event *stay = &buoyancy->stays.data[body];
    if (stay->water.id) {
        PUSH(buoyancy->events) = make_event(buoyancy, world, body, handle_index(stay->water.id),
                                            ED_EVENT_EXIT, visit->was_wet ? -immersion->crossing_speed : 0);
        *stay = (edn_water_event){0};
    }
    if (!visit->sea || immersion->fraction == 0) return;
    PUSH(buoyancy->events) = *stay = make_event(buoyancy, world, body, water_of(buoyancy, visit->sea),
                                                ED_EVENT_ENTER, immersion->crossing_speed);
}

// Crossings that there is no room to report are found again in the next step.
static void after_step(void *context, world_t *world, float time_step) {
    buoyancy_t *buoyancy = context;
    indices_t *crossed = &buoyancy->bodies;
    buoyancy->waters.time += (double)time_step;
    flags_drain(&buoyancy->crossed, crossed);
    if (!world_note_allocation(world,
                               RESERVE_MORE(&world->heap, buoyancy->events, 2 * (size_t)crossed->count)))
        return;
    for (uint32_t i = 0; i < crossed->count; ++i) {
        // One that has lost its fitting since the solver ran has diverged, or was held back by one that has.
        const uint32_t body = crossed->data[i];
        const bool is_void =
            buoyancy->visits.data[body].sea && !buoyancy->buoyant_bodies.fittings.data[body].water;
        if (world->bodies.statuses.data[body].enabled && !is_void) report_crossing(buoyancy, world, body);
    }
}

edn_immersion buoyancy_immersion(const buoyancy_t *buoyancy, const world_t *world, uint32_t body) {
    const edn_water_event *stay = stay_of(buoyancy, body);
    if (!stay) return (edn_immersion){0};
    const immersion_t *immersion = &buoyancy->immersions.data[body];
    return (edn_immersion){.water = stay->water,
                           .fraction = immersion->fraction,
                           .volume = immersion->volume,
                           .center = pose_apply(body_center_pose(world, body), immersion->center)};
}

// ---- Before the solver

typedef struct search {
    buoyancy_t *buoyancy;
    world_t *world;
    float time_step;
} search_t;

static uint32_t choose_water(const search_t *search, uint32_t body, float reach) {
    const buoyancy_t *buoyancy = search->buoyancy;
    const world_t *world = search->world;
    const float speed = fabsf(world->bodies.dynamics.data[body].velocity.linear.y) +
                        fabsf(world->settings.gravity.y) * search->time_step;
    for (uint32_t i = 0; i < buoyancy->waters.order.count; ++i) {
        const uint32_t index = buoyancy->waters.order.data[i];
        const water_t *water = &buoyancy->waters.list.data[index];
        if (is_near(water, world->bodies.transforms.data[body].center,
                    reach + water->sea.waves->crest + 2 * speed * search->time_step) &&
            (buoyancy->buoyant_bodies.fittings.data[body].water == index + 1 ||
             floater_meets(&buoyancy->buoyant_bodies, world, body, water)))
            return index;
    }
    return NO_INDEX;
}

// Waves are felt to a depth of half their length.
static bool is_restless(const world_t *world, uint32_t body, const visit_t *visit, float reach) {
    const waves_t *waves = visit->sea->waves;
    const double depth = visit->sea->level - world->bodies.transforms.data[body].center.y;
    if (waves->crest > 0 && depth < (double)(reach + waves->crest + waves->longest / 2)) return true;
    const twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    const float drift =
        vec_length_sq(visit->sea->flow) > 0 ? vec_length(velocity->linear) : fabsf(velocity->linear.y);
    const float tilt = vec_length(angular_cross(velocity->angular, vec_axis(UP)));
    return visit->was_wet && drift + tilt * reach > CALM_SHARE * world->settings.sleep_speed;
}

// A body that is wholly under every trough has no waterline for the waves to bend.
static void note_curvature(buoyancy_t *buoyancy, const search_t *search, uint32_t body) {
    visit_t *visit = &buoyancy->visits.data[body];
    const float reach = buoyancy->buoyant_bodies.list.data[body].form.reach;
    const double depth = visit->sea->level - search->world->bodies.transforms.data[body].center.y;
    const bool has_points = buoyancy->buoyant_bodies.list.data[body].point_count;
    visit->is_curved = reach >= buoyancy->buoyant_bodies.fittings.data[body].plane_reach &&
                       (has_points || depth < (double)(reach + visit->sea->waves->crest));
    if (visit->is_curved) buoyancy->submerged_moments.data[body].allowance = 0;
}

static void plan_visit(const search_t *search, uint32_t body) {
    buoyancy_t *buoyancy = search->buoyancy;
    world_t *world = search->world;
    const float reach = floater_reach(&buoyancy->buoyant_bodies, world, body);
    const uint32_t water = choose_water(search, body, reach);
    const edn_water stay = buoyancy->stays.data[body].water;
    visit_t *visit = &buoyancy->visits.data[body];
    *visit = (visit_t){.was_wet = stay.id && handle_index(stay.id) == water};
    if (stay.id && !visit->was_wet) {
        flags_raise(&buoyancy->crossed, body);
        buoyancy->submerged_moments.data[body].allowance = 0; // another filter may let other shapes float
    }
    if (water == NO_INDEX) {
        buoyancy->submerged_moments.data[body].allowance =
            buoyancy->submerged_moments.data[body].was_followed = 0;
        return;
    }
    visit->sea = &buoyancy->waters.list.data[water].sea;
    visit->is_pushed = body_takes_forces(world, body);
    if (is_restless(world, body, visit, reach)) world->bodies.statuses.data[body].sleep_time = 0;
    if (buoyancy->buoyant_bodies.fittings.data[body].water == water + 1) {
        note_curvature(buoyancy, search, body);
    } else {
        flags_raise(&buoyancy->unfitted, body);
    }
}

static void search_task(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const search_t *search = context;
    for (uint32_t i = begin; i < end; ++i) {
        const uint32_t body = search->buoyancy->bodies.data[i];
        if (body_is_dynamic(search->world, body)) plan_visit(search, body);
    }
}

static bool reserve_bodies(buoyancy_t *buoyancy, world_t *world) {
    heap_t *heap = &world->heap;
    const uint32_t count = world->bodies.pool.slots.count;
    return bitset_extend(heap, &buoyancy->ended, count) && RESERVE(heap, buoyancy->bodies, count) &&
           EXTEND(heap, buoyancy->submerged_moments, count) && EXTEND(heap, buoyancy->immersions, count) &&
           EXTEND(heap, buoyancy->stays, count) && EXTEND(heap, buoyancy->visits, count) &&
           EXTEND(heap, buoyancy->buoyant_bodies.list, count) &&
           EXTEND(heap, buoyancy->buoyant_bodies.fittings, count) &&
           flags_extend(heap, &buoyancy->unfitted, count) && flags_extend(heap, &buoyancy->crossed, count);
}

static bool plan_visits(buoyancy_t *buoyancy, world_t *world, float time_step) {
    search_t search = {buoyancy, world, time_step};
    if (!reserve_bodies(buoyancy, world)) return false;
    bitset_list(&world->bodies.awake, &buoyancy->bodies);
    world_for(world, buoyancy->bodies.count, BODIES_PER_BLOCK, search_task, &search);
    flags_drain(&buoyancy->unfitted, &buoyancy->bodies);
    for (uint32_t i = 0; i < buoyancy->bodies.count; ++i) {
        const uint32_t body = buoyancy->bodies.data[i];
        const uint32_t water = water_of(buoyancy, buoyancy->visits.data[body].sea);
        if (!floater_fit(&buoyancy->buoyant_bodies, world, &buoyancy->waters, body, water)) return false;
        note_curvature(buoyancy, &search, body);
    }
    buoyant_bodies_tidy(&buoyancy->buoyant_bodies, &world->heap);
    return true;
}

static bool before_solve(void *context, world_t *world, uint32_t source, float time_step) {
    (void)source;
    buoyancy_t *buoyancy = context;
    const bool has_water = buoyancy->waters.order.count;
    // A step that was given up may have left some.
    flags_drain(&buoyancy->crossed, &buoyancy->bodies);
    if (!report_ended(buoyancy, world) || (has_water && !plan_visits(buoyancy, world, time_step)))
        return false;
    buoyancy->afloat = (afloat_t){buoyancy->waters.time,
                                  buoyancy->visits.data,
                                  buoyancy->buoyant_bodies.list.data,
                                  buoyancy->submerged_moments.data,
                                  buoyancy->immersions.data,
                                  &buoyancy->crossed};
    solve_set_medium(world,
                     (medium_t){has_water ? buoyancy->waters.kernels->medium : NULL, &buoyancy->afloat});
    return true;
}

// ---- Changes between steps

static void forget_form(buoyancy_t *buoyancy, uint32_t body) {
    if (body < buoyancy->buoyant_bodies.fittings.count)
        buoyancy->buoyant_bodies.fittings.data[body].water = 0;
    if (body < buoyancy->submerged_moments.count)
        buoyancy->submerged_moments.data[body] = (submerged_moments_t){0};
    immersion_t *immersion = body < buoyancy->immersions.count ? &buoyancy->immersions.data[body] : NULL;
    if (immersion && !isfinite(immersion->volume + immersion->fraction + vec_length_sq(immersion->center)))
        *immersion = (immersion_t){0};
}

// For a water whose waves rise by `crest`.
static bool is_within_reach(const buoyancy_t *buoyancy, const world_t *world, uint32_t body,
                            const water_t *water, float crest) {
    return body_is_dynamic(world, body) &&
           is_near(water, world->bodies.transforms.data[body].center,
                   crest + floater_reach(&buoyancy->buoyant_bodies, world, body));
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
    forget_form(buoyancy, body);
    if (change == BODY_RESHAPED) {
        wake_if_near(buoyancy, world, body);
    } else {
        end_stay(buoyancy, world, body);
    }
    if (change == BODY_DESTROYED && floats_of(&buoyancy->buoyant_bodies, body))
        asset_set(&buoyancy->buoyant_bodies.floats.data[body], NULL);
}

// The water's waves may be gone, so their crest is given apart.
static void disturb(buoyancy_t *buoyancy, world_t *world, uint32_t index, const water_t *water, float crest) {
    for (uint32_t body = 0; body < world->bodies.pool.slots.count; ++body) {
        if (body < buoyancy->buoyant_bodies.fittings.count &&
            buoyancy->buoyant_bodies.fittings.data[body].water == index + 1)
            buoyancy->buoyant_bodies.fittings.data[body].water = 0;
        if (!pool_is_live(&world->bodies.pool, body) || !is_within_reach(buoyancy, world, body, water, crest))
            continue;
        body_wake(world, body);
        if (body < buoyancy->submerged_moments.count) buoyancy->submerged_moments.data[body].allowance = 0;
    }
}

uint32_t buoyancy_write_water(buoyancy_t *buoyancy, world_t *world, uint32_t water, const edn_water_def *def,
                              rot_t rotation) {
    const water_t old = water == NO_INDEX ? (water_t){0} : buoyancy->waters.list.data[water];
    const float old_crest = water == NO_INDEX ? 0 : old.sea.waves->crest;
    const uint32_t index = water_write(&buoyancy->waters, world, water, def, rotation);
    if (index == NO_INDEX) return NO_INDEX;
    const water_t *own = &buoyancy->waters.list.data[index];
    if (water != NO_INDEX) disturb(buoyancy, world, index, &old, old_crest);
    disturb(buoyancy, world, index, own, own->sea.waves->crest);
    return index;
}

void buoyancy_destroy_water(buoyancy_t *buoyancy, world_t *world, uint32_t water) {
    const water_t *own = &buoyancy->waters.list.data[water];
    disturb(buoyancy, world, water, own, own->sea.waves->crest);
    for (uint32_t body = 0; body < buoyancy->stays.count; ++body) {
        if (handle_index(buoyancy->stays.data[body].water.id) == water) end_stay(buoyancy, world, body);
    }
    water_remove(&buoyancy->waters, water);
}

static void clear_events(void *context) {
    ((buoyancy_t *)context)->events.count = 0;
}

static void after_restore(void *context) {
    ((buoyancy_t *)context)->buoyant_bodies.fittings.count = 0;
}

static void release(void *context, world_t *world) {
    shell_cache_release(&((buoyancy_t *)context)->buoyant_bodies.shells, &world->heap);
}

static void install(void *context, world_t *world) {
    buoyancy_t *buoyancy = context;
    waters_install(&buoyancy->waters, world);
    buoyant_bodies_register(&buoyancy->buoyant_bodies, world);
    REGISTER(&world->state, buoyancy->submerged_moments);
    REGISTER(&world->state, buoyancy->immersions);
    REGISTER(&world->state, buoyancy->stays);
    REGISTER(&world->state, buoyancy->ended);
    REGISTER(&world->scratch_arrays, buoyancy->events);
    REGISTER(&world->scratch_arrays, buoyancy->visits);
    REGISTER(&world->scratch_arrays, buoyancy->bodies);
    REGISTER(&world->scratch_arrays, buoyancy->unfitted);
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
