// Reads and writes the scene's "ragdolls".
//
// A ragdoll either makes its bodies and joints, which then follow the file's own in the scene's lists, or
// names those of the file. One is always written in the second form, so its bodies and joints keep whatever
// has been done to them.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

// What a scene keeps of a ragdoll for its actions.
typedef struct scene_skeleton {
    pose_t root;
    size_t bone_count;
    const char *bone_names[ED_MAX_BONES];
} scene_skeleton_t;

static inline const scene_skeleton_t *skeleton_of(const ed_scene *scene, const scene_item_t *ragdoll) {
    return (const scene_skeleton_t *)scene->skeletons + (ragdoll - scene->ragdolls);
}

// Returns the most bodies, or joints, that a list of ragdolls can make.
size_t count_new_bones(const node_t *ragdolls);

// Each reads the ragdolls of one form from the list. Joints may name the bodies that the first makes.
read_fn read_new_ragdolls;
read_fn read_ragdolls_of_bodies;

// Finds the index of the bone with a name, or refuses the node.
bool find_bone(const reader_t *reader, const node_t *node, const scene_skeleton_t *skeleton, const char *name,
               size_t *index);

// Whether a joint is the drive of a ragdoll's root bone, which an action makes again.
bool is_root_drive(const edn_world *world, edn_joint joint);

// Returns the name that a bone has in the file that is being written.
const char *written_bone_name(writer_t *writer, const entry_t *ragdoll, size_t bone);

void write_ragdoll(writer_t *writer, json_object *list, const entry_t *ragdoll);
