// The fields that only a 3D bone has.
#pragma once

#define BONE_AXIS_FIELDS(FIELD)
