// The API fuzzer's operations on the functions that need no world.
#include "support/api_fuzzer/operations.h"

// Bad input only has to do no harm.
static op_result_t use_rotations(api_fuzzer_t *fuzzer, edn_body body) {
    (void)body;
    const pose_t pose = some_pose(fuzzer);
    const vec_t vector = some_vector(fuzzer, 1, ED_MAX_SIZE);
    const rot_t undone = edn_rot_multiply(edn_rot_inverse(pose.rotation), pose.rotation);
    const vec_t back = edn_pose_to_local(pose, edn_pose_to_world(pose, vector));
    const vec_t same = edn_rotate(edn_rot_multiply(undone, edn_rot_identity()), vector);
    if (fuzzer->fault_odds) return OP_READ;
    assert_vec_near(back, vector, 1e-5 * vec_length(vector) + 1e-6);
    assert_vec_near(same, vector, 1e-5 * vec_length(vector) + 1e-6);
    return OP_READ;
}

static op_result_t use_layers(api_fuzzer_t *fuzzer, edn_body body) {
    (void)body;
    ed_layer_matrix matrix = {0};
    const int layer = (int)some_choice(fuzzer, ED_LAYER_COUNT);
    const int other = (int)some_choice(fuzzer, ED_LAYER_COUNT);
    ed_layer_matrix_set(some_pointer(fuzzer, &matrix), layer, other, false, &fuzzer->error);
    see_whole(fuzzer, ed_layer_matrix_filter(&matrix, layer, &fuzzer->error).collides_with);
    return OP_READ;
}

static op_result_t use_stepper(api_fuzzer_t *fuzzer, edn_body body) {
    (void)body;
    ed_stepper stepper = ed_stepper_make(some_amount(fuzzer, STEP, ED_MIN_TIME_STEP, ED_MAX_TIME_STEP));
    const double frame_time = some_amount(fuzzer, 0.05F, 0, 1e9F);
    assert_between(ed_stepper_advance(some_pointer(fuzzer, &stepper), frame_time, &fuzzer->error), 0,
                   stepper.max_steps);
    assert_between(ed_stepper_blend(some_pointer(fuzzer, &stepper)), 0, 1);
    return OP_READ;
}

static op_result_t read_texts(api_fuzzer_t *fuzzer, edn_body body) {
    (void)body;
    const ed_status status = (ed_status)some_choice(fuzzer, ED_ERROR_WRONG_AXIS + 1);
    see_text(fuzzer, ed_status_name(status));
    see_text(fuzzer, ed_status_text(status));
    see_text(fuzzer, ed_simd_name((ed_simd)some_choice(fuzzer, ED_SIMD_WASM + 1)));
    see_text(fuzzer, ed_water_shader((ed_shader_language)some_choice(fuzzer, 2)));
    see_text(fuzzer, ed_version());
    return OP_READ;
}

op_result_t fuzz_helpers(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, use_rotations, use_layers, use_stepper, read_texts);
}
