// The linker names of this folder.
#pragma once

#define bodies_advance DIM_SYMBOL(bodies_advance)
#define body_advance_again DIM_SYMBOL(body_advance_again)
#define solve_request_force DIM_SYMBOL(solve_request_force)
#define solve_add_row DIM_SYMBOL(solve_add_row)
#define world_solve DIM_SYMBOL(world_solve)
#define world_step DIM_SYMBOL(world_step)
#define triggers_update DIM_SYMBOL(triggers_update)
#define solve_set_medium DIM_SYMBOL(solve_set_medium)
#define body_takes_forces DIM_SYMBOL(body_takes_forces)
#define body_sleep DIM_SYMBOL(body_sleep)
#define keep_awake_on_kinematic DIM_SYMBOL(keep_awake_on_kinematic)
#define keep_awake_on_conveyors DIM_SYMBOL(keep_awake_on_conveyors)
#define islands_try_sleep DIM_SYMBOL(islands_try_sleep)
#define joints_after_solve DIM_SYMBOL(joints_after_solve)
