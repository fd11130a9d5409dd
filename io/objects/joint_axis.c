#include "io/objects/joint_axis.h"

#include "fields/joint.h"
#include "io/json/values.h"
#include "io/objects/fields.h"
#include "io/objects/vectors.h"
#include "io/scene/export_warnings.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"

#include <string.h>

// ---- Reading

static bool read_bound(const reader_t *reader, const node_t *node, void *to) {
    return !node->json || read_float(reader, node, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, to);
}

static const json_key_t limit_keys[] = {
    {"min", read_bound, offsetof(ed_joint_limit, min), KEY_OPTIONAL},
    {"max", read_bound, offsetof(ed_joint_limit, max), KEY_OPTIONAL},
    {0},
};

static bool read_bounds(const reader_t *reader, const node_t *node, ed_joint_limit *limit) {
    if (node_length(node) != 2) return refuse(reader, node, "must be [low, high], an object or null");
    const node_t low = node_item(node, 0);
    const node_t high = node_item(node, 1);
    return read_bound(reader, &low, &limit->min) && read_bound(reader, &high, &limit->max);
}

bool read_joint_limits(const reader_t *reader, const node_t *node, void *to) {
    axis_change_t *change = to;
    ed_joint_limit *limit = &change->limit;
    change->has_limit = true;
    *limit = limit_defaults;
    if (!node->json) return true;
    const bool is_object = json_object_is_type(node->json, json_type_object);
    const object_keys_t keys = {limit_fields(), limit, limit_keys, .to = limit};
    if (!(is_object ? read_definition(reader, node, &keys) : read_bounds(reader, node, limit))) return false;
    return limit->min <= limit->max || refuse(reader, node, "the low limit, %g, is above the high one, %g",
                                              (double)limit->min, (double)limit->max);
}

// "max_torque" is another name for "max_force".
#define TORQUE_KEY(type)                                                                                     \
    { "max_torque", read_not_negative, offsetof(type, max_force), KEY_OPTIONAL }

bool read_joint_motor(const reader_t *reader, const node_t *node, void *to) {
    static const json_key_t motor_keys[] = {TORQUE_KEY(ed_joint_motor), {0}};
    axis_change_t *change = to;
    change->has_motor = true;
    change->motor = motor_defaults;
    const object_keys_t keys = {motor_fields(), &change->motor, motor_keys, .to = &change->motor};
    return !node->json ||
           (read_definition(reader, node, &keys) && expect_one_key(reader, node, "max_force", "max_torque"));
}

bool read_joint_spring(const reader_t *reader, const node_t *node, void *to) {
    static const json_key_t spring_keys[] = {TORQUE_KEY(ed_joint_spring), {0}};
    axis_change_t *change = to;
    change->has_spring = true;
    change->spring = spring_defaults;
    if (!node->json) return true;
    const object_keys_t keys = {spring_fields(), &change->spring, spring_keys, .to = &change->spring};
    return read_definition(reader, node, &keys) &&
           (!node_has(node, "max_torque") || expect_one_key(reader, node, "max_force", "max_torque"));
}

void change_joint_axis(edn_world *world, edn_joint joint, const axis_change_t *change) {
    ed_status status = ED_OK;
    if (change->has_limit) status = edn_joint_set_limit(world, joint, change->axis, change->limit);
    if (change->has_motor && !status) status = edn_joint_set_motor(world, joint, change->axis, change->motor);
    if (change->has_spring && !status) edn_joint_set_spring(world, joint, change->axis, change->spring);
}

bool read_joint_axis(const reader_t *reader, const node_t *node, void *to) {
    return read_choice(reader, node, "axis", axis_words, to);
}

typedef struct joint_axes {
    edn_joint joint;
    uint32_t given[ED_AXIS_STEERING + 1]; // a bit for each part
} joint_axes_t;

// Marks the parts that a change sets, and returns whether all are new. An axis may have several names.
static bool claim_parts(joint_axes_t *axes, const axis_change_t *change) {
    const uint32_t parts =
        (change->has_limit ? 1U : 0) | (change->has_motor ? 2U : 0) | (change->has_spring ? 4U : 0);
    ASSERT((size_t)change->axis < COUNT_OF(axes->given));
    const bool is_new = !(axes->given[change->axis] & parts);
    axes->given[change->axis] |= parts;
    return is_new;
}

static bool read_named_axis(const reader_t *reader, const node_t *node, void *to) {
    static const json_key_t table[] = {AXIS_KEYS(0), {0}};
    const words_t words = WORDS(axis_words);
    const choice_t *word = axis_words;
    while (word->name && strcmp(word->name, node->key) != 0)
        ++word;
    if (!word->name) return refuse_word(reader, node, "axis", node->key, &words, 1);
    axis_change_t change = {.axis = (ed_joint_axis)word->value};
    if (!read_object(reader, node, table, NULL, &change)) return false;
    joint_axes_t *axes = to;
    if (!claim_parts(axes, &change))
        return refuse(reader, node, "sets again what another key of the joint has set for the same axis");
    change_joint_axis(reader->scene->world, axes->joint, &change);
    return world_accepted(reader, node);
}

