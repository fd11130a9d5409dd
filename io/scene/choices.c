#include "io/scene/choices.h"

#include "io/json/values.h"
#include "io/json/words.h"

const choice_t body_type_words[] = {
    {"dynamic", ED_DYNAMIC},
    {"kinematic", ED_KINEMATIC},
    {"static", ED_STATIC},
    {0},
};

const choice_t force_mode_words[] = {
    {"force", ED_FORCE},
    {"acceleration", ED_ACCELERATION},
    {"impulse", ED_IMPULSE},
    {"velocity_change", ED_VELOCITY_CHANGE},
    {0},
};

static const choice_t lasting_modes[] = {{"force", ED_FORCE}, {"acceleration", ED_ACCELERATION}, {0}};
static const choice_t instant_modes[] = {
    {"impulse", ED_IMPULSE}, {"velocity_change", ED_VELOCITY_CHANGE}, {0}};
static const choice_t measures[] = {{"surface", ED_MEASURE_SURFACE}, {"center", ED_MEASURE_CENTER}, {0}};
const choice_t slowing_words[] = {{"evenly", ED_SLOW_EVENLY}, {"by_pulses", ED_SLOW_BY_PULSES}, {0}};
const choice_t falloff_words[] = {
    {"none", ED_FALLOFF_NONE}, {"inverse_square", ED_FALLOFF_INVERSE_SQUARE}, {0}};

const choice_t response_words[] = {
    {"collide", ED_RESPONSE_COLLIDE},
    {"collide_with_events", ED_RESPONSE_COLLIDE_WITH_EVENTS},
    {"trigger", ED_RESPONSE_TRIGGER},
    {"none", ED_RESPONSE_NONE},
    {0},
};

const choice_t mix_words[] = {
    {"average", ED_MIX_AVERAGE}, {"geometric_mean", ED_MIX_GEOMETRIC_MEAN},
    {"minimum", ED_MIX_MINIMUM}, {"multiply", ED_MIX_MULTIPLY},
    {"maximum", ED_MIX_MAXIMUM}, {0},
};

const choice_t lock_words[] = {
    {"position", ED_LOCK_POSITION},
    {"position_x", ED_LOCK_POSITION_X},
    {"position_y", ED_LOCK_POSITION_Y},
    {"position_z", ED_LOCK_POSITION_Z},
    {"rotation", ED_LOCK_ROTATION},
    {"rotation_x", ED_LOCK_ROTATION_X},
    {"rotation_y", ED_LOCK_ROTATION_Y},
    {"rotation_z", ED_LOCK_ROTATION_Z},
    {0},
};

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

bool read_body_type(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "body type", WORDS(body_type_words));
    if (choice) *(ed_body_type *)to = (ed_body_type)choice->value;
    return choice != NULL;
}

bool read_force_mode(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "force mode", WORDS(force_mode_words));
    if (choice) *(ed_force_mode *)to = (ed_force_mode)choice->value;
    return choice != NULL;
}

bool read_lasting_mode(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "mode of a field", WORDS(lasting_modes));
    if (choice) *(ed_force_mode *)to = (ed_force_mode)choice->value;
    return choice != NULL;
}

bool read_instant_mode(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "mode of a throw", WORDS(instant_modes));
    if (choice) *(ed_force_mode *)to = (ed_force_mode)choice->value;
    return choice != NULL;
}

bool read_measure(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "measure", WORDS(measures));
    if (choice) *(ed_explosion_measure *)to = (ed_explosion_measure)choice->value;
    return choice != NULL;
}

bool read_slowing(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "way to slow", WORDS(slowing_words));
    if (choice) *(ed_boomerang_slowing *)to = (ed_boomerang_slowing)choice->value;
    return choice != NULL;
}

bool read_falloff(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "falloff", WORDS(falloff_words));
    if (choice) *(ed_falloff *)to = (ed_falloff)choice->value;
    return choice != NULL;
}

bool read_response(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "response", WORDS(response_words));
    if (choice) *(ed_response *)to = (ed_response)choice->value;
    return choice != NULL;
}

static bool read_mix_word(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "mixing mode", WORDS(mix_words));
    if (choice) *(ed_mix *)to = (ed_mix)choice->value;
    return choice != NULL;
}

bool read_mix(const reader_t *reader, const node_t *node, void *to) {
    *(ed_mix *)to = ED_MIX_UNSET;
    return !node->json || read_mix_word(reader, node, to);
}

static bool read_mix_rank(const reader_t *reader, const node_t *node, void *to) {
    uint8_t *ranks = to;
    ed_mix mix = ED_MIX_UNSET;
    if (!read_mix_word(reader, node, &mix)) return false;
    if (ranks[mix]) return refuse(reader, node, "this mode is listed twice");
    ranks[mix] = (uint8_t)(node_length(node->parent) - node->index);
    return true;
}

// A mode that is left out ranks below those listed, so that a later mode cannot break a file.
bool read_mix_priority(const reader_t *reader, const node_t *node, void *to) {
    uint8_t listed[ED_MIX_TABLE_SIZE] = {0};
    if (node_length(node) >= COUNT_OF(mix_words))
        return refuse(reader, node, "lists more modes than there are");
    if (!read_each(reader, node, read_mix_rank, listed, 0)) return false;
    uint8_t *ranks = to;
    for (const choice_t *mix = mix_words; mix->name; ++mix)
        if (listed[mix->value]) ranks[mix->value] = (uint8_t)(listed[mix->value] + ED_MIX_TABLE_SIZE);
    return true;
}

static bool read_lock(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "lock", WORDS(lock_words));
    if (choice) *(uint32_t *)to |= choice->value;
    return choice != NULL;
}

bool read_locks(const reader_t *reader, const node_t *node, void *to) {
    return read_each(reader, node, read_lock, to, 0);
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

bool read_group(const reader_t *reader, const node_t *node, void *to) {
    int64_t group = 0;
    if (!read_whole(reader, node, INT32_MIN, INT32_MAX, &group)) return false;
    *(int32_t *)to = (int32_t)group;
    return true;
}
