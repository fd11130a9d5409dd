// The linker names of this folder.
#pragma once

#define find_obstructed_bodies DIM_SYMBOL(find_obstructed_bodies)
#define sweep_overlaps DIM_SYMBOL(sweep_overlaps)
#define sweep_path_segment DIM_SYMBOL(sweep_path_segment)
#define impact_solve DIM_SYMBOL(impact_solve)
#define ccd_update DIM_SYMBOL(ccd_update)
#define impacts_record DIM_SYMBOL(impacts_record)
#define impacts_report DIM_SYMBOL(impacts_report)
