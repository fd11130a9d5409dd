// The linker names of this folder.
#pragma once

#define air_set_atmosphere DIM_SYMBOL(air_set_atmosphere)
#define wing_create DIM_SYMBOL(wing_create)
#define wing_destroy DIM_SYMBOL(wing_destroy)
#define air_force_on DIM_SYMBOL(air_force_on)
#define wing_feature DIM_SYMBOL(wing_feature)
#define wing_sections DIM_SYMBOL(wing_sections)
