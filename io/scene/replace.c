// Replaces a file as a whole: the bytes go to a new file beside it, which then takes its name.
#include "io/scene/replace.h"
#include "io/json/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>

static bool reach_disk(FILE *file, const struct stat *old) {
    (void)old;
    return _commit(_fileno(file)) == 0;
}
#else
#include <unistd.h>

// Some file systems have no permissions to keep.
static bool reach_disk(FILE *file, const struct stat *old) {
    if (old) (void)fchmod(fileno(file), old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return fsync(fileno(file)) == 0;
}
#endif

enum { MOST_DRAFTS = 1000, DRAFT_NAME_SIZE = 32 };

static bool write_bytes(FILE *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
}

// Keeps the first cause of failure.
static bool close_file(FILE *file, bool is_written) {
    const int cause = errno;
    const bool is_closed = fclose(file) == 0;
    if (!is_written) errno = cause;
    return is_written && is_closed;
}

// Its name is short, since the file's own may be as long as any can be.
static FILE *open_draft(char *draft, const char *path) {
    size_t folder = strlen(path);
    while (folder > 0 && path[folder - 1] != '/' && path[folder - 1] != '\\')
        --folder;
    for (int i = 0; i < MOST_DRAFTS; ++i) {
        (void)snprintf(draft, folder + DRAFT_NAME_SIZE, "%.*s.eider-draft-%d", (int)folder, path, i);
        FILE *file = path_open(draft, "wbx");
        if (file || errno != EEXIST) return file;
    }
    return NULL;
}

// `old` is null if there is no such file yet.
static bool replace_through_draft(const char *path, const struct stat *old, const void *bytes, size_t size) {
    char *draft = malloc(strlen(path) + DRAFT_NAME_SIZE);
    FILE *file = draft ? open_draft(draft, path) : NULL;
    const bool is_done = file && close_file(file, write_bytes(file, bytes, size) && reach_disk(file, old)) &&
                         path_rename(draft, path);
    const int cause = errno;
    if (file && !is_done) (void)path_remove(draft);
    free(draft);
    errno = cause;
    return is_done;
}

bool replace_file(const char *path, const void *bytes, size_t size) {
    struct stat old;
    if (!path_get_facts(path, &old)) return errno == ENOENT && replace_through_draft(path, NULL, bytes, size);

    // A rename would go past a file's permissions, and would put a file in the place of a pipe or a device.
    FILE *file = path_open(path, "ab");
    if (!file) return false;
    if (!S_ISREG(old.st_mode)) return close_file(file, write_bytes(file, bytes, size));
    (void)fclose(file);

    char *target = path_follow(path);
    const bool is_done = target && replace_through_draft(target, &old, bytes, size);
    const int cause = errno;
    free(target);
    errno = cause;
    return is_done;
}
