// A fixed time step: the stepper is an accumulator that turns uneven frame times into equal steps.
//
//     for (int steps = ed_stepper_advance(&stepper, frame_time, NULL); steps > 0; --steps) {
//         apply forces; ed3_world_step(world, stepper.time_step); read events;
//     }
//     draw each body at ed3_body_get_interpolated_pose(world, body, ed_stepper_blend(&stepper));
#ifndef EIDER_STEPPER_H
#define EIDER_STEPPER_H

#include "status.h"

ED_BEGIN_DECLS

// The accumulator's state. Start from ed_stepper_make.
typedef struct ed_stepper {
    float time_step;      // s
    int max_steps;        // for one frame, so that a slow frame cannot make the next one slower; 8
    double pending_time;  // given and not yet stepped; less than one step
    double dropped_time;  // the sum of what `max_steps` has cut off
    uint64_t reserved[3]; // keep zero
} ed_stepper;

ED_API ed_stepper ed_stepper_make(float time_step);

// Adds a frame's time in seconds, and returns how many steps to take now.
ED_API int ed_stepper_advance(ed_stepper *stepper, double frame_time, ed_error *error);

// Returns the interpolation factor: how far the present lies between the last two steps, from 0 to 1.
ED_API float ed_stepper_blend(const ed_stepper *stepper);

ED_END_DECLS

#endif
