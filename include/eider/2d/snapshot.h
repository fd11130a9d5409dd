// Saving a world in memory and returning to it, for rollback.
#ifndef EIDER_2D_SNAPSHOT_H
#define EIDER_2D_SNAPSHOT_H

#include "types.h"

ED_BEGIN_DECLS

// The whole state of a world. It shares hulls with the world, uses the world's allocator, and may outlive it.
typedef struct ed2_snapshot ed2_snapshot;

// A snapshot of the world as it is now, or null on failure.
ED_API ed2_snapshot *ed2_snapshot_create(const ed2_world *world);

// Null is ignored.
ED_API void ed2_snapshot_destroy(ed2_snapshot *snapshot);

// Overwrites a snapshot, and reuses its memory.
ED_API ed_status ed2_world_save(const ed2_world *world, ed2_snapshot *snapshot);

// Returns to a snapshot of this world or of another with its id. From there the same calls give the same
// state, handles and events, bit for bit. The last step's events are cleared.
ED_API ed_status ed2_world_restore(ed2_world *world, const ed2_snapshot *snapshot);

// A hash of the motion of every body and the impulse of every contact and joint, for finding desyncs.
// Compare only hashes from one version of the library.
ED_API uint64_t ed2_world_hash(const ed2_world *world);

ED_END_DECLS

#endif
