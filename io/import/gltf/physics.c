// Builds a world from the physics extensions: first the file's lists, then bodies, shapes, masses and joints.
#include "io/import/gltf/physics.h"

#include <stdlib.h>

static const struct {
    const char *body, *shape, *joint;
} extension_names[DIALECT_COUNT] = {
    [DIALECT_KHR] = {"KHR_physics_rigid_bodies", "KHR_implicit_shapes", "KHR_physics_rigid_bodies"},
    [DIALECT_OMI] = {"OMI_physics_body", "OMI_physics_shape", "OMI_physics_joint"},
};

static const char empty_world[] =
    "{\"dimensions\": 3, \"mix_priority\": [\"average\", \"minimum\", \"maximum\", \"multiply\"]}";

void get_node_physics(const physics_t *physics, uint32_t index, node_physics_t *node_physics) {
    node_physics->index = index;
    node_physics->own = &physics->gltf->tree[index];
    node_physics->node = node_item(&physics->gltf->nodes, index);
    node_physics->extensions = node_member(&node_physics->node, "extensions");
    const bool is_khr = key_given(&node_physics->extensions, extension_names[DIALECT_KHR].body);
    const dialect_t dialect = is_khr ? DIALECT_KHR : DIALECT_OMI;
    node_physics->library = &physics->libraries[dialect];
    node_physics->extension = node_member(&node_physics->extensions, extension_names[dialect].body);
    node_physics->motion = node_member(&node_physics->extension, "motion");
    node_physics->collider = node_member(&node_physics->extension, "collider");
    node_physics->trigger = node_member(&node_physics->extension, "trigger");
    node_physics->joint = is_khr ? node_member(&node_physics->extension, "joint")
                                 : node_member(&node_physics->extensions, extension_names[DIALECT_OMI].joint);
    node_physics->gravity = node_member(&node_physics->extensions, "OMI_physics_gravity");
}

static bool has_physics(const node_physics_t *node_physics) {
    return node_physics->extension.json || node_physics->joint.json;
}

bool gltf_has_physics(gltf_t *gltf) {
    const physics_t physics = {.gltf = gltf};
    for (uint32_t i = 0; i < gltf->node_count; ++i) {
        node_physics_t node_physics;
        get_node_physics(&physics, i, &node_physics);
        if (has_physics(&node_physics)) return true;
    }
    return false;
}

transform_t place_in_body(const physics_t *physics, const gltf_node_t *node) {
    if (node->is_body) return (transform_t){.rotation = rot_identity()};
    const pose_t body = ed3_body_get_pose(physics->world, body_of(physics, node));
    const rot_t back = rot_inverse(body.rotation);
    return (transform_t){rot_apply(back, point_sub(placement_origin(&node->place), body.position)),
                         rot_mul(back, node->place.rotation)};
}

// ---- The lists

static bool find_library(const gltf_t *gltf, dialect_t dialect, library_t *library) {
    library->dialect = dialect;
    library->body_extension = node_member(&gltf->extensions, extension_names[dialect].body);
    library->shape_extension = node_member(&gltf->extensions, extension_names[dialect].shape);
    library->joint_extension = node_member(&gltf->extensions, extension_names[dialect].joint);
    const node_t *body = &library->body_extension;
    if ((body->json && !check_keys_known(gltf, body, "physicsMaterials collisionFilters physicsJoints")) ||
        !get_list(gltf, &library->shape_extension, "shapes", &library->shape_list) ||
        !get_list(gltf, body, "physicsMaterials", &library->material_list) ||
        !get_list(gltf, body, "collisionFilters", &library->filter_list) ||
        !get_list(gltf, key_given(body, "physicsJoints") ? body : &library->joint_extension, "physicsJoints",
                  &library->joint_list))
        return false;
    if (node_length(&library->joint_list) > MAX_GLTF_NODES)
        return refuse(gltf->reader, &library->joint_list, "has more than %d", MAX_GLTF_NODES);
    library->shapes = calloc(node_length(&library->shape_list) + 1, sizeof *library->shapes);
    library->materials = calloc(node_length(&library->material_list) + 1, sizeof *library->materials);
    library->filters = calloc(node_length(&library->filter_list) + 1, sizeof *library->filters);
    library->joints = calloc(node_length(&library->joint_list) + 1, sizeof *library->joints);
    return (library->shapes && library->materials && library->filters && library->joints) ||
           fail_memory(gltf->reader->source);
}

