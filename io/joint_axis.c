// A joint's limits, motors and springs, and the action "set_joint".
#include "io/action.h"
#include "io/choices.h"

#include <string.h>

// ---- The three parts

static bool read_bound(const reader_t *reader, const node_t *node, void *to) {
    return !node->json || read_float(reader, node, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, to);
}

static const field_t limit_fields[] = {
    {"min", read_bound, offsetof(ed_joint_limit, min), KEY_OPTIONAL},
    {"max", read_bound, offsetof(ed_joint_limit, max), KEY_OPTIONAL},
    {"stiffness", read_not_negative, offsetof(ed_joint_limit, stiffness), KEY_OPTIONAL},
    {"damping", read_not_negative, offsetof(ed_joint_limit, damping), KEY_OPTIONAL},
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
    *limit = (ed_joint_limit){.min = -INFINITY, .max = INFINITY};
    if (!node->json) return true;
    const bool is_object = json_object_is_type(node->json, json_type_object);
    if (!(is_object ? read_object(reader, node, limit_fields, NULL, limit)
                    : read_bounds(reader, node, limit)))
        return false;
    return limit->min <= limit->max || refuse(reader, node, "the low limit, %g, is above the high one, %g",
                                              (double)limit->min, (double)limit->max);
}

static const field_t motor_fields[] = {
    {"speed", read_real, offsetof(ed_joint_motor, speed), KEY_OPTIONAL},
    {"max_force", read_not_negative, offsetof(ed_joint_motor, max_force), KEY_OPTIONAL},
    {"max_torque", read_not_negative, offsetof(ed_joint_motor, max_force), KEY_OPTIONAL},
    {0},
};

bool read_joint_motor(const reader_t *reader, const node_t *node, void *to) {
    axis_change_t *change = to;
    change->has_motor = true;
    return !node->json || (read_object(reader, node, motor_fields, NULL, &change->motor) &&
                           expect_one_key(reader, node, "max_force", "max_torque"));
}

static const field_t spring_fields[] = {
    {"stiffness", read_not_negative, offsetof(ed_joint_spring, stiffness), KEY_OPTIONAL},
    {"damping", read_not_negative, offsetof(ed_joint_spring, damping), KEY_OPTIONAL},
    {"target", read_real, offsetof(ed_joint_spring, target), KEY_OPTIONAL},
    {"target_speed", read_real, offsetof(ed_joint_spring, target_speed), KEY_OPTIONAL},
    {"max_force", read_not_negative, offsetof(ed_joint_spring, max_force), KEY_OPTIONAL},
    {"max_torque", read_not_negative, offsetof(ed_joint_spring, max_force), KEY_OPTIONAL},
    {"mode", read_lasting_mode, offsetof(ed_joint_spring, mode), KEY_OPTIONAL},
    {0},
};

bool read_joint_spring(const reader_t *reader, const node_t *node, void *to) {
    axis_change_t *change = to;
    change->has_spring = true;
    if (!node->json) return true;
    return read_object(reader, node, spring_fields, NULL, &change->spring) &&
           (!node_has(node, "max_torque") || expect_one_key(reader, node, "max_force", "max_torque"));
}

void change_joint_axis(edn_world *world, edn_joint joint, const axis_change_t *change) {
    ed_status status = ED_OK;
    if (change->has_limit) status = edn_joint_set_limit(world, joint, change->axis, change->limit);
    if (change->has_motor && !status) status = edn_joint_set_motor(world, joint, change->axis, change->motor);
    if (change->has_spring && !status) edn_joint_set_spring(world, joint, change->axis, change->spring);
}

// ---- Axes

bool read_joint_axis(const reader_t *reader, const node_t *node, void *to) {
    const choice_t *word = read_word(reader, node, "axis", WORDS(axis_words));
    if (word) *(ed_joint_axis *)to = (ed_joint_axis)word->value;
    return word != NULL;
}

typedef struct joint_axes {
    edn_joint joint;
    uint32_t given[ED_AXIS_STEERING + 1]; // a bit for each part
} joint_axes_t;

// Whether none of the parts has been given before, as it may have under another of the axis's names.
static bool take_parts(joint_axes_t *axes, const axis_change_t *change) {
    const uint32_t parts =
        (change->has_limit ? 1U : 0) | (change->has_motor ? 2U : 0) | (change->has_spring ? 4U : 0);
    const bool is_new = !(axes->given[change->axis] & parts);
    axes->given[change->axis] |= parts;
    return is_new;
}

static bool read_named_axis(const reader_t *reader, const node_t *node, void *to) {
    static const field_t fields[] = {AXIS_FIELDS(0), {0}};
    const words_t words = WORDS(axis_words);
    const choice_t *word = axis_words;
    while (word->name && strcmp(word->name, node->key) != 0)
        ++word;
    if (!word->name) return refuse_word(reader, node, "axis", node->key, &words, 1);
    axis_change_t change = {.axis = (ed_joint_axis)word->value};
    if (!read_object(reader, node, fields, NULL, &change)) return false;
    joint_axes_t *axes = to;
    if (!take_parts(axes, &change))
        return refuse(reader, node, "sets again what another key of the joint has set for the same axis");
    change_joint_axis(reader->scene->world, axes->joint, &change);
    return world_accepted(reader, node);
}

bool read_joint_axes(const reader_t *reader, const node_t *node, edn_joint joint,
                     const axis_change_t *given) {
    joint_axes_t axes = {.joint = joint};
    take_parts(&axes, given);
    return read_members(reader, node, read_named_axis, &axes);
}

ed_joint_axis main_joint_axis(ed_joint_type type) {
    if (type == ED_JOINT_DISTANCE) return ED_AXIS_DISTANCE;
    return type == ED_JOINT_SLIDER ? ED_AXIS_TRAVEL : ED_AXIS_ANGLE;
}

// ---- The action

static bool read_joint_name(const reader_t *reader, const node_t *node, void *to) {
    return read_item_name(reader, node, reader->joints, "joint", to);
}

const field_t set_joint_fields[] = {
    {"joint", read_joint_name, offsetof(action_t, joint), KEY_REQUIRED},
    {"axis", read_joint_axis, offsetof(action_t, axis_change.axis), KEY_OPTIONAL},
    AXIS_FIELDS(offsetof(action_t, axis_change)),
    {0},
};

// Asking for the axis's limit finds out whether the joint has that axis.
bool settle_set_joint(const reader_t *reader, const node_t *node, action_t *action) {
    const edn_world *world = reader->scene->world;
    const edn_joint joint = {action->joint->id};
    axis_change_t *change = &action->axis_change;
    if (!change->has_limit && !change->has_motor && !change->has_spring)
        return refuse(reader, node, "needs the key \"limits\", \"motor\" or \"spring\"");
    if (!node_has(node, "axis")) change->axis = main_joint_axis(edn_joint_get_type(world, joint));
    edn_joint_get_limit(world, joint, change->axis);
    return world_accepted(reader, node);
}

// A file cannot know whether the joint will have broken by then.
void play_set_joint(ed_scene *scene, const action_t *action) {
    const edn_joint joint = {action->joint->id};
    if (edn_joint_is_valid(scene->world, joint)) change_joint_axis(scene->world, joint, &action->axis_change);
}
