// The words for the engine's enumerations and flags.
#include "io/reader.h"

typedef struct choice {
    const char *name;
    uint32_t value;
} choice_t;

static const choice_t body_types[] = {
    {"dynamic", ED_DYNAMIC},
    {"kinematic", ED_KINEMATIC},
    {"static", ED_STATIC},
    {0},
};

static const choice_t force_modes[] = {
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
static const choice_t slowings[] = {{"evenly", ED_SLOW_EVENLY}, {"by_pulses", ED_SLOW_BY_PULSES}, {0}};
static const choice_t falloffs[] = {
    {"none", ED_FALLOFF_NONE}, {"inverse_square", ED_FALLOFF_INVERSE_SQUARE}, {0}};

static const choice_t responses[] = {
    {"collide", ED_RESPONSE_COLLIDE},
    {"collide_with_events", ED_RESPONSE_COLLIDE_WITH_EVENTS},
    {"trigger", ED_RESPONSE_TRIGGER},
    {"none", ED_RESPONSE_NONE},
    {0},
};

static const choice_t mixes[] = {
    {"average", ED_MIX_AVERAGE}, {"geometric_mean", ED_MIX_GEOMETRIC_MEAN},
    {"minimum", ED_MIX_MINIMUM}, {"multiply", ED_MIX_MULTIPLY},
    {"maximum", ED_MIX_MAXIMUM}, {0},
};

static const choice_t locks[] = {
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

static const choice_t layer_sets[] = {{"all", 0}, {0}};

bool read_body_type(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "body type", WORDS(body_types));
    if (choice) *(ed_body_type *)to = (ed_body_type)choice->value;
    return choice != NULL;
}

bool read_force_mode(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "force mode", WORDS(force_modes));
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
    const choice_t *choice = read_word(reader, node, "way to slow", WORDS(slowings));
    if (choice) *(ed_boomerang_slowing *)to = (ed_boomerang_slowing)choice->value;
    return choice != NULL;
}

bool read_falloff(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "falloff", WORDS(falloffs));
    if (choice) *(ed_falloff *)to = (ed_falloff)choice->value;
    return choice != NULL;
}

bool read_response(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "response", WORDS(responses));
    if (choice) *(ed_response *)to = (ed_response)choice->value;
    return choice != NULL;
}

bool read_mix(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "mixing mode", WORDS(mixes));
    if (choice) *(ed_mix *)to = (ed_mix)choice->value;
    return choice != NULL;
}

static bool read_mix_rank(const reader_t *reader, const node_t *node, void *to) {
    uint8_t *ranks = to;
    ed_mix mix = ED_MIX_UNSET;
    if (!read_mix(reader, node, &mix)) return false;
    if (ranks[mix]) return refuse(reader, node, "this mode is listed twice");
    ranks[mix] = (uint8_t)(node_length(node->parent) - node->index);
    return true;
}

// A mode that is left out ranks below those listed, so that a later mode cannot break a file.
bool read_mix_priority(const reader_t *reader, const node_t *node, void *to) {
    uint8_t listed[ED_MIX_TABLE_SIZE] = {0};
    if (node_length(node) >= COUNT_OF(mixes)) return refuse(reader, node, "lists more modes than there are");
    if (!read_each(reader, node, read_mix_rank, listed, 0)) return false;
    uint8_t *ranks = to;
    for (const choice_t *mix = mixes; mix->name; ++mix)
        if (listed[mix->value]) ranks[mix->value] = (uint8_t)(listed[mix->value] + ED_MIX_TABLE_SIZE);
    return true;
}

static bool read_lock(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *choice = read_word(reader, node, "lock", WORDS(locks));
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
