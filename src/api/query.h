// What the queries share.
#pragma once

#include "api/names.h"
#include "check/check.h"
#include "query/query.h"

// A null `def` means the defaults.
query_filter_t check_query_def(call_t *call, const world_t *world, const edn_query_def *def);
