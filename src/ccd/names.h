// The linker names of this folder.
#pragma once

#define sweep_overlaps DIM_SYMBOL(sweep_overlaps)
#define sweep_leg DIM_SYMBOL(sweep_leg)
#define impact_solve DIM_SYMBOL(impact_solve)
#define continuous_update DIM_SYMBOL(continuous_update)
#define impacts_note DIM_SYMBOL(impacts_note)
#define impacts_report DIM_SYMBOL(impacts_report)
