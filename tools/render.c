// `eider render`: steps a scene and ray-traces it to PNG files.
#include "tools/options.h"
#include "tools/png.h"
#include "tools/probe.h"
#include "tools/progress.h"
#include "tools/render_camera.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_STEPS 1000000000

static const char help[] =
    "eider render SCENE -o OUT.png [OPTIONS]\n"
    "  --steps N          how many steps to take first (0)\n"
    "  --every K          write OUT-0000.png and on: the start, every K-th step, and the last\n"
    "  --size WxH         in pixels, up to 8192 a side (960x540)\n"
    "  --threads T        how many threads to use, from 1 to 64 (1)\n"
    "  --reference        the plain look: black, yellow and grey, with 1 sample and no shadows\n"
    "  --samples S        take S by S samples in each pixel, from 1 to 8 (3)\n"
    "  --ambient A        the light in the shade, from 0 to 1 (0.45; 0.2 with --reference)\n"
    "  --shadows, --no-shadows, --no-water\n"
    "  --sphere-casts     cast spheres of radius 5 mm in place of rays\n"
    "  --alternate-keys   brighten the even-numbered parts of a body\n"
    "  --target X,Y[,Z]   the point in the middle of the picture\n"
    "  --eye X,Y,Z        in 3D, where it is seen from\n"
    "  --fov DEGREES      in 3D, the view from top to bottom\n"
    "  --view-height M    in 2D, the metres from top to bottom\n";

typedef struct render {
    const char *path, *output;
    uint64_t steps, every, threads;
    camera_wishes_t wishes;
    trace_options_t options;
    trace_image_t image;

    ed_scene *scene;
    uint64_t step;
    ed_error error;
    tripod_t tripod;
    char *frame_path; // with room for a number
    uint64_t frame_count;
} render_t;

// ---- Playing the scene

// Keeps the world's error, which only a step can give here.
static void keep_diagnostic(void *context, const ed_error *error) {
    render_t *render = context;
    render->error.status = error->status;
    (void)snprintf(render->error.message, sizeof render->error.message, "at step %" PRIu64 ": %.450s",
                   render->step, error->message);
}

// Loads the scene at its first step, in place of any that was loaded.
static exit_status_t load_scene(render_t *render) {
    ed_scene_def def;
    ed_scene_def_init(&def);
    def.thread_count = (int)render->threads;
    def.diagnostic = keep_diagnostic;
    def.diagnostic_context = render;
    const bool is_first = !render->scene;
    ed_scene_destroy(render->scene);
    render->scene = ed_scene_load(render->path, &def, &render->error);
    if (is_first) print_warnings(render->scene);
    render->step = 0;
    return render->scene ? STATUS_DONE : complain(&render->error);
}

static exit_status_t advance(render_t *render, uint64_t to) {
    progress_t progress = progress_start(true);
    bool is_sound = true;
    while (is_sound && render->step < to) {
        double seconds = 0;
        is_sound = ed_scene_play(render->scene, ++render->step, &render->error) == ED_OK &&
                   probe_for(render->scene)->step(render->scene, &seconds) == ED_OK;
        progress_show(&progress, render->step, render->steps);
    }
    progress_hide(&progress);
    return is_sound ? STATUS_DONE : complain(&render->error);
}

// Steps to each moment that is to be seen, and visits it.
static exit_status_t play(render_t *render, exit_status_t (*visit)(render_t *render)) {
    for (uint64_t next = render->every ? 0 : render->steps;; next += render->every) {
        exit_status_t status = advance(render, next < render->steps ? next : render->steps);
        if (status == STATUS_DONE) status = visit(render);
        if (status != STATUS_DONE || next >= render->steps) return status;
    }
}

// ---- Pictures

enum { NUMBER_ROOM = 24 };

// In a sequence, the number goes before ".png". All have as many digits, so that the names sort.
static const char *name_frame(render_t *render) {
    if (!render->every) return render->output;
    const size_t length = strlen(render->output);
    const size_t stem =
        length >= 4 && strcasecmp(render->output + length - 4, ".png") == 0 ? length - 4 : length;
    const int digits = snprintf(NULL, 0, "%" PRIu64, (render->steps + render->every - 1) / render->every);
    (void)snprintf(render->frame_path, length + NUMBER_ROOM, "%.*s-%0*" PRIu64 "%s", (int)stem,
                   render->output, digits > 4 ? digits : 4, render->frame_count, render->output + stem);
    return render->frame_path;
}

static exit_status_t extend_bounds(render_t *render) {
    trace_extend_bounds(&render->tripod.bounds, render->scene);
    return STATUS_DONE;
}

