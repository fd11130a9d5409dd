// The constants of one step.
#pragma once

#include "math/math.h"
#include "solver/names.h"

// A constraint as a damped spring of angular frequency w and damping ratio z, stepped implicitly by h. With
// a = h w (2 z + h w), a row of effective mass m, speed u and error C adds to its impulse L
//
//     -m (u + rate C) a / (1 + a) - L / (1 + a),    rate = w / (2 z + h w).
//
// This is the soft constraint of Erin Catto's "soft step".
typedef struct softness {
    float bias_rate;
    float mass_scale;    // a / (1 + a)
    float impulse_scale; // 1 / (1 + a)
    float compliance;    // 1 / a: it settles where u + rate C + give L / m is zero
} softness_t;

typedef struct step_settings {
    uint32_t sub_steps;
    float time_step;
    float h, inverse_h;     // of a sub-step
    float stiffening;       // of the frequencies, before any refining
    float warm_start_blend; // the share of a change in a constraint's force that the next step is told of
    vec_t gravity;
    float bounce_threshold;
    float push_out_speed;
    softness_t contact, joint;
    bool measures_stress;
} step_settings_t;

#define MAX_PUSH_OUT_SPEED 3.0F   // m/s at which overlapping shapes part
#define MAX_CLOSING_SPEED 4.0F    // m/s at which a joint's anchors come together
#define MAX_ALIGNING_SPEED 10.0F  // rad/s, likewise for its axes
#define MAX_WARM_START_SPEED 2.0F // m/s; a warm start that would add more to a body is dropped
#define SLIP_SPEED 0.02F          // m/s above which friction is dynamic

// As parts of a contact's margin: shapes begin to touch at the first, and cease at the second.
#define TOUCH_BEGIN 0.002F
#define TOUCH_END 0.25F

step_settings_t step_settings_make(float time_step, uint32_t sub_steps, vec_t gravity,
                                   float bounce_threshold);

// Makes the sub-steps `factor` times shorter than the usual 1/240 s, unless they are so already. The
// frequency of joints rises as much, and that of contacts `cushion` times less.
void step_settings_refine(step_settings_t *step, uint32_t factor, uint32_t damping_factor);
