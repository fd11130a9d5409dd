// The forms of `eider run`'s output. All write as the run goes, so frames take no memory.
#pragma once

#include "tools/command.h"
#include "tools/probe.h"

#define MAX_RUN_STEPS 1000000000

typedef struct run_options {
    const char *path;
    uint64_t steps;
    uint64_t threads;
    uint64_t every; // 0 for the last frame alone
    ed_simd simd;
    bool json;
    bool csv, decimal_comma;
    bool events;
} run_options_t;

typedef struct run {
    run_options_t options;
    ed_scene *scene;
    const probe_t *probe;
    uint64_t step;        // the one being taken, or the last taken
    double total_seconds; // in the engine's steps
    ed_error error;
    void *report; // the report's own
} run_t;

// `begin` and `end` return false when out of memory. `end` is called after a failed run too. Any may be null.
typedef struct report {
    bool (*begin)(run_t *run);
    void (*add_query)(run_t *run, const ed_scene_query *query);
    void (*add_step)(run_t *run, double seconds);
    void (*add_event)(run_t *run, const named_event_t *event);
    void (*add_frame)(run_t *run);
    bool (*end)(run_t *run);
} report_t;

extern const report_t json_report;
extern const report_t text_report;
extern const report_t csv_report;

// Loads and steps a scene, and prints only its warnings and any failure. The caller destroys the scene.
exit_status_t run_in_silence(run_t *run);

// The file's name and what its world holds, with no end of line.
void print_contents(const run_t *run);
