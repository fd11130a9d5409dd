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
#define sleep_watch_kinematic DIM_SYMBOL(sleep_watch_kinematic)
#define sleep_watch_conveyors DIM_SYMBOL(sleep_watch_conveyors)
#define sleep_settle DIM_SYMBOL(sleep_settle)
#define joints_watch DIM_SYMBOL(joints_watch)
