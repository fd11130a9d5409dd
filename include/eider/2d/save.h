// Saves: a whole world serialised as bytes that any platform, and any later version of Eider, can load.
#ifndef EIDER_2D_SAVE_H
#define EIDER_2D_SAVE_H

#include "types.h"

ED_BEGIN_DECLS

// A save has all that a snapshot has, and the hulls and meshes too. A save has none of the host's allocator,
// threads and callbacks. A save is smaller than 2 GiB; a larger world gets ED_ERROR_LIMIT.

// Saves the world, and returns the size of the save, or 0 on failure. `bytes` holds the save only if that
// size is at most `capacity`, and may be null if `capacity` is 0.
ED_API size_t ed2_world_save_bytes(const ed2_world *world, void *bytes, size_t capacity);

// Replaces all that is in the world, and its id, so handles from the saved world name what they did. In the
// version that saved it, the same calls then give the same state, handles and events, bit for bit. The last
// step's events are cleared.
//
// A save that is cut off, damaged or of the other dimension gives ED_ERROR_FORMAT, and one in a later format
// ED_ERROR_UNSUPPORTED. On any failure the world stays as it was.
ED_API ed_status ed2_world_load_bytes(ed2_world *world, const void *bytes, size_t size);

// Saves to or loads from a file, whose path is in UTF-8, under the rules for bytes. A save goes to a
// temporary file beside the old one, and replaces the old file only once it is whole and on the disk.
ED_API ed_status ed2_world_save_file(const ed2_world *world, const char *path);
ED_API ed_status ed2_world_load_file(ed2_world *world, const char *path);

ED_END_DECLS

#endif
