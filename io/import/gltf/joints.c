// Makes a configurable joint for each node that has one. That node gives frame a, and the connected one b.
#include "io/import/gltf/physics.h"

#include <stdlib.h>

// Returns a node's joint frame. A frame on the world is measured from the joint's anchor, which this sets.
static transform_t frame_of(const physics_t *physics, const gltf_node_t *node, ed3_joint_def *def) {
    if (node->body != NO_INDEX) return place_in_body(physics, node);
    def->anchor = placement_origin(&node->place);
    return (transform_t){.rotation = node->place.rotation};
}

// A frame cannot be mirrored, so an axis of a mirrored node may run against the frame's.
static bool is_reversed(int axis, vec_t signs) {
    if (axis <= ED_AXIS_Z) return vec_at(signs, axis) < 0;
    if (axis < ED_AXIS_ANGULAR_X || axis > ED_AXIS_ANGULAR_Z) return false;
    return vec_at(signs, axis - ED_AXIS_ANGULAR_X) * signs.x * signs.y * signs.z < 0;
}

static void set_axis(ed3_world *world, ed3_joint joint, int axis, const joint_settings_t *settings,
                     vec_t signs) {
    ed_joint_limit limit = settings->limits[axis];
    ed_joint_spring drive = settings->drives[axis];
    if (is_reversed(axis, signs)) {
        limit.min = -settings->limits[axis].max;
        limit.max = -settings->limits[axis].min;
        drive.target = -drive.target;
        drive.target_speed = -drive.target_speed;
    }
    if (settings->limited >> axis & 1U) ed3_joint_set_limit(world, joint, (ed_joint_axis)axis, limit);
    if (settings->driven >> axis & 1U) ed3_joint_set_spring(world, joint, (ed_joint_axis)axis, drive);
}

// Creates a node's joint. A joint that is left out adds nothing to the scene's count.
static bool add_joint(const physics_t *physics, const node_physics_t *node_physics) {
    const gltf_t *gltf = physics->gltf;
    const library_t *library = node_physics->library;
    ed_scene *scene = physics->reader->scene;
    ed3_joint_def def;
    ed3_joint_def_init(&def);
    uint32_t connected = 0;
    uint32_t settings = 0;
    if (!check_keys_known(gltf, &node_physics->joint, "connectedNode joint enableCollision") ||
        !need_index(gltf, &node_physics->joint, "connectedNode", &gltf->nodes, &connected) ||
        !need_index(gltf, &node_physics->joint, "joint", &library->joint_list, &settings) ||
        !get_flag(gltf, &node_physics->joint, "enableCollision", &def.collide_connected))
        return false;
    const gltf_node_t *other = &gltf->tree[connected];
    if (other->body == node_physics->own->body)
        return add_warning(physics->reader, &node_physics->joint,
                           "is left out, since both of its ends are on %s",
                           other->body == NO_INDEX ? "no body" : "one body");

    def.type = ED_JOINT_CONFIGURABLE;
    def.body_a = body_of(physics, node_physics->own);
    def.body_b = body_of(physics, other);
    def.use_frames = true;
    def.frame_a = frame_of(physics, node_physics->own, &def);
    def.frame_b = frame_of(physics, other, &def);
    def.user_data = scene->joint_count + 1;
    const ed3_joint joint = ed3_joint_create(physics->world, &def);
    if (!world_accepted(physics->reader, &node_physics->joint)) return false;
    scene->joints[scene->joint_count++].id = joint.id;
    for (int axis = 0; axis < GLTF_AXIS_COUNT; ++axis)
        set_axis(physics->world, joint, axis, &library->joints[settings], node_physics->own->place.signs);
    const node_t blamed = node_item(&library->joint_list, settings);
    return world_accepted(physics->reader, &blamed);
}

static size_t list_joint_nodes(const physics_t *physics, uint32_t *nodes) {
    size_t count = 0;
    for (uint32_t i = 0; i < physics->gltf->node_count; ++i) {
        node_physics_t node_physics;
        get_node_physics(physics, i, &node_physics);
        if (node_physics.own->is_in_scene && node_physics.joint.json) nodes[count++] = i;
    }
    return count;
}

bool add_joints(const physics_t *physics) {
    const reader_t *reader = physics->reader;
    ed_scene *scene = reader->scene;
    uint32_t *nodes = calloc(physics->gltf->node_count + 1, sizeof *nodes);
    if (!nodes) return fail_memory(reader->source);
    const size_t count = list_joint_nodes(physics, nodes);
    scene->joints = scene_allocate(scene, reader->source, count, sizeof *scene->joints);
    bool done = scene->joints != NULL;
    for (size_t i = 0; done && i < count; ++i) {
        node_physics_t node_physics;
        get_node_physics(physics, nodes[i], &node_physics);
        nodes[scene->joint_count] = nodes[i];
        done = add_joint(physics, &node_physics);
    }
    done = done && name_after_nodes(physics->gltf, &(name_list_t){scene->joints, nodes, scene->joint_count});
    free(nodes);
    return done;
}