static bool read_library(physics_t *physics, const library_t *library) {
    bool done = true;
    for (size_t i = 0; done && i < node_length(&library->shape_list); ++i) {
        const node_t item = node_item(&library->shape_list, i);
        done = read_implicit_shape(physics, library, &item, &library->shapes[i]);
    }
    for (size_t i = 0; done && i < node_length(&library->material_list); ++i) {
        const node_t item = node_item(&library->material_list, i);
        done = read_gltf_material(physics, &item, &library->materials[i]);
    }
    for (size_t i = 0; done && i < node_length(&library->filter_list); ++i) {
        const node_t item = node_item(&library->filter_list, i);
        done = read_gltf_filter(physics, library, &item, &library->filters[i]);
    }
    for (size_t i = 0; done && i < node_length(&library->joint_list); ++i) {
        const node_t item = node_item(&library->joint_list, i);
        done = read_joint_settings(physics, library, &item, &library->joints[i]);
    }
    return done;
}

// ---- The nodes

static bool check_node_physics(const physics_t *physics, const node_physics_t *node_physics) {
    const reader_t *reader = physics->reader;
    const bool is_khr = node_physics->library->dialect == DIALECT_KHR;
    if (node_physics->gravity.json && !node_physics->trigger.json &&
        !add_warning(reader, &node_physics->gravity, "is left out, since its node is not a trigger"))
        return false;
    if (!has_physics(node_physics)) return true;
    if (!node_physics->own->is_in_scene)
        return add_warning(reader, &node_physics->node,
                           "is not in the file's scene, so its physics is left out");
    if (is_khr && key_given(&node_physics->extensions, extension_names[DIALECT_OMI].body) &&
        !add_warning(reader, &node_physics->extensions,
                     "has physics of both KHR and OMI; that of OMI is left out"))
        return false;
    for (gltf_node_t *node = node_physics->own; node && !node->carries_physics;) {
        node->carries_physics = true;
        node = node->parent == NO_INDEX ? NULL : &physics->gltf->tree[node->parent];
    }
    return !node_physics->extension.json ||
           check_keys_known(physics->gltf, &node_physics->extension,
                            is_khr ? "motion collider trigger joint" : "motion collider trigger");
}

static bool moves_physics(const gltf_t *gltf, const node_t *animation) {
    const node_t channels = node_member(animation, "channels");
    for (size_t i = 0; i < node_length(&channels); ++i) {
        const node_t channel = node_item(&channels, i);
        const node_t target = node_member(&channel, "target");
        json_object *index = node_member(&target, "node").json;
        const uint32_t node = index ? (uint32_t)json_object_get_int(index) : NO_INDEX;
        if (node < gltf->node_count && gltf->tree[node].carries_physics) return true;
    }
    return false;
}

static bool warn_of_animations(const gltf_t *gltf) {
    const node_t animations = node_member(&gltf->root, "animations");
    for (size_t i = 0; i < node_length(&animations); ++i) {
        const node_t animation = node_item(&animations, i);
        if (moves_physics(gltf, &animation) &&
            !add_warning(gltf->reader, &animation,
                         "moves a node that has physics, but animations are not played"))
            return false;
    }
    return true;
}

static bool build_nodes(physics_t *physics) {
    const gltf_t *gltf = physics->gltf;
    node_physics_t node_physics;
    for (uint32_t i = 0; i < gltf->node_count; ++i) {
        get_node_physics(physics, i, &node_physics);
        if (!check_node_physics(physics, &node_physics)) return false;
    }
    if (!add_bodies(physics)) return false;
    physics->shape_counts = calloc(physics->reader->scene->body_count + 1, sizeof *physics->shape_counts);
    if (!physics->shape_counts) return fail_memory(physics->reader->source);
    for (uint32_t i = 0; i < gltf->node_count; ++i) {
        get_node_physics(physics, i, &node_physics);
        if (node_physics.own->is_in_scene && !add_colliders(physics, &node_physics)) return false;
    }
    for (uint32_t i = 0; i < gltf->node_count; ++i) {
        get_node_physics(physics, i, &node_physics);
        if (node_physics.own->is_in_scene && node_physics.motion.json &&
            !apply_motion(physics, &node_physics))
            return false;
    }
    return add_joints(physics);
}

bool gltf_build_physics(gltf_t *gltf) {
    if (!build_builtin_scene(gltf->reader, empty_world)) return false;
    physics_t physics = {.gltf = gltf,
                         .reader = gltf->reader,
                         .world = gltf->reader->scene->world,
                         .exclusive_volume = NO_INDEX};
    bool done = read_world_gravity(&physics);
    for (int i = 0; done && i < DIALECT_COUNT; ++i)
        done = find_library(gltf, (dialect_t)i, &physics.libraries[i]) &&
               read_library(&physics, &physics.libraries[i]);
    done = done && build_nodes(&physics) && warn_of_overlaps(&physics) && warn_of_animations(gltf);
    if (done) gltf_choose_camera(gltf);
    free(physics.shape_counts);
    for (int i = 0; i < DIALECT_COUNT; ++i) {
        free(physics.libraries[i].shapes);
        free(physics.libraries[i].materials);
        free(physics.libraries[i].filters);
        free(physics.libraries[i].joints);
    }
    return done;
}