bool read_joint_axes(const reader_t *reader, const node_t *node, edn_joint joint,
                     const axis_change_t *given) {
    joint_axes_t axes = {.joint = joint};
    claim_parts(&axes, given);
    return read_members(reader, node, read_named_axis, &axes);
}

ed_joint_axis main_joint_axis(ed_joint_type type) {
    if (type == ED_JOINT_DISTANCE) return ED_AXIS_DISTANCE;
    return type == ED_JOINT_SLIDER ? ED_AXIS_TRAVEL : ED_AXIS_ANGLE;
}

// ---- Writing

// In metres or radians. An axis that loading might hold further than this from its bound gets a limit of its
// own.
#define HELD_TOLERANCE 1e-3F

typedef struct axis_state {
    ed_joint_axis axis;
    ed_joint_limit limit;
    ed_joint_motor motor;
    ed_joint_spring spring;
    bool is_held; // locked where it is, as loading does if the axis has no keys
} axis_state_t;

static bool starts_held(ed_joint_type type, ed_joint_axis axis) {
    return type == ED_JOINT_DISTANCE || (type == ED_JOINT_WHEEL && axis != ED_AXIS_ANGLE);
}

static bool is_soft(const ed_joint_limit *limit) {
    return !same_fields(limit_fields(), limit, &limit_defaults);
}

static bool has_limit(const ed_joint_limit *limit) {
    return isfinite(limit->min) || isfinite(limit->max) || is_soft(limit);
}

static bool has_motor(const ed_joint_motor *motor) {
    return !same_fields(motor_fields(), motor, &motor_defaults);
}

static bool has_spring(const ed_joint_spring *spring) {
    return !same_fields(spring_fields(), spring, &spring_defaults);
}

// Whether a spring has settings that a joint of the type "spring" has no keys for.
static bool has_spring_extras(const ed_joint_spring *spring) {
    ed_joint_spring rest = *spring;
    rest.stiffness = rest.damping = rest.target = 0;
    return has_spring(&rest);
}

// Loading finds an angle from -pi to pi, so the limits and the target move by the whole turns that it loses.
static void unwind(writer_t *writer, const entry_t *joint, float angle, axis_state_t *state) {
    const bool is_measured =
        isfinite(state->limit.min) || isfinite(state->limit.max) || state->spring.stiffness > 0;
    const float turns = roundf(angle / (2 * PI));
    if (turns == 0 || !is_measured) return;
    float *const angles[] = {&state->limit.min, &state->limit.max,
                             has_spring(&state->spring) ? &state->spring.target : NULL};
    for (size_t i = 0; i < COUNT_OF(angles); ++i)
        if (angles[i] && isfinite(*angles[i]))
            *angles[i] = (float)clamp_for_export(writer, joint->name, (double)(*angles[i] - 2 * PI * turns),
                                                 ED_MAX_COORDINATE);
    add_export_warning(writer, WARN_TURNS, joint->name);
}

// An origin is rounded as it is written, by up to twice its tolerance, and again as it is loaded. A rotation
// comes back within 4 FLT_EPSILON, which moves an anchor by that much of its lever.
static float anchor_rounding(const writer_t *writer, edn_body body, transform_t frame) {
    const entry_t *entry = name_table_find(&writer->tables[BODIES], body.id);
    return entry ? 3 * (float)entry->origin_rounding + 4 * FLT_EPSILON * vec_length(frame.position) : 0;
}

// Returns by how much the position that loading finds for an axis may differ from the present one.
static float position_rounding(const writer_t *writer, edn_joint joint, ed_joint_axis axis) {
    if (axis > ED_AXIS_DISTANCE) return 0;
    edn_joint_def def = joint_defaults;
    edn_joint_get_def(writer->world, joint, &def);
    return anchor_rounding(writer, def.body_a, def.frame_a) +
           anchor_rounding(writer, def.body_b, def.frame_b) +
           4 * FLT_EPSILON * edn_joint_get_position(writer->world, joint, ED_AXIS_DISTANCE);
}

static axis_state_t get_axis_state(writer_t *writer, const entry_t *entry, ed_joint_axis axis) {
    const edn_world *world = writer->world;
    const edn_joint joint = {entry->id};
    const float position = edn_joint_get_position(world, joint, axis);
    axis_state_t state = {axis, edn_joint_get_limit(world, joint, axis),
                          edn_joint_get_motor(world, joint, axis), edn_joint_get_spring(world, joint, axis),
                          false};
    state.is_held =
        edn_joint_is_axis_held(world, joint, axis) &&
        fabsf(position - state.limit.min) + position_rounding(writer, joint, axis) <= HELD_TOLERANCE;
    // A held axis's bounds are wherever it started, which may be further than a limit may be.
    if (edn_joint_is_axis_held(world, joint, axis))
        state.limit.min = state.limit.max =
            (float)clamp_for_export(writer, entry->name, (double)state.limit.min, ED_MAX_COORDINATE);
    if (axis >= ED_AXIS_ANGULAR_X && axis <= ED_AXIS_ANGULAR_Z) unwind(writer, entry, position, &state);
    return state;
}

