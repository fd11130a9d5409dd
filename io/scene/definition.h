// This library's definition structs, under the engine's rule: a caller's may be shorter, or longer by zeros.
#pragma once

#include "io/scene/names.h"

#include <eider/io.h>

// Fills the caller's definition, which is `size` long. `defaults` is the header of a whole definition.
void definition_init(void *def, size_t size, const ed_def_header *defaults);

// Overwrites `defaults` with as much as `given` has, unless that is null.
bool definition_read(const char *call, const char *init_name, const ed_def_header *given,
                     ed_def_header *defaults, ed_error *error);
