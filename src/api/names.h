// The linker names of this module.
#pragma once

#define call_begin ed__call_begin
#define call_end ed__call_end
#define call_fail ed__call_fail
#define check_pointer ed__check_pointer
#define check_memory ed__check_memory
#define check_range ed__check_range
#define check_positive ed__check_positive
#define check_choice ed__check_choice
#define check_allocator ed__check_allocator
#define check_material ed__check_material
#define def_init ed__def_init
#define def_read ed__def_read
#define print_diagnostic ed__print_diagnostic

#define call_on_world DIM_SYMBOL(call_on_world)
#define check_vec DIM_SYMBOL(check_vec)
#define check_angular DIM_SYMBOL(check_angular)
#define check_point DIM_SYMBOL(check_point)
#define check_rot DIM_SYMBOL(check_rot)
#define check_pose DIM_SYMBOL(check_pose)
#define check_geometry DIM_SYMBOL(check_geometry)
#define check_room DIM_SYMBOL(check_room)
#define check_body DIM_SYMBOL(check_body)
#define check_moving_body DIM_SYMBOL(check_moving_body)
#define check_shape DIM_SYMBOL(check_shape)
#define check_joint DIM_SYMBOL(check_joint)
#define find_body DIM_SYMBOL(find_body)
#define find_shape DIM_SYMBOL(find_shape)
#define find_joint DIM_SYMBOL(find_joint)
#define check_hinge_axis DIM_SYMBOL(check_hinge_axis)
#define init_hinge_axis DIM_SYMBOL(init_hinge_axis)
#define overlap_ball DIM_SYMBOL(overlap_ball)
#define has_world DIM_SYMBOL(has_world)
#define check_direction DIM_SYMBOL(check_direction)
#define check_push DIM_SYMBOL(check_push)
#define check_handle DIM_SYMBOL(check_handle)
