#include "io/objects/joint_drive.h"

#include "fields/coupling.h"
#include "fields/joint.h"
#include "io/json/values.h"
#include "io/objects/fields.h"
#include "io/scene/put.h"

// ---- Reading

static bool read_drive_part(const reader_t *reader, const node_t *node, const field_table_t *table,
                            void *part) {
    memcpy(part, table->defaults, table->size);
    return !node->json || read_definition(reader, node, &(object_keys_t){table, .def = part});
}

static bool accept_spring(const reader_t *reader, const node_t *node, const char *conflict) {
    return !conflict || refuse(reader, node, "%s", conflict);
}

bool read_rotation_drive(const reader_t *reader, const node_t *node, void *to) {
    drive_change_t *change = to;
    if (change->has_rotation)
        return refuse(reader, node, "give either \"pose\" or \"rotation_drive\", not both");
    change->has_rotation = true;
    return read_drive_part(reader, node, rotation_drive_fields(), &change->rotation) &&
           accept_spring(reader, node, DRIVE_CONFLICT(&change->rotation));
}

bool read_joint_pose(const reader_t *reader, const node_t *node, void *to) {
    ((drive_change_t *)to)->is_pose = true;
    return read_rotation_drive(reader, node, to);
}

bool read_position_drive(const reader_t *reader, const node_t *node, void *to) {
    drive_change_t *change = to;
    change->has_position = true;
    return read_drive_part(reader, node, position_drive_fields(), &change->position) &&
           accept_spring(reader, node, DRIVE_CONFLICT(&change->position));
}

bool read_joint_friction(const reader_t *reader, const node_t *node, void *to) {
    drive_change_t *change = to;
    change->has_friction = true;
    return read_drive_part(reader, node, joint_friction_fields(), &change->friction);
}

#define HAS_SPRING(drive) ((drive).frequency > 0 || (drive).stiffness > 0 || (drive).damping > 0)

bool check_drives_for_type(const reader_t *reader, const node_t *node, ed_joint_type type,
                           const drive_change_t *change) {
    const struct {
        const char *key;
        bool is_on, is_angular, is_friction;
    } parts[] = {
        {change->is_pose ? "pose" : "rotation_drive", HAS_SPRING(change->rotation), true, false},
        {"position_drive", HAS_SPRING(change->position), false, false},
        {"friction", change->friction.max_torque > 0, true, true},
        {"friction", change->friction.max_force > 0, false, true},
    };
    for (size_t i = 0; i < COUNT_OF(parts); ++i) {
        if (!parts[i].is_on || joint_type_takes_drive(type, parts[i].is_angular, parts[i].is_friction))
            continue;
        const node_t member = node_member(node, parts[i].key);
        return refuse(reader, &member, "acts on a %s, and this type of joint leaves none free",
                      parts[i].is_angular ? "rotation" : "translation");
    }
    return true;
}

// A turn P in a's axes is F^-1 P F in those of its frame F. That is the same angle, about an axis that F^-1
// has rotated. A pulley has no such frame, and takes only a drive that does nothing.
static edn_rotation_drive drive_in_frame(const edn_world *world, edn_joint joint, edn_rotation_drive drive) {
    if (joint_type_is_coupling(edn_joint_get_type(world, joint))) return drive;
    edn_joint_def def = joint_defaults;
    edn_joint_get_def(world, joint, &def);
    const rot_t inverse = rot_inverse(def.frame_a.rotation);
    drive.rotation = rot_mul(inverse, rot_mul(drive.rotation, def.frame_a.rotation));
    drive.angular_velocity = rot_apply_angular(inverse, drive.angular_velocity);
    return drive;
}

void change_joint_drives(edn_world *world, edn_joint joint, const drive_change_t *change) {
    ed_status status = ED_OK;
    if (change->has_rotation)
        status = edn_joint_set_rotation_drive(world, joint,
                                              change->is_pose ? drive_in_frame(world, joint, change->rotation)
                                                              : change->rotation);
    if (change->has_position && !status)
        status = edn_joint_set_position_drive(world, joint, change->position);
    if (change->has_friction && !status) edn_joint_set_friction(world, joint, change->friction);
}

// ---- Writing

static void put_drive_part(writer_t *writer, json_object *to, const char *key, const field_table_t *table,
                           const void *part) {
    write_fields(writer, put_object(writer, to, key), table, part, NULL);
    drop_if_empty(to, key);
}

void write_joint_drives(writer_t *writer, json_object *to, edn_joint joint) {
    const edn_rotation_drive rotation = edn_joint_get_rotation_drive(writer->world, joint);
    const edn_position_drive position = edn_joint_get_position_drive(writer->world, joint);
    const ed_joint_friction friction = edn_joint_get_friction(writer->world, joint);
    put_drive_part(writer, to, "rotation_drive", rotation_drive_fields(), &rotation);
    put_drive_part(writer, to, "position_drive", position_drive_fields(), &position);
    put_drive_part(writer, to, "friction", joint_friction_fields(), &friction);
}
