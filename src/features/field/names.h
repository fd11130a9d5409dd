// The linker names of this folder.
#pragma once

#define field_set DIM_SYMBOL(field_set)
#define field_get DIM_SYMBOL(field_get)
#define field_feature DIM_SYMBOL(field_feature)
#define field_sections DIM_SYMBOL(field_sections)
