#include "solver/settings.h"

// The frequencies are for sub-steps of 1/240 s. They rise with the number of sub-steps, and fall with longer
// ones. With contacts at 60 Hz, a tall column shakes itself down.
#define CONTACT_FREQUENCY 40.0F
#define CONTACT_DAMPING_RATIO 10.0F
#define JOINT_FREQUENCY 60.0F
#define JOINT_DAMPING_RATIO 2.0F

static softness_t make_softness(float frequency, float damping_ratio, float h) {
    const float w = 2 * PI * frequency;
    const float damping = 2 * damping_ratio + h * w;
    const float a = h * w * damping;
    return (softness_t){w / damping, a / (1 + a), 1 / (1 + a), 1 / a};
}

step_settings_t step_settings_make(float time_step, uint32_t sub_steps, vec_t gravity,
                                   float bounce_threshold) {
    const float h = time_step / (float)sub_steps;
    const float stiffening = min_float(1 / (240 * h), (float)sub_steps / 4);
    return (step_settings_t){
        .sub_steps = sub_steps,
        .h = h,
        .inverse_h = 1 / h,
        .gravity = gravity,
        .bounce_threshold = bounce_threshold,
        .contact = make_softness(CONTACT_FREQUENCY * stiffening, CONTACT_DAMPING_RATIO, h),
        .joint = make_softness(JOINT_FREQUENCY * stiffening, JOINT_DAMPING_RATIO, h),
    };
}
