// Characters.
#include "features/character/character.h"
#include "features/character/fields.h"
#include "state/sections.h"

static void serialize_character_def(stream_t *stream, edn_character_def *def) {
    if (stream_reads(stream)) *def = character_defaults;
    serialize_fields(stream, character_fields(), def);
    const float crouched = def->crouch_height == 0 ? def->height : def->crouch_height;
    stream_require(stream, 2 * def->radius <= crouched && crouched <= def->height,
                   "has heights that do not suit its radius");
}

static void serialize_character_motion(stream_t *stream, character_t *character) {
    SERIALIZE_FLOATS(stream, "desired_velocity", character->desired_velocity, SPEEDS);
    SERIALIZE_FLOATS(stream, "ground_velocity", character->ground_velocity, FINITE);
    SERIALIZE_FLOATS(stream, "relative_velocity", character->relative_velocity, FINITE);
    SERIALIZE_FLOATS(stream, "last_body_velocity", character->last_body_velocity, FINITE);
    serialize_point(stream, "position", &character->position, POSITIONS);
    SERIALIZE_BOOL(stream, "is_grounded", character->is_grounded);
    SERIALIZE_BOOL(stream, "is_crouching", character->is_crouching);
    SERIALIZE_BOOL(stream, "is_swimming", character->is_swimming);
    SERIALIZE_BOOL(stream, "is_squeezed", character->is_squeezed);
    SERIALIZE_BOOL(stream, "wants_to_crouch", character->wants_to_crouch);
    SERIALIZE_BOOL(stream, "is_wedged", character->is_wedged);
    SERIALIZE_BOOL(stream, "is_leaping", character->is_leaping);
    SERIALIZE_FLOATS(stream, "drop_time", character->drop_time, FINITE);
    SERIALIZE_FLOATS(stream, "ground_impulse", character->ground_impulse, ANY_VALUE);
    serialize_u64(stream, "water", &character->water.id);
    SERIALIZE_FLOATS(stream, "water_depth", character->water_depth, FINITE);
}

static void serialize_surroundings(stream_t *stream, character_t *character) {
    ground_state_t *ground = &character->ground;
    serialize_collider(stream, &ground->collider);
    serialize_point(stream, "ground_point", &ground->point, POSITIONS);
    SERIALIZE_FLOATS(stream, "ground_normal", ground->normal, WITHIN(2));
    SERIALIZE_FLOATS(stream, "ground_belt", ground->belt, WITHIN(2 * ED_MAX_SPEED));
    SERIALIZE_BOOL(stream, "ground_is_one_way", ground->is_one_way);
    SERIALIZE_BYTE(stream, "hit_count", character->hit_count, MAX_CHARACTER_HITS);
    for (edn_character_hit *hit = character->hits; hit < character->hits + character->hit_count; ++hit) {
        serialize_collider(stream, &hit->collider);
        serialize_point(stream, "hit_point", &hit->point, ANY_VALUE);
        SERIALIZE_FLOATS(stream, "hit_normal", hit->normal, ANY_VALUE);
        SERIALIZE_FLOATS(stream, "hit_speed", hit->speed, ANY_VALUE);
    }
}

static bool can_be_character(const world_t *world, const character_t *character) {
    const bool has_shape = pool_holds(&world->shapes.pool, character->shape.id, world->settings.id);
    return body_type(world, character->body) == ED_KINEMATIC &&
           (!has_shape ||
            world->shapes.collision.data[handle_index(character->shape.id)].body == character->body);
}

static void serialize_characters(stream_t *stream, world_t *world) {
    characters_t *characters = world_characters(world);
    for (uint32_t i = 0; SERIALIZE_ITEM(stream, "character", world, characters->list, i); ++i) {
        character_t *character = &characters->list.data[i];
        serialize_owner(stream, "body", &character->body, world);
        serialize_handle(stream, "shape", &character->shape.id, &world->shapes.pool, world->settings.id);
        serialize_character_def(stream, &character->def);
        serialize_character_motion(stream, character);
        serialize_surroundings(stream, character);
        if (!stream_has_read(stream)) continue;
        stream_require(stream, can_be_character(world, character), "is on a body that cannot be one");
        character_follow_def(character);
        claim_owner(stream, world, &characters->of_body, character->body, i);
    }
}

const section_t character_sections[] = {
    {{"CHAR", SECTION_STATE, .since = 1, .order = 8, SECTION_TABLES(character_fields)}, serialize_characters},
    {.serialize = NULL},
};
