// Reads enumerations by their words, and sets of layers. The words that a definition uses are in its table of
// fields.
#pragma once

#include "fields/choice.h"
#include "io/json/reader.h"
#include "io/scene/names.h"

extern const choice_t axis_words[];
extern const choice_t tile_form_words[];

// `to` is an enumeration or a uint32_t. `noun` is for messages, such as "body type".
bool read_choice(const reader_t *reader, const node_t *node, const char *noun, const choice_t *choices,
                 void *to);

read_fn read_layers; // uint64_t
