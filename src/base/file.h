// The file system calls of libeider and libeider-io, including atomic file replacement. Paths are in UTF-8 on
// every system.
//
// This module needs only the C library. It is compiled into both libraries, with ED_IN_IO defined for the
// second.
#pragma once

#include <stdint.h>
#include <stdio.h>

#ifdef ED_IN_IO
#define FILE_SYMBOL(name) ed__io_##name
#else
#define FILE_SYMBOL(name) ed__##name
#endif

#define file_open_to_read FILE_SYMBOL(file_open_to_read)
#define file_get_info FILE_SYMBOL(file_get_info)
#define file_read FILE_SYMBOL(file_read)
#define file_replace FILE_SYMBOL(file_replace)
#define file_write FILE_SYMBOL(file_write)

typedef enum file_kind {
    FILE_IS_REGULAR,
    FILE_IS_FOLDER,
    FILE_IS_PIPE,
    FILE_IS_DEVICE,
    FILE_IS_OTHER
} file_kind_t;

typedef struct file_info {
    file_kind_t kind;
    uint32_t permissions;
    uint64_t size;
    uint64_t device, inode; // together they identify the file, unless `inode` is 0
} file_info_t;

// Opens a file of any kind in binary mode. On failure it returns null and sets errno.
FILE *file_open_to_read(const char *path);

// ---- These return 0 or an errno, and follow symbolic links.

int file_get_info(const char *path, file_info_t *info);

// Returns room for `size` bytes, which may be 0, or null when out of memory.
typedef void *file_allocate_fn(void *context, size_t size);

// Reads a whole regular file into memory from `allocate`. Any other kind of file gives EINVAL, and one larger
// than `max_size` gives EFBIG.
int file_read(const char *path, size_t max_size, file_allocate_fn *allocate, void *context);

// Creates or replaces a regular file atomically: it has either its old content or the new, even if the
// machine stops on the way. A link stays a link, and its target is replaced, or created if the link is
// dangling. The file keeps its permissions. A folder gives EISDIR, and a pipe or a device EINVAL.
int file_replace(const char *path, const void *bytes, size_t size);

// Writes a command's output. It differs from file_replace in refusing a read-only file, and in writing
// straight to a pipe or a device.
int file_write(const char *path, const void *bytes, size_t size);
