// `eider check`: loads files, and says what is in each or what is wrong with it.
#include "tools/options.h"
#include "tools/report.h"

#include <stdio.h>

static const char help[] = "eider check FILE... [OPTIONS]\n"
                           "  --steps N     also take this many steps, to try the actions (0)\n"
                           "  --strict      count a file that has warnings as bad\n";

static exit_status_t check_file(const char *path, uint64_t steps, bool is_strict) {
    run_t run = {.options = {.path = path, .steps = steps, .threads = 1}};
    const exit_status_t status = run_in_silence(&run);
    const size_t warnings = ed_scene_get_warning_count(run.scene);
    if (status == STATUS_DONE) {
        print_contents(&run);
        puts(warnings ? "; it loads with warnings" : "; no mistakes");
    }
    ed_scene_destroy(run.scene);
    return status == STATUS_DONE && is_strict && warnings ? STATUS_BAD_INPUT : status;
}

static exit_status_t start_check(int count, char **arguments) {
    uint64_t steps = 0;
    bool is_strict = false;
    const option_t options[] = {
        {"--steps", .number = &steps, .low = 0, .high = MAX_RUN_STEPS},
        {"--strict", .flag = &is_strict},
    };
    exit_status_t worst = gather_files(&count, arguments, options, COUNT_OF(options));
    if (worst != STATUS_DONE) return worst;
    if (count == 0) return complain_of_usage("a file to check is needed");
    int failures = 0;
    for (int i = 0; i < count; ++i) {
        const exit_status_t status = check_file(arguments[i], steps, is_strict);
        // So that the lines of both streams keep their order in one log.
        fflush(stdout);
        failures += status != STATUS_DONE;
        if (status > worst) worst = status;
    }
    if (count > 1) printf("%d of %d files passed\n", count - failures, count);
    return worst;
}

const command_t check_command = {"check", "say whether files load, and what is in them", help, start_check};
