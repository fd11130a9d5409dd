// The debug drawing of characters: their ground, their velocities and their hits.
#include "draw/draw.h"

#include "features/character/character.h"

#define VELOCITY_TIME 0.25F // s; a velocity is drawn as the distance that it covers in this time

static void draw_normal(const edn_draw_def *def, point_t point, vec_t normal, uint32_t color) {
    const draw_context_t draw = draw_context_at_point(def, point, color);
    draw_point(&draw, vec_splat(0));
    draw_line(&draw, vec_splat(0), vec_scale(normal, 3 * MARK_SIZE));
}

static void draw_character(const world_t *world, const edn_draw_def *def, const character_t *character) {
    const draw_context_t draw = draw_context_at_point(def, character_feet(world, character), COLOR_CHARACTER);
    if (!draw_is_in_range(&draw, character->def.height)) return;
    const vec_t middle =
        vec_scale(character_up(world, character), character_height(character, character->is_crouching) / 2);
    const vec_t velocity = world->bodies.dynamics.data[character->body].velocity.linear;
    draw_point(&draw, middle);
    if (vec_length_sq(velocity) > 0)
        draw_line(&draw, middle, vec_add_scaled(middle, velocity, VELOCITY_TIME));
    if (character->is_grounded || character->is_wedged)
        draw_normal(def, character->ground.point, character_ground_normal(world, character), COLOR_ENTER);
    for (uint32_t i = 0; i < character->hit_count; ++i)
        draw_normal(def, character->hits[i].point, character->hits[i].normal, COLOR_CONTACT);
}

static void draw_characters(const world_t *world, const edn_draw_def *def) {
    const characters_t *characters = world_characters(world);
    for (uint32_t i = 0; i < characters->list.count; ++i) {
        const uint32_t body = characters->list.data[i].body;
        const character_t *character = character_of(characters, body);
        if (character && world->bodies.statuses.data[body].enabled) draw_character(world, def, character);
    }
}

const draw_layer_t character_layers[] = {{ED_DRAW_CHARACTERS, draw_characters}, {0}};
