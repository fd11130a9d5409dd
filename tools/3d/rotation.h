// A rotation as a scene file writes it in 3D.
#pragma once

#include "tools/numbers.h"

#include <eider/eider3d.h>

static inline numbers_t rotation_numbers(ed3_rot rotation) {
    return (numbers_t){{rotation.x, rotation.y, rotation.z, rotation.w}, 4};
}
