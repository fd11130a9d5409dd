// Events for the impacts that continuous collision has resolved in the middle of a step.
#pragma once

#include "ccd/names.h"
#include "world/world.h"

// Impacts of the same two shapes add up.
void impacts_note(world_t *world, const impact_report_t *impact);

// Gives the impacts their events, once the shapes that have moved have their pairs.
void impacts_report(world_t *world);
