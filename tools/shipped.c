#define _XOPEN_SOURCE 700 // NOLINT: for realpath

#include "tools/shipped.h"

#include "base/compiler.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

// The caller frees it. Null where the system will not say.
static char *find_program(void) {
#ifdef __APPLE__
    char path[PATH_SIZE];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
#else
    return realpath("/proc/self/exe", NULL);
#endif
}

static bool find_in(const char *folder, const char *name, const char *ending, char path[PATH_SIZE]) {
    if (snprintf(path, PATH_SIZE, "%s/%s%s", folder, name, ending) >= PATH_SIZE) return false;
    char *real = realpath(path, NULL);
    const bool found = real && snprintf(path, PATH_SIZE, "%s", real) < PATH_SIZE;
    free(real);
    return found;
}

bool find_near_program(const char *relative_path, char path[PATH_SIZE]) {
    char *program = find_program();
    const bool found = program && find_in(dirname(program), relative_path, "", path);
    free(program);
    return found;
}

bool find_demo_folder(char path[PATH_SIZE]) {
    // The last is for a build folder that has a folder for each configuration.
    static const char *const places[] = {"scenes", EIDER_INSTALLED_DEMOS, "../scenes"};
    char first_demo[PATH_SIZE];
    for (size_t i = 0; i < COUNT_OF(places); ++i)
        if (find_near_program(places[i], path) && find_in(path, FIRST_DEMO, DEMO_ENDING, first_demo))
            return true;
    return false;
}

bool find_demo_scene(const char *name, char path[PATH_SIZE]) {
    char folder[PATH_SIZE];
    return find_demo_folder(folder) && find_in(folder, name, DEMO_ENDING, path);
}
