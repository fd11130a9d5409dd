#include "world/joint_drives.h"

joint_drive_t *joint_find_drive(const world_t *world, uint32_t joint, uint32_t wanted) {
    FOR_EACH_JOINT_DRIVE(drive, world, joint) {
        if (drive->drive == wanted) return drive;
    }
    return NULL;
}

drive_settings_t joint_get_drive(const world_t *world, uint32_t joint, uint32_t drive) {
    const joint_drive_t *found = joint_find_drive(world, joint, drive);
    return found ? found->settings : idle_drive(drive).settings;
}

bool joint_reserve_drives(world_t *world, uint32_t count) {
    return world->joints.spare_drives.count >= count ||
           RESERVE_MORE(&world->heap, world->joints.drives, count);
}

joint_drive_t *joint_add_drive(world_t *world, uint32_t joint, uint32_t drive) {
    joint_store_t *joints = &world->joints;
    ASSERT(drive < DRIVE_COUNT && !joint_find_drive(world, joint, drive));
    ASSERT(joints->spare_drives.count || joints->drives.count < joints->drives.capacity);
    const uint32_t index = joints->spare_drives.count ? joints->spare_drives.first : joints->drives.count++;
    joint_drive_t *added = &joints->drives.data[index];
    if (joints->spare_drives.count)
        joints->spare_drives = (edge_list_t){added->next, joints->spare_drives.count - 1};
    uint32_t *next_link = &joints->records.data[joint].setup.first_drive;
    while (*next_link != NO_INDEX && joints->drives.data[*next_link].drive < drive)
        next_link = &joints->drives.data[*next_link].next;
    *added = idle_drive(drive);
    added->next = *next_link;
    *next_link = index;
    return added;
}

void joint_drop_drives(world_t *world, uint32_t joint) {
    joint_store_t *joints = &world->joints;
    uint32_t *first = &joints->records.data[joint].setup.first_drive;
    while (*first != NO_INDEX) {
        const uint32_t index = *first;
        *first = joints->drives.data[index].next;
        joints->drives.data[index].next = joints->spare_drives.first;
        joints->spare_drives = (edge_list_t){index, joints->spare_drives.count + 1};
    }
}
