#include "tools/command.h"

#include <stdarg.h>
#include <stdio.h>

exit_status_t complain_of_usage(const char *format, ...) {
    fputs("eider: ", stderr);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputs("\nSee eider --help.\n", stderr);
    return STATUS_BAD_INPUT;
}

exit_status_t complain(const ed_error *error) {
    fprintf(stderr, "eider: %s\n", error->message);
    switch (error->status) {
    case ED_ERROR_FILE:
    case ED_ERROR_FORMAT:
    case ED_ERROR_UNSUPPORTED: return STATUS_BAD_INPUT;
    default: return STATUS_FAILED;
    }
}

void print_warnings(const ed_scene *scene) {
    for (size_t i = 0; i < ed_scene_get_warning_count(scene); ++i)
        fprintf(stderr, "eider: warning: %s\n", ed_scene_get_warning(scene, i));
}
