// The actions "walk", "jump", "crouch", "stand" and "drop", which drive a character controller.
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

extern const json_key_t walk_keys[];
extern const json_key_t jump_keys[];

finish_fn finish_character_action;

play_fn play_walk;
play_fn play_jump;
play_fn play_crouch;
play_fn play_stand;
play_fn play_drop;

// Writes the actions that restore a character's desired velocity and its crouch.
void write_character_input(writer_t *writer, json_object *list, const entry_t *body);
