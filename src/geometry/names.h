// The linker names of this module.
#pragma once

#define hull_build DIM_SYMBOL(hull_build)
#define hull_retain DIM_SYMBOL(hull_retain)
#define hull_release DIM_SYMBOL(hull_release)
#define geometry_mass DIM_SYMBOL(geometry_mass)
#define geometry_bounds DIM_SYMBOL(geometry_bounds)
#define geometry_extent DIM_SYMBOL(geometry_extent)
#define geometry_distance DIM_SYMBOL(geometry_distance)
#define geometry_raycast DIM_SYMBOL(geometry_raycast)
#define geometry_cast DIM_SYMBOL(geometry_cast)
#define geometry_time_of_impact DIM_SYMBOL(geometry_time_of_impact)
