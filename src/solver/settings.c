// Tuning of the soft constraints: their frequencies and damping ratios, for each length of sub-step.
#include "solver/settings.h"

// The frequencies are for sub-steps of 1/240 s. They rise with the number of sub-steps, and fall with longer
// ones. With contacts at 60 Hz, a tall column shakes itself down.
#define CONTACT_FREQUENCY 40.0F
#define CONTACT_DAMPING_RATIO 10.0F
#define JOINT_FREQUENCY 60.0F
#define JOINT_DAMPING_RATIO 2.0F

// The greatest a (see softness_t) under a damping factor. The iterations damp a body of R times its support's
// mass critically at about a = sqrt(R), and let it bounce if a is much more.
#define MAX_DAMPED_GAIN 14.0F

// In m/s. Shorter sub-steps part shapes more slowly, so that a wedge's force does not grow with the sub-step
// level. This still leaves the whole spring to an overlap of 3 cm.
#define MIN_PUSH_OUT_SPEED 0.4F

#define MAX_USUAL_SUB_STEPS 12.0F // refining does not make up for a step of more than 1/20 s

static softness_t make_softness(float frequency, float damping_ratio, float h) {
    const float w = 2 * PI * frequency;
    const float damping = 2 * damping_ratio + h * w;
    const float a = h * w * damping;
    return (softness_t){w / damping, a / (1 + a), 1 / (1 + a), 1 / a};
}

// Returns `warm_start_blend`. A sub-step stops a stray speed u with the force m u / h. After a short one that
// force is huge, and a longer one that started from it would multiply u. So a step that is short for its
// stiffness hands on only the force that would have given the same impulse in a usual one. Resting forces are
// the same either way.
static float blend_for(float h, float stiffening) {
    return min_float(1.25F * 240 * h * stiffening, 1);
}

step_settings_t step_settings_make(float time_step, uint32_t sub_steps, vec_t gravity,
                                   float bounce_threshold) {
    ASSERT(time_step > 0 && sub_steps > 0);
    const float h = time_step / (float)sub_steps;
    const float stiffening = min_float(1 / (240 * h), (float)sub_steps / 4);
    return (step_settings_t){
        .sub_steps = sub_steps,
        .time_step = time_step,
        .stiffening = stiffening,
        .warm_start_blend = blend_for(h, stiffening),
        .h = h,
        .inverse_h = 1 / h,
        .gravity = gravity,
        .bounce_threshold = bounce_threshold,
        .push_out_speed = MAX_PUSH_OUT_SPEED,
        .contact = make_softness(CONTACT_FREQUENCY * stiffening, CONTACT_DAMPING_RATIO, h),
        .joint = make_softness(JOINT_FREQUENCY * stiffening, JOINT_DAMPING_RATIO, h),
    };
}

// The damping ratios rise with the frequencies, which keeps the rate at which errors close. So a resting
// stack whose sub-step level changes creeps to its new height, where it would otherwise leap.
void step_settings_refine(step_settings_t *step, uint32_t factor, uint32_t damping_factor) {
    ASSERT(factor >= 1 && damping_factor >= 1);
    const float usual_count = min_float(240 * step->time_step, MAX_USUAL_SUB_STEPS);
    step->sub_steps = max_u32(step->sub_steps, (uint32_t)(usual_count * (float)factor + 0.99F));
    step->h = step->time_step / (float)step->sub_steps;
    step->inverse_h = 1 / step->h;
    const float usual = step->stiffening;
    const float joint = max_float(min_float(1 / (240 * step->h), (float)factor) / usual, 1);
    const float contact = max_float(joint / (float)damping_factor, 1);
    step->warm_start_blend = blend_for(step->h, usual * joint);
    step->push_out_speed = max_float(MAX_PUSH_OUT_SPEED / joint, MIN_PUSH_OUT_SPEED);
    const float frequency = CONTACT_FREQUENCY * usual * contact;
    const float max_damping = damping_factor > 1 ? MAX_DAMPED_GAIN / (4 * PI * frequency * step->h) : FLT_MAX;
    step->contact =
        make_softness(frequency, min_float(CONTACT_DAMPING_RATIO * contact, max_damping), step->h);
    step->joint = make_softness(JOINT_FREQUENCY * usual * joint, JOINT_DAMPING_RATIO * joint, step->h);
}
