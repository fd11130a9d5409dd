// The least push that gets a point out from behind a few planes.
#pragma once

#include "features/character/names.h"
#include "math/math.h"

enum { MAX_BARRIERS = 8 };

// After a push p, the point is clear of it by gap + normal . p.
typedef struct barrier {
    vec_t normal;
    vec_t way; // in which it pushes; the normal, for a plain slide
    float gap;
} barrier_t;

typedef struct barrier_push {
    vec_t push;
    uint32_t pushers; // a bit for each barrier that takes part
} barrier_push_t;

// False if no push up to `longest` leaves every gap above -`slop`.
bool barriers_solve(const barrier_t *barriers, uint32_t count, float slop, float longest,
                    barrier_push_t *result);
