#include "io/actions/joint.h"

static bool read_joint_name(const reader_t *reader, const node_t *node, void *to) {
    return read_item_name(reader, node, reader->joints, "joint", to);
}

const json_key_t set_joint_keys[] = {
    {"joint", read_joint_name, offsetof(action_t, joint), KEY_REQUIRED},
    {"axis", read_joint_axis, offsetof(action_t, axis_change.axis), KEY_OPTIONAL},
    AXIS_KEYS(offsetof(action_t, axis_change)),
    {0},
};

// Asking for the axis's limit finds out whether the joint has that axis.
bool finish_set_joint(const reader_t *reader, const node_t *node, action_t *action) {
    const edn_world *world = reader->scene->world;
    const edn_joint joint = {action->joint->id};
    axis_change_t *change = &action->axis_change;
    if (!change->has_limit && !change->has_motor && !change->has_spring)
        return refuse(reader, node, "needs the key \"limits\", \"motor\" or \"spring\"");
    if (!node_has(node, "axis")) change->axis = main_joint_axis(edn_joint_get_type(world, joint));
    edn_joint_get_limit(world, joint, change->axis);
    return world_accepted(reader, node);
}

// A joint that has broken is skipped, since a file cannot know whether it will have.
void play_set_joint(ed_scene *scene, const action_t *action) {
    const edn_joint joint = {action->joint->id};
    if (edn_joint_is_valid(scene->world, joint)) change_joint_axis(scene->world, joint, &action->axis_change);
}
