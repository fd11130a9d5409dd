#include "io/actions/coupling.h"

#include "fields/coupling.h"
#include "io/actions/joint.h"
#include "io/json/values.h"

#define CHANGE(member) offsetof(action_t, coupling_change.member)

// ---- Gears

static bool read_gear_ratio(const reader_t *reader, const node_t *node, void *to) {
    float *ratio = to;
    return read_float(reader, node, -MAX_COUPLING_RATIO, MAX_COUPLING_RATIO, ratio) &&
           (fabsf(*ratio) >= MIN_COUPLING_RATIO ||
            refuse(reader, node, "must not be zero, or nearer to it than %g", (double)MIN_COUPLING_RATIO));
}

const json_key_t set_gear_keys[] = {
    {"joint", read_joint_name, offsetof(action_t, joint), KEY_REQUIRED},
    {"ratio", read_gear_ratio, CHANGE(ratio), KEY_REQUIRED},
    {0},
};

// Asking for the definition finds out whether the joint is a gear.
bool finish_set_gear(const reader_t *reader, const node_t *node, action_t *action) {
    edn_gear_def def = gear_defaults;
    edn_gear_get_def(reader->scene->world, (edn_joint){action->joint->id}, &def);
    return world_accepted(reader, node);
}

// A joint that has broken is skipped, since a file cannot know whether it will have.
void play_set_gear(ed_scene *scene, const action_t *action) {
    const edn_joint gear = {action->joint->id};
    if (edn_joint_is_valid(scene->world, gear))
        edn_gear_set_ratio(scene->world, gear, action->coupling_change.ratio);
}

// ---- Pulleys

static bool read_rope_length(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0, ED_MAX_SIZE, to);
}

static bool read_winch_speed(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, -ED_MAX_SPEED, ED_MAX_SPEED, to);
}

// JSON's null is no bound.
static bool read_winch_force(const reader_t *reader, const node_t *node, void *to) {
    *(float *)to = INFINITY;
    return !node->json || read_not_negative(reader, node, to);
}

const json_key_t set_pulley_keys[] = {
    {"joint", read_joint_name, offsetof(action_t, joint), KEY_REQUIRED},
    {"length", read_rope_length, CHANGE(length), KEY_OPTIONAL},
    {"winch_speed", read_winch_speed, CHANGE(winch_speed), KEY_OPTIONAL},
    {"winch_force", read_winch_force, CHANGE(winch_force), KEY_OPTIONAL},
    {0},
};

bool finish_set_pulley(const reader_t *reader, const node_t *node, action_t *action) {
    coupling_change_t *change = &action->coupling_change;
    change->has_length = node_has(node, "length");
    change->has_winch_speed = node_has(node, "winch_speed");
    change->has_winch_force = node_has(node, "winch_force");
    if (!change->has_length && !change->has_winch_speed && !change->has_winch_force)
        return refuse(reader, node, "needs the key \"length\", \"winch_speed\" or \"winch_force\"");
    edn_pulley_def def = pulley_defaults;
    edn_pulley_get_def(reader->scene->world, (edn_joint){action->joint->id}, &def);
    return world_accepted(reader, node);
}

void play_set_pulley(ed_scene *scene, const action_t *action) {
    const coupling_change_t *change = &action->coupling_change;
    const edn_joint pulley = {action->joint->id};
    if (!edn_joint_is_valid(scene->world, pulley)) return;
    edn_pulley_def def = pulley_defaults;
    edn_pulley_get_def(scene->world, pulley, &def);
    edn_pulley_set_winch(scene->world, pulley,
                         change->has_winch_speed ? change->winch_speed : def.winch_speed,
                         change->has_winch_force ? change->winch_force : def.winch_force);
    if (change->has_length) edn_pulley_set_length(scene->world, pulley, change->length);
}
