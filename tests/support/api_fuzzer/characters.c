// The API fuzzer's operations on characters.
#include "support/api_fuzzer/operations.h"

static op_result_t make_character(api_fuzzer_t *fuzzer, edn_body body) {
    edn_character_def def;
    edn_character_def_init(&def);
    def.radius = some_amount(fuzzer, 0.3F, 0.011F, 100);
    def.height = def.radius * (2 + (float)some_choice(fuzzer, 4));
    def.slope_limit = some_amount(fuzzer, 0.7F, 0, 1.5F);
    def.step_height = some_amount(fuzzer, 0.3F, 0, 1e3F);
    def.snap_distance = some_amount(fuzzer, 0.3F, 0, 1e3F);
    def.acceleration = some_amount(fuzzer, 60, 2e-6F, 1e6F);
    def.air_acceleration = some_amount(fuzzer, 15, 0, 1e6F);
    def.mass = some_amount(fuzzer, 70, ED_MIN_MASS, ED_MAX_MASS);
    def.push_force = some_amount(fuzzer, 500, 0, 1e24F);
    def.swim_depth = some_amount(fuzzer, 0.5F, 1e-3F, 1e6F);
    def.filter = some_filter(fuzzer);
    return did(edn_body_set_character(fuzzer->world, body, some_def(fuzzer, &def)));
}

static op_result_t read_character(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_character_state state = edn_character_get_state(fuzzer->world, body);
    edn_character_hit hit = {0};
    see_whole(fuzzer, edn_character_get_hits(fuzzer->world, body, some_pointer(fuzzer, &hit), 1));
    SEE(fuzzer, vec_t, hit.normal);
    see_whole(fuzzer, state.ground.shape.id);
    SEE(fuzzer, vec_t, state.ground_velocity);
    SEE(fuzzer, float, state.water_depth);
    return OP_READ;
}

static op_result_t give_order(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world *world = fuzzer->world;
    switch (below(fuzzer, 10)) {
    case 0: return did(edn_body_set_character(world, body, NULL));
    case 1: return make_character(fuzzer, body);
    case 2: return did(edn_character_jump(world, body, some_amount(fuzzer, 4, 0, ED_MAX_SPEED)));
    case 3: return did(edn_character_crouch(world, body, one_in(fuzzer, 2)));
    case 4: return did(edn_character_drop(world, body));
    case 5:
    case 6: return read_character(fuzzer, body);
    default: return did(edn_character_move(world, body, some_vector(fuzzer, 5, ED_MAX_SPEED)));
    }
}

// Few bodies are characters, or kinematic, so the fuzzer tries several.
op_result_t fuzz_characters(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world *world = fuzzer->world;
    for (int tries = 0; tries < 4; ++tries, body = some_body(fuzzer)) {
        if (edn_body_get_character(world, body, NULL) || injects_fault(fuzzer))
            return give_order(fuzzer, body);
        if (edn_body_get_type(world, body) == ED_KINEMATIC) return make_character(fuzzer, body);
    }
    return did(edn_body_set_type(world, body, ED_KINEMATIC));
}
