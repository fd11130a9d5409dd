// Joints' rotation drives, position drives and friction.
#include "world/joint_drives.h"

#include "api/joint.h"
#include "check/fields.h"
#include "fields/joint.h"
#include "state/describe.h"
#include "world/joint_setup.h"
#include "world/joints.h"

// ---- Checks

// Fails if the settings do something, and the joint's type has no such drive.
static bool check_drive_is_free(call_t *call, const world_t *world, uint32_t joint, uint32_t drive,
                                const drive_settings_t *settings) {
    static const char *const names[DRIVE_COUNT] = {
        [DRIVE_POSITION] = "position drive",
        [DRIVE_ROTATION] = "rotation drive",
        [DRIVE_LINEAR_FRICTION] = "friction.max_force",
        [DRIVE_ANGULAR_FRICTION] = "friction.max_torque",
    };
    if (!call_ok(call)) return false;
    const ed_joint_type type = (ed_joint_type)world->joints.infos.data[joint].type;
    if (!joint_type_allows(type, drive, settings))
        call_fail(call, ED_ERROR_WRONG_AXIS, "a %s joint leaves no %s free, so it takes no %s",
                  joint_type_name(type), drive_is_angular(drive) ? "rotation" : "translation", names[drive]);
    return call_ok(call);
}

static void set_spring_drive(call_t *call, world_t *world, uint32_t joint, uint32_t drive,
                             const drive_settings_t *settings) {
    const char *conflict = DRIVE_CONFLICT(settings);
    if (conflict) call_fail(call, ED_ERROR_OUT_OF_RANGE, "the drive %s", conflict);
    if (!check_drive_is_free(call, world, joint, drive, settings)) return;
    check_memory(call, joint_set_drives(world, joint, drive, settings, 1));
}

// ---- Setting

ed_status edn_joint_set_rotation_drive(edn_world *world, edn_joint joint, edn_rotation_drive drive) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_joint(&call, world, joint);
    // All zeros is no drive.
    if (rot_length_sq(drive.rotation) == 0 && drive.frequency == 0 && drive.stiffness == 0)
        drive.rotation = rot_identity();
    check_fields(&call, rotation_drive_fields(), &drive, "drive");
    if (CHECK_RESERVED(&call, &drive, "drive")) {
        const drive_settings_t settings = settings_of_rotation_drive(&drive);
        set_spring_drive(&call, world, index, DRIVE_ROTATION, &settings);
    }
    return call_end(&call);
}

ed_status edn_joint_set_position_drive(edn_world *world, edn_joint joint, edn_position_drive drive) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_joint(&call, world, joint);
    check_fields(&call, position_drive_fields(), &drive, "drive");
    if (CHECK_RESERVED(&call, &drive, "drive")) {
        const drive_settings_t settings = settings_of_position_drive(&drive);
        set_spring_drive(&call, world, index, DRIVE_POSITION, &settings);
    }
    return call_end(&call);
}

ed_status edn_joint_set_friction(edn_world *world, edn_joint joint, ed_joint_friction friction) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_joint(&call, world, joint);
    check_fields(&call, joint_friction_fields(), &friction, "friction");
    const drive_settings_t settings[2] = {{.max_force = friction.max_force},
                                          {.max_force = friction.max_torque}};
    if (CHECK_RESERVED(&call, &friction, "friction") &&
        check_drive_is_free(&call, world, index, DRIVE_LINEAR_FRICTION, &settings[0]) &&
        check_drive_is_free(&call, world, index, DRIVE_ANGULAR_FRICTION, &settings[1]))
        check_memory(&call, joint_set_drives(world, index, DRIVE_LINEAR_FRICTION, settings, 2));
    return call_end(&call);
}

// ---- Getting

edn_rotation_drive edn_joint_get_rotation_drive(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    if (index == NO_INDEX) return (edn_rotation_drive){0};
    const drive_settings_t settings = joint_get_drive(world, index, DRIVE_ROTATION);
    return rotation_drive_of_settings(&settings);
}

edn_position_drive edn_joint_get_position_drive(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    if (index == NO_INDEX) return (edn_position_drive){0};
    const drive_settings_t settings = joint_get_drive(world, index, DRIVE_POSITION);
    return position_drive_of_settings(&settings);
}

ed_joint_friction edn_joint_get_friction(const edn_world *world, edn_joint joint) {
    const uint32_t index = find_joint(__func__, world, joint);
    if (index == NO_INDEX) return (ed_joint_friction){0};
    return (ed_joint_friction){.max_force = joint_get_drive(world, index, DRIVE_LINEAR_FRICTION).max_force,
                               .max_torque = joint_get_drive(world, index, DRIVE_ANGULAR_FRICTION).max_force};
}
