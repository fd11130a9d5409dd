#include "io/objects/waves.h"

#include "features/water/fields.h"
#include "io/json/values.h"
#include "io/objects/fields.h"
#include "io/objects/vectors.h"
#include "io/scene/put.h"

// A wave whose keys are all left out. The engine's defaults are those of a sine wave with no direction.
static edn_wave gerstner_defaults(void) {
    edn_wave wave = wave_defaults;
    wave.direction = vec_axis(0);
    wave.steepness = 1;
    return wave;
}

// ---- Reading

typedef struct parsed_wave {
    edn_wave wave;
    float strength, rate;
    vec_t wind;
    int64_t seed, count;
} parsed_wave_t;

// Writes up to ED_MAX_WAVES waves, and returns how many. A failure is left in `engine_error`.
typedef size_t make_fn(const parsed_wave_t *parsed, edn_wave *waves, ed_error *engine_error);

typedef struct wave_type {
    kind_t kind;
    make_fn *make;
    bool is_one_wave; // so it has the fields of a wave
} wave_type_t;

static bool read_horizontal_direction(const reader_t *reader, const node_t *node, void *to) {
    point_t end;
    if (!read_horizontal_point(reader, node, &end)) return false;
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

#define AT(member) offsetof(parsed_wave_t, member)

#define DIRECTION_KEY                                                                                        \
    { "direction", read_horizontal_direction, AT(wave.direction), KEY_OPTIONAL }

static const json_key_t type_keys[] = {{"type", read_nothing, 0, KEY_REQUIRED}, {0}};
static const json_key_t sine_keys[] = {DIRECTION_KEY, {"steepness", refuse_steepness, 0, KEY_OPTIONAL}, {0}};
static const json_key_t gerstner_keys[] = {DIRECTION_KEY, {0}};

static const json_key_t pond_keys[] = {
    {"strength", read_not_negative, AT(strength), KEY_OPTIONAL},
    {"rate", read_real, AT(rate), KEY_OPTIONAL},
    {0},
};

static const json_key_t wind_keys[] = {
    {"wind", read_velocity, AT(wind), KEY_REQUIRED},
    {"seed", read_seed, AT(seed), KEY_OPTIONAL},
    {"count", read_wave_count, AT(count), KEY_OPTIONAL},
    {0},
};

static size_t make_gerstner(const parsed_wave_t *parsed, edn_wave *waves, ed_error *engine_error) {
    (void)engine_error;
    waves[0] = parsed->wave;
    return 1;
}

static size_t make_sine(const parsed_wave_t *parsed, edn_wave *waves, ed_error *engine_error) {
    (void)engine_error;
    waves[0] = parsed->wave;
    waves[0].steepness = 0;
    return 1;
}

static size_t make_pond(const parsed_wave_t *parsed, edn_wave *waves, ed_error *engine_error) {
    return edn_waves_duck_pond(parsed->strength, parsed->rate, waves, ED_MAX_WAVES, engine_error);
}

static size_t make_sea(const parsed_wave_t *parsed, edn_wave *waves, ed_error *engine_error) {
    edn_waves_from_wind(parsed->wind, (uint64_t)parsed->seed, waves, (size_t)parsed->count, engine_error);
    return (size_t)parsed->count;
}

static const wave_type_t wave_types[] = {
    {{"sine", sine_keys, 0}, make_sine, true},
    {{"gerstner", gerstner_keys, 0}, make_gerstner, true},
    {{"duck_pond", pond_keys, 0}, make_pond, false},
    {{"wind", wind_keys, 0}, make_sea, false},
    {.kind.name = NULL},
};

bool read_wave(const reader_t *reader, const node_t *node, void *to) {
    const wave_type_t *type = read_kind(reader, node, "type", "wave type", WORDS(wave_types));
    if (!type) return false;
    parsed_wave_t parsed = {.wave = gerstner_defaults(), .strength = 1, .rate = 1, .count = 16};
    parsed.wave.has_speed = node_has(node, "speed");
    const object_keys_t keys = {type->is_one_wave ? wave_fields() : NULL, &parsed.wave, type_keys,
                                type->kind.keys, .to = &parsed};
    if (!read_definition(reader, node, &keys)) return false;

    edn_wave made[ED_MAX_WAVES];
    ed_error engine_error = {.status = ED_OK};
    const size_t count = type->make(&parsed, made, &engine_error);
    if (!engine_accepted(reader->source, node, &engine_error)) return false;
    wave_list_t *list = to;
    if (list->count + count > ED_MAX_WAVES)
        return refuse(reader, node, "this makes %zu waves, and a water can have only %d", list->count + count,
                      ED_MAX_WAVES);
    for (size_t i = 0; i < count; ++i)
        list->waves[list->count++] = made[i];
    return true;
}

// ---- Writing

#define TURN 6.283185307179586

// Whether loading would derive the same speed. A wave keeps the speed that gravity gave it when its water was
// set, and gravity may have changed since.
static bool has_derived_speed(const edn_world *world, const edn_wave *wave, float speed) {
    const double gravity = (double)max_float(-edn_world_get_gravity(world).y, 0);
    const double derived = sqrt(gravity * (double)wave->wavelength / TURN);
    return !wave->has_speed && fabs((double)speed - derived) <= (double)FLT_EPSILON * derived;
}

void write_wave(writer_t *writer, json_object *to, const char *water, const edn_wave *wave, float speed) {
    const float direction[2] = {wave->direction.x, vec_at(wave->direction, DIM - 1)};
    edn_wave defaults = gerstner_defaults();
    if (wave->steepness == 0) defaults.steepness = 0;
    defaults.speed = wave->speed; // It is written below, whatever its value.
    put_text(writer, to, "type", wave->steepness == 0 ? "sine" : "gerstner");
    write_fields(writer, to, wave_fields(), wave, &defaults);
    if (!same_vec(wave->direction, defaults.direction))
        put_floats(writer, to, "direction", direction, DIM - 1);
    if (has_derived_speed(writer->world, wave, speed)) return;
    // Gravity may give a wave more speed than a file can.
    put_float(writer, to, "speed",
              wave->has_speed ? wave->speed
                              : (float)clamp_for_export(writer, water, (double)speed, MAX_WAVE_SPEED));
}
