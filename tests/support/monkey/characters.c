// Characters.
#include "support/monkey/tricks.h"

static deed_t make_character(monkey_t *monkey, edn_body body) {
    edn_character_def def;
    edn_character_def_init(&def);
    def.radius = some_amount(monkey, 0.3F, 0.011F, 100);
    def.height = def.radius * (2 + (float)some_choice(monkey, 4));
    def.slope_limit = some_amount(monkey, 0.7F, 0, 1.5F);
    def.step_height = some_amount(monkey, 0.3F, 0, 1e3F);
    def.snap_distance = some_amount(monkey, 0.3F, 0, 1e3F);
    def.acceleration = some_amount(monkey, 60, 2e-6F, 1e6F);
    def.air_acceleration = some_amount(monkey, 15, 0, 1e6F);
    def.mass = some_amount(monkey, 70, ED_MIN_MASS, ED_MAX_MASS);
    def.push_force = some_amount(monkey, 500, 0, 1e24F);
    def.swim_depth = some_amount(monkey, 0.5F, 1e-3F, 1e6F);
    def.filter = some_filter(monkey);
    return did(edn_body_set_character(monkey->world, body, some_def(monkey, &def)));
}

static deed_t read_character(monkey_t *monkey, edn_body body) {
    const edn_character_state state = edn_character_get_state(monkey->world, body);
    edn_character_hit hit = {0};
    see_whole(monkey, edn_character_get_hits(monkey->world, body, some_pointer(monkey, &hit), 1));
    SEE(monkey, vec_t, hit.normal);
    see_whole(monkey, state.ground.shape.id);
    SEE(monkey, vec_t, state.ground_velocity);
    SEE(monkey, float, state.water_depth);
    return DEED_LOOKED;
}

static deed_t give_order(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    switch (below(monkey, 10)) {
    case 0: return did(edn_body_set_character(world, body, NULL));
    case 1: return make_character(monkey, body);
    case 2: return did(edn_character_jump(world, body, some_amount(monkey, 4, 0, ED_MAX_SPEED)));
    case 3: return did(edn_character_crouch(world, body, one_in(monkey, 2)));
    case 4: return did(edn_character_drop(world, body));
    case 5:
    case 6: return read_character(monkey, body);
    default: return did(edn_character_move(world, body, some_vector(monkey, 5, ED_MAX_SPEED)));
    }
}

// Few bodies are characters, or kinematic, so it tries several.
deed_t monkey_use_characters(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    for (int tries = 0; tries < 4; ++tries, body = some_body(monkey)) {
        if (edn_body_get_character(world, body, NULL) || slips(monkey)) return give_order(monkey, body);
        if (edn_body_get_type(world, body) == ED_KINEMATIC) return make_character(monkey, body);
    }
    return did(edn_body_set_type(world, body, ED_KINEMATIC));
}
