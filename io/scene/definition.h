// Reads the definition structs of this library's calls.
#pragma once

#include "base/definition.h"
#include "io/scene/names.h"

// Overwrites `defaults` with as much as `given` has, unless that is null. `call` and `init_name` are for
// messages.
bool definition_read(const char *call, const char *init_name, const ed_def_header *given,
                     ed_def_header *defaults, ed_error *error);
