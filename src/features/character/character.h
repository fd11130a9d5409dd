// The character controller. A character is a kinematic body with a capsule, which moves itself by collide and
// slide (mover.h) once the other bodies have moved. It pushes dynamic bodies, and yields to them, through the
// solver (push.h).
//
// A character keeps its full radius from what it touches, but its capsule shape is thinner by a skin. So the
// solver has speculative contacts with the dynamic bodies next to it, which do nothing until a body crosses
// the skin.
#pragma once

#include "features/character/names.h"
#include "features/character/state.h"

extern const feature_t character_feature;
extern const section_t character_sections[];
extern const draw_layer_t character_layers[];

static inline characters_t *world_characters(const world_t *world) {
    return world_feature(world, &character_feature);
}

// Makes a kinematic body a character, or changes its definition. Returns false when out of memory.
bool character_set(characters_t *characters, uint32_t body, const edn_character_def *def);

// Destroys the body's character and capsule, if it has them. Returns false when out of memory.
bool character_remove(characters_t *characters, uint32_t body);

// Crouches at once, or stands up as soon as there is headroom. Returns false when out of memory.
bool character_crouch(const characters_t *characters, character_t *character, bool crouch);

// Computes the members that follow from the character's definition.
void character_follow_def(character_t *character);

// Sets the upward speed, which is relative to the ground or the water if the character is on or in one.
void character_jump(world_t *world, character_t *character, float speed);

// Drops the character through the one-way platform that it stands on, if any.
void character_drop(world_t *world, character_t *character);
