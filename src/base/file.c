// A file is replaced by writing a temporary file in its folder, flushing that to the disk, and renaming it.

// NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): for POSIX and O_TMPFILE
#define _GNU_SOURCE

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_PATH_SIZE = 4096, MAX_TRANSFER = 1 << 24, MAX_TEMPORARIES = 1000, MAX_LINKS = 40 };

// The permissions of a new file, before the umask.
#define DEFAULT_PERMISSIONS 0666U

typedef struct path {
    char text[MAX_PATH_SIZE];
} path_t;

static bool is_separator(char letter);

// The length of the part of a path that names its folder, with the last separator.
static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !is_separator(path[length - 1]))
        --length;
    return length;
}

// Keeps the first `kept` bytes of a path, and appends `rest`.
static int path_set(path_t *path, size_t kept, const char *rest) {
    const size_t size = strlen(rest) + 1;
    if (size > sizeof path->text - kept) return ENAMETOOLONG;
    memcpy(path->text + kept, rest, size);
    return 0;
}

// ---- The system's part. The sys_ functions set errno as their POSIX namesakes do.

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

typedef struct _stat64 sys_stat_t;
#define sys_fstat _fstat64
#define sys_read _read
#define sys_write _write
#define sys_fsync _commit
#define sys_close _close

// Opening a pipe never waits here.
#define OPEN_AT_ONCE 0

// The narrow calls would read a path in the program's code page.
typedef struct wide_path {
    wchar_t text[MAX_PATH_SIZE];
} wide_path_t;

static bool widen(const char *path, wide_path_t *wide) {
    errno = EINVAL;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, MAX_PATH_SIZE) > 0;
}

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\' || letter == ':';
}

static file_kind_t kind_of(const sys_stat_t *status) {
    switch (status->st_mode & _S_IFMT) {
    case _S_IFREG: return FILE_IS_REGULAR;
    case _S_IFDIR: return FILE_IS_FOLDER;
    case _S_IFIFO: return FILE_IS_PIPE;
    default: return FILE_IS_DEVICE;
    }
}

FILE *file_open_to_read(const char *path) {
    wide_path_t wide;
    return widen(path, &wide) ? _wfopen(wide.text, L"rb") : NULL;
}

static int sys_stat(const char *path, sys_stat_t *status) {
    wide_path_t wide;
    return widen(path, &wide) ? _wstat64(wide.text, status) : -1;
}

// A new file inherits its folder's access rights.
static int sys_open(const char *path, int flags, uint32_t permissions) {
    (void)permissions;
    wide_path_t wide;
    return widen(path, &wide) ? _wopen(wide.text, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE)
                              : -1;
}

static int sys_fchmod(int file, uint32_t permissions) {
    (void)file;
    (void)permissions;
    return 0;
}

static int sys_unlink(const char *path) {
    wide_path_t wide;
    return widen(path, &wide) ? _wunlink(wide.text) : -1;
}

static int sys_rename(const char *from, const char *to) {
    wide_path_t wide[2];
    if (!widen(from, &wide[0]) || !widen(to, &wide[1])) return -1;
    errno = EACCES;
    return MoveFileExW(wide[0].text, wide[1].text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0
                                                                                                       : -1;
}

// MOVEFILE_WRITE_THROUGH has done this.
static void flush_folder(const char *folder) {
    (void)folder;
}

// Replaces the path of a link with that of its final target. Windows gives that only for a target that
// exists.
static int follow_links(path_t *path) {
    wide_path_t wide;
    if (!widen(path->text, &wide)) return EINVAL;
    const DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) return 0;
    const HANDLE file = CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return ENOENT;
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, MAX_PATH_SIZE, 0);
    CloseHandle(file);
    if (length == 0) return EACCES;
    const bool fits = length < MAX_PATH_SIZE && WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, path->text,
                                                                    MAX_PATH_SIZE, NULL, NULL) > 0;
    return fits ? 0 : ENAMETOOLONG;
}
#else
#include <unistd.h>

typedef struct stat sys_stat_t;
#define sys_stat stat
#define sys_fstat fstat
#define sys_read read
#define sys_write write
#define sys_fsync fsync
#define sys_close close
#define sys_unlink unlink
#define sys_rename rename

// Opening a pipe would otherwise wait for its other end.
#define OPEN_AT_ONCE O_NONBLOCK

static bool is_separator(char letter) {
    return letter == '/';
}

