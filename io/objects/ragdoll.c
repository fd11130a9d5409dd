#include "io/objects/ragdoll.h"

#include "features/ragdoll/fields.h"
#include "io/json/values.h"
#include "io/objects/coupling.h"
#include "io/objects/fields.h"
#include "io/objects/material.h"
#include "io/objects/shape.h"
#include "io/objects/view.h"
#include "io/scene/handles.h"
#include "io/scene/item_names.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"
#include "io/scene/storage.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PART_NAME = 256 };

// ---- Reading bones

typedef struct parsed_ragdoll {
    edn_ragdoll_def def;
    const char *name;
    float height, mass;
    edn_bone bones[ED_MAX_BONES];
    scene_skeleton_t *skeleton;
} parsed_ragdoll_t;

// JSON's null stands for a joint that has been severed.
static bool read_bone_joint(const reader_t *reader, const node_t *node, void *to) {
    const scene_item_t *joint = NULL;
    if (node->json && !read_item_name(reader, node, reader->joints, "joint", &joint)) return false;
    *(edn_joint *)to = (edn_joint){joint ? joint->id : 0};
    return true;
}

static bool read_bone_shape(const reader_t *reader, const node_t *node, void *to) {
    edn_bone *bone = to;
    edn_shape_def def;
    if (!read_convex_shape(reader, node, &def)) return false;
    bone->geometry = def.geometry;
    bone->shape_offset = def.offset;
    bone->shape_rotation = def.rotation;
    return true;
}

static const json_key_t bone_keys[] = {
    {"name", read_text, offsetof(edn_bone, name), KEY_REQUIRED},
    {"parent", read_nothing, 0, KEY_OPTIONAL},
    {"shape", read_bone_shape, 0, KEY_OPTIONAL},
    {"body", read_joint_body, offsetof(edn_bone, body), KEY_OPTIONAL},
    {"joint", read_bone_joint, offsetof(edn_bone, joint), KEY_OPTIONAL},
    {0},
};

static bool is_one_of(const char *key, const char *const *keys) {
    while (*keys && strcmp(key, *keys) != 0)
        ++keys;
    return *keys;
}

// Refuses any key but those of the list `to`, since the bodies and the joints have their own settings.
static bool allow_with_bodies(const reader_t *reader, const node_t *member, void *to) {
    return is_one_of(member->key, to) ||
           refuse(reader, member, "does not apply to a ragdoll whose bones name their bodies");
}

static bool check_bone_keys(const reader_t *reader, const node_t *node, bool uses_bodies) {
    static const char *const keys[] = {"name",       "parent", "position", "rotation", "self_collision",
                                       "max_torque", "body",   "joint",    NULL};
    if (uses_bodies)
        return require_key(reader, node, "body") &&
               read_members(reader, node, allow_with_bodies, (void *)keys);
    if (node_has(node, "body") || node_has(node, "joint"))
        return refuse(reader, node,
                      "can have a \"body\" or a \"joint\" only if the first bone has a \"body\"");
    return require_key(reader, node, "shape") && require_key(reader, node, "mass");
}

bool find_bone(const reader_t *reader, const node_t *node, const scene_skeleton_t *skeleton, const char *name,
               size_t *index) {
    const char *names[ED_MAX_BONES + 1] = {0};
    for (*index = 0; *index < skeleton->bone_count; ++*index) {
        names[*index] = skeleton->bone_names[*index];
        if (strcmp(names[*index], name) == 0) return true;
    }
    return refuse_word(reader, node, "bone", name, &WORDS(names), 1);
}

static bool add_bone_name(const reader_t *reader, const node_t *node, scene_skeleton_t *skeleton,
                          const char *name) {
    const node_t member = node_member(node, "name");
    if (!*name) return refuse(reader, &member, "must not be empty");
    for (size_t i = 0; i < skeleton->bone_count; ++i) {
        if (strcmp(skeleton->bone_names[i], name) == 0)
            return refuse(reader, &member, "\"%.100s\" is already the name of bones[%zu]", name, i);
    }
    skeleton->bone_names[skeleton->bone_count] = scene_copy_text(reader->scene, reader->source, name);
    return skeleton->bone_names[skeleton->bone_count++];
}

static bool read_bone(const reader_t *reader, const node_t *node, void *to) {
    parsed_ragdoll_t *parsed = to;
    edn_bone *bone = &parsed->bones[node->index];
    *bone = bone_defaults;
    return read_definition(reader, node, &(object_keys_t){bone_fields(), bone, bone_keys, .to = bone}) &&
           check_bone_keys(reader, node, parsed->def.use_bodies) &&
           add_bone_name(reader, node, parsed->skeleton, bone->name);
}

static bool read_parent(const reader_t *reader, const node_t *node, void *to) {
    parsed_ragdoll_t *parsed = to;
    const node_t parent = node_member(node, "parent");
    const char *name = "";
    size_t index = 0;
    if (!parent.json) return true;
    if (!read_text(reader, &parent, &name) || !find_bone(reader, &parent, parsed->skeleton, name, &index))
        return false;
    parsed->bones[node->index].parent = (int)index;
    return true;
}

