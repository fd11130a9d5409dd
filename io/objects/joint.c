#include "io/objects/joint.h"

#include "fields/coupling.h"
#include "fields/joint.h"
#include "io/json/values.h"
#include "io/objects/coupling.h"
#include "io/objects/fields.h"
#include "io/objects/joint_axis.h"
#include "io/objects/joint_drive.h"
#include "io/objects/vectors.h"
#include "io/scene/export_warnings.h"
#include "io/scene/handles.h"
#include "io/scene/item_names.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"

#include DIM_HEADER(io/objects, format.h)

// ---- Reading

typedef struct parsed_joint {
    edn_joint_def def;
    const char *name;
    axis_change_t main_axis;
    drive_change_t drives;
    float length, stiffness, damping;
} parsed_joint_t;

// How a distance joint treats its length.
typedef enum distance_mode { NOT_DISTANCE, ROD, ROPE, SPRING } distance_mode_t;

typedef struct joint_type {
    kind_t kind;
    ed_joint_type joint;
    distance_mode_t mode;
} joint_type_t;

static bool read_frame(const reader_t *reader, const node_t *node, void *to) {
    return read_definition(reader, node, &(object_keys_t){frame_fields(), .def = to});
}

static bool read_length(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0, ED_MAX_SIZE, to);
}

#define AT(member) offsetof(parsed_joint_t, member)

static const json_key_t joint_keys[] = {
    {"type", read_nothing, 0, KEY_REQUIRED},
    {"name", read_text, AT(name), KEY_OPTIONAL},
    {"a", read_joint_body, AT(def.body_a), KEY_OPTIONAL},
    {"b", read_joint_body, AT(def.body_b), KEY_OPTIONAL},
    {"frame_a", read_frame, AT(def.frame_a), KEY_OPTIONAL},
    {"frame_b", read_frame, AT(def.frame_b), KEY_OPTIONAL},
    AXIS_KEYS(AT(main_axis)),
    DRIVE_KEYS(AT(drives)),
    {"axes", read_nothing, 0, KEY_OPTIONAL},
    IN_2D(KEY_OF_3D("axis"), ){0},
};

static const json_key_t no_joint_keys[] = {{0}};

static const json_key_t distance_keys[] = {
    {"anchor_b", read_point, AT(def.anchor_b), KEY_OPTIONAL},
    {"length", read_length, AT(length), KEY_OPTIONAL},
    {0},
};

static const json_key_t spring_joint_keys[] = {
    {"anchor_b", read_point, AT(def.anchor_b), KEY_OPTIONAL},
    {"length", read_length, AT(length), KEY_OPTIONAL},
    {"stiffness", read_not_negative, AT(stiffness), KEY_REQUIRED},
    {"damping", read_not_negative, AT(damping), KEY_OPTIONAL},
    {0},
};

static const joint_type_t joint_types[] = {
    {{"ball", no_joint_keys, 0}, ED_JOINT_BALL, NOT_DISTANCE},
    {{"hinge", no_joint_keys, 0}, ED_JOINT_HINGE, NOT_DISTANCE},
    {{"fixed", no_joint_keys, 0}, ED_JOINT_FIXED, NOT_DISTANCE},
    {{"distance", distance_keys, 0}, ED_JOINT_DISTANCE, ROD},
    {{"rope", distance_keys, 0}, ED_JOINT_DISTANCE, ROPE},
    {{"spring", spring_joint_keys, 0}, ED_JOINT_DISTANCE, SPRING},
    {{"slider", no_joint_keys, 0}, ED_JOINT_SLIDER, NOT_DISTANCE},
    {{"wheel", no_joint_keys, 0}, ED_JOINT_WHEEL, NOT_DISTANCE},
    {{"configurable", no_joint_keys, 0}, ED_JOINT_CONFIGURABLE, NOT_DISTANCE},
    {{"gear", no_joint_keys, 0}, ED_JOINT_GEAR, NOT_DISTANCE},
    {{"pulley", no_joint_keys, 0}, ED_JOINT_PULLEY, NOT_DISTANCE},
    {.kind.name = NULL},
};