static void put_bound(writer_t *writer, json_object *list, float bound) {
    if (isfinite(bound))
        put_float(writer, list, NULL, bound);
    else
        put_null(writer, list, NULL);
}

static void put_limit(writer_t *writer, json_object *to, const ed_joint_limit *limit) {
    if (!is_soft(limit)) {
        json_object *bounds = put_list(writer, to, "limits");
        put_bound(writer, bounds, limit->min);
        put_bound(writer, bounds, limit->max);
        return;
    }
    json_object *soft = put_object(writer, to, "limits");
    put_optional_float(writer, soft, "min", limit->min, -INFINITY);
    put_optional_float(writer, soft, "max", limit->max, INFINITY);
    write_fields(writer, soft, limit_fields(), limit, NULL);
}

// In these two, `bound_key` is the name that `max_force` gets.
static void put_motor(writer_t *writer, json_object *to, ed_joint_motor motor, const char *bound_key) {
    const float bound = motor.max_force;
    motor.max_force = motor_defaults.max_force;
    write_fields(writer, to, motor_fields(), &motor, NULL);
    put_float(writer, to, bound_key, bound);
}

static void put_spring(writer_t *writer, json_object *to, ed_joint_spring spring, const char *bound_key) {
    const float bound = spring.max_force;
    spring.max_force = spring_defaults.max_force;
    write_fields(writer, to, spring_fields(), &spring, NULL);
    put_optional_float(writer, to, bound_key, bound, spring_defaults.max_force);
}

static void write_axis(writer_t *writer, json_object *to, ed_joint_type type, const axis_state_t *state) {
    const char *bound_key = state->axis >= ED_AXIS_ANGULAR_X ? "max_torque" : "max_force";
    if (state->is_held) return;
    if (has_limit(&state->limit))
        put_limit(writer, to, &state->limit);
    else if (starts_held(type, state->axis) && !has_motor(&state->motor) && !has_spring(&state->spring))
        put_null(writer, to, "limits");
    if (has_motor(&state->motor)) put_motor(writer, put_object(writer, to, "motor"), state->motor, bound_key);
    if (has_spring(&state->spring))
        put_spring(writer, put_object(writer, to, "spring"), state->spring, bound_key);
}

// Writes a distance joint as a rope or a spring if it is a plain one, and returns whether it did.
static bool write_rope_or_spring(writer_t *writer, json_object *to, const axis_state_t *state) {
    const ed_joint_limit *limit = &state->limit;
    const ed_joint_spring *spring = &state->spring;
    const bool is_rope = !has_spring(spring) && limit->min == 0 && !is_soft(limit);
    const bool is_spring = !has_limit(limit) && spring->stiffness > 0 && !has_spring_extras(spring);
    const float length = is_rope ? limit->max : spring->target;
    if (state->is_held || has_motor(&state->motor) || !(is_rope || is_spring) || length < 0 ||
        length > ED_MAX_SIZE)
        return false;
    put_text(writer, to, "type", is_rope ? "rope" : "spring");
    put_float(writer, to, "length", length);
    put_optional_float(writer, to, "stiffness", spring->stiffness, 0);
    put_optional_float(writer, to, "damping", spring->damping, 0);
    return true;
}

void write_main_axis(writer_t *writer, json_object *to, const entry_t *joint, ed_joint_type type) {
    if (!edn_joint_is_axis_free(writer->world, (edn_joint){joint->id}, main_joint_axis(type))) return;
    const axis_state_t state = get_axis_state(writer, joint, main_joint_axis(type));
    if (type != ED_JOINT_DISTANCE || !write_rope_or_spring(writer, to, &state))
        write_axis(writer, to, type, &state);
}

void write_other_axes(writer_t *writer, json_object *to, const entry_t *joint, ed_joint_type type) {
    json_object *axes = put_object(writer, to, "axes");
    uint32_t seen = 1U << main_joint_axis(type);
    for (const choice_t *word = axis_words; word->name; ++word) {
        const ed_joint_axis axis = (ed_joint_axis)word->value;
        if (seen >> axis & 1U || !edn_joint_is_axis_free(writer->world, (edn_joint){joint->id}, axis))
            continue;
        seen |= 1U << axis;
        const axis_state_t state = get_axis_state(writer, joint, axis);
        write_axis(writer, put_object(writer, axes, word->name), type, &state);
        drop_if_empty(axes, word->name);
    }
    drop_if_empty(to, "axes");
}
