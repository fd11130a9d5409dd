// For realpath.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "io/json/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// The narrow calls would read a path in the program's code page.
typedef struct wide {
    wchar_t text[4096];
} wide_t;

static bool widen(const char *text, wide_t *wide) {
    const int capacity = sizeof wide->text / sizeof *wide->text;
    errno = EINVAL;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide->text, capacity) > 0;
}

FILE *path_open(const char *path, const char *mode) {
    wide_t wide[2];
    return widen(path, &wide[0]) && widen(mode, &wide[1]) ? _wfopen(wide[0].text, wide[1].text) : NULL;
}

// A size that does not fit is beyond every limit, and stays so.
bool path_get_facts(const char *path, struct stat *facts) {
    wide_t wide;
    struct _stat64 found;
    if (!widen(path, &wide) || _wstat64(wide.text, &found) != 0) return false;
    const long size = found.st_size < LONG_MAX ? (long)found.st_size : LONG_MAX;
    *facts = (struct stat){.st_mode = found.st_mode, .st_size = size};
    return true;
}

bool path_remove(const char *path) {
    wide_t wide;
    return widen(path, &wide) && _wremove(wide.text) == 0;
}

bool path_rename(const char *from, const char *to) {
    wide_t wide[2];
    if (!widen(from, &wide[0]) || !widen(to, &wide[1])) return false;
    errno = EACCES;
    return MoveFileExW(wide[0].text, wide[1].text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

char *path_follow(const char *path) {
    return _strdup(path);
}
#else
FILE *path_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool path_get_facts(const char *path, struct stat *facts) {
    return stat(path, facts) == 0;
}

bool path_remove(const char *path) {
    return remove(path) == 0;
}

bool path_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

char *path_follow(const char *path) {
    return realpath(path, NULL);
}
#endif
