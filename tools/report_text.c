// The report for people.
#include "tools/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

// A frame that was not asked for lists no more bodies than this.
#define BODIES_IN_SUMMARY 12

#define HEIGHTS_IN_SUMMARY 8

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

void print_contents(const run_t *run) {
    const ed_world_stats stats = run->probe->get_world(run->scene).stats;
    printf("%s: %dD, %" PRIu32 " %s, %" PRIu32 " shape%s, %" PRIu32 " joint%s", run->options.path,
           ed_scene_get_dimensions(run->scene), stats.body_count, stats.body_count == 1 ? "body" : "bodies",
           stats.shape_count, plural(stats.shape_count), stats.joint_count, plural(stats.joint_count));
    const size_t waters = ed_scene_get_water_count(run->scene);
    if (waters) printf(", %zu water%s", waters, plural(waters));
}

static bool begin(run_t *run) {
    print_contents(run);
    putchar('\n');
    return true;
}

// Never as -0.000.
static double shown(double number) {
    return fabs(number) < 0.0005 ? 0 : number;
}

static void print_heights(const run_t *run, const ed_scene_query *query) {
    printf("step %" PRIu64 ": water_height", run->step);
    for (size_t i = 0; i < query->count && i < HEIGHTS_IN_SUMMARY; ++i)
        printf(", %.3f", shown(query->heights[i]));
    if (query->count > HEIGHTS_IN_SUMMARY) printf(" and %zu more", query->count - HEIGHTS_IN_SUMMARY);
    putchar('\n');
}

static void print_hits(const run_t *run, const ed_scene_query *query) {
    size_t hits = 0;
    for (size_t i = 0; i < query->count; ++i)
        hits += query->fractions[i] >= 0;
    printf("step %" PRIu64 ": raycast, %zu of %zu hit\n", run->step, hits, query->count);
}

static void add_query(run_t *run, const ed_scene_query *query) {
    if (query->type == ED_SCENE_QUERY_RAYCAST)
        print_hits(run, query);
    else
        print_heights(run, query);
}

static void add_event(run_t *run, const named_event_t *event) {
    printf("step %" PRIu64 ": %s, %s and %s", run->step, event->type, event->a ? event->a : "the world",
           event->b ? event->b : "the world");
    if (event->speed) printf(", at %.2f m/s", (double)*event->speed);
    putchar('\n');
}

static void print_vector(const char *label, const numbers_t *vector) {
    printf("  %s (", label);
    for (int i = 0; i < vector->count; ++i)
        printf("%s%7.3f", i > 0 ? ", " : "", shown(vector->parts[i]));
    putchar(')');
}

static void print_body(const body_state_t *body) {
    printf("  %-10s", body->name);
    print_vector("at", &body->position);
    print_vector("velocity", &body->velocity);
    if (body->asleep) fputs("  asleep", stdout);
    if (!body->enabled) fputs("  disabled", stdout);
    putchar('\n');
}

static void add_frame(run_t *run) {
    printf("after step %" PRIu64 ":\n", run->step);
    size_t count = 0;
    body_state_t body;
    for (size_t i = 0; i < ed_scene_get_body_count(run->scene); ++i)
        if (run->probe->get_body(run->scene, i, &body) &&
            (++count <= BODIES_IN_SUMMARY || run->options.every))
            print_body(&body);
    if (count > BODIES_IN_SUMMARY && !run->options.every)
        printf("  and %zu more\n", count - BODIES_IN_SUMMARY);
}

static bool end(run_t *run) {
    if (run->error.status != ED_OK) return true;
    const world_state_t world = run->probe->get_world(run->scene);
    const double steps = (double)run->step;
    printf("%" PRIu64 " step%s (%.4g s simulated), %.3f ms a step, on %" PRIu64 " thread%s with %s\n",
           run->step, plural(run->step), steps * (double)ed_scene_get_time_step(run->scene),
           steps > 0 ? 1000 * run->total_seconds / steps : 0, run->options.threads,
           plural(run->options.threads), ed_simd_name(world.simd));
    printf("%" PRIu32 " awake, %" PRIu32 " contact%s, %.2f MB, hash %016" PRIx64 "\n",
           world.stats.awake_body_count, world.stats.contact_count, plural(world.stats.contact_count),
           (double)world.stats.memory_bytes / 1e6, world.hash);
    return true;
}

const report_t text_report = {begin, add_query, NULL, add_event, add_frame, end};
