// The words for the engine's enumerations and flags, which reading and writing share.
#pragma once

#include "io/names.h"

#include <stdint.h>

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
