// Gears and pulleys.
#include "api/joint.h"
#include "check/fields.h"
#include "state/describe.h"
#include "world/coupling_creation.h"
#include "world/wake.h"

// Returns the coupling of a joint that must be of one type, or null if the call has failed.
static coupling_t *check_coupling(call_t *call, const world_t *world, edn_joint joint, ed_joint_type type) {
    if (!call_ok(call)) return NULL;
    const char *name = joint_type_name(type);
    const uint32_t index = check_handle(call, world, &world->joints.graph.pool, joint.id, name);
    if (!call_ok(call)) return NULL;
    const ed_joint_type found = (ed_joint_type)world->joints.infos.data[index].type;
    if (found == type) return coupling_of(world, index);
    call_fail(call, ED_ERROR_WRONG_JOINT_TYPE, "the joint is a %s joint, not a %s", joint_type_name(found),
              name);
    return NULL;
}

// ---- Gears

void edn_gear_def_init_sized(edn_gear_def *def, size_t size) {
    def_init(def, size, &gear_defaults.header);
}

static bool check_gear_ratio(call_t *call, float ratio) {
    if (ratio == 0) call_fail(call, ED_ERROR_OUT_OF_RANGE, "ratio is zero, so the gear would join nothing");
    if (fabsf(ratio) < MIN_COUPLING_RATIO)
        call_fail(call, ED_ERROR_OUT_OF_RANGE, "ratio is %g, which is nearer to zero than %g", (double)ratio,
                  (double)MIN_COUPLING_RATIO);
    return call_ok(call);
}

static uint32_t check_geared_joint(call_t *call, const world_t *world, edn_joint joint, const char *what) {
    const uint32_t index = check_handle(call, world, &world->joints.graph.pool, joint.id, what);
    if (!call_ok(call)) return NO_INDEX;
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[index].type;
    if (!joint_type_takes_gears(type))
        call_fail(call, ED_ERROR_WRONG_JOINT_TYPE, "%s is a %s joint, but a gear needs a hinge or a slider",
                  what, joint_type_name(type));
    return index;
}

static edn_joint create_gear(call_t *call, world_t *world, const edn_gear_def *def) {
    uint32_t joints[2];
    joints[0] = check_geared_joint(call, world, def->joint_a, "joint_a");
    joints[1] = check_geared_joint(call, world, def->joint_b, "joint_b");
    if (joints[0] == joints[1])
        call_fail(call, ED_ERROR_SAME_JOINT, "joint_a and joint_b are the same joint");
    if (!check_gear_ratio(call, def->ratio) || !check_room(call, &world->joints.graph.pool, "joints"))
        return (edn_joint){0};
    const uint32_t index = gear_create(world, def, joints);
    return check_memory(call, index != NO_INDEX) ? joint_handle(world, index) : (edn_joint){0};
}

edn_joint edn_gear_create(edn_world *world, const edn_gear_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_gear_def own = gear_defaults;
    const edn_joint gear =
        def_accept(&call, gear_fields(), def, &own) ? create_gear(&call, world, &own) : (edn_joint){0};
    call_end(&call);
    return gear;
}

ed_status edn_gear_get_def(const edn_world *world, edn_joint gear, edn_gear_def *def) {
    call_t call = call_on_world(__func__, world);
    const coupling_t *coupling = check_coupling(&call, world, gear, ED_JOINT_GEAR);
    edn_gear_def own = gear_defaults;
    if (coupling && def_take(&call, gear_fields(), def, &own)) {
        own = gear_describe(world, coupling);
        def_give(gear_fields(), def, &own);
    }
    return call_end(&call);
}

ed_status edn_gear_set_ratio(edn_world *world, edn_joint gear, float ratio) {
    call_t call = call_on_world(__func__, world);
    coupling_t *coupling = check_coupling(&call, world, gear, ED_JOINT_GEAR);
    if (coupling && CHECK_SETTING(&call, gear, ratio, ratio) && check_gear_ratio(&call, ratio) &&
        ratio != coupling->ratio) {
        coupling->ratio = ratio;
        coupling_wake(world, coupling);
    }
    return call_end(&call);
}

