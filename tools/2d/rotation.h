// A rotation as a scene file writes it in 2D.
#pragma once

#include "tools/numbers.h"

#include <eider/eider2d.h>

static inline numbers_t rotation_numbers(ed2_rot rotation) {
    return (numbers_t){{ed2_rot_to_angle(rotation)}, 1};
}
