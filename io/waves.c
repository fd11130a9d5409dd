// An item of a water's "waves": one wave, or a ready-made set.
#include "io/build.h"

typedef struct wave_keys {
    edn_wave wave;
    float strength, rate;
    vec_t wind;
    int64_t seed, count;
} wave_keys_t;

// Writes up to ED_MAX_WAVES waves, and returns how many. A failure is left in `verdict`.
typedef size_t make_fn(const wave_keys_t *keys, edn_wave *waves, ed_error *verdict);

typedef struct wave_type {
    kind_t kind;
    make_fn *make;
} wave_type_t;

static bool read_wavelength(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, 1e-3F, ED_MAX_SIZE, to);
}

static bool read_level_direction(const reader_t *reader, const node_t *node, void *to) {
    point_t end;
    if (!read_level_point(reader, node, &end)) return false;
    *(vec_t *)to = point_to_vec(end);
    return vec_length_sq(point_to_vec(end)) > 0 || refuse(reader, node, "must not be zero");
}

static bool refuse_steepness(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    return refuse(reader, node, "applies only with \"type\": \"gerstner\"");
}

static bool read_seed(const reader_t *reader, const node_t *node, void *to) {
    return read_whole(reader, node, 0, MAX_EXACT_WHOLE, to);
}

static bool read_wave_count(const reader_t *reader, const node_t *node, void *to) {
    return read_whole(reader, node, 1, ED_MAX_WAVES, to);
}

#define AT(member) offsetof(wave_keys_t, member)

// clang-format off
#define ONE_WAVE_FIELDS                                                                                      \
    {"amplitude", read_not_negative, AT(wave.amplitude), KEY_REQUIRED},                                      \
    {"wavelength", read_wavelength, AT(wave.wavelength), KEY_REQUIRED},                                      \
    {"direction", read_level_direction, AT(wave.direction), KEY_OPTIONAL},                                   \
    {"speed", read_real, AT(wave.speed), KEY_OPTIONAL},                                                      \
    {"phase", read_real, AT(wave.phase), KEY_OPTIONAL}
// clang-format on

static const field_t type_fields[] = {{"type", read_nothing, 0, KEY_REQUIRED}, {0}};
static const field_t sine_fields[] = {ONE_WAVE_FIELDS, {"steepness", refuse_steepness, 0, KEY_OPTIONAL}, {0}};

static const field_t gerstner_fields[] = {
    ONE_WAVE_FIELDS,
    {"steepness", read_not_negative, AT(wave.steepness), KEY_OPTIONAL},
    {0},
};

static const field_t pond_fields[] = {
    {"strength", read_not_negative, AT(strength), KEY_OPTIONAL},
    {"rate", read_real, AT(rate), KEY_OPTIONAL},
    {0},
};

static const field_t wind_fields[] = {
    {"wind", read_velocity, AT(wind), KEY_REQUIRED},
    {"seed", read_seed, AT(seed), KEY_OPTIONAL},
    {"count", read_wave_count, AT(count), KEY_OPTIONAL},
    {0},
};

static size_t make_gerstner(const wave_keys_t *keys, edn_wave *waves, ed_error *verdict) {
    (void)verdict;
    waves[0] = keys->wave;
    return 1;
}

static size_t make_sine(const wave_keys_t *keys, edn_wave *waves, ed_error *verdict) {
    (void)verdict;
    waves[0] = keys->wave;
    waves[0].steepness = 0;
    return 1;
}

static size_t make_pond(const wave_keys_t *keys, edn_wave *waves, ed_error *verdict) {
    return edn_waves_duck_pond(keys->strength, keys->rate, waves, ED_MAX_WAVES, verdict);
}

static size_t make_sea(const wave_keys_t *keys, edn_wave *waves, ed_error *verdict) {
    edn_waves_from_wind(keys->wind, (uint64_t)keys->seed, waves, (size_t)keys->count, verdict);
    return (size_t)keys->count;
}

static const wave_type_t wave_types[] = {
    {{"sine", sine_fields, 0}, make_sine},
    {{"gerstner", gerstner_fields, 0}, make_gerstner},
    {{"duck_pond", pond_fields, 0}, make_pond},
    {{"wind", wind_fields, 0}, make_sea},
    {.kind.name = NULL},
};

bool read_wave(const reader_t *reader, const node_t *node, void *to) {
    const wave_type_t *type = read_kind(reader, node, "type", "wave type", WORDS(wave_types));
    if (!type) return false;
    wave_keys_t keys = {
        .wave = {.direction = vec_axis(0), .steepness = 1, .has_speed = node_has(node, "speed")},
        .strength = 1,
        .rate = 1,
        .count = 16};
    if (!read_object(reader, node, type_fields, type->kind.fields, &keys)) return false;

    edn_wave made[ED_MAX_WAVES];
    ed_error verdict = {.status = ED_OK};
    const size_t count = type->make(&keys, made, &verdict);
    if (!engine_accepted(reader->source, node, &verdict)) return false;
    wave_list_t *list = to;
    if (list->count + count > ED_MAX_WAVES)
        return refuse(reader, node, "this makes %zu waves, and a water can have only %d", list->count + count,
                      ED_MAX_WAVES);
    for (size_t i = 0; i < count; ++i)
        list->waves[list->count++] = made[i];
    return true;
}
