// The linker names of this folder.
#pragma once

#define grab_create DIM_SYMBOL(grab_create)
#define grab_destroy DIM_SYMBOL(grab_destroy)
#define grab_feature DIM_SYMBOL(grab_feature)
#define grab_sections DIM_SYMBOL(grab_sections)
#define grab_layers DIM_SYMBOL(grab_layers)
