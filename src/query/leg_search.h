// Finds what lies in the way of a body's shapes on a leg of its path.
#pragma once

#include "query/names.h"
#include "query/path.h"

typedef void leg_found_fn(void *context, uint32_t shape, uint32_t other);

// Finds, for each shape of the leg's body, the shapes in some trees whose boxes are in its way. Kinematic
// ones count as `leeway` larger.
void leg_search(const world_t *world, const leg_t *leg, uint32_t trees, float leeway, leg_found_fn *found,
                void *context);

// At least the length of the way of any point of a shape's core.
float leg_distance(const world_t *world, const leg_t *leg, uint32_t shape);
