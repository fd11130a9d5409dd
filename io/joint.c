// Reads a joint.
#include "io/joint_axis.h"

typedef struct joint_keys {
    edn_joint_def def;
    const char *name;
    axis_change_t main_axis;
    float length, stiffness, damping;
} joint_keys_t;

// What a distance joint does about its length.
typedef enum cord { NO_CORD, ROD, ROPE, SPRING } cord_t;

typedef struct joint_type {
    kind_t kind;
    ed_joint_type joint;
    cord_t cord;
} joint_type_t;

// JSON's null stands for the world.
static bool read_joint_body(const reader_t *reader, const node_t *node, void *to) {
    const scene_item_t *body = NULL;
    if (node->json && !read_body_name(reader, node, &body)) return false;
    *(edn_body *)to = body_handle(body);
    return true;
}

static bool read_frame(const reader_t *reader, const node_t *node, void *to) {
    static const field_t fields[] = {
        {"position", read_vec, offsetof(transform_t, position), KEY_OPTIONAL},
        {"rotation", read_rotation, offsetof(transform_t, rotation), KEY_OPTIONAL},
        {0},
    };
    return read_object(reader, node, fields, NULL, to);
}

static bool read_strength(const reader_t *reader, const node_t *node, void *to) {
    return read_positive(reader, node, FLT_MIN, FLT_MAX, to);
}

static bool read_length(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0, ED_MAX_SIZE, to);
}

#define AT(member) offsetof(joint_keys_t, member)

