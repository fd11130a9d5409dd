// The report for spreadsheets: a row for each body in each frame, as RFC 4180 has it.
#include "io/json/decimal.h"
#include "tools/report.h"

#include <inttypes.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// A spreadsheet that reads 1,5 as a number expects semicolons between cells.
static char separator(const run_t *run) {
    return run->options.decimal_comma ? ';' : ',';
}

static bool has_only_ascii_names(const ed_scene *scene) {
    for (size_t i = 0; i < ed_scene_get_body_count(scene); ++i)
        for (const char *at = ed_scene_get_body_name(scene, i); *at; ++at)
            if ((unsigned char)*at > 0x7F) return false;
    return true;
}

// Without a byte order mark, Excel reads the bytes in the system's own encoding. Other tools are better off
// without it.
static bool begin(run_t *run) {
    const char *columns = ed_scene_get_dimensions(run->scene) == 2
                              ? "step,time,body,x,y,angle,vx,vy,w,asleep,enabled\r\n"
                              : "step,time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,asleep,enabled\r\n";
    if (!has_only_ascii_names(run->scene)) fputs(BYTE_ORDER_MARK, stdout);
    for (; *columns; ++columns)
        putchar(*columns == ',' ? separator(run) : *columns);
    return true;
}

// A name that starts with an apostrophe gets another too, so that the first can always be taken off.
static bool needs_apostrophe(const char *name) {
    // The last four are the full-width forms of those before them, which some spreadsheets also act on.
    static const char *const openers[] = {
        "=", "+", "-", "@", "\xEF\xBC\x9D", "\xEF\xBC\x8B", "\xEF\xBC\x8D", "\xEF\xBC\xA0"};
    if (*name == '\'' || (unsigned char)*name < ' ') return true;
    name += strspn(name, " \t\r\n");
    for (size_t i = 0; i < COUNT_OF(openers); ++i)
        if (strncmp(name, openers[i], strlen(openers[i])) == 0) return true;
    return false;
}

static void write_name(const run_t *run, const char *name) {
    printf("%c\"%s", separator(run), needs_apostrophe(name) ? "'" : "");
    for (; *name; ++name) {
        if (*name == '"') putchar('"');
        putchar(*name);
    }
    putchar('"');
}

static void write_number(const run_t *run, double number) {
    putchar(separator(run));
    if (isfinite(number)) fputs(decimal_text(number, run->options.decimal_comma ? ',' : '.').text, stdout);
}

static void write_floats(const run_t *run, const numbers_t *numbers) {
    for (int i = 0; i < numbers->count; ++i)
        write_number(run, decimal_of_float((float)numbers->parts[i]));
}

static void write_row(const run_t *run, double time, const body_state_t *body) {
    printf("%" PRIu64, run->step);
    write_number(run, time);
    write_name(run, body->name);
    for (int i = 0; i < body->position.count; ++i)
        write_number(run, body->position.parts[i]);
    write_floats(run, &body->rotation);
    write_floats(run, &body->velocity);
    write_floats(run, &body->angular_velocity);
    printf("%c%d%c%d\r\n", separator(run), body->asleep, separator(run), body->enabled);
}

// The step is a float, so 60 sixtieths would otherwise be 1.00000005.
static double time_now(const run_t *run) {
    const double step = (double)ed_scene_get_time_step(run->scene);
    const double time = (double)run->step * step;
    return decimal_near(time, fmin(time * (double)FLT_EPSILON / 2, step / 100));
}

static void add_frame(run_t *run) {
    const double time = time_now(run);
    body_state_t body;
    for (size_t i = 0; i < ed_scene_get_body_count(run->scene); ++i)
        if (run->probe->get_body(run->scene, i, &body)) write_row(run, time, &body);
}

const report_t csv_report = {.begin = begin, .add_frame = add_frame};