static bool forbid(const reader_t *reader, const node_t *node, const char *key, const char *cause) {
    const node_t member = node_member(node, key);
    return !node_has(node, key) || refuse(reader, &member, "%s", cause);
}

// Refuses the keys that would have no effect on this type of joint.
static bool check_unused_keys(const reader_t *reader, const node_t *node, const joint_type_t *type) {
    const char *const not_applicable = "does not apply to this type of joint";
    if (type->joint == ED_JOINT_SLIDER)
        return forbid(reader, node, "axis", "a slider travels along its \"direction\"");
    if (type->joint == ED_JOINT_HINGE) return forbid(reader, node, "direction", HINGE_DIRECTION_ERROR);
    if (type->joint != ED_JOINT_FIXED && type->mode == NOT_DISTANCE) return true;
    if (type->mode == SPRING &&
        !forbid(reader, node, "spring", "would replace the joint's own \"stiffness\""))
        return false;
    if (type->mode != SPRING && node_has(node, "limits") &&
        !forbid(reader, node, "length", "does not apply with \"limits\", which say what the length may be"))
        return false;
    return forbid(reader, node, "axis", not_applicable) && forbid(reader, node, "direction", not_applicable);
}

// A joint is placed either by an anchor and axes in world space, or by local frames.
static bool finish_placement(const reader_t *reader, const node_t *node, edn_joint_def *def) {
    static const char *const placing_keys[] = {"anchor_b", "axis", "direction"};
    def->use_frames = node_has(node, "frame_a") || node_has(node, "frame_b");
    if (!node_has(node, "anchor_b")) def->anchor_b = def->anchor;
    for (size_t i = 0; def->use_frames && i < COUNT_OF(placing_keys); ++i)
        if (!forbid(reader, node, placing_keys[i], "does not apply with \"frame_a\" or \"frame_b\""))
            return false;
    if (def->use_frames && def->body_a.id && def->body_b.id)
        return forbid(reader, node, "anchor", "applies with frames only if one end is the world");
    return def->use_frames || node_has(node, "anchor") || refuse(reader, node, "needs the key \"anchor\"");
}

// The joint's own "limits" take the place of those that its type would give it.
static void apply_distance_mode(distance_mode_t mode, bool has_length, float length, parsed_joint_t *parsed) {
    axis_change_t *change = &parsed->main_axis;
    if (has_length) length = parsed->length;
    if (mode == SPRING) {
        change->has_spring = true;
        change->spring =
            (ed_joint_spring){.stiffness = parsed->stiffness, .damping = parsed->damping, .target = length};
    }
    if ((mode == ROPE || (mode == ROD && has_length)) && !change->has_limit) {
        change->has_limit = true;
        change->limit = (ed_joint_limit){.min = mode == ROD ? length : 0, .max = length};
    }
}

static bool add_joint(const reader_t *reader, const node_t *node, distance_mode_t mode,
                      parsed_joint_t *parsed, scene_item_t *item) {
    edn_world *world = reader->scene->world;
    edn_joint joint = edn_joint_create(world, &parsed->def);
    if (!world_accepted(reader, node)) return false;
    item->id = joint.id;
    if (mode != NOT_DISTANCE)
        apply_distance_mode(mode, node_has(node, "length"),
                            edn_joint_get_position(world, joint, ED_AXIS_DISTANCE), parsed);
    change_joint_axis(world, joint, &parsed->main_axis);
    if (!world_accepted(reader, node)) return false;
    change_joint_drives(world, joint, &parsed->drives);
    const node_t axes = node_member(node, "axes");
    return world_accepted(reader, node) &&
           (!node_has(node, "axes") || read_joint_axes(reader, &axes, joint, &parsed->main_axis));
}

