#include "io/build.h"

typedef struct joint_type {
    kind_t kind;
    ed_joint_type joint;
} joint_type_t;

// JSON's null stands for the world.
static bool read_joint_body(const reader_t *reader, const node_t *node, void *to) {
    const scene_body_t *body = NULL;
    if (node->json && !read_body_name(reader, node, &body)) return false;
    *(edn_body *)to = body_handle(body);
    return true;
}

#define AT(member) offsetof(edn_joint_def, member)

static const field_t joint_fields[] = {
    {"type", read_nothing, 0, KEY_REQUIRED},
    {"a", read_joint_body, AT(body_a), KEY_OPTIONAL},
    {"b", read_joint_body, AT(body_b), KEY_OPTIONAL},
    {"anchor", read_point, AT(anchor), KEY_REQUIRED},
    {"collide_connected", read_bool, AT(collide_connected), KEY_OPTIONAL},
    {"break_force", read_unsupported, 0, KEY_OPTIONAL},
    {0},
};

static const field_t ball_fields[] = {{0}};

static const field_t hinge_fields[] = {
    {"axis", read_hinge_axis, 0, KEY_OPTIONAL},
    {"limits", read_unsupported, 0, KEY_OPTIONAL},
    {"motor", read_unsupported, 0, KEY_OPTIONAL},
    {0},
};

static const joint_type_t joint_types[] = {
    {{"ball", ball_fields, 0}, ED_JOINT_BALL},
    {{"hinge", hinge_fields, 0}, ED_JOINT_HINGE},
    {.kind.name = "spring"},
    {.kind.name = NULL},
};

bool read_joint(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    const joint_type_t *type = read_kind(reader, node, "type", "joint type", WORDS(joint_types));
    if (!type) return false;
    edn_joint_def def;
    edn_joint_def_init(&def);
    def.type = type->joint;
    def.user_data = node->index + 1;
    if (!read_object(reader, node, joint_fields, type->kind.fields, &def)) return false;
    if (def.body_a.id == def.body_b.id)
        return refuse(reader, node,
                      "\"a\" and \"b\" must be two different bodies, or one body and the world");
    edn_joint_create(reader->scene->world, &def);
    return world_accepted(reader, node);
}