// ---- Pulleys

void edn_pulley_def_init_sized(edn_pulley_def *def, size_t size) {
    def_init(def, size, &pulley_defaults.header);
}

// Returns a pulley's point in its carrier's frame.
static point_t check_pulley_point(call_t *call, const world_t *world, uint32_t carrier, point_t point) {
    joint_end_t end = {.body = carrier};
    check_placed_end(call, world, (pose_t){point, rot_identity()}, &end);
    return carrier == WORLD_BODY ? point : point_add((point_t){0}, end.frame.position);
}

static bool check_taut_length(call_t *call, double length) {
    return check_range(call, length, 0, ED_MAX_SIZE, "the length of the taut rope");
}

static edn_joint create_pulley(call_t *call, world_t *world, const edn_pulley_def *def) {
    joint_end_t ends[2];
    check_joint_bodies(call, world, def->body_a, def->body_b, ends);
    const uint32_t carrier = def->carrier.id ? check_body(call, world, def->carrier, "carrier") : WORLD_BODY;
    check_placed_end(call, world, (pose_t){def->anchor, rot_identity()}, &ends[0]);
    check_placed_end(call, world, (pose_t){def->anchor_b, rot_identity()}, &ends[1]);
    point_t points[2];
    points[0] = check_pulley_point(call, world, carrier, def->pulley_a);
    points[1] = check_pulley_point(call, world, carrier, def->pulley_b);
    if (def->length == 0)
        check_taut_length(call, span_between(def->anchor, def->pulley_a) +
                                    (double)def->ratio * span_between(def->anchor_b, def->pulley_b));
    if (!check_room(call, &world->joints.graph.pool, "joints")) return (edn_joint){0};
    const uint32_t index = pulley_create(world, def, ends, carrier, points);
    return check_memory(call, index != NO_INDEX) ? joint_handle(world, index) : (edn_joint){0};
}

edn_joint edn_pulley_create(edn_world *world, const edn_pulley_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_pulley_def own = pulley_defaults;
    const edn_joint pulley =
        def_accept(&call, pulley_fields(), def, &own) ? create_pulley(&call, world, &own) : (edn_joint){0};
    call_end(&call);
    return pulley;
}

ed_status edn_pulley_get_def(const edn_world *world, edn_joint pulley, edn_pulley_def *def) {
    call_t call = call_on_world(__func__, world);
    const coupling_t *coupling = check_coupling(&call, world, pulley, ED_JOINT_PULLEY);
    edn_pulley_def own = pulley_defaults;
    if (coupling && def_take(&call, pulley_fields(), def, &own)) {
        own = pulley_describe(world, coupling);
        def_give(pulley_fields(), def, &own);
    }
    return call_end(&call);
}

ed_status edn_pulley_set_length(edn_world *world, edn_joint pulley, float length) {
    call_t call = call_on_world(__func__, world);
    coupling_t *coupling = check_coupling(&call, world, pulley, ED_JOINT_PULLEY);
    if (!coupling || !CHECK_SETTING(&call, pulley, length, length)) return call_end(&call);
    const double wanted = length > 0 ? (double)length : pulley_taut_length(world, coupling);
    if (check_taut_length(&call, wanted) && (float)wanted != (float)coupling->pulley.length) {
        coupling->pulley.length = wanted;
        coupling_wake(world, coupling);
    }
    return call_end(&call);
}

ed_status edn_pulley_set_winch(edn_world *world, edn_joint pulley, float speed, float max_force) {
    call_t call = call_on_world(__func__, world);
    coupling_t *coupling = check_coupling(&call, world, pulley, ED_JOINT_PULLEY);
    if (coupling && CHECK_SETTING(&call, pulley, winch_speed, speed) &&
        CHECK_SETTING(&call, pulley, winch_force, max_force) &&
        (speed != coupling->pulley.winch_speed || max_force != coupling->pulley.winch_force)) {
        coupling->pulley.winch_speed = speed;
        coupling->pulley.winch_force = max_force;
        coupling_wake(world, coupling);
    }
    return call_end(&call);
}
