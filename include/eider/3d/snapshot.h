// Rollback: returning to an earlier state, and telling whether two worlds have the same one.
#ifndef EIDER_3D_SNAPSHOT_H
#define EIDER_3D_SNAPSHOT_H

#include "types.h"

ED_BEGIN_DECLS

// The whole state of a world, as Jolt's state recorder keeps it. A snapshot shares hulls and meshes with the
// world, uses the world's allocator, and may outlive the world.
typedef struct ed3_snapshot ed3_snapshot;

// Returns a snapshot of the world as it is now, or null on failure.
ED_API ed3_snapshot *ed3_snapshot_create(const ed3_world *world);

// Destroys the snapshot. Null is ignored.
ED_API void ed3_snapshot_destroy(ed3_snapshot *snapshot);

// Overwrites a snapshot with the world as it is now, and reuses its memory.
ED_API ed_status ed3_snapshot_update(const ed3_world *world, ed3_snapshot *snapshot);

// Rolls back to a snapshot of this world or of another with its id. From there the same calls give the same
// state, handles and events, bit for bit. The last step's events are cleared.
ED_API ed_status ed3_world_restore(ed3_world *world, const ed3_snapshot *snapshot);

// Returns a hash (checksum) of the whole state, for finding desyncs, or 0 on failure. The hash is the same on
// every platform, but compare only hashes from one version of the library.
ED_API uint64_t ed3_world_hash(const ed3_world *world);

// The first difference between two worlds. The names in it are for people, and may change between versions.
typedef struct ed3_difference {
    bool found;
    ed3_body body;  // the body that the difference is in or on, in the first world that has it; or null
    char field[64]; // such as "body.velocity" or "joint.break_force"
    char text[256]; // a sentence, with the body's name and both values
    uint32_t reserved[8];
} ed3_difference;

// Compares all that the hash covers: settings, then bodies, shapes, joints, gameplay and contacts. To find a
// desync, load a peer's save into a second world and compare that. A failure goes to `a`'s callback.
ED_API ed_status ed3_world_compare(const ed3_world *a, const ed3_world *b, ed3_difference *difference);

ED_END_DECLS

#endif
