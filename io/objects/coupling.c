#include "io/objects/coupling.h"

#include "fields/coupling.h"
#include "io/json/values.h"
#include "io/objects/fields.h"
#include "io/objects/vectors.h"
#include "io/scene/export_warnings.h"
#include "io/scene/handles.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"

static const json_key_t coupling_keys[] = {
    {"type", read_nothing, 0, KEY_REQUIRED},
    {"name", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

bool read_joint_body(const reader_t *reader, const node_t *node, void *to) {
    const scene_item_t *body = NULL;
    if (node->json && !read_body_name(reader, node, &body)) return false;
    *(edn_body *)to = body_handle(body);
    return true;
}

bool name_coupling(const reader_t *reader, const node_t *node, const name_scope_t *scope,
                   scene_item_t *item) {
    const node_t name_node = node_member(node, "name");
    const char *name = NULL;
    return (!node_has(node, "name") || read_text(reader, &name_node, &name)) &&
           add_name(reader, node, scope, name, item);
}

// ---- Gears

// Only a gear that is yet to be made has no id.
static bool read_geared_joint(const reader_t *reader, const node_t *node, edn_joint *to) {
    const scene_item_t *joint = NULL;
    if (!read_item_name(reader, node, reader->joints, "joint", &joint)) return false;
    to->id = joint->id;
    return joint->id || refuse(reader, node, "names a gear, but a gear needs a hinge or a slider");
}

static bool read_geared_joints(const reader_t *reader, const node_t *node, void *to) {
    edn_gear_def *def = to;
    if (!expect_type(reader, node, json_type_array)) return false;
    if (node_length(node) != 2) return refuse(reader, node, "must be the names of two joints");
    const node_t names[2] = {node_item(node, 0), node_item(node, 1)};
    return read_geared_joint(reader, &names[0], &def->joint_a) &&
           read_geared_joint(reader, &names[1], &def->joint_b);
}

static bool read_gear(const reader_t *reader, const node_t *node, void *to) {
    static const json_key_t gear_keys[] = {{"joints", read_geared_joints, 0, KEY_REQUIRED}, {0}};
    scene_item_t *item = to;
    if (item->id) return true;
    edn_gear_def def = gear_defaults;
    def.user_data = node->index + 1;
    if (!read_definition(reader, node,
                         &(object_keys_t){gear_fields(), &def, coupling_keys, gear_keys, .to = &def}))
        return false;
    item->id = edn_gear_create(reader->scene->world, &def).id;
    return world_accepted(reader, node);
}

bool read_gears(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    return read_each(reader, node, read_gear, reader->scene->joints, sizeof *reader->scene->joints);
}

static uint64_t write_gear(writer_t *writer, json_object *to, edn_joint gear) {
    edn_gear_def def = gear_defaults;
    edn_gear_get_def(writer->world, gear, &def);
    put_text(writer, to, "type", "gear");
    json_object *names = put_list(writer, to, "joints");
    for (int side = 0; side < 2; ++side) {
        const entry_t *joint =
            name_table_find(&writer->tables[JOINTS], (side ? def.joint_b : def.joint_a).id);
        put_text(writer, names, NULL, joint ? joint->name : NULL);
    }
    write_fields(writer, to, gear_fields(), &def, NULL);
    return def.user_data;
}

// ---- Pulleys

bool read_pulley(const reader_t *reader, const node_t *node, const name_scope_t *scope, scene_item_t *item) {
    static const json_key_t pulley_keys[] = {
        {"a", read_joint_body, offsetof(edn_pulley_def, body_a), KEY_OPTIONAL},
        {"b", read_joint_body, offsetof(edn_pulley_def, body_b), KEY_OPTIONAL},
        {"carrier", read_joint_body, offsetof(edn_pulley_def, carrier), KEY_OPTIONAL},
        {0},
    };
    edn_pulley_def def = pulley_defaults;
    def.user_data = node->index + 1;
    if (!read_definition(reader, node,
                         &(object_keys_t){pulley_fields(), &def, coupling_keys, pulley_keys, .to = &def}))
        return false;
    if (def.body_a.id == def.body_b.id)
        return refuse(reader, node,
                      "\"a\" and \"b\" must be two different bodies, or one body and the world");
    if (!name_coupling(reader, node, scope, item)) return false;
    item->id = edn_pulley_create(reader->scene->world, &def).id;
    return world_accepted(reader, node);
}

// A point must be within ED_MAX_SIZE of its body's centre along each of the world's axes, which one that the
// body has turned or left behind may not be. The margin is for the rounding of that centre.
static point_t clamp_point_on(writer_t *writer, const char *name, edn_body body, point_t point) {
    if (!body.id) return clamp_point_for_export(writer, name, point);
    const float reach = ED_MAX_SIZE * (1 - 1e-5F);
    const point_t origin = edn_body_get_position(writer->world, body);
    const point_t center = edn_body_get_world_center_of_mass(writer->world, body);
    const point_t written =
        point_add(clamp_point_for_export(writer, name, origin), point_sub(center, origin));
    const vec_t way = point_sub(point, written);
    if (vec_largest(vec_abs(way)) > reach)
        point = point_add(written, clamp_vec_for_export(writer, name, way, reach));
    return clamp_point_for_export(writer, name, point);
}

static uint64_t write_pulley(writer_t *writer, json_object *to, const entry_t *joint) {
    edn_pulley_def def = pulley_defaults;
    edn_pulley_get_def(writer->world, (edn_joint){joint->id}, &def);
    put_text(writer, to, "type", "pulley");
    put_text(writer, to, "a", body_name(writer, def.body_a.id));
    put_text(writer, to, "b", body_name(writer, def.body_b.id));
    put_text(writer, to, "carrier", body_name(writer, def.carrier.id));
    def.anchor = clamp_point_on(writer, joint->name, def.body_a, def.anchor);
    def.anchor_b = clamp_point_on(writer, joint->name, def.body_b, def.anchor_b);
    def.pulley_a = clamp_point_on(writer, joint->name, def.carrier, def.pulley_a);
    def.pulley_b = clamp_point_on(writer, joint->name, def.carrier, def.pulley_b);
    // A length of 0 would be read as a rope that is just taut.
    def.length = max_float(def.length, FLT_MIN);
    write_fields(writer, to, pulley_fields(), &def, NULL);
    return def.user_data;
}

void write_coupling(writer_t *writer, json_object *to, const entry_t *joint) {
    const edn_joint handle = {joint->id};
    const uint64_t user_data = edn_joint_get_type(writer->world, handle) == ED_JOINT_GEAR
                                   ? write_gear(writer, to, handle)
                                   : write_pulley(writer, to, joint);
    warn_of_user_data(writer, joint, writer->scene ? writer->scene->joints : NULL, user_data);
}
