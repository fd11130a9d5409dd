// The functions that need no world.
#include "support/monkey/tricks.h"

// Of bad input, nothing is asked but that it does no harm.
static deed_t turn_things(monkey_t *monkey, edn_body body) {
    (void)body;
    const pose_t pose = some_pose(monkey);
    const vec_t vector = some_vector(monkey, 1, ED_MAX_SIZE);
    const rot_t undone = edn_rot_multiply(edn_rot_inverse(pose.rotation), pose.rotation);
    const vec_t back = edn_pose_to_local(pose, edn_pose_to_world(pose, vector));
    const vec_t same = edn_rotate(edn_rot_multiply(undone, edn_rot_identity()), vector);
    if (monkey->slip_odds) return DEED_LOOKED;
    assert_vec_near(back, vector, 1e-5 * vec_length(vector) + 1e-6);
    assert_vec_near(same, vector, 1e-5 * vec_length(vector) + 1e-6);
    return DEED_LOOKED;
}

static deed_t use_layers(monkey_t *monkey, edn_body body) {
    (void)body;
    ed_layer_matrix matrix = {0};
    const int layer = (int)some_choice(monkey, ED_LAYER_COUNT);
    const int other = (int)some_choice(monkey, ED_LAYER_COUNT);
    ed_layer_matrix_set(some_pointer(monkey, &matrix), layer, other, false, &monkey->error);
    see_whole(monkey, ed_layer_matrix_filter(&matrix, layer, &monkey->error).collides_with);
    return DEED_LOOKED;
}

static deed_t use_stepper(monkey_t *monkey, edn_body body) {
    (void)body;
    ed_stepper stepper = ed_stepper_make(some_amount(monkey, RIG_STEP, ED_MIN_TIME_STEP, ED_MAX_TIME_STEP));
    const double frame_time = some_amount(monkey, 0.05F, 0, 1e9F);
    assert_between(ed_stepper_advance(some_pointer(monkey, &stepper), frame_time, &monkey->error), 0,
                   stepper.max_steps);
    assert_between(ed_stepper_blend(some_pointer(monkey, &stepper)), 0, 1);
    return DEED_LOOKED;
}

static deed_t read_texts(monkey_t *monkey, edn_body body) {
    (void)body;
    const ed_status status = (ed_status)some_choice(monkey, ED_ERROR_WRONG_AXIS + 1);
    see_text(monkey, ed_status_name(status));
    see_text(monkey, ed_status_text(status));
    see_text(monkey, ed_simd_name((ed_simd)some_choice(monkey, ED_SIMD_WASM + 1)));
    see_text(monkey, ed_water_shader((ed_shader_language)some_choice(monkey, 2)));
    see_text(monkey, ed_version());
    return DEED_LOOKED;
}

deed_t monkey_use_helpers(monkey_t *monkey, edn_body body) {
    DO_ONE_OF(monkey, body, turn_things, use_layers, use_stepper, read_texts);
}
