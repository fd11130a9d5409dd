// The table of all the types of action.
#pragma once

#include "io/actions/action.h"
#include "io/actions/names.h"

extern const action_type_t action_types[];