bool read_joint(const reader_t *reader, const node_t *node, void *to) {
    const name_scope_t scope = {reader->joints, reader->scene->joints, "joints", "joint"};
    const joint_type_t *type = read_kind(reader, node, "type", "joint type", WORDS(joint_types));
    if (!type) return false;
    if (type->joint == ED_JOINT_GEAR) return name_coupling(reader, node, &scope, to);
    if (type->joint == ED_JOINT_PULLEY) return read_pulley(reader, node, &scope, to);
    parsed_joint_t parsed = {.main_axis.axis = main_joint_axis(type->joint)};
    edn_joint_def_init(&parsed.def);
    parsed.def.type = type->joint;
    parsed.def.user_data = node->index + 1;
    const object_keys_t keys = {joint_fields(), &parsed.def, joint_keys, type->kind.keys, .to = &parsed};
    if (!read_definition(reader, node, &keys) || !check_unused_keys(reader, node, type) ||
        !finish_placement(reader, node, &parsed.def) ||
        !check_drives_for_type(reader, node, type->joint, &parsed.drives))
        return false;
    if (parsed.def.body_a.id == parsed.def.body_b.id)
        return refuse(reader, node,
                      "\"a\" and \"b\" must be two different bodies, or one body and the world");
    return add_name(reader, node, &scope, parsed.name, to) &&
           add_joint(reader, node, type->mode, &parsed, to);
}

// ---- Writing

static void put_frame(writer_t *writer, json_object *to, const char *key, transform_t frame) {
    write_fields(writer, put_object(writer, to, key), frame_fields(), &frame, NULL);
}

// A joint is written with local frames, since its bodies need not be in their rest pose. One frame stays even
// if it is empty, to say so.
static void write_ends(writer_t *writer, json_object *to, const edn_joint_def *def) {
    put_text(writer, to, "a", body_name(writer, def->body_a.id));
    put_text(writer, to, "b", body_name(writer, def->body_b.id));
    put_frame(writer, to, "frame_a", def->frame_a);
    drop_if_empty(to, "frame_a");
    put_frame(writer, to, "frame_b", def->frame_b);
    if (json_object_object_get(to, "frame_a")) drop_if_empty(to, "frame_b");
}

void write_joint(writer_t *writer, json_object *list, const entry_t *joint) {
    static const char *const types[] = {
        [ED_JOINT_BALL] = "ball",
        [ED_JOINT_HINGE] = "hinge",
        [ED_JOINT_FIXED] = "fixed",
        [ED_JOINT_DISTANCE] = "distance",
        [ED_JOINT_SLIDER] = "slider",
        [ED_JOINT_WHEEL] = "wheel",
        [ED_JOINT_CONFIGURABLE] = "configurable",
    };
    json_object *to = put_object(writer, list, NULL);
    put_name(writer, to, joint, "joint");
    if (joint_type_is_coupling(edn_joint_get_type(writer->world, (edn_joint){joint->id}))) {
        write_coupling(writer, to, joint);
        return;
    }
    edn_joint_def def = joint_defaults;
    edn_joint_get_def(writer->world, (edn_joint){joint->id}, &def);
    ASSERT((size_t)def.type < COUNT_OF(types));
    put_text(writer, to, "type", types[def.type]);
    def.frame_a.position = clamp_vec_for_export(writer, joint->name, def.frame_a.position, ED_MAX_SIZE);
    def.frame_b.position = clamp_vec_for_export(writer, joint->name, def.frame_b.position, ED_MAX_SIZE);
    write_ends(writer, to, &def);
    write_fields(writer, to, joint_fields(), &def, NULL);
    write_main_axis(writer, to, joint, def.type);
    write_other_axes(writer, to, joint, def.type);
    write_joint_drives(writer, to, (edn_joint){joint->id});
    warn_of_user_data(writer, joint, writer->scene ? writer->scene->joints : NULL, def.user_data);
}
