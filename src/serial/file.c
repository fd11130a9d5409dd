// NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): it is how POSIX is asked for
#define _POSIX_C_SOURCE 200809L

#include "serial/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_PATH_SIZE = 4096, MOST_AT_ONCE = 1 << 24, MOST_TEMPORARIES = 1000 };

// ---- The system's part. Each is as its POSIX namesake.

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

typedef struct _stat64 facts_t;
#define get_facts _fstat64
#define is_plain(facts) (((facts).st_mode & _S_IFMT) == _S_IFREG)
#define read_some _read
#define write_some _write
#define flush_to_disk _commit
#define close_file _close

static bool widen(const char *path, wchar_t wide[MAX_PATH_SIZE]) {
    errno = EINVAL;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, MAX_PATH_SIZE) > 0;
}

static int open_file(const char *path, int flags) {
    wchar_t wide[MAX_PATH_SIZE];
    return widen(path, wide) ? _wopen(wide, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE) : -1;
}

static void remove_file(const char *path) {
    wchar_t wide[MAX_PATH_SIZE];
    if (widen(path, wide)) _wunlink(wide);
}

static int put_in_place(const char *from, const char *to) {
    wchar_t wide[2][MAX_PATH_SIZE];
    if (!widen(from, wide[0]) || !widen(to, wide[1])) return -1;
    if (MoveFileExW(wide[0], wide[1], MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return 0;
    errno = EACCES;
    return -1;
}
#else
#include <unistd.h>

typedef struct stat facts_t;
#define get_facts fstat
#define is_plain(facts) S_ISREG((facts).st_mode)
#define read_some read
#define write_some write
#define flush_to_disk fsync
#define close_file close
#define remove_file unlink

// Opening a pipe would otherwise wait for its other end.
static int open_file(const char *path, int flags) {
    return open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
}

// A rename lasts only once its folder is on the disk. Not every file system can do that.
static void flush_folder_of(const char *path) {
    char folder[MAX_PATH_SIZE] = ".";
    const char *slash = strrchr(path, '/');
    if (slash) (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path) + 1, path);
    const int file = open_file(folder, O_RDONLY);
    if (file < 0) return;
    fsync(file);
    close(file);
}

// The new file keeps the old one's permissions, and never takes the place of a device or a folder.
static int put_in_place(const char *from, const char *to) {
    facts_t old;
    const bool exists = stat(to, &old) == 0;
    if (exists && !is_plain(old)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EINVAL;
        return -1;
    }
    if (exists) chmod(from, old.st_mode & 0777U);
    if (rename(from, to) != 0) return -1;
    flush_folder_of(to);
    return 0;
}
#endif

// ---- Writing and reading

// Moves `size` bytes from `from` to the file, or else from the file to `to`.
static int transfer(int file, const uint8_t *from, uint8_t *to, size_t size) {
    for (size_t done = 0; done < size;) {
        const unsigned part = size - done < MOST_AT_ONCE ? (unsigned)(size - done) : MOST_AT_ONCE;
        const long long moved = from ? write_some(file, from + done, part) : read_some(file, to + done, part);
        if (moved == 0) return EIO;
        if (moved < 0 && errno != EINTR) return errno;
        if (moved > 0) done += (size_t)moved;
    }
    return 0;
}

// It takes a name that is free, so two that save at once, or a crash before, do no harm.
static int open_temporary(const char *path, char temporary[MAX_PATH_SIZE]) {
    for (int attempt = 0; attempt < MOST_TEMPORARIES; ++attempt) {
        if (snprintf(temporary, MAX_PATH_SIZE, "%s.%d.tmp", path, attempt) >= MAX_PATH_SIZE) {
            errno = ENAMETOOLONG;
            break;
        }
        const int file = open_file(temporary, O_WRONLY | O_CREAT | O_EXCL);
        if (file >= 0 || errno != EEXIST) return file;
    }
    return -1;
}

int file_replace(const char *path, const uint8_t *bytes, size_t size) {
    char temporary[MAX_PATH_SIZE];
    if (!*path) return ENOENT;
    const int file = open_temporary(path, temporary);
    if (file < 0) return errno;
    int error = transfer(file, bytes, NULL, size);
    if (!error && flush_to_disk(file) != 0) error = errno;
    if (close_file(file) != 0 && !error) error = errno;
    if (!error && put_in_place(temporary, path) != 0) error = errno;
    if (error) remove_file(temporary);
    return error;
}

static int read_all(int file, size_t most, heap_t *heap, bytes_t *bytes) {
    facts_t facts;
    if (get_facts(file, &facts) != 0) return errno;
    if (!is_plain(facts)) return EINVAL;
    if ((uint64_t)facts.st_size > most) return EFBIG;
    if (!RESERVE(heap, *bytes, (size_t)facts.st_size)) return ENOMEM;
    bytes->count = (uint32_t)facts.st_size;
    return transfer(file, NULL, bytes->data, bytes->count);
}

int file_read(const char *path, size_t most, heap_t *heap, bytes_t *bytes) {
    const int file = open_file(path, O_RDONLY);
    if (file < 0) return errno;
    const int error = read_all(file, most, heap, bytes);
    close_file(file);
    return error;
}
