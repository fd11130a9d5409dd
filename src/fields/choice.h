// The words that a scene has for the values of an enumeration, or for flags.
#pragma once

#include <eider/common.h>

// A list ends at a null name. Of two words for one value, the first is written.
typedef struct choice {
    const char *name;
    uint32_t value;
} choice_t;

// Returns the word for a value, or null.
static inline const char *choice_name(const choice_t *choices, uint32_t value) {
    while (choices->name && choices->value != value)
        ++choices;
    return choices->name;
}

static const choice_t force_mode_words[] = {
    {"force", ED_FORCE},
    {"acceleration", ED_ACCELERATION},
    {"impulse", ED_IMPULSE},
    {"velocity_change", ED_VELOCITY_CHANGE},
    {0},
};

static const choice_t lasting_mode_words[] = {{"force", ED_FORCE}, {"acceleration", ED_ACCELERATION}, {0}};
