// The linker names of this folder.
#pragma once

#define tree_register DIM_SYMBOL(tree_register)
#define tree_reserve DIM_SYMBOL(tree_reserve)
#define tree_insert DIM_SYMBOL(tree_insert)
#define tree_remove DIM_SYMBOL(tree_remove)
#define tree_move DIM_SYMBOL(tree_move)
#define tree_refit DIM_SYMBOL(tree_refit)
#define tree_rebuild DIM_SYMBOL(tree_rebuild)
#define tree_is_valid DIM_SYMBOL(tree_is_valid)
#define tree_add_node DIM_SYMBOL(tree_add_node)
#define tree_attach DIM_SYMBOL(tree_attach)
#define tree_scratch_register DIM_SYMBOL(tree_scratch_register)
#define tree_kernels_for DIM_SYMBOL(tree_kernels_for)
