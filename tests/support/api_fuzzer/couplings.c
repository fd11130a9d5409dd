// The API fuzzer's operations on gears and pulleys.
#include "support/api_fuzzer/operations.h"

enum { MOST_COUPLED_JOINTS = 24 };

// Picks a joint, which is usually of one of two types. Returns the null handle if there is none.
static edn_joint some_joint_of(api_fuzzer_t *fuzzer, ed_joint_type type, ed_joint_type other_type) {
    edn_joint joints[MOST_COUPLED_JOINTS];
    const uint32_t count = min_u32((uint32_t)edn_world_get_joints(fuzzer->world, joints, MOST_COUPLED_JOINTS),
                                   MOST_COUPLED_JOINTS);
    const uint32_t first = below(fuzzer, count);
    const bool takes_any = injects_fault(fuzzer);
    for (uint32_t i = 0; i < count; ++i) {
        const edn_joint joint = joints[(first + i) % count];
        const ed_joint_type found = edn_joint_get_type(fuzzer->world, joint);
        if (takes_any || found == type || found == other_type)
            return (edn_joint){some_handle(fuzzer, joint.id)};
    }
    return (edn_joint){0};
}

static bool is_crowded(const api_fuzzer_t *fuzzer) {
    return edn_world_get_joints(fuzzer->world, NULL, 0) >= MOST_COUPLED_JOINTS;
}

static float some_gear_ratio(api_fuzzer_t *fuzzer) {
    const float ratio = some_amount(fuzzer, 1.5F, 1e-6F, 1e6F);
    return one_in(fuzzer, 2) ? ratio : -ratio;
}

static op_result_t create_gear(api_fuzzer_t *fuzzer, edn_body body) {
    edn_gear_def def;
    edn_gear_def_init(&def);
    def.joint_a = some_joint_of(fuzzer, ED_JOINT_HINGE, ED_JOINT_SLIDER);
    def.joint_b = some_joint_of(fuzzer, ED_JOINT_HINGE, ED_JOINT_SLIDER);
    if (is_crowded(fuzzer)) return OP_READ;
    if (def.joint_a.id == def.joint_b.id && !injects_fault(fuzzer)) {
        const edn_joint_def axle =
            make_joint_def(one_in(fuzzer, 3) ? ED_JOINT_SLIDER : ED_JOINT_HINGE, (edn_body){0}, body,
                           edn_body_get_position(fuzzer->world, body));
        return made(edn_joint_create(fuzzer->world, &axle).id);
    }
    def.ratio = some_gear_ratio(fuzzer);
    def.collide_connected = one_in(fuzzer, 2);
    if (one_in(fuzzer, 6)) def.break_torque = some_amount(fuzzer, 2e3F, 1e-30F, FLT_MAX);
    const edn_joint gear = edn_gear_create(fuzzer->world, some_def(fuzzer, &def));
    see_whole(fuzzer, gear.id);
    return made(gear.id);
}

static op_result_t create_pulley(api_fuzzer_t *fuzzer, edn_body body) {
    if (is_crowded(fuzzer)) return OP_READ;
    edn_pulley_def def;
    edn_pulley_def_init(&def);
    def.body_b = body;
    if (!one_in(fuzzer, 3)) def.body_a = some_body(fuzzer);
    if (one_in(fuzzer, 3)) def.carrier = some_body(fuzzer);
    def.anchor_b = point_add(edn_body_get_position(fuzzer->world, body), some_vector(fuzzer, 0.3F, 1e5F));
    def.anchor = def.body_a.id ? edn_body_get_position(fuzzer->world, def.body_a) : some_point(fuzzer);
    def.pulley_a = point_add(def.anchor, some_vector(fuzzer, 2, 1e5F));
    def.pulley_b = point_add(def.anchor_b, some_vector(fuzzer, 2, 1e5F));
    def.ratio = some_amount(fuzzer, 1.5F, 1e-6F, 1e6F);
    def.collide_connected = one_in(fuzzer, 2);
    if (one_in(fuzzer, 6)) def.break_force = some_amount(fuzzer, 2e4F, 1e-30F, FLT_MAX);
    const edn_joint pulley = edn_pulley_create(fuzzer->world, some_def(fuzzer, &def));
    see_whole(fuzzer, pulley.id);
    return made(pulley.id);
}

static op_result_t use_gear(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_joint gear = some_joint_of(fuzzer, ED_JOINT_GEAR, ED_JOINT_GEAR);
    if (!gear.id) return create_gear(fuzzer, body);
    if (one_in(fuzzer, 2)) return did(edn_gear_set_ratio(fuzzer->world, gear, some_gear_ratio(fuzzer)));
    edn_gear_def def;
    edn_gear_def_init(&def);
    edn_gear_get_def(fuzzer->world, gear, some_def(fuzzer, &def));
    see_whole(fuzzer, def.joint_b.id);
    SEE(fuzzer, float, def.ratio);
    return OP_READ;
}

static op_result_t use_pulley(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_joint pulley = some_joint_of(fuzzer, ED_JOINT_PULLEY, ED_JOINT_PULLEY);
    if (!pulley.id) return create_pulley(fuzzer, body);
    if (one_in(fuzzer, 3))
        return did(edn_pulley_set_length(fuzzer->world, pulley, some_amount(fuzzer, 6, 0, 1e6F)));
    if (one_in(fuzzer, 2)) {
        const float speed = some_amount(fuzzer, -0.5F, -ED_MAX_SPEED, ED_MAX_SPEED);
        return did(
            edn_pulley_set_winch(fuzzer->world, pulley, speed, some_amount(fuzzer, 2e4F, 0, INFINITY)));
    }
    edn_pulley_def def;
    edn_pulley_def_init(&def);
    edn_pulley_get_def(fuzzer->world, pulley, some_def(fuzzer, &def));
    see_point(fuzzer, def.pulley_b);
    SEE(fuzzer, float, def.length);
    return OP_READ;
}

op_result_t fuzz_couplings(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, create_gear, create_gear, create_pulley, use_gear, use_pulley);
}