static exit_status_t take_picture(render_t *render) {
    const float aspect = (float)render->image.width / (float)render->image.height;
    const trace_camera_t camera = tripod_aim(&render->tripod, render->scene, aspect);
    const ed_status traced =
        trace_scene(render->scene, &camera, &render->options, &render->image, &render->error);
    if (traced == ED_ERROR_OUT_OF_RANGE) return complain_of_usage("%s", render->error.message);
    if (traced != ED_OK) return complain(&render->error);
    const char *path = name_frame(render);
    const exit_status_t status = png_write(path, &render->image);
    if (status == STATUS_DONE) puts(path);
    ++render->frame_count;
    return status;
}

// A sequence is rehearsed, so that one still camera can see all of it.
static exit_status_t shoot(render_t *render) {
    exit_status_t status = load_scene(render);
    if (status == STATUS_DONE) status = tripod_set_up(&render->tripod, render->scene, &render->wishes);
    if (status == STATUS_DONE) status = png_check_path(name_frame(render));
    if (status == STATUS_DONE && render->every && tripod_needs_bounds(&render->tripod)) {
        status = play(render, extend_bounds);
        if (status == STATUS_DONE) status = load_scene(render);
    }
    return status == STATUS_DONE ? play(render, take_picture) : status;
}

static exit_status_t render_scene(render_t *render) {
    render->image.pixels = malloc(4 * (size_t)render->image.width * (size_t)render->image.height);
    render->frame_path = malloc(strlen(render->output) + NUMBER_ROOM);
    const exit_status_t status = render->image.pixels && render->frame_path
                                     ? shoot(render)
                                     : complain(&(ed_error){ED_ERROR_OUT_OF_MEMORY, "out of memory"});
    ed_scene_destroy(render->scene);
    free(render->frame_path);
    free(render->image.pixels);
    return status;
}

// ---- Arguments

// The flags that override a look's own options.
typedef struct switches {
    bool reference, shadows, no_shadows, no_water, sphere_casts, alternate_keys;
    uint64_t samples;
    reals_t ambient;
} switches_t;

static trace_options_t apply_switches(const switches_t *switches) {
    trace_options_t options = trace_default_options(switches->reference ? TRACE_REFERENCE : TRACE_DAYLIGHT);
    options.shadows = (options.shadows || switches->shadows) && !switches->no_shadows;
    options.water = !switches->no_water;
    options.sphere_casts = switches->sphere_casts;
    options.alternate_keys = switches->alternate_keys;
    if (switches->samples) options.samples = (int)switches->samples;
    if (switches->ambient.count) options.ambient = (float)switches->ambient.parts[0];
    return options;
}

static exit_status_t start_render(int count, char **arguments) {
    render_t render = {.threads = 1};
    camera_wishes_t *wishes = &render.wishes;
    switches_t switches = {0};
    const char *size = "960x540";
    const option_t options[] = {
        {"-o", .text = &render.output},
        {"--steps", .number = &render.steps, .low = 0, .high = MAX_STEPS},
        {"--every", .number = &render.every, .low = 1, .high = MAX_STEPS},
        {"--size", .text = &size},
        {"--threads", .number = &render.threads, .low = 1, .high = ED_MAX_THREADS},
        {"--reference", .flag = &switches.reference},
        {"--samples", .number = &switches.samples, .low = 1, .high = TRACE_MAX_SAMPLES},
        {"--ambient", .real = &switches.ambient, .least = 0, .most = 1},
        {"--shadows", .flag = &switches.shadows},
        {"--no-shadows", .flag = &switches.no_shadows},
        {"--no-water", .flag = &switches.no_water},
        {"--sphere-casts", .flag = &switches.sphere_casts},
        {"--alternate-keys", .flag = &switches.alternate_keys},
        {"--target", .point = &wishes->target},
        {"--eye", .point = &wishes->eye},
        {"--fov", .real = &wishes->degrees, .least = 0.1, .most = 175},
        {"--view-height", .real = &wishes->view_height, .least = 0.001, .most = 10000},
    };
    exit_status_t status = read_options(count, arguments, options, COUNT_OF(options), &render.path);
    if (status == STATUS_DONE) status = read_picture_size(size, &render.image.width, &render.image.height);
    if (status != STATUS_DONE) return status;
    if (!render.output || !*render.output)
        return complain_of_usage("a file to write is needed, as in: -o out.png");
    if (render.every && !render.steps) return complain_of_usage("--every needs --steps");
    if (switches.shadows && switches.no_shadows)
        return complain_of_usage("--shadows or --no-shadows, not both");
    render.options = apply_switches(&switches);
    return render_scene(&render);
}

const command_t render_command = {"render", "ray-trace a scene to a PNG file", help, start_render};
