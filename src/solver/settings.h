// The constants of one step, and the coefficients of soft constraints. Those do the job of Baumgarte
// stabilisation, from a frequency in hertz and a damping ratio, with a limit on the push-out speed.
#pragma once

#include "math/math.h"
#include "solver/names.h"

// A soft constraint is a damped spring of angular frequency w and damping ratio z, integrated by implicit
// Euler over the sub-step h. With a = h w (2 z + h w), a row with the position error C, the Jacobian J and
// the effective mass 1 / K adds to its accumulated impulse L
//
//     -mass_scale (J v + bias_rate C) / K - impulse_scale L.
//
// The source is Erin Catto's "Soft Constraints" (GDC 2011), in the form of his "Solver2D" (2024).
typedef struct softness {
    float bias_rate;     // w / (2 z + h w)
    float mass_scale;    // a / (1 + a)
    float impulse_scale; // 1 / (1 + a)
    float compliance;    // 1 / a: the row converges to J v + bias_rate C + compliance K L = 0
} softness_t;

typedef struct step_settings {
    uint32_t sub_steps;
    float time_step;
    float h, inverse_h;     // of a sub-step
    float stiffening;       // the factor on the frequencies, before step_settings_refine
    float warm_start_blend; // the fraction of a change in a force that is cached for the next step
    vec_t gravity;
    float bounce_threshold;
    float push_out_speed;
    softness_t contact, joint;
    bool measures_stress;
} step_settings_t;

#define MAX_PUSH_OUT_SPEED 3.0F     // m/s at which overlapping shapes part
#define MAX_CLOSING_SPEED 4.0F      // m/s at which a joint's anchors come together
#define MAX_ALIGNING_SPEED 10.0F    // rad/s, likewise for its axes
#define FADING_SPIN 3.0F            // rad/s, at which a joint that is far apart closes half as fast
#define STRAINED_CLOSING_TIME 0.01F // s; a joint that needs longer at those speeds is strained
#define MAX_STRAINED_SPEED 8.0F     // m/s, as a root mean square over the mass: see kernels/tree_energy.c
#define MAX_WARM_START_SPEED 2.0F   // m/s; a warm start that would add more to a body is dropped
#define DIVERGED_SPEED 1e9F         // m/s or rad/s: a hundred times what a game may set
#define SLIP_SPEED 0.02F            // m/s above which friction is dynamic

// In m/s and rad/s. A warm start that would add this much has thrown a body, even one with joints.
#define THROWN_SPEED 10.0F
#define THROWN_SPIN 300.0F

// The marks of a body whose warm start is stale: see kernels/contact_cold_start.c. The second is more than
// twice the first, so it shows in the sum for two bodies.
#define BODY_STARTS_COLD 1.0F
#define BODY_IS_THROWN 4.0F

// As fractions of a contact's margin: shapes begin to touch at the first, and cease at the second.
#define TOUCH_BEGIN 0.002F
#define TOUCH_END 0.25F

step_settings_t step_settings_make(float time_step, uint32_t sub_steps, vec_t gravity,
                                   float bounce_threshold);

// Makes the sub-steps `factor` times shorter than the usual 1/240 s, unless they are so already. The
// frequency of joints rises as much, and that of contacts `damping_factor` times less.
void step_settings_refine(step_settings_t *step, uint32_t factor, uint32_t damping_factor);
