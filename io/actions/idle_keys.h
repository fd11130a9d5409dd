// Warns of a body's keys that have no effect, since it is not dynamic and no action changes its type. They
// are not errors, since a game may make it dynamic.
#pragma once

#include "io/actions/names.h"
#include "io/json/reader.h"
#include "math/math.h"

read_fn warn_of_idle_keys; // nothing, from the list of bodies once the actions are read
