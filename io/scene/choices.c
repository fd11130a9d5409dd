#include "io/scene/choices.h"

#include "io/json/values.h"
#include "io/json/words.h"

#include <string.h>

const choice_t axis_words[] = {
    {"travel", ED_AXIS_TRAVEL},
    {"angle", ED_AXIS_ANGLE},
    {"swing", ED_AXIS_SWING},
    {"steering", ED_AXIS_STEERING},
    {"distance", ED_AXIS_DISTANCE},
    {"x", ED_AXIS_X},
    {"y", ED_AXIS_Y},
    {"z", ED_AXIS_Z},
    {"radial_x", ED_AXIS_RADIAL_X},
    {"radial_y", ED_AXIS_RADIAL_Y},
    {"radial_z", ED_AXIS_RADIAL_Z},
    {"angular_x", ED_AXIS_ANGULAR_X},
    {"angular_y", ED_AXIS_ANGULAR_Y},
    {"angular_z", ED_AXIS_ANGULAR_Z},
    {"swing_x", ED_AXIS_SWING_X},
    {"swing_y", ED_AXIS_SWING_Y},
    {"swing_z", ED_AXIS_SWING_Z},
    {"rotation", ED_AXIS_ROTATION},
    {0},
};

const choice_t tile_form_words[] = {
    {"empty", ED_TILE_EMPTY},
    {"full", ED_TILE_FULL},
    {"lower_left", ED_TILE_LOWER_LEFT},
    {"lower_right", ED_TILE_LOWER_RIGHT},
    {"upper_left", ED_TILE_UPPER_LEFT},
    {"upper_right", ED_TILE_UPPER_RIGHT},
    {0},
};

static const choice_t layer_sets[] = {{"all", 0}, {0}};

bool read_choice(const reader_t *reader, const node_t *node, const char *noun, const choice_t *choices,
                 void *to) {
    const choice_t *choice = read_word(reader, node, noun, WORDS(choices));
    if (choice) memcpy(to, &choice->value, sizeof choice->value);
    return choice != NULL;
}

static bool read_layer(const reader_t *reader, const node_t *node, void *to) {
    int64_t layer = 0;
    if (!read_whole(reader, node, 0, ED_LAYER_COUNT - 1, &layer)) return false;
    *(uint64_t *)to |= (uint64_t)1 << layer;
    return true;
}

// A list, since many JSON writers cannot keep a mask of 64 bits.
bool read_layers(const reader_t *reader, const node_t *node, void *to) {
    const bool is_word = json_object_is_type(node->json, json_type_string);
    *(uint64_t *)to = is_word ? ED_ALL_LAYERS : 0;
    if (is_word) return read_word(reader, node, "set of layers", WORDS(layer_sets)) != NULL;
    return read_each(reader, node, read_layer, to, 0);
}
