#include "features/boomerang/boomerang.h"

#include "features/boomerang/fields.h"
#include "features/boomerang/steering.h"
#include "step/solve.h"
#include "world/bodies.h"
#include "world/events.h"
#include "world/mass.h"
#include "world/pairs.h"
#include "world/proxies.h"
#include "world/wake.h"

// Coming nearer counts as progress only once it adds up to this many seconds of flight, so that patience does
// run out.
#define MIN_PROGRESS_TIME 0.02F

static bool is_flying(const flight_t *flight) {
    return flight->phase != ED_BOOMERANG_READY;
}

// Returns the body's flight, or null. A body ignores another only while it is in flight, so the search always
// ends.
static flight_t *flight_of(const boomerangs_t *boomerangs, const world_t *world, uint32_t body) {
    if (world->bodies.statuses.data[body].ignored_body == WORLD_BODY) return NULL;
    flight_t *flight = boomerangs->flights.data;
    for (;; ++flight) {
        ASSERT(flight < boomerangs->flights.data + boomerangs->flights.count);
        if (flight->body == body && is_flying(flight)) return flight;
    }
}

ed_boomerang_phase boomerang_phase(const boomerangs_t *boomerangs, const world_t *world, uint32_t body) {
    const flight_t *flight = flight_of(boomerangs, world, body);
    return flight ? flight->phase : ED_BOOMERANG_READY;
}

bool boomerang_describe(const boomerangs_t *boomerangs, const world_t *world, uint32_t body,
                        edn_boomerang_def *def) {
    const flight_t *flight = flight_of(boomerangs, world, body);
    if (!flight) return false;
    const outbound_path_t *out = &flight->out;
    copy_saved_fields(boomerang_fields(), def, &flight->def);
    def->thrower = body_handle(world, flight->thrower);
    def->direction = out->direction;
    def->speed = out->speed;
    def->curve = out->curve;
    if (out->pulse == 0) {
        def->range = out->range;
    } else {
        def->slowing = ED_SLOW_BY_PULSES;
        def->pulse = out->pulse;
        def->pulse_interval = out->pulse_interval;
        def->turn_speed = out->turn_speed;
    }
    def->returning = flight->phase == ED_BOOMERANG_RETURNING;
    def->elapsed = def->returning ? 0 : (float)flight->time;
    return true;
}

static void start_return(const world_t *world, flight_t *flight) {
    flight->phase = ED_BOOMERANG_RETURNING;
    flight->time = 0;
    flight->nearest = flight->last_distance = vec_length(flight_to_thrower(world, flight));
}

// Enables a disabled boomerang at its thrower's origin. Returns false when out of memory.
static bool enable_at_thrower(world_t *world, uint32_t body, uint32_t thrower) {
    if (world->bodies.statuses.data[body].enabled) return true;
    if (!proxies_reserve(world, body, body_type(world, body))) return false;
    const point_t origin = body_origin_pose(world, thrower, body_center_pose(world, thrower)).position;
    body_teleport(world, body, (pose_t){origin, world->bodies.transforms.data[body].rotation});
    return body_set_enabled(world, body, true);
}

static void set_velocity(world_t *world, uint32_t body, vec_t linear) {
    twist_t *velocity = &world->bodies.dynamics.data[body].velocity;
    *velocity = body_unlocked(world, body, (twist_t){linear, velocity->angular});
    body_wake(world, body);
}

bool boomerang_throw(boomerangs_t *boomerangs, world_t *world, uint32_t body, uint32_t thrower,
                     const edn_boomerang_def *def) {
    ASSERT(body != thrower && world->bodies.statuses.data[body].ignored_body == WORLD_BODY);
    if (!RESERVE_MORE(&world->heap, boomerangs->flights, 1) || !events_reserve_exits(world, body) ||
        !enable_at_thrower(world, body, thrower))
        return false;
    flight_t *flight = &PUSH(boomerangs->flights);
    *flight = (flight_t){.body = body,
                         .thrower = thrower,
                         .phase = ED_BOOMERANG_OUTBOUND,
                         .out = outbound_path_make(def),
                         .def = *def,
                         .obstacle = NO_INDEX};
    flight->time = (double)def->elapsed < flight->out.duration ? (double)def->elapsed : flight->out.duration;
    if (def->returning) start_return(world, flight);
    world->bodies.statuses.data[body].ignored_body = thrower;
    pairs_refilter(world, body);
    const bool is_resumed = def->returning || def->elapsed > 0;
    set_velocity(world, body,
                 is_resumed ? world->bodies.dynamics.data[body].velocity.linear
                            : vec_scale(def->direction, def->speed));
    return true;
}

