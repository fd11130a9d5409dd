#include "io/scene/warnings.h"

#include "io/scene/storage.h"

#include <stdarg.h>
#include <stdio.h>

// Beyond MAX_WARNINGS, one last line counts the rest.
enum { MAX_WARNINGS = 100, LAST_LINE_SIZE = 64 };

static bool count_unlisted(ed_scene *scene, const source_t *source) {
    char **line = &scene->warnings[MAX_WARNINGS];
    if (!*line) *line = scene_allocate(scene, source, LAST_LINE_SIZE, 1);
    if (!*line) return false;
    scene->warning_count = MAX_WARNINGS + 1;
    (void)snprintf(*line, LAST_LINE_SIZE, "and %zu more", ++scene->unlisted_warning_count);
    return true;
}

bool warn_at(ed_scene *scene, const source_t *source, const node_t *node, const char *format, ...) {
    if (!scene->warnings) scene->warnings = scene_allocate(scene, source, MAX_WARNINGS + 1, sizeof(char *));
    if (!scene->warnings) return false;
    if (scene->warning_count >= MAX_WARNINGS) return count_unlisted(scene, source);

    ed_error worded;
    char cause[sizeof worded.message];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    source_t aside = *source;
    aside.error = &worded;
    fail_at(&aside, ED_OK, node, "%s", cause);

    char *line = scene_allocate(scene, source, sizeof worded.message, 1);
    if (!line) return false;
    (void)snprintf(line, sizeof worded.message, "%s", worded.message);
    scene->warnings[scene->warning_count++] = line;
    return true;
}

size_t ed_scene_get_warning_count(const ed_scene *scene) {
    return scene ? scene->warning_count : 0;
}

const char *ed_scene_get_warning(const ed_scene *scene, size_t index) {
    return index < ed_scene_get_warning_count(scene) ? scene->warnings[index] : NULL;
}