static file_kind_t kind_of(const sys_stat_t *status) {
    if (S_ISREG(status->st_mode)) return FILE_IS_REGULAR;
    if (S_ISDIR(status->st_mode)) return FILE_IS_FOLDER;
    if (S_ISFIFO(status->st_mode)) return FILE_IS_PIPE;
    return S_ISCHR(status->st_mode) || S_ISBLK(status->st_mode) ? FILE_IS_DEVICE : FILE_IS_OTHER;
}

FILE *file_open_to_read(const char *path) {
    return fopen(path, "rb");
}

static int sys_open(const char *path, int flags, uint32_t permissions) {
    return open(path, flags | O_CLOEXEC, (mode_t)permissions);
}

static int sys_fchmod(int file, uint32_t permissions) {
    return fchmod(file, (mode_t)permissions);
}

// A rename is durable only once its folder is on the disk. Not every file system can flush one.
static void flush_folder(const char *folder) {
    const int file = sys_open(folder, O_RDONLY, 0);
    if (file < 0) return;
    (void)fsync(file);
    (void)close(file);
}

// Replaces the path of a link with that of its final target, which need not exist, as it must for realpath.
static int follow_links(path_t *path) {
    for (int count = 0; count <= MAX_LINKS; ++count) {
        path_t target;
        const ssize_t length = readlink(path->text, target.text, sizeof target.text);
        if (length < 0) return errno == EINVAL || errno == ENOENT ? 0 : errno;
        if ((size_t)length == sizeof target.text) return ENAMETOOLONG;
        target.text[length] = '\0';
        const int error = path_set(path, target.text[0] == '/' ? 0 : folder_length(path->text), target.text);
        if (error) return error;
    }
    return ELOOP;
}
#endif

// Linux can write a file that has no name until it is whole, so a process that is killed leaves nothing
// behind.
#if defined(__linux__) && defined(O_TMPFILE)
static int open_unnamed(const char *folder, uint32_t permissions) {
    const bool can_name_later = access("/proc/self/fd", X_OK) == 0;
    return can_name_later ? sys_open(folder, O_TMPFILE | O_WRONLY, permissions) : -1;
}

