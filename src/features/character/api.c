// Characters.
#include "check/fields.h"
#include "features/character/character.h"
#include "features/character/fields.h"

void edn_character_def_init_sized(edn_character_def *def, size_t size) {
    def_init(def, size, &character_defaults.header);
}

// The heights' ranges depend on the radius, so they come before the table's.
static bool check_def(call_t *call, edn_character_def *def) {
    float radius = def->radius;
    return CHECK_SETTING(call, character, radius, radius) &&
           check_positive(call, def->height, 2 * radius, MAX_CHARACTER_HEIGHT, "height") &&
           (def->crouch_height == 0 ||
            check_positive(call, def->crouch_height, 2 * radius, def->height, "crouch_height")) &&
           check_fields(call, character_fields(), def, NULL);
}

static void set_character(call_t *call, world_t *world, uint32_t body, const edn_character_def *def) {
    characters_t *characters = world_characters(world);
    edn_character_def own = character_defaults;
    if (!def_take(call, character_fields(), def, &own)) return;
    if (body_type(world, body) != ED_KINEMATIC)
        call_fail(call, ED_ERROR_WRONG_BODY_TYPE, "body is not kinematic, so it cannot be a character");
    if (check_def(call, &own) &&
        (character_of(characters, body) || check_room(call, &world->shapes.pool, "shapes")))
        check_memory(call, character_set(characters, body, &own));
}

ed_status edn_body_set_character(edn_world *world, edn_body body, const edn_character_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call) && def) set_character(&call, world, index, def);
    if (call_ok(&call) && !def) check_memory(&call, character_remove(world_characters(world), index));
    return call_end(&call);
}

bool edn_body_get_character(const edn_world *world, edn_body body, edn_character_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    edn_character_def given = character_defaults;
    if (def) def_take(&call, character_fields(), def, &given);
    const character_t *character = call_ok(&call) ? character_of(world_characters(world), index) : NULL;
    if (character && def) {
        edn_character_def own = character->def;
        own.filter = world->shapes.proxies.data[handle_index(character->shape.id)].filter;
        def_give(character_fields(), def, &own);
    }
    call_end(&call);
    return character;
}

// Returns the body's character, or null if the call has failed.
static character_t *check_character(call_t *call, const world_t *world, edn_body body) {
    const uint32_t index = check_body(call, world, body, "body");
    if (index == NO_INDEX) return NULL;
    character_t *character = character_of(world_characters(world), index);
    if (!character)
        call_fail(call, ED_ERROR_NOT_A_CHARACTER, "body is not a character; %s makes it one",
                  PUBLIC_NAME(edn_body_set_character));
    return character;
}

ed_status edn_character_move(edn_world *world, edn_body body, edn_vec velocity) {
    call_t call = call_on_world(__func__, world);
    character_t *character = check_character(&call, world, body);
    if (character && check_vec(&call, velocity, ED_MAX_SPEED, "velocity"))
        character->desired_velocity = velocity;
    return call_end(&call);
}

ed_status edn_character_jump(edn_world *world, edn_body body, float speed) {
    call_t call = call_on_world(__func__, world);
    character_t *character = check_character(&call, world, body);
    if (character && check_range(&call, speed, 0, ED_MAX_SPEED, "speed"))
        character_jump(world, character, speed);
    return call_end(&call);
}

ed_status edn_character_crouch(edn_world *world, edn_body body, bool crouch) {
    call_t call = call_on_world(__func__, world);
    character_t *character = check_character(&call, world, body);
    if (character) check_memory(&call, character_crouch(world_characters(world), character, crouch));
    return call_end(&call);
}

ed_status edn_character_drop(edn_world *world, edn_body body) {
    call_t call = call_on_world(__func__, world);
    character_t *character = check_character(&call, world, body);
    if (character) character_drop(world, character);
    return call_end(&call);
}

static edn_character_state describe(const world_t *world, const character_t *character) {
    edn_character_state state = {.is_grounded = character->is_grounded || character->is_wedged,
                                 .is_crouching = character->is_crouching,
                                 .is_swimming = character->is_swimming,
                                 .is_squeezed = character->is_squeezed,
                                 .water = character->water,
                                 .water_depth = character->water_depth,
                                 .capsule = character->shape,
                                 .move_velocity = character->desired_velocity,
                                 .wants_to_crouch = character->wants_to_crouch};
    if (!state.is_grounded) return state;
    state.ground = character->ground.collider;
    state.ground_point = character->ground.point;
    state.ground_normal = character_ground_normal(world, character);
    if (character->is_grounded) state.ground_velocity = character->ground_velocity;
    return state;
}

edn_character_state edn_character_get_state(const edn_world *world, edn_body body) {
    call_t call = call_on_world(__func__, world);
    const character_t *character = check_character(&call, world, body);
    const edn_character_state state = character ? describe(world, character) : (edn_character_state){0};
    call_end(&call);
    return state;
}

size_t edn_character_get_hits(const edn_world *world, edn_body body, edn_character_hit *hits,
                              size_t capacity) {
    call_t call = call_on_world(__func__, world);
    const character_t *character = check_character(&call, world, body);
    const size_t count = character && check_buffer(&call, hits, capacity, "hits") ? character->hit_count : 0;
    for (size_t i = 0; i < count && i < capacity; ++i)
        hits[i] = character->hits[i];
    call_end(&call);
    return count;
}
