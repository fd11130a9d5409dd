#include "tools/options.h"

#include "tools/shipped.h"
#include "tools/trace/trace.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static exit_status_t read_number(const option_t *option, const char *text) {
    const bool is_digits = *text && strspn(text, "0123456789") == strlen(text);
    *option->number = strtoull(text, NULL, 10);
    if (is_digits && *option->number >= option->low && *option->number <= option->high) return STATUS_DONE;
    return complain_of_usage("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                             option->name, option->low, option->high, text);
}

// Parses a list of numbers. Returns false unless all of the text is finite numbers.
static bool parse_reals(const char *text, reals_t *reals) {
    for (reals->count = 0; reals->count < (int)COUNT_OF(reals->parts);) {
        char *end = NULL;
        const double value = strtod(text, &end);
        if (end == text || !isfinite(value)) return false;
        reals->parts[reals->count++] = value;
        if (*end != ',') return !*end;
        text = end + 1;
    }
    return false;
}

static exit_status_t read_real(const option_t *option, const char *text) {
    const reals_t *real = option->real;
    if (parse_reals(text, option->real) && real->count == 1 && real->parts[0] >= option->least &&
        real->parts[0] <= option->most)
        return STATUS_DONE;
    return complain_of_usage("%s must be a number from %g to %g, not \"%s\"", option->name, option->least,
                             option->most, text);
}

static exit_status_t read_point(const option_t *option, const char *text) {
    if (parse_reals(text, option->point) && option->point->count > 1) return STATUS_DONE;
    return complain_of_usage("%s must be a point such as 1,2.5,-3, not \"%s\"", option->name, text);
}

static exit_status_t read_simd(const option_t *option, const char *text) {
    for (ed_simd path = ED_SIMD_AUTO; ed_simd_name(path); ++path) {
        if (strcasecmp(text, ed_simd_name(path)) != 0) continue;
        *option->simd = path;
        if (path == ED_SIMD_AUTO || ed_simd_available(path)) return STATUS_DONE;
        return complain_of_usage("%s %s is not available in this build on this processor", option->name,
                                 text);
    }
    return complain_of_usage("%s must be auto, scalar, sse2, avx2 or neon, not \"%s\"", option->name, text);
}

// `value` is null if there is none.
static exit_status_t set_option(const option_t *option, const char *value) {
    if (option->flag) {
        *option->flag = true;
        return value ? complain_of_usage("%s takes no value", option->name) : STATUS_DONE;
    }
    if (!value) return complain_of_usage("%s needs a value", option->name);
    if (option->text) {
        *option->text = value;
        return STATUS_DONE;
    }
    if (option->real) return read_real(option, value);
    if (option->point) return read_point(option, value);
    return option->number ? read_number(option, value) : read_simd(option, value);
}

static const option_t *find_option(const char *argument, const option_t *options, size_t option_count) {
    const size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < option_count; ++i)
        if (strlen(options[i].name) == length && strncmp(options[i].name, argument, length) == 0)
            return &options[i];
    return NULL;
}

// A bare word that names no file names a demo.
static exit_status_t resolve_demo(const char **scene) {
    static char path[PATH_SIZE];
    struct stat file;
    if (!**scene || strpbrk(*scene, "./") || (stat(*scene, &file) == 0 && !S_ISDIR(file.st_mode)))
        return STATUS_DONE;
    if (!find_demo_scene(*scene, path))
        return complain_of_usage("no file or demo is named \"%s\"; eider demos lists the demos", *scene);
    *scene = path;
    return STATUS_DONE;
}

exit_status_t gather_files(int *count, char **arguments, const option_t *options, size_t option_count) {
    bool options_ended = false;
    const int given = *count;
    *count = 0;
    for (int i = 0; i < given; ++i) {
        const char *argument = arguments[i];
        if (options_ended || argument[0] != '-') {
            arguments[(*count)++] = arguments[i];
            continue;
        }
        options_ended = strcmp(argument, "--") == 0;
        if (options_ended) continue;
        const option_t *option = find_option(argument, options, option_count);
        if (!option) return complain_of_usage("unknown option \"%s\"", argument);
        const char *equals = strchr(argument, '=');
        const char *value = equals ? equals + 1 : NULL;
        if (!value && !option->flag && i + 1 < given) value = arguments[++i];
        const exit_status_t status = set_option(option, value);
        if (status != STATUS_DONE) return status;
    }
    return STATUS_DONE;
}

exit_status_t read_arguments(int count, char **arguments, const option_t *options, size_t option_count,
                             const char **scene) {
    const exit_status_t status = gather_files(&count, arguments, options, option_count);
    *scene = count ? arguments[0] : NULL;
    if (status != STATUS_DONE || count == 0) return status;
    if (count == 1) return resolve_demo(scene);
    return complain_of_usage("one scene at a time, not \"%s\" and \"%s\"", arguments[0], arguments[1]);
}

exit_status_t read_options(int count, char **arguments, const option_t *options, size_t option_count,
                           const char **scene) {
    const exit_status_t status = read_arguments(count, arguments, options, option_count, scene);
    return status != STATUS_DONE || *scene ? status : complain_of_usage("a scene file is needed");
}

exit_status_t read_picture_size(const char *text, int *width, int *height) {
    const size_t first = strspn(text, "0123456789");
    const char *second = text[first] == 'x' ? text + first + 1 : "";
    const unsigned long across = strtoul(text, NULL, 10);
    const unsigned long down = strtoul(second, NULL, 10);
    if (second[strspn(second, "0123456789")] || across < 1 || across > TRACE_MAX_SIDE || down < 1 ||
        down > TRACE_MAX_SIDE) {
        return complain_of_usage("--size must be like 960x540, with each side from 1 to %d, not \"%s\"",
                                 TRACE_MAX_SIDE, text);
    }
    *width = (int)across;
    *height = (int)down;
    return STATUS_DONE;
}
