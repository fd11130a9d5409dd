// The report for programs. Frames go straight to standard output, and the other lists wait in memory.
#include "tools/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// The digits that each type needs to be read back unchanged.
enum { FLOAT_DIGITS = 9, DOUBLE_DIGITS = 17 };

typedef struct list {
    FILE *file;
    char *text;
    size_t size;
    bool has_items;
} list_t;

typedef struct lists {
    list_t frames, step_ms, events, queries;
} lists_t;

static FILE *next_item(list_t *list, const char *gap) {
    if (list->has_items) fputc(',', list->file);
    fputs(gap, list->file);
    list->has_items = true;
    return list->file;
}

static void write_text(FILE *to, const char *text) {
    if (!text) {
        fputs("null", to);
        return;
    }
    fputc('"', to);
    for (; *text; ++text) {
        if (*text == '"' || *text == '\\') fputc('\\', to);
        if ((unsigned char)*text < ' ')
            fprintf(to, "\\u%04x", (unsigned)*text);
        else
            fputc(*text, to);
    }
    fputc('"', to);
}

static void write_number(FILE *to, double number, int digits) {
    if (!isfinite(number))
        fputs("null", to);
    else if (number == 0 && signbit(number))
        fputs("-0.0", to); // many readers take -0 for a whole number, and lose the sign
    else
        fprintf(to, "%.*g", digits, number);
}

static void write_numbers(FILE *to, const char *key, const numbers_t *numbers, int digits) {
    fprintf(to, "\"%s\":%s", key, numbers->count > 1 ? "[" : "");
    for (int i = 0; i < numbers->count; ++i) {
        if (i > 0) fputc(',', to);
        write_number(to, numbers->parts[i], digits);
    }
    fputs(numbers->count > 1 ? "]," : ",", to);
}

static void write_body(FILE *to, const body_state_t *body) {
    write_text(to, body->name);
    fputs(":{", to);
    write_numbers(to, "position", &body->position, DOUBLE_DIGITS);
    write_numbers(to, "rotation", &body->rotation, FLOAT_DIGITS);
    write_numbers(to, "velocity", &body->velocity, FLOAT_DIGITS);
    write_numbers(to, "angular_velocity", &body->angular_velocity, FLOAT_DIGITS);
    fprintf(to, "\"asleep\":%s}", body->asleep ? "true" : "false");
}

static void add_frame(run_t *run) {
    lists_t *lists = run->report;
    list_t bodies = {.file = next_item(&lists->frames, "\n")};
    fprintf(bodies.file, "{\"step\":%" PRIu64 ",\"bodies\":{", run->step);
    body_state_t body;
    for (size_t i = 0; i < ed_scene_get_body_count(run->scene); ++i)
        if (run->probe->get_body(run->scene, i, &body)) write_body(next_item(&bodies, "\n"), &body);
    fputs("}}", bodies.file);
}

static void add_step(run_t *run, double seconds) {
    lists_t *lists = run->report;
    fprintf(next_item(&lists->step_ms, ""), "%.6f", 1000 * seconds);
}

static void add_event(run_t *run, const named_event_t *event) {
    lists_t *lists = run->report;
    FILE *to = next_item(&lists->events, "\n");
    fprintf(to, "{\"step\":%" PRIu64 ",\"type\":\"%s\",\"a\":", run->step, event->type);
    write_text(to, event->a);
    fputs(",\"b\":", to);
    write_text(to, event->b);
    if (event->speed) {
        fputs(",\"speed\":", to);
        write_number(to, *event->speed, FLOAT_DIGITS);
    }
    fputc('}', to);
}

static void add_query(run_t *run, const ed_scene_query *query) {
    lists_t *lists = run->report;
    const bool is_raycast = query->type == ED_SCENE_QUERY_RAYCAST;
    list_t answers = {.file = next_item(&lists->queries, "\n")};
    fprintf(answers.file, "{\"step\":%" PRIu64 ",\"ms\":%.6f,\"%s\":[", run->step, 1000 * query->seconds,
            is_raycast ? "fractions" : "heights");
    for (size_t i = 0; i < query->count; ++i) {
        FILE *to = next_item(&answers, "");
        if (is_raycast)
            write_number(to, query->fractions[i] < 0 ? NAN : query->fractions[i], FLOAT_DIGITS);
        else
            write_number(to, query->heights[i], DOUBLE_DIGITS);
    }
    fputs("]}", answers.file);
}

static bool open_list(list_t *list) {
    list->file = open_memstream(&list->text, &list->size);
    return list->file != NULL;
}

// Writes it under `key`, unless that is null. False if any of it was lost.
static bool close_list(list_t *list, const char *key) {
    if (!list->file) return false;
    const bool complete = !ferror(list->file);
    const bool closed = fclose(list->file) == 0;
    if (complete && closed && key) {
        printf("\"%s\":[", key);
        fwrite(list->text, 1, list->size, stdout);
        fputs("],\n", stdout);
    }
    free(list->text);
    return complete && closed;
}

static bool begin(run_t *run) {
    lists_t *lists = calloc(1, sizeof *lists);
    if (!lists) return false;
    if (!open_list(&lists->step_ms) || !open_list(&lists->events) || !open_list(&lists->queries)) {
        close_list(&lists->step_ms, NULL);
        close_list(&lists->events, NULL);
        free(lists);
        return false;
    }
    lists->frames.file = stdout;
    run->report = lists;
    fputs("{\"frames\":[", stdout);
    return true;
}

static bool end(run_t *run) {
    lists_t *lists = run->report;
    fputs("],\n", stdout);
    bool complete = close_list(&lists->step_ms, "step_ms");
    complete &= close_list(&lists->events, "events");
    complete &= close_list(&lists->queries, "queries");
    free(lists);
    if (run->error.status != ED_OK) {
        fputs("\"error\":", stdout);
        write_text(stdout, run->error.message);
        fputs(",\n", stdout);
    }
    const world_state_t world = run->probe->get_world(run->scene);
    printf("\"hash\":\"%016" PRIx64 "\",\"simd\":\"%s\",\"memory_bytes\":%" PRIu64 "}\n", world.hash,
           ed_simd_name(world.simd), world.stats.memory_bytes);
    return complete;
}

const report_t json_report = {begin, add_query, add_step, add_event, add_frame, end};