static const field_t joint_fields[] = {
    {"type", read_nothing, 0, KEY_REQUIRED},
    {"name", read_text, AT(name), KEY_OPTIONAL},
    {"a", read_joint_body, AT(def.body_a), KEY_OPTIONAL},
    {"b", read_joint_body, AT(def.body_b), KEY_OPTIONAL},
    {"anchor", read_point, AT(def.anchor), KEY_OPTIONAL},
    {"axis", read_hinge_axis, AT(def), KEY_OPTIONAL},
    {"direction", read_direction, AT(def.direction), KEY_OPTIONAL},
    {"frame_a", read_frame, AT(def.frame_a), KEY_OPTIONAL},
    {"frame_b", read_frame, AT(def.frame_b), KEY_OPTIONAL},
    {"collide_connected", read_bool, AT(def.collide_connected), KEY_OPTIONAL},
    {"break_force", read_strength, AT(def.break_force), KEY_OPTIONAL},
    {"break_torque", read_strength, AT(def.break_torque), KEY_OPTIONAL},
    AXIS_FIELDS(AT(main_axis)),
    {"axes", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

static const field_t no_fields[] = {{0}};

static const field_t cord_fields[] = {
    {"anchor_b", read_point, AT(def.anchor_b), KEY_OPTIONAL},
    {"length", read_length, AT(length), KEY_OPTIONAL},
    {0},
};

static const field_t spring_fields[] = {
    {"anchor_b", read_point, AT(def.anchor_b), KEY_OPTIONAL},
    {"length", read_length, AT(length), KEY_OPTIONAL},
    {"stiffness", read_not_negative, AT(stiffness), KEY_REQUIRED},
    {"damping", read_not_negative, AT(damping), KEY_OPTIONAL},
    {0},
};

static const joint_type_t joint_types[] = {
    {{"ball", no_fields, 0}, ED_JOINT_BALL, NO_CORD},
    {{"hinge", no_fields, 0}, ED_JOINT_HINGE, NO_CORD},
    {{"fixed", no_fields, 0}, ED_JOINT_FIXED, NO_CORD},
    {{"distance", cord_fields, 0}, ED_JOINT_DISTANCE, ROD},
    {{"rope", cord_fields, 0}, ED_JOINT_DISTANCE, ROPE},
    {{"spring", spring_fields, 0}, ED_JOINT_DISTANCE, SPRING},
    {{"slider", no_fields, 0}, ED_JOINT_SLIDER, NO_CORD},
    {{"wheel", no_fields, 0}, ED_JOINT_WHEEL, NO_CORD},
    {{"configurable", no_fields, 0}, ED_JOINT_CONFIGURABLE, NO_CORD},
    {.kind.name = NULL},
};

static bool forbid(const reader_t *reader, const node_t *node, const char *key, const char *cause) {
    const node_t member = node_member(node, key);
    return !node_has(node, key) || refuse(reader, &member, "%s", cause);
}

// Each of these keys would do nothing.
static bool check_keys(const reader_t *reader, const node_t *node, const joint_type_t *type) {
    const char *const unturned = "does not apply to this type of joint";
    if (type->joint == ED_JOINT_SLIDER)
        return forbid(reader, node, "axis", "a slider travels along its \"direction\"");
    if (type->joint == ED_JOINT_HINGE)
        return forbid(reader, node, "direction", DIM == 3 ? "a hinge turns about its \"axis\"" : unturned);
    if (type->joint != ED_JOINT_FIXED && type->cord == NO_CORD) return true;
    if (type->cord == SPRING &&
        !forbid(reader, node, "spring", "would replace the joint's own \"stiffness\""))
        return false;
    if (type->cord != SPRING && node_has(node, "limits") &&
        !forbid(reader, node, "length", "does not apply with \"limits\", which say what the length may be"))
        return false;
    return forbid(reader, node, "axis", unturned) && forbid(reader, node, "direction", unturned);
}

// A joint is placed in the world, or by its frames.
static bool settle_place(const reader_t *reader, const node_t *node, edn_joint_def *def) {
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
static void settle_cord(cord_t cord, bool has_length, float length, joint_keys_t *keys) {
    axis_change_t *change = &keys->main_axis;
    if (has_length) length = keys->length;
    if (cord == SPRING) {
        change->has_spring = true;
        change->spring =
            (ed_joint_spring){.stiffness = keys->stiffness, .damping = keys->damping, .target = length};
    }
    if ((cord == ROPE || (cord == ROD && has_length)) && !change->has_limit) {
        change->has_limit = true;
        change->limit = (ed_joint_limit){.min = cord == ROD ? length : 0, .max = length};
    }
}

static bool add_joint(const reader_t *reader, const node_t *node, cord_t cord, joint_keys_t *keys,
                      scene_item_t *item) {
    edn_world *world = reader->scene->world;
    edn_joint joint = edn_joint_create(world, &keys->def);
    if (!world_accepted(reader, node)) return false;
    item->id = joint.id;
    if (cord != NO_CORD)
        settle_cord(cord, node_has(node, "length"), edn_joint_get_position(world, joint, ED_AXIS_DISTANCE),
                    keys);
    change_joint_axis(world, joint, &keys->main_axis);
    const node_t axes = node_member(node, "axes");
    return world_accepted(reader, node) &&
           (!node_has(node, "axes") || read_joint_axes(reader, &axes, joint, &keys->main_axis));
}

bool read_joint(const reader_t *reader, const node_t *node, void *to) {
    const roll_t roll = {reader->joints, reader->scene->joints, "joints", "joint"};
    const joint_type_t *type = read_kind(reader, node, "type", "joint type", WORDS(joint_types));
    if (!type) return false;
    joint_keys_t keys = {.main_axis.axis = main_joint_axis(type->joint)};
    edn_joint_def_init(&keys.def);
    keys.def.type = type->joint;
    keys.def.user_data = node->index + 1;
    if (!read_object(reader, node, joint_fields, type->kind.fields, &keys) ||
        !check_keys(reader, node, type) || !settle_place(reader, node, &keys.def))
        return false;
    if (keys.def.body_a.id == keys.def.body_b.id)
        return refuse(reader, node,
                      "\"a\" and \"b\" must be two different bodies, or one body and the world");
    return enrol(reader, node, &roll, keys.name, to) && add_joint(reader, node, type->cord, &keys, to);
}