static bool read_bones(const reader_t *reader, const node_t *list, parsed_ragdoll_t *parsed) {
    if (node_length(list) > ED_MAX_BONES)
        return refuse(reader, list, "may have at most %d bones", ED_MAX_BONES);
    return expect_items(reader, list) && read_each(reader, list, read_bone, parsed, 0) &&
           read_each(reader, list, read_parent, parsed, 0);
}

static bool read_humanoid_height(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, MIN_HUMANOID_HEIGHT, MAX_HUMANOID_HEIGHT, to);
}

static bool read_humanoid_mass(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, MIN_HUMANOID_MASS, MAX_HUMANOID_MASS, to);
}

static bool read_humanoid(const reader_t *reader, const node_t *node, parsed_ragdoll_t *parsed) {
    static const json_key_t keys[] = {
        {"height", read_humanoid_height, offsetof(parsed_ragdoll_t, height), KEY_REQUIRED},
        {"mass", read_humanoid_mass, offsetof(parsed_ragdoll_t, mass), KEY_REQUIRED},
        {0},
    };
    if (!read_object(reader, node, keys, NULL, parsed)) return false;
    scene_skeleton_t *skeleton = parsed->skeleton;
    ed_error error;
    skeleton->bone_count =
        edn_bones_humanoid(parsed->height, parsed->mass, parsed->bones, ED_MAX_BONES, &error);
    for (size_t i = 0; i < skeleton->bone_count; ++i)
        skeleton->bone_names[i] = parsed->bones[i].name;
    return engine_accepted(reader->source, node, &error);
}

// ---- Reading ragdolls

static bool names_bodies(const node_t *ragdoll) {
    const node_t bones = node_member(ragdoll, "bones");
    if (!node_length(&bones)) return false;
    const node_t first = node_item(&bones, 0);
    return node_has(&first, "body");
}

size_t count_new_bones(const node_t *ragdolls) {
    size_t count = 0;
    for (size_t i = 0; i < node_length(ragdolls); ++i) {
        const node_t ragdoll = node_item(ragdolls, i);
        const node_t bones = node_member(&ragdoll, "bones");
        if (!names_bodies(&ragdoll))
            count += node_has(&ragdoll, "humanoid") ? ED_HUMANOID_BONES : node_length(&bones);
    }
    return count;
}

// Adds a bone's body and joint to the scene's lists, as "ragdoll.bone".
static bool list_bone(const reader_t *reader, const node_t *node, const scene_item_t *ragdoll, size_t index) {
    ed_scene *scene = reader->scene;
    const edn_bone_state bone = edn_ragdoll_get_bone(scene->world, (edn_ragdoll){ragdoll->id}, index);
    char name[MAX_PART_NAME];
    if (snprintf(name, sizeof name, "%s.%s", ragdoll->name, skeleton_of(scene, ragdoll)->bone_names[index]) >=
        MAX_PART_NAME)
        return refuse(reader, node, "its name and a bone's must together be under %d bytes long",
                      MAX_PART_NAME - 1);
    scene_item_t *body = &scene->bodies[scene->body_count++];
    *body = (scene_item_t){.id = bone.body.id, .color = ragdoll->color};
    edn_shape shape = {0};
    edn_body_get_shapes(scene->world, bone.body, &shape, 1);
    edn_shape_set_user_data(scene->world, shape, 1);
    edn_body_set_user_data(scene->world, bone.body, scene->body_count);
    edn_body_set_name(scene->world, bone.body, name);
    if (!add_name(reader, node, &(name_scope_t){reader->bodies, scene->bodies, "bodies", "body"}, name, body))
        return false;
    if (!bone.joint.id) return true;
    scene_item_t *joint = &scene->joints[scene->joint_count++];
    joint->id = bone.joint.id;
    edn_joint_set_user_data(scene->world, bone.joint, scene->joint_count);
    return add_name(reader, node, &(name_scope_t){reader->joints, scene->joints, "joints", "joint"}, name,
                    joint);
}

static bool read_ragdoll_keys(const reader_t *reader, const node_t *node, parsed_ragdoll_t *parsed) {
    static const json_key_t keys[] = {
        {"name", read_text, offsetof(parsed_ragdoll_t, name), KEY_OPTIONAL},
        {"humanoid", read_nothing, 0, KEY_OPTIONAL},
        {"bones", read_nothing, 0, KEY_OPTIONAL},
        {"color", read_nothing, 0, KEY_OPTIONAL},
        {0},
    };
    static const char *const with_bodies[] = {"name",     "bones",          "position",
                                              "rotation", "joint_friction", NULL};
    const node_t humanoid = node_member(node, "humanoid");
    const node_t bones = node_member(node, "bones");
    return read_definition(reader, node,
                           &(object_keys_t){ragdoll_fields(), &parsed->def, keys, .to = parsed}) &&
           expect_one_key(reader, node, "humanoid", "bones") &&
           finish_material(reader, node, &parsed->def.material) &&
           (!parsed->def.use_bodies || read_members(reader, node, allow_with_bodies, (void *)with_bodies)) &&
           (node_has(node, "bones") ? read_bones(reader, &bones, parsed)
                                    : read_humanoid(reader, &humanoid, parsed));
}

