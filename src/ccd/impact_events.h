// Collision events for the impacts that CCD has resolved in the middle of a step.
#pragma once

#include "ccd/names.h"
#include "world/world.h"

// Records an impact. The impulses of impacts between the same two shapes are summed.
void impacts_record(world_t *world, const impact_report_t *impact);

// Emits the recorded impacts' events. The broad phase must have paired the shapes that have moved.
void impacts_report(world_t *world);
