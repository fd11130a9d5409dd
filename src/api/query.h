// What the queries share.
#pragma once

#include "api/names.h"
#include "check/check.h"
#include "query/query.h"

// A null `def` means the defaults.
query_filter_t check_query_def(call_t *call, const world_t *world, const edn_query_def *def);

// Implements the overlap query of a sphere or a circle, whose public calls have different names.
size_t overlap_ball(const char *name, const world_t *world, point_t center, float radius,
                    const edn_query_def *def, edn_collider *colliders, size_t capacity);
