#include "io/actions/throw.h"

#include "io/objects/shape_settings.h"
#include "io/objects/vectors.h"
#include "io/scene/handles.h"
#include "io/scene/name_table.h"

// The engine's limits, so that a throw beyond them is refused at load.
#define MIN_SPEED 1e-3F
#define MIN_PATIENCE 0.1F
#define MAX_TIME 1e6F

static bool read_speed(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, MIN_SPEED, ED_MAX_SPEED, to);
}

static bool read_turn_speed(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0, ED_MAX_SPEED, to);
}

static bool read_interval(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, ED_MIN_TIME_STEP, MAX_TIME, to);
}

static bool read_patience(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, MIN_PATIENCE, MAX_TIME, to);
}

#define AT(member) offsetof(action_t, boomerang.member)

const json_key_t throw_keys[] = {
    BODY_KEY,
    {"thrower", read_body_name, offsetof(action_t, thrower), KEY_REQUIRED},
    {"direction", read_direction, AT(direction), KEY_REQUIRED},
    {"speed", read_speed, AT(speed), KEY_OPTIONAL},
    {"slowing", read_slowing, AT(slowing), KEY_OPTIONAL},
    {"range", read_size, AT(range), KEY_OPTIONAL},
    {"pulse", read_speed, AT(pulse), KEY_OPTIONAL},
    {"pulse_interval", read_interval, AT(pulse_interval), KEY_OPTIONAL},
    {"turn_speed", read_turn_speed, AT(turn_speed), KEY_OPTIONAL},
    {"mode", read_instant_mode, AT(mode), KEY_OPTIONAL},
    {"curve", read_velocity, AT(curve), KEY_OPTIONAL},
    {"return_speed", read_speed, AT(return_speed), KEY_OPTIONAL},
    {"patience", read_patience, AT(patience), KEY_OPTIONAL},
    {"solid_layers", read_layers, AT(solid_layers), KEY_OPTIONAL},
    {"disable_when_caught", read_bool, AT(disable_when_caught), KEY_OPTIONAL},
    {"returning", read_bool, AT(returning), KEY_OPTIONAL},
    {"elapsed", read_not_negative, AT(elapsed), KEY_OPTIONAL},
    {0},
};

// Refuses the keys of the other way of slowing, which would have no effect.
static bool check_slowing(const reader_t *reader, const node_t *node, ed_boomerang_slowing slowing) {
    static const struct {
        const char *key;
        ed_boomerang_slowing slowing;
    } keys[] = {{"range", ED_SLOW_EVENLY},
                {"pulse", ED_SLOW_BY_PULSES},
                {"pulse_interval", ED_SLOW_BY_PULSES},
                {"turn_speed", ED_SLOW_BY_PULSES}};
    for (size_t i = 0; i < COUNT_OF(keys); ++i) {
        const node_t member = node_member(node, keys[i].key);
        if (keys[i].slowing != slowing && node_has(node, member.key))
            return refuse(reader, &member, "applies only with \"slowing\": \"%s\"",
                          keys[i].slowing == ED_SLOW_EVENLY ? "evenly" : "by_pulses");
    }
    return true;
}

bool finish_throw(const reader_t *reader, const node_t *node, action_t *action) {
    const node_t thrower = node_member(node, "thrower");
    if (action->thrower == action->body) return refuse(reader, &thrower, "must not be the boomerang itself");
    action->boomerang.thrower = body_handle(action->thrower);
    return check_slowing(reader, node, action->boomerang.slowing);
}

// Throwing a boomerang that is in flight does nothing, like a second press of the key.
void play_throw(ed_scene *scene, const action_t *action) {
    const edn_body body = body_handle(action->body);
    if (edn_boomerang_get_phase(scene->world, body) == ED_BOOMERANG_READY)
        edn_boomerang_throw(scene->world, body, &action->boomerang);
}

void write_flight(writer_t *writer, json_object *list, const entry_t *body) {
    edn_boomerang_def defaults;
    edn_boomerang_def_init(&defaults);
    edn_boomerang_def def = defaults;
    if (!edn_boomerang_get_flight(writer->world, body_of(body), &def)) return;
    json_object *to = put_initial_action(writer, list, "throw", body->name);
    put_text(writer, to, "thrower", body_name(writer, def.thrower.id));
    put_vec(writer, to, "direction", def.direction);
    put_optional_float(writer, to, "speed", def.speed, defaults.speed);
    put_optional_choice(writer, to, "slowing", slowing_words, def.slowing, defaults.slowing);
    put_optional_float(writer, to, "range", def.range, defaults.range);
    put_optional_float(writer, to, "pulse", def.pulse, defaults.pulse);
    put_optional_float(writer, to, "pulse_interval", def.pulse_interval, defaults.pulse_interval);
    put_optional_float(writer, to, "turn_speed", def.turn_speed, defaults.turn_speed);
    put_optional_vec(writer, to, "curve", def.curve);
    put_optional_float(writer, to, "return_speed", def.return_speed, defaults.return_speed);
    put_optional_float(writer, to, "patience", def.patience, defaults.patience);
    put_optional_layers(writer, to, "solid_layers", def.solid_layers, defaults.solid_layers);
    put_optional_bool(writer, to, "disable_when_caught", def.disable_when_caught,
                      defaults.disable_when_caught);
    put_optional_bool(writer, to, "returning", def.returning, defaults.returning);
    put_optional_float(writer, to, "elapsed", def.elapsed, defaults.elapsed);
}
