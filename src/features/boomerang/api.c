// Arcade boomerangs.
#include "check/fields.h"
#include "features/boomerang/boomerang.h"
#include "features/boomerang/fields.h"

void edn_boomerang_def_init_sized(edn_boomerang_def *def, size_t size) {
    def_init(def, size, &boomerang_defaults.header);
}

// Turns `speed` and `pulse` into m/s.
static bool check_mode(call_t *call, const world_t *world, uint32_t body, edn_boomerang_def *def) {
    if (def->mode != ED_IMPULSE) return true;
    if (!body_is_dynamic(world, body))
        return call_fail(call, ED_ERROR_WRONG_BODY_TYPE, "mode is ED_IMPULSE, which needs a dynamic body");
    def->speed /= world->bodies.infos.data[body].mass;
    def->pulse /= world->bodies.infos.data[body].mass;
    return true;
}

static bool check_def(call_t *call, const world_t *world, uint32_t body, edn_boomerang_def *def) {
    return check_direction(call, &def->direction, "direction") && check_mode(call, world, body, def) &&
           check_fields(call, boomerang_fields(), def, NULL);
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
    edn_boomerang_def own = boomerang_defaults;
    def_take(&call, boomerang_fields(), def, &own);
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
    edn_boomerang_def given = boomerang_defaults;
    edn_boomerang_def own = boomerang_defaults;
    if (def) def_take(&call, boomerang_fields(), def, &given);
    const bool is_flying = call_ok(&call) && boomerang_describe(world_boomerangs(world), world, body, &own);
    if (is_flying) def_give(boomerang_fields(), def, &own);
    call_end(&call);
    return is_flying;
}

const edn_boomerang_event *edn_world_get_boomerang_events(const edn_world *world, size_t *count) {
    return get_events(__func__, world, world ? &world_boomerangs(world)->events.raw : NULL, count);
}
