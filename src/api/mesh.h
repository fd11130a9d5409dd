// What the calls that make meshes share.
#pragma once

#include "api/names.h"
#include "check/check.h"

// Checks the status that mesh_build has returned.
bool check_mesh_built(call_t *call, ed_status status);
