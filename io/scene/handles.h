// The engine's handles for a scene's items, for the code that is compiled for a dimension.
#pragma once

#include "io/scene/scene.h"
#include "math/math.h"

// Returns the null handle for a null item.
static inline edn_body body_handle(const scene_item_t *body) {
    return (edn_body){body ? body->id : 0};
}