// ---- Ending

static edn_boomerang_event make_event(const world_t *world, const flight_t *flight,
                                      ed_boomerang_event_type type) {
    const body_status_t *statuses = world->bodies.statuses.data;
    return (edn_boomerang_event){.type = type,
                                 .boomerang = body_handle(world, flight->body),
                                 .thrower = body_handle(world, flight->thrower),
                                 .boomerang_user_data = statuses[flight->body].user_data,
                                 .thrower_user_data = statuses[flight->thrower].user_data,
                                 .position = world->bodies.transforms.data[flight->body].center};
}

static void end_flight(world_t *world, flight_t *flight, ed_boomerang_event_type type) {
    ASSERT(is_flying(flight));
    flight->report = make_event(world, flight, type);
    flight->phase = ED_BOOMERANG_READY;
    world->bodies.statuses.data[flight->body].ignored_body = WORLD_BODY;
    body_update_inverse_mass(world, flight->body);
    FOR_EACH_SHAPE(shape, world, flight->body) proxy_mark_unpaired(world, shape);
}

static void body_changes(void *context, world_t *world, uint32_t body, body_change_t change) {
    const boomerangs_t *boomerangs = context;
    if (change == BODY_RESHAPED) return;
    for (uint32_t i = 0; i < boomerangs->flights.count; ++i) {
        flight_t *flight = &boomerangs->flights.data[i];
        if (!is_flying(flight) ||
            (flight->body != body && (flight->thrower != body || change == BODY_RETYPED)))
            continue;
        end_flight(world, flight, ED_BOOMERANG_LOST);
        if (flight->body == body && change == BODY_DISABLED)
            world->bodies.dynamics.data[body].velocity = (twist_t){0};
    }
}

// Reports the flights that are over, and removes them.
static void report_endings(boomerangs_t *boomerangs) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < boomerangs->flights.count; ++i) {
        const flight_t *flight = &boomerangs->flights.data[i];
        if (is_flying(flight)) {
            boomerangs->flights.data[kept++] = *flight;
        } else {
            PUSH(boomerangs->events) = flight->report;
        }
    }
    boomerangs->flights.count = kept;
}

// ---- Each step

// A flight has at most a turn and an ending to report in a step, besides what it passes.
static bool reserve_events(boomerangs_t *boomerangs, world_t *world, size_t passes) {
    return RESERVE_MORE(&world->heap, boomerangs->events, 2 * (size_t)boomerangs->flights.count + passes);
}

static bool before_solve(void *context, world_t *world, uint32_t source, float time_step) {
    (void)source;
    boomerangs_t *boomerangs = context;
    if (!reserve_events(boomerangs, world, 0)) return false;
    report_endings(boomerangs);
    for (uint32_t i = 0; i < boomerangs->flights.count; ++i) {
        flight_t *flight = &boomerangs->flights.data[i];
        body_mass_t *mass = edit_body_mass(world, flight->body);
        mass->drag = mass->angular_drag = mass->gravity_scale = 0;
        world->bodies.dynamics.data[flight->body].force = (twist_t){0};
        set_velocity(world, flight->body, flight_steer(world, flight, time_step));
    }
    return true;
}

static void report_pass(boomerangs_t *boomerangs, world_t *world, edn_collider own, edn_collider other) {
    if (!pool_holds(&world->bodies.pool, own.body.id, world->settings.id)) return;
    const flight_t *flight = flight_of(boomerangs, world, handle_index(own.body.id));
    if (!flight || handle_index(other.body.id) == flight->thrower ||
        !world_note_allocation(world, reserve_events(boomerangs, world, 1)))
        return;
    edn_boomerang_event *event = &PUSH(boomerangs->events);
    *event = make_event(world, flight, ED_BOOMERANG_PASS);
    event->other = other;
}

