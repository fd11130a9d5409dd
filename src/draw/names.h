// The linker names of this folder.
#pragma once

#define draw_box_edges DIM_SYMBOL(draw_box_edges)
#define draw_circle_outline DIM_SYMBOL(draw_circle_outline)
#define draw_cross DIM_SYMBOL(draw_cross)
#define circle_corner DIM_SYMBOL(circle_corner)
#define fill_outline DIM_SYMBOL(fill_outline)
#define draw_edges_and_faces DIM_SYMBOL(draw_edges_and_faces)
#define draw_inertia DIM_SYMBOL(draw_inertia)
#define draw_hinge_axis DIM_SYMBOL(draw_hinge_axis)
#define draw_geometry DIM_SYMBOL(draw_geometry)
#define draw_world DIM_SYMBOL(draw_world)
#define draw_contacts DIM_SYMBOL(draw_contacts)
#define draw_collision_events DIM_SYMBOL(draw_collision_events)
#define draw_trigger_events DIM_SYMBOL(draw_trigger_events)
#define draw_joints DIM_SYMBOL(draw_joints)
#define draw_coupling DIM_SYMBOL(draw_coupling)
