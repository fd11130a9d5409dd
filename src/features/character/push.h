// The interaction between a character and the dynamic bodies next to it.
#pragma once

#include "features/character/names.h"
#include "features/character/state.h"

// Applies impacts to the character, and gives the solver the character's pushes and weight. Call it before
// the solve. Returns false when out of memory.
bool character_push_bodies(const characters_t *characters, character_t *character, float time_step);
