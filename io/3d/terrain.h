// A height field's definition, with the arrays that it points to in a form that can be filled.
#pragma once

#include <eider/3d/height_field.h>

typedef struct terrain {
    ed3_height_field_def def;
    float *heights;
    uint8_t *materials;
    bool *holes;
} terrain_t;
