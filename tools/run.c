// `eider run`: steps a scene and reports on it.
#include "tools/options.h"
#include "tools/progress.h"
#include "tools/report.h"

#include <inttypes.h>
#include <stdio.h>

static const char help[] =
    "eider run SCENE [OPTIONS]\n"
    "  --steps N     how many steps to take (300)\n"
    "  --threads T   how many threads to use, from 1 to 64 (1)\n"
    "  --every K     report the bodies after every K-th step, as well as after the last\n"
    "  --events      report collisions, triggers, broken joints, boomerangs and splashes\n"
    "  --simd PATH   the kernels to use: auto, scalar, sse2, avx2 or neon (auto)\n"
    "  --json        write one JSON object in place of the summary\n"
    "  --csv         write a table in place of the summary: the bodies at the start and after every step\n"
    "  --decimal-comma   with --csv, write 1,5 for 1.5, and semicolons between cells\n";

// Keeps the world's error, which only a step can give here.
static void keep_diagnostic(void *context, const ed_error *error) {
    run_t *run = context;
    run->error.status = error->status;
    (void)snprintf(run->error.message, sizeof run->error.message, "at step %" PRIu64 ": %.450s", run->step,
                   error->message);
}

static bool load_scene(run_t *run) {
    ed_scene_def def;
    ed_scene_def_init(&def);
    def.thread_count = (int)run->options.threads;
    def.simd = run->options.simd;
    def.diagnostic = keep_diagnostic;
    def.diagnostic_context = run;
    run->scene = ed_scene_load(run->options.path, &def, &run->error);
    print_warnings(run->scene);
    run->probe = probe_for(run->scene);
    return run->scene != NULL;
}

static bool play_actions(run_t *run, const report_t *report, progress_t *progress) {
    const ed_status status = ed_scene_play(run->scene, run->step, &run->error);
    size_t count = 0;
    const ed_scene_query *queries = ed_scene_get_queries(run->scene, &count);
    for (size_t i = 0; report->add_query && i < count; ++i) {
        progress_hide(progress);
        report->add_query(run, &queries[i]);
    }
    return status == ED_OK;
}

static bool take_step(run_t *run, const report_t *report, progress_t *progress) {
    double seconds = 0;
    const ed_status status = run->probe->step(run->scene, &seconds);
    run->total_seconds += seconds;
    if (report->add_step) report->add_step(run, seconds);
    named_event_t event;
    for (size_t i = 0; run->options.events && run->probe->get_event(run->scene, i, &event); ++i) {
        progress_hide(progress);
        report->add_event(run, &event);
    }
    return status == ED_OK;
}

static void simulate(run_t *run, const report_t *report) {
    const run_options_t *options = &run->options;
    progress_t progress = progress_start(!options->json);
    if (report->add_frame && options->csv && options->steps > 0) report->add_frame(run);
    while (run->step < options->steps && !ferror(stdout)) {
        ++run->step;
        if (!play_actions(run, report, &progress) || !take_step(run, report, &progress)) break;
        if (report->add_frame && options->every && run->step % options->every == 0 &&
            run->step < options->steps) {
            progress_hide(&progress);
            report->add_frame(run);
        }
        progress_show(&progress, run->step, options->steps);
    }
    progress_hide(&progress);
    if (run->error.status == ED_OK && report->add_frame) report->add_frame(run);
}

exit_status_t run_in_silence(run_t *run) {
    if (load_scene(run)) simulate(run, &(report_t){0});
    return run->error.status == ED_OK ? STATUS_DONE : complain(&run->error);
}

static const report_t *choose_report(const run_options_t *options) {
    if (options->csv) return &csv_report;
    return options->json ? &json_report : &text_report;
}

static exit_status_t settle_options(run_options_t *options) {
    if (options->decimal_comma && !options->csv)
        return complain_of_usage("--decimal-comma applies only with --csv");
    if (options->csv && options->json) return complain_of_usage("choose --csv or --json, not both");
    if (options->csv && options->events)
        return complain_of_usage("--csv has no place for --events; use --json");
    if (options->csv && !options->every) options->every = 1;
    return STATUS_DONE;
}

static exit_status_t run_scene(run_t *run) {
    if (!load_scene(run)) return complain(&run->error);
    const report_t *report = choose_report(&run->options);
    const bool begun = report->begin(run);
    if (begun) simulate(run, report);
    if (!begun || (report->end && !report->end(run)))
        run->error = (ed_error){ED_ERROR_OUT_OF_MEMORY, "out of memory"};
    ed_scene_destroy(run->scene);
    return run->error.status == ED_OK ? STATUS_DONE : complain(&run->error);
}

static exit_status_t start_run(int count, char **arguments) {
    run_t run = {.options = {.steps = 300, .threads = 1, .simd = ED_SIMD_AUTO}};
    const option_t options[] = {
        {"--steps", .number = &run.options.steps, .low = 0, .high = MAX_RUN_STEPS},
        {"--threads", .number = &run.options.threads, .low = 1, .high = ED_MAX_THREADS},
        {"--every", .number = &run.options.every, .low = 1, .high = MAX_RUN_STEPS},
        {"--events", .flag = &run.options.events},
        {"--simd", .simd = &run.options.simd},
        {"--json", .flag = &run.options.json},
        {"--csv", .flag = &run.options.csv},
        {"--decimal-comma", .flag = &run.options.decimal_comma},
    };
    exit_status_t status = read_options(count, arguments, options, COUNT_OF(options), &run.options.path);
    if (status == STATUS_DONE) status = settle_options(&run.options);
    return status == STATUS_DONE ? run_scene(&run) : status;
}

const command_t run_command = {"run", "step a scene and report what happened", help, start_run};
