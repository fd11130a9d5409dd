// The public calls that need no world and no dimension. The stepper is an accumulator for a fixed time step.
#include "check/common/call.h"

#include <eider/stepper.h>

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *ed_version(void) {
    return VERSION_TEXT(ED_VERSION_MAJOR, ED_VERSION_MINOR, ED_VERSION_PATCH);
}

ed_material ed_material_make(float friction, float restitution) {
    return (ed_material){
        .static_friction = friction, .dynamic_friction = friction, .restitution = restitution};
}

// ---- Layers

static void set_ignored(ed_layer_matrix *matrix, int row, int column, bool ignored) {
    const uint64_t bit = (uint64_t)1 << column;
    matrix->ignored[row] = ignored ? matrix->ignored[row] | bit : matrix->ignored[row] & ~bit;
}

ed_status ed_layer_matrix_set(ed_layer_matrix *matrix, int layer_a, int layer_b, bool collide,
                              ed_error *error) {
    call_t call = call_begin(__func__, error);
    if (check_pointer(&call, matrix, "matrix") &&
        check_range(&call, layer_a, 0, ED_LAYER_COUNT - 1, "layer_a") &&
        check_range(&call, layer_b, 0, ED_LAYER_COUNT - 1, "layer_b")) {
        set_ignored(matrix, layer_a, layer_b, !collide);
        set_ignored(matrix, layer_b, layer_a, !collide);
    }
    return call_end(&call);
}

ed_filter ed_layer_matrix_filter(const ed_layer_matrix *matrix, int layer, ed_error *error) {
    call_t call = call_begin(__func__, error);
    ed_filter filter = {0};
    if (check_pointer(&call, matrix, "matrix") && check_range(&call, layer, 0, ED_LAYER_COUNT - 1, "layer")) {
        filter = (ed_filter){(uint64_t)1 << layer, ~matrix->ignored[layer], 0};
    }
    call_end(&call);
    return filter;
}

// ---- The stepper

ed_stepper ed_stepper_make(float time_step) {
    return (ed_stepper){.time_step = time_step, .max_steps = 8};
}

// A float holds 1/60 a little high, so a frame of exactly 1/60 s would fall just short of a step without
// this.
#define STEP_ROUNDING 1e-6

static int take_steps(ed_stepper *stepper, double frame_time) {
    const double step = stepper->time_step;
    const double time = stepper->pending_time + frame_time;
    const double due = (double)(int64_t)(time / step + STEP_ROUNDING);
    const double taken = due < stepper->max_steps ? due : stepper->max_steps;
    stepper->pending_time = time > due * step ? time - due * step : 0;
    stepper->dropped_time += (due - taken) * step;
    return (int)taken;
}

int ed_stepper_advance(ed_stepper *stepper, double frame_time, ed_error *error) {
    call_t call = call_begin(__func__, error);
    int steps = 0;
    if (check_pointer(&call, stepper, "stepper") && check_range(&call, frame_time, 0, 1e9, "frame_time") &&
        check_positive(&call, stepper->time_step, ED_MIN_TIME_STEP, ED_MAX_TIME_STEP, "stepper.time_step") &&
        check_positive(&call, stepper->max_steps, 1, INT32_MAX, "stepper.max_steps") &&
        check_range(&call, stepper->pending_time, 0, 1e9, "stepper.pending_time") &&
        CHECK_RESERVED(&call, stepper, "stepper")) {
        steps = take_steps(stepper, frame_time);
    }
    call_end(&call);
    return steps;
}

float ed_stepper_blend(const ed_stepper *stepper) {
    if (!stepper || !(stepper->time_step > 0) || !(stepper->pending_time > 0)) return 0;
    return stepper->pending_time < stepper->time_step ? (float)(stepper->pending_time / stepper->time_step)
                                                      : 1;
}
