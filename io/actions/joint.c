#include "io/actions/joint.h"

#include "fields/joint.h"
#include "io/objects/vectors.h"

bool read_joint_name(const reader_t *reader, const node_t *node, void *to) {
    return read_item_name(reader, node, reader->joints, "joint", to);
}

static bool read_new_frame(const reader_t *reader, const node_t *node, void *to) {
    frame_change_t *change = to;
    *change = (frame_change_t){frame_defaults, true};
    return read_definition(reader, node, &(object_keys_t){frame_fields(), .def = &change->frame});
}

const json_key_t set_joint_keys[] = {
    {"joint", read_joint_name, offsetof(action_t, joint), KEY_REQUIRED},
    {"axis", read_joint_axis, offsetof(action_t, axis_change.axis), KEY_OPTIONAL},
    AXIS_KEYS(offsetof(action_t, axis_change)),
    DRIVE_KEYS(offsetof(action_t, drive_change)),
    {"frame_a", read_new_frame, offsetof(action_t, frame_changes[0]), KEY_OPTIONAL},
    {"frame_b", read_new_frame, offsetof(action_t, frame_changes[1]), KEY_OPTIONAL},
    {"anchor", read_point, offsetof(action_t, point), KEY_OPTIONAL},
    {0},
};

static bool is_on_the_world(const edn_world *world, edn_joint joint, int side) {
    return !(side ? edn_joint_get_body_b : edn_joint_get_body_a)(world, joint).id;
}

// Asking for the axis's limit finds out whether the joint has that axis.
static bool finish_axis_change(const reader_t *reader, const node_t *node, edn_joint joint,
                               axis_change_t *change) {
    const edn_world *world = reader->scene->world;
    if (!node_has(node, "axis")) change->axis = main_joint_axis(edn_joint_get_type(world, joint));
    edn_joint_get_limit(world, joint, change->axis);
    const char *conflict = change->has_limit ? second_max_conflict(&change->limit, change->axis) : NULL;
    return world_accepted(reader, node) && (!conflict || refuse(reader, node, "\"second_max\" %s", conflict));
}

bool finish_set_joint(const reader_t *reader, const node_t *node, action_t *action) {
    const edn_world *world = reader->scene->world;
    const edn_joint joint = {action->joint->id};
    const frame_change_t *frames = action->frame_changes;
    axis_change_t *axis = &action->axis_change;
    const bool changes_axis = axis->has_limit || axis->has_motor || axis->has_spring;
    const bool changes_more =
        changes_a_drive(&action->drive_change) || frames[0].is_given || frames[1].is_given;
    if (!changes_axis && (!changes_more || node_has(node, "axis")))
        return refuse(reader, node, "needs the key \"limits\", \"motor\" or \"spring\"%s",
                      node_has(node, "axis") ? "" : ", or a drive, friction or a frame");
    if (edn_joint_get_type(world, joint) == ED_JOINT_GEAR)
        return refuse(reader, node, "does not apply to a gear, which takes \"set_gear\"");
    if (node_has(node, "anchor") && !(frames[0].is_given && is_on_the_world(world, joint, 0)) &&
        !(frames[1].is_given && is_on_the_world(world, joint, 1)))
        return refuse(reader, node, "\"anchor\" applies only with the frame of an end that is the world");
    return check_drives_for_type(reader, node, edn_joint_get_type(world, joint), &action->drive_change) &&
           (!changes_axis || finish_axis_change(reader, node, joint, axis));
}

// A joint that has broken is skipped, since a file cannot know whether it will have. The frames come first,
// since a pose is converted to a's.
void play_set_joint(ed_scene *scene, const action_t *action) {
    const edn_joint joint = {action->joint->id};
    if (!edn_joint_is_valid(scene->world, joint)) return;
    for (int side = 0; side < 2; ++side) {
        const frame_change_t *change = &action->frame_changes[side];
        if (!change->is_given) continue;
        const point_t origin = is_on_the_world(scene->world, joint, side) ? action->point : (point_t){0};
        const pose_t frame = {point_add(origin, change->frame.position), change->frame.rotation};
        (side ? edn_joint_set_frame_b : edn_joint_set_frame_a)(scene->world, joint, frame);
    }
    change_joint_axis(scene->world, joint, &action->axis_change);
    change_joint_drives(scene->world, joint, &action->drive_change);
}