// Reports what boomerangs pass, from the trigger events. Two triggers each report the other, so a trigger's
// own event counts only if the other shape is solid. An obstacle that stops a boomerang is not passed.
static void report_passes(boomerangs_t *boomerangs, world_t *world) {
    for (uint32_t i = 0; i < world->events.triggers.count; ++i) {
        const edn_trigger_event *event = &world->events.triggers.data[i];
        if (event->type != ED_EVENT_ENTER) continue;
        const uint32_t visitor = handle_index(event->overlap.visitor.shape.id);
        const flight_t *flight = flight_of(boomerangs, world, handle_index(event->overlap.trigger.body.id));
        report_pass(boomerangs, world, event->overlap.visitor, event->overlap.trigger);
        if (flight && shape_is_solid(world, visitor) && visitor != flight->obstacle)
            report_pass(boomerangs, world, event->overlap.trigger, event->overlap.visitor);
    }
}

static void turn_back(boomerangs_t *boomerangs, const world_t *world, flight_t *flight) {
    edn_boomerang_event *event = &PUSH(boomerangs->events);
    *event = make_event(world, flight, ED_BOOMERANG_TURN);
    if (flight->obstacle != NO_INDEX) event->other = shape_collider(world, flight->obstacle);
    start_return(world, flight);
}

static void catch_flight(world_t *world, flight_t *flight) {
    if (flight->def.disable_when_caught &&
        !world_note_allocation(world, events_reserve_exits(world, flight->body)))
        return;
    end_flight(world, flight, ED_BOOMERANG_CATCH);
    world->bodies.dynamics.data[flight->body].velocity = (twist_t){0};
    if (flight->def.disable_when_caught) body_set_enabled(world, flight->body, false);
}

// A thrower that has leapt away puts the nearest distance out of reach for a while, so time in which the
// boomerang is plainly catching up does not count.
static bool is_out_of_patience(const world_t *world, flight_t *flight, float time_step) {
    const float distance = vec_length(flight_to_thrower(world, flight));
    if (distance < flight->nearest - MIN_PROGRESS_TIME * flight->def.return_speed) {
        flight->nearest = distance;
        flight->time = 0;
    } else if (flight->last_distance - distance < flight->def.return_speed * time_step / 2) {
        flight->time += (double)time_step;
    }
    flight->last_distance = distance;
    return flight->time >= (double)flight->def.patience;
}

static void update_flight(boomerangs_t *boomerangs, world_t *world, flight_t *flight, float time_step) {
    if (flight->phase == ED_BOOMERANG_OUTBOUND) {
        flight->time += (double)time_step;
        if (flight->obstacle != NO_INDEX || flight->time >= flight->out.duration - 1e-3 * (double)time_step)
            turn_back(boomerangs, world, flight);
    } else if (flight_touches_thrower(world, flight)) {
        catch_flight(world, flight);
    } else if (is_out_of_patience(world, flight, time_step)) {
        end_flight(world, flight, ED_BOOMERANG_LOST);
    }
}

static void after_step(void *context, world_t *world, float time_step) {
    boomerangs_t *boomerangs = context;
    if (!boomerangs->flights.count) return;
    report_passes(boomerangs, world);
    for (uint32_t i = 0; i < boomerangs->flights.count; ++i) {
        if (is_flying(&boomerangs->flights.data[i]))
            update_flight(boomerangs, world, &boomerangs->flights.data[i], time_step);
    }
    report_endings(boomerangs);
}

static void clear_events(void *context) {
    ((boomerangs_t *)context)->events.count = 0;
}

static void install(void *context, world_t *world) {
    boomerangs_t *boomerangs = context;
    REGISTER(&world->state, boomerangs->flights);
    REGISTER(&world->scratch_arrays, boomerangs->events);
}

const feature_t boomerang_feature = {
    .size = sizeof(boomerangs_t),
    .install = install,
    .before_solve = before_solve,
    .after_step = after_step,
    .body_changes = body_changes,
    .clear_events = clear_events,
    .sections = boomerang_sections,
};