static int link_unnamed(int file, const char *path) {
    char handle[32];
    (void)snprintf(handle, sizeof handle, "/proc/self/fd/%d", file);
    return linkat(AT_FDCWD, handle, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 ? file : -1;
}
#else
static int open_unnamed(const char *folder, uint32_t permissions) {
    (void)folder;
    (void)permissions;
    return -1;
}

static int link_unnamed(int file, const char *path) {
    (void)file;
    (void)path;
    errno = ENOSYS;
    return -1;
}
#endif

// ---- Reading

// Moves `size` bytes from `from` to the file, or if that is null from the file to `to`.
static int transfer(int file, const char *from, char *to, size_t size) {
    for (size_t done = 0; done < size;) {
        const unsigned part = size - done < MAX_TRANSFER ? (unsigned)(size - done) : MAX_TRANSFER;
        const long long moved = from ? sys_write(file, from + done, part) : sys_read(file, to + done, part);
        if (moved == 0) return EIO;
        if (moved < 0 && errno != EINTR) return errno;
        if (moved > 0) done += (size_t)moved;
    }
    return 0;
}

// Closes a file, and returns the earlier error if there is one.
static int close_after(int file, int error) {
    return sys_close(file) != 0 && !error ? errno : error;
}

int file_get_info(const char *path, file_info_t *info) {
    sys_stat_t status;
    *info = (file_info_t){.kind = FILE_IS_OTHER};
    if (sys_stat(path, &status) != 0) return errno;
    *info = (file_info_t){kind_of(&status), status.st_mode & 0777U, (uint64_t)status.st_size,
                          (uint64_t)status.st_dev, (uint64_t)status.st_ino};
    return 0;
}

static int read_all(int file, size_t max_size, file_allocate_fn *allocate, void *context) {
    sys_stat_t status;
    if (sys_fstat(file, &status) != 0) return errno;
    if (kind_of(&status) != FILE_IS_REGULAR) return EINVAL;
    if ((uint64_t)status.st_size > max_size) return EFBIG;
    char *bytes = allocate(context, (size_t)status.st_size);
    return bytes ? transfer(file, NULL, bytes, (size_t)status.st_size) : ENOMEM;
}

int file_read(const char *path, size_t max_size, file_allocate_fn *allocate, void *context) {
    const int file = sys_open(path, O_RDONLY | OPEN_AT_ONCE, 0);
    if (file < 0) return errno;
    const int error = read_all(file, max_size, allocate, context);
    (void)sys_close(file);
    return error;
}

// ---- Writing

typedef struct replacement {
    const void *bytes;
    size_t size;
    uint32_t permissions;
    bool exists;          // so its permissions are kept exactly, whatever the umask
    path_t target;        // not a link
    path_t temporary;     // in the target's folder
    size_t folder_length; // of both paths
} replacement_t;

// Returns the folder's path, which lasts until the temporary file is next named.
static const char *folder_of(replacement_t *job) {
    job->temporary.text[job->folder_length] = '\0';
    return job->folder_length ? job->temporary.text : ".";
}

// Gives a free name to the file `unnamed`, or to a new file if that is negative, and returns the file or -1.
// Names are taken exclusively, so writers do not collide. They are short, since the target's may be as long
// as any can be.
static int name_temporary(replacement_t *job, int unnamed) {
    for (int attempt = 0; attempt < MAX_TEMPORARIES; ++attempt) {
        char name[32];
        (void)snprintf(name, sizeof name, ".eider-%d.tmp", attempt);
        errno = path_set(&job->temporary, job->folder_length, name);
        if (errno) return -1;
        const int file = unnamed < 0
                             ? sys_open(job->temporary.text, O_WRONLY | O_CREAT | O_EXCL, job->permissions)
                             : link_unnamed(unnamed, job->temporary.text);
        if (file >= 0 || errno != EEXIST) return file;
    }
    return -1;
}

static int fill_temporary(const replacement_t *job, int file) {
    if (job->exists) (void)sys_fchmod(file, job->permissions); // some file systems have no permissions
    const int error = transfer(file, job->bytes, NULL, job->size);
    return !error && sys_fsync(file) != 0 ? errno : error;
}

// Closes the named temporary file, and then renames it to the target, or removes it if anything has failed.
static int finish_temporary(const replacement_t *job, int file, int error) {
    error = close_after(file, error);
    if (!error && sys_rename(job->temporary.text, job->target.text) != 0) error = errno;
    if (error) (void)sys_unlink(job->temporary.text);
    return error;
}

// An unnamed file is tried first. Where one cannot be made or named, the file has its name from the start.
static int replace_target(replacement_t *job) {
    int file = open_unnamed(folder_of(job), job->permissions);
    if (file >= 0) {
        const int error = fill_temporary(job, file);
        if (error) return close_after(file, error);
        if (name_temporary(job, file) >= 0) return finish_temporary(job, file, 0);
        (void)sys_close(file);
    }
    file = name_temporary(job, -1);
    return file < 0 ? errno : finish_temporary(job, file, fill_temporary(job, file));
}

int file_replace(const char *path, const void *bytes, size_t size) {
    if (!*path) return ENOENT;
    file_info_t old;
    int error = file_get_info(path, &old);
    if (error && error != ENOENT) return error;
    if (!error && old.kind != FILE_IS_REGULAR) return old.kind == FILE_IS_FOLDER ? EISDIR : EINVAL;

    replacement_t job = {.bytes = bytes,
                         .size = size,
                         .permissions = error ? DEFAULT_PERMISSIONS : old.permissions,
                         .exists = !error};
    error = path_set(&job.target, 0, path);
    if (!error) error = follow_links(&job.target);
    // A link such as /dev/stdout may lead to an open file that no longer has a name.
    if (!error && job.exists) error = file_get_info(job.target.text, &old);
    if (error) return error;

    job.temporary = job.target;
    job.folder_length = folder_length(job.target.text);
    error = replace_target(&job);
    if (!error) flush_folder(folder_of(&job));
    return error;
}

int file_write(const char *path, const void *bytes, size_t size) {
    file_info_t old;
    if (file_get_info(path, &old) != 0) return file_replace(path, bytes, size);
    // A rename needs no right to write the file, so opening it is the test of that.
    const int file = sys_open(path, O_WRONLY | O_APPEND, 0);
    if (file < 0) return errno;
    if (old.kind != FILE_IS_REGULAR) return close_after(file, transfer(file, bytes, NULL, size));
    (void)sys_close(file);
    return file_replace(path, bytes, size);
}
