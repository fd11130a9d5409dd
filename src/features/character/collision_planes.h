// The character mover's plane solver: it finds the push that takes a point out from behind a few
// collision planes.
#pragma once

#include "features/character/names.h"
#include "math/math.h"

enum { MAX_COLLISION_PLANES = 8 };

// After a push p, the point is clear of the plane by gap + normal . p.
typedef struct collision_plane {
    vec_t normal;
    vec_t push_direction; // the normal, for a plain slide
    float gap;
} collision_plane_t;

typedef struct plane_solution {
    vec_t push;
    uint32_t active_set; // a bit for each plane that pushes
} plane_solution_t;

// Finds the push by the fewest planes that leaves every gap above -`slop`. Returns false if there is none
// within `max_push`.
bool collision_planes_solve(const collision_plane_t *planes, uint32_t count, float slop, float max_push,
                            plane_solution_t *result);
