// The linker names of this folder.
#pragma once

#define graph_register ed__graph_register
#define graph_reserve_edge ed__graph_reserve_edge
#define graph_add ed__graph_add
#define graph_remove ed__graph_remove
#define colors_take ed__colors_take
#define colors_give ed__colors_give
#define substep_levels_find ed__substep_levels_find
#define substep_levels_register ed__substep_levels_register
#define islands_assemble ed__islands_assemble
#define islands_find ed__islands_find
#define islands_register ed__islands_register
#define joint_trees_register ed__joint_trees_register
#define joint_trees_find ed__joint_trees_find
#define tree_shapes_register ed__tree_shapes_register
#define tree_shapes_find ed__tree_shapes_find
#define nodes_pack ed__nodes_pack
#define tree_plan_register ed__tree_plan_register
#define tree_plan_build ed__tree_plan_build
#define plan_build ed__plan_build
#define plan_register ed__plan_register
#define list_append ed__list_append
#define list_remove ed__list_remove