// `to` is the form that is being read: whether the bones name their bodies.
static bool read_ragdoll(const reader_t *reader, const node_t *node, void *to) {
    ed_scene *scene = reader->scene;
    if (names_bodies(node) != *(const bool *)to) return true;
    scene_item_t *item = &scene->ragdolls[node->index];
    parsed_ragdoll_t parsed = {.def = ragdoll_defaults,
                               .skeleton = (scene_skeleton_t *)scene->skeletons + node->index};
    parsed.def.use_bodies = names_bodies(node);
    if (!read_ragdoll_keys(reader, node, &parsed) || !read_body_colors(reader, node, item) ||
        !add_name(reader, node, &(name_scope_t){reader->ragdolls, scene->ragdolls, "ragdolls", "ragdoll"},
                  parsed.name, item))
        return false;
    parsed.def.bones = parsed.bones;
    parsed.def.bone_count = parsed.skeleton->bone_count;
    parsed.skeleton->root = (pose_t){parsed.def.position, parsed.def.rotation};
    item->id = edn_ragdoll_create(scene->world, &parsed.def).id;
    for (size_t i = 0; item->id && !parsed.def.use_bodies && i < parsed.def.bone_count; ++i) {
        if (!list_bone(reader, node, item, i)) return false;
    }
    return world_accepted(reader, node);
}

bool read_new_ragdolls(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    ed_scene *scene = reader->scene;
    scene->ragdoll_count = node_length(node);
    scene->ragdolls = scene_allocate(scene, reader->source, scene->ragdoll_count, sizeof *scene->ragdolls);
    scene->skeletons = scene_allocate(scene, reader->source, scene->ragdoll_count, sizeof(scene_skeleton_t));
    return scene->ragdolls && scene->skeletons && read_each(reader, node, read_ragdoll, &(bool){false}, 0);
}

bool read_ragdolls_of_bodies(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    return read_each(reader, node, read_ragdoll, &(bool){true}, 0);
}

// ---- Writing

bool is_root_drive(const edn_world *world, edn_joint joint) {
    if (edn_joint_get_type(world, joint) != ED_JOINT_CONFIGURABLE || edn_joint_get_body_a(world, joint).id)
        return false;
    const edn_ragdoll ragdoll = edn_body_get_ragdoll(world, edn_joint_get_body_b(world, joint));
    for (size_t i = 0; ragdoll.id && i < edn_ragdoll_get_state(world, ragdoll).bone_count; ++i) {
        if (edn_ragdoll_get_bone(world, ragdoll, i).joint.id == joint.id) return true;
    }
    return false;
}

const char *written_bone_name(writer_t *writer, const entry_t *ragdoll, size_t bone) {
    enum { SIZE = 32 };
    if (ragdoll->item) return skeleton_of(writer->scene, ragdoll->item)->bone_names[bone];
    char *name = writer_allocate(writer, SIZE, 1);
    if (name) (void)snprintf(name, SIZE, "bone%zu", bone);
    return name ? name : "";
}

static void write_bone(writer_t *writer, json_object *list, const entry_t *ragdoll, size_t index) {
    const edn_bone_state state = edn_ragdoll_get_bone(writer->world, (edn_ragdoll){ragdoll->id}, index);
    const entry_t *joint = name_table_find(&writer->tables[JOINTS], state.joint.id);
    json_object *to = put_object(writer, list, NULL);
    put_text(writer, to, "name", written_bone_name(writer, ragdoll, index));
    if (state.parent >= 0)
        put_text(writer, to, "parent", written_bone_name(writer, ragdoll, (size_t)state.parent));
    if (state.body.id)
        put_text(writer, to, "body", body_name(writer, state.body.id));
    else
        put_null(writer, to, "body");
    if (joint) put_text(writer, to, "joint", joint->name);
    edn_bone bone = bone_defaults;
    bone.position = state.rest.position;
    bone.rotation = state.rest.rotation;
    bone.self_collision = state.self_collision;
    bone.max_torque = state.max_torque;
    write_fields(writer, to, bone_fields(), &bone, NULL);
}

// The root pose is kept for the actions that take it as their default.
void write_ragdoll(writer_t *writer, json_object *list, const entry_t *ragdoll) {
    const edn_ragdoll_state state = edn_ragdoll_get_state(writer->world, (edn_ragdoll){ragdoll->id});
    edn_ragdoll_def def = ragdoll_defaults;
    def.joint_friction = state.joint_friction;
    if (ragdoll->item) {
        def.position = skeleton_of(writer->scene, ragdoll->item)->root.position;
        def.rotation = skeleton_of(writer->scene, ragdoll->item)->root.rotation;
    }
    json_object *to = put_object(writer, list, NULL);
    put_name(writer, to, ragdoll, "ragdoll");
    write_fields(writer, to, ragdoll_fields(), &def, NULL);
    json_object *bones = put_list(writer, to, "bones");
    for (size_t i = 0; i < state.bone_count; ++i)
        write_bone(writer, bones, ragdoll, i);
}
