// Checks what is asked for, and takes the picture's samples through a dimension's tracer, batch by batch.
#include "tools/trace/trace.h"

#include "tools/trace/job.h"

#include <stdio.h>
#include <stdlib.h>

#define GOLDEN_ANGLE 2.39996323F

typedef struct batch {
    sample_t samples[BATCH_SIZE];
    rgb_t colors[BATCH_SIZE];
} batch_t;

trace_options_t trace_default_options(trace_look_t look) {
    if (look == TRACE_REFERENCE)
        return (trace_options_t){.look = look, .water = true, .ambient = 0.2F, .samples = 1};
    return (trace_options_t){.look = look, .shadows = true, .water = true, .ambient = 0.45F, .samples = 3};
}

// A NaN is within no range.
static bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

static const char *camera_fault(const trace_camera_t *camera, int dimensions) {
    double distance = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
        if (!is_within(camera->target[axis], -MAX_PLACE, MAX_PLACE))
            return "the camera's target must be within 5e8 m of the origin";
        distance = hypot(distance, camera->eye[axis] - camera->target[axis]);
    }
    if (dimensions == 2)
        return is_within(camera->view_height, 1e-3, MAX_VIEW_HEIGHT)
                   ? NULL
                   : "the view's height must be from 0.001 to 10000 m";
    if (!is_within(distance, 1e-3, MAX_VIEW))
        return "the camera's eye must be from 0.001 to 1e6 m from its target";
    return is_within(camera->field_of_view, 1e-3, 3.1)
               ? NULL
               : "the field of view must be from 0.001 to 3.1 radians";
}

static const char *fault_of(const job_t *job) {
    if (!is_within(job->width, 1, TRACE_MAX_SIDE) || !is_within(job->height, 1, TRACE_MAX_SIDE))
        return "a picture's sides must be from 1 to 8192 pixels";
    if (!is_within(job->options.samples, 1, TRACE_MAX_SAMPLES)) return "samples must be from 1 to 8";
    if (!is_within(job->options.ambient, 0, 1)) return "the ambient level must be from 0 to 1";
    return camera_fault(&job->camera, ed_scene_get_dimensions(job->scene));
}

// A pixel's samples lie on an even grid.
static void place_samples(const job_t *job, int pixel, sample_t *samples) {
    const int side = job->options.samples;
    const int row = pixel / job->width;
    for (int i = 0; i < side * side; ++i) {
        const int sample_row = i / side;
        const float x = (float)(pixel % job->width) + ((float)(i % side) + 0.5F) / (float)side;
        const float y = (float)row + ((float)sample_row + 0.5F) / (float)side;
        samples[i] =
            (sample_t){(2 * x - (float)job->width) / (float)job->height, 1 - 2 * y / (float)job->height,
                       ((float)i + 0.5F) / (float)(side * side), GOLDEN_ANGLE * (float)i};
    }
}

static void write_pixel(const job_t *job, const rgb_t *colors, uint8_t *pixel) {
    const int count = job->options.samples * job->options.samples;
    rgb_t mean = {0};
    for (int i = 0; i < count; ++i)
        mean = rgb_add(mean, rgb_scale(rgb_saturate(colors[i]), 1 / (float)count));
    const float parts[3] = {mean.r, mean.g, mean.b};
    for (int i = 0; i < 3; ++i) {
        const float value = job->options.look == TRACE_REFERENCE ? parts[i] : srgb_from_linear(parts[i]);
        pixel[i] = (uint8_t)lroundf(255 * saturate(value));
    }
    pixel[3] = 255;
}

static void fill_image(const job_t *job, const tracer_t *tracer, void *state, batch_t *batch,
                       uint8_t *pixels) {
    const size_t each = (size_t)job->options.samples * (size_t)job->options.samples;
    const size_t total = (size_t)job->width * (size_t)job->height;
    for (size_t first = 0; first < total; first += BATCH_SIZE / each) {
        const size_t count = total - first < BATCH_SIZE / each ? total - first : BATCH_SIZE / each;
        for (size_t i = 0; i < count; ++i)
            place_samples(job, (int)(first + i), &batch->samples[i * each]);
        tracer->shade(state, batch->samples, count * each, batch->colors);
        for (size_t i = 0; i < count; ++i)
            write_pixel(job, &batch->colors[i * each], &pixels[4 * (first + i)]);
    }
}

static ed_status fail(ed_error *error, ed_status status, const char *message) {
    if (error) {
        error->status = status;
        (void)snprintf(error->message, sizeof error->message, "%s", message);
    }
    return status;
}

ed_status trace_scene(const ed_scene *scene, const trace_camera_t *camera, const trace_options_t *options,
                      const trace_image_t *image, ed_error *error) {
    if (!scene || !camera || !options || !image || !image->pixels)
        return fail(error, ED_ERROR_NULL, "a picture needs a scene, a camera, options and pixels");
    const job_t job = {scene, *camera, *options, image->width, image->height};
    const char *fault = fault_of(&job);
    if (fault) return fail(error, ED_ERROR_OUT_OF_RANGE, fault);

    const tracer_t *tracer = ed_scene_get_dimensions(scene) == 2 ? &ed2__tracer : &ed3__tracer;
    batch_t *batch = malloc(sizeof *batch);
    void *state = tracer->open(&job);
    const bool has_room = batch && state;
    if (has_room) fill_image(&job, tracer, state, batch, image->pixels);
    free(state);
    free(batch);
    return has_room ? ED_OK : fail(error, ED_ERROR_OUT_OF_MEMORY, "out of memory");
}
