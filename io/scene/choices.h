// The words for the engine's enumerations and flags, which reading and writing share.
#pragma once

#include "io/json/reader.h"
#include "io/scene/names.h"

// A table ends at a row whose name is null. Of two words for one value, the first is written.
typedef struct choice {
    const char *name;
    uint32_t value;
} choice_t;

extern const choice_t body_type_words[];
extern const choice_t force_mode_words[];
extern const choice_t slowing_words[];
extern const choice_t falloff_words[];
extern const choice_t response_words[];
extern const choice_t mix_words[];
extern const choice_t lock_words[];
extern const choice_t axis_words[];
extern const choice_t tile_form_words[];

read_fn read_body_type;    // ed_body_type
read_fn read_force_mode;   // ed_force_mode
read_fn read_lasting_mode; // ed_force_mode: force or acceleration
read_fn read_instant_mode; // ed_force_mode: impulse or velocity change
read_fn read_measure;      // ed_explosion_measure
read_fn read_slowing;      // ed_boomerang_slowing
read_fn read_falloff;      // ed_falloff
read_fn read_response;     // ed_response
read_fn read_mix;          // ed_mix; null is unset
read_fn read_mix_priority; // uint8_t[ED_MIX_TABLE_SIZE]
read_fn read_locks;        // uint32_t
read_fn read_layers;       // uint64_t
read_fn read_group;        // int32_t
