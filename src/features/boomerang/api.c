// Arcade boomerangs.
#include "check/check.h"
#include "features/boomerang/boomerang.h"

#define MIN_SPEED 1e-3 // m/s
#define MAX_TIME 1e6   // s

static edn_boomerang_def default_def(void) {
    return (edn_boomerang_def){.header = DEF_HEADER(edn_boomerang_def, DEF_BOOMERANG),
                               .speed = 20,
                               .slowing = ED_SLOW_EVENLY,
                               .range = 10,
                               .pulse = 3,
                               .pulse_interval = 0.5F,
                               .turn_speed = 0.3F,
                               .mode = ED_VELOCITY_CHANGE,
                               .return_speed = 20,
                               .patience = 5,
                               .solid_layers = ED_ALL_LAYERS};
}

void edn_boomerang_def_init_sized(edn_boomerang_def *def, size_t size) {
    const edn_boomerang_def defaults = default_def();
    def_init(def, size, &defaults.header);
}

// Turns `speed` and `pulse` into m/s.
static bool check_mode(call_t *call, const world_t *world, uint32_t body, edn_boomerang_def *def) {
    if (def->mode == ED_VELOCITY_CHANGE) return true;
    if (def->mode != ED_IMPULSE)
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "mode must be ED_VELOCITY_CHANGE or ED_IMPULSE");
    if (!body_is_dynamic(world, body))
        return call_fail(call, ED_ERROR_WRONG_BODY_TYPE, "mode is ED_IMPULSE, which needs a dynamic body");
    def->speed /= world->bodies.infos.data[body].mass;
    def->pulse /= world->bodies.infos.data[body].mass;
    return true;
}

static bool check_slowing(call_t *call, const edn_boomerang_def *def) {
    if (!check_choice(call, def->slowing, ED_SLOW_EVENLY, ED_SLOW_BY_PULSES, "slowing")) return false;
    if (def->slowing == ED_SLOW_EVENLY)
        return check_positive(call, def->range, ED_MIN_SIZE, ED_MAX_SIZE, "range");
    return check_positive(call, def->pulse, MIN_SPEED, ED_MAX_SPEED, "pulse") &&
           check_positive(call, def->pulse_interval, ED_MIN_TIME_STEP, MAX_TIME, "pulse_interval") &&
           check_range(call, def->turn_speed, 0, ED_MAX_SPEED, "turn_speed");
}

static bool check_def(call_t *call, const world_t *world, uint32_t body, edn_boomerang_def *def) {
    return check_direction(call, &def->direction, "direction") && check_mode(call, world, body, def) &&
           check_positive(call, def->speed, MIN_SPEED, ED_MAX_SPEED, "speed") && check_slowing(call, def) &&
           check_vec(call, def->curve, MAX_GRAVITY, "curve") &&
           check_positive(call, def->return_speed, MIN_SPEED, ED_MAX_SPEED, "return_speed") &&
           check_positive(call, def->patience, 0.1, MAX_TIME, "patience") &&
           check_range(call, def->elapsed, 0, FLT_MAX, "elapsed");
}

static bool check_bodies(call_t *call, const world_t *world, uint32_t body, uint32_t thrower) {
    if (!call_ok(call)) return false;
    if (thrower == body) return call_fail(call, ED_ERROR_SAME_BODY, "thrower is the boomerang itself");
    if (!world->bodies.statuses.data[thrower].enabled)
        return call_fail(call, ED_ERROR_DISABLED, "thrower is disabled");
    return boomerang_phase(world_boomerangs(world), world, body) == ED_BOOMERANG_READY ||
           call_fail(call, ED_ERROR_IN_FLIGHT, "boomerang is already in flight");
}

ed_status edn_boomerang_throw(edn_world *world, edn_body boomerang, const edn_boomerang_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t body = check_moving_body(&call, world, boomerang);
    edn_boomerang_def own = default_def();
    def_read(&call, def, &own.header, PUBLIC_NAME(edn_boomerang_def_init));
    const uint32_t thrower = check_body(&call, world, own.thrower, "thrower");
    if (check_bodies(&call, world, body, thrower) && check_def(&call, world, body, &own)) {
        check_memory(&call, boomerang_throw(world_boomerangs(world), world, body, thrower, &own));
    }
    return call_end(&call);
}

ed_boomerang_phase edn_boomerang_get_phase(const edn_world *world, edn_body boomerang) {
    const uint32_t body = find_body(__func__, world, boomerang);
    return body == NO_INDEX ? ED_BOOMERANG_READY : boomerang_phase(world_boomerangs(world), world, body);
}

bool edn_boomerang_get_flight(const edn_world *world, edn_body boomerang, edn_boomerang_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t body = check_body(&call, world, boomerang, "boomerang");
    edn_boomerang_def given = default_def();
    edn_boomerang_def own = default_def();
    if (def) def_read(&call, def, &given.header, PUBLIC_NAME(edn_boomerang_def_init));
    const bool is_flying = call_ok(&call) && boomerang_describe(world_boomerangs(world), world, body, &own);
    if (is_flying) def_init(def, given.header.size, &own.header);
    call_end(&call);
    return is_flying;
}

const edn_boomerang_event *edn_world_get_boomerang_events(const edn_world *world, size_t *count) {
    return get_events(__func__, world, world ? &world_boomerangs(world)->events.raw : NULL, count);
}
