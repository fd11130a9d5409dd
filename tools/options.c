#include "tools/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static exit_status_t read_number(const option_t *option, const char *text) {
    const bool is_digits = *text && strspn(text, "0123456789") == strlen(text);
    *option->number = strtoull(text, NULL, 10);
    if (is_digits && *option->number >= option->low && *option->number <= option->high) return STATUS_DONE;
    return complain_of_usage("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                             option->name, option->low, option->high, text);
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
    return option->number ? read_number(option, value) : read_simd(option, value);
}

static const option_t *find_option(const char *argument, const option_t *options, size_t option_count) {
    const size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < option_count; ++i)
        if (strlen(options[i].name) == length && strncmp(options[i].name, argument, length) == 0)
            return &options[i];
    return NULL;
}

exit_status_t read_options(int count, char **arguments, const option_t *options, size_t option_count,
                           const char **scene) {
    bool options_ended = false;
    *scene = NULL;
    for (int i = 0; i < count; ++i) {
        const char *argument = arguments[i];
        if (options_ended || argument[0] != '-') {
            if (*scene)
                return complain_of_usage("one scene at a time, not \"%s\" and \"%s\"", *scene, argument);
            *scene = argument;
            continue;
        }
        options_ended = strcmp(argument, "--") == 0;
        if (options_ended) continue;
        const option_t *option = find_option(argument, options, option_count);
        if (!option) return complain_of_usage("unknown option \"%s\"", argument);
        const char *equals = strchr(argument, '=');
        const char *value = equals ? equals + 1 : NULL;
        if (!value && !option->flag && i + 1 < count) value = arguments[++i];
        const exit_status_t status = set_option(option, value);
        if (status != STATUS_DONE) return status;
    }
    return *scene ? STATUS_DONE : complain_of_usage("a scene file is needed");
}
