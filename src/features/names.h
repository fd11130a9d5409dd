// The linker names of this folder.
#pragma once

#define play_create_world DIM_SYMBOL(play_create_world)
#define play_destroy_world DIM_SYMBOL(play_destroy_world)
