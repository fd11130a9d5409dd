// The linker names of this folder.
#pragma once

#define tile_map_create DIM_SYMBOL(tile_map_create)
#define tile_map_edit DIM_SYMBOL(tile_map_edit)
#define tile_map_destroy DIM_SYMBOL(tile_map_destroy)
#define tile_map_tile DIM_SYMBOL(tile_map_tile)
#define tile_outline_build DIM_SYMBOL(tile_outline_build)
#define tile_map_feature DIM_SYMBOL(tile_map_feature)
#define tile_map_sections DIM_SYMBOL(tile_map_sections)
