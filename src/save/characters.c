// Characters.
#include "save/sections.h"

static void pass_character_def(stream_t *stream, edn_character_def *def) {
    if (stream_reads(stream)) edn_character_def_init(def);
    PASS_FLOATS(stream, "radius", def->radius, FROM_TO(1e-2F, 500));
    PASS_FLOATS(stream, "height", def->height, FROM_TO(2 * def->radius, 1e3));
    PASS_FLOATS(stream, "crouch_height", def->crouch_height, FROM_TO(0, def->height));
    stream_require(stream, def->crouch_height == 0 || def->crouch_height >= 2 * def->radius,
                   "crouches too low");
    PASS_FLOATS(stream, "slope_limit", def->slope_limit, FROM_TO(0, 1.5));
    PASS_FLOATS(stream, "step_height", def->step_height, FROM_TO(0, 1e3));
    PASS_FLOATS(stream, "snap_distance", def->snap_distance, FROM_TO(0, 1e3));
    PASS_FLOATS(stream, "acceleration", def->acceleration, FROM_TO(1e-6F, 1e6));
    PASS_FLOATS(stream, "air_acceleration", def->air_acceleration, RATES);
    PASS_FLOATS(stream, "mass", def->mass, MASSES);
    PASS_FLOATS(stream, "push_force", def->push_force, FROM_TO(0, 1e25));
    PASS_FLOATS(stream, "swim_depth", def->swim_depth, FROM_TO(1e-3F, 1e6));
    pass_filter(stream, &def->filter);
}

static void pass_character_motion(stream_t *stream, character_t *character) {
    PASS_FLOATS(stream, "wish", character->wish, SPEEDS);
    PASS_FLOATS(stream, "carry", character->carry, FINITE);
    PASS_FLOATS(stream, "own_velocity", character->own, FINITE);
    PASS_FLOATS(stream, "shown_velocity", character->shown, FINITE);
    pass_point(stream, "position", &character->position, POSITIONS);
    PASS_BOOL(stream, "is_grounded", character->is_grounded);
    PASS_BOOL(stream, "is_crouching", character->is_crouching);
    PASS_BOOL(stream, "is_swimming", character->is_swimming);
    PASS_BOOL(stream, "is_squeezed", character->is_squeezed);
    PASS_BOOL(stream, "wants_to_crouch", character->wants_to_crouch);
    PASS_BOOL(stream, "is_wedged", character->is_wedged);
    PASS_BOOL(stream, "is_leaping", character->is_leaping);
    PASS_FLOATS(stream, "drop_time", character->drop_time, FINITE);
    PASS_FLOATS(stream, "stamp", character->stamp, ANY_VALUE);
    pass_u64(stream, "water", &character->water.id);
    PASS_FLOATS(stream, "water_depth", character->water_depth, FINITE);
}

static void pass_surroundings(stream_t *stream, character_t *character) {
    footing_t *ground = &character->ground;
    pass_collider(stream, &ground->collider);
    pass_point(stream, "ground_point", &ground->point, POSITIONS);
    PASS_FLOATS(stream, "ground_normal", ground->normal, WITHIN(2));
    PASS_FLOATS(stream, "ground_belt", ground->belt, WITHIN(2 * ED_MAX_SPEED));
    PASS_BOOL(stream, "ground_is_one_way", ground->is_one_way);
    PASS_BYTE(stream, "hit_count", character->hit_count, MAX_CHARACTER_HITS);
    for (edn_character_hit *hit = character->hits; hit < character->hits + character->hit_count; ++hit) {
        pass_collider(stream, &hit->collider);
        pass_point(stream, "hit_point", &hit->point, ANY_VALUE);
        PASS_FLOATS(stream, "hit_normal", hit->normal, ANY_VALUE);
        PASS_FLOATS(stream, "hit_speed", hit->speed, ANY_VALUE);
    }
}

static bool can_be_character(const world_t *world, const character_t *character) {
    const bool has_shape = pool_holds(&world->shapes.pool, character->shape.id, world->settings.id);
    return body_type(world, character->body) == ED_KINEMATIC &&
           (!has_shape ||
            world->shapes.forms.data[handle_index(character->shape.id)].body == character->body);
}

void pass_characters(stream_t *stream, world_t *world) {
    characters_t *characters = &world->play->characters;
    for (uint32_t i = 0; PASS_ITEM(stream, "character", world, characters->list, i); ++i) {
        character_t *character = &characters->list.data[i];
        pass_owner(stream, "body", &character->body, world);
        pass_handle(stream, "shape", &character->shape.id, &world->shapes.pool, world->settings.id);
        pass_character_def(stream, &character->def);
        pass_character_motion(stream, character);
        pass_surroundings(stream, character);
        if (!stream_has_read(stream)) continue;
        stream_require(stream, can_be_character(world, character), "is on a body that cannot be one");
        character_follow_def(character);
        claim_place(stream, world, &characters->of_body, character->body, i);
    }
}
