// What the calls that make meshes share.
#pragma once

#include "api/names.h"
#include "check/check.h"

// For what mesh_build gives.
bool check_mesh_built(call_t *call, ed_status status);
