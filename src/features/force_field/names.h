// The linker names of this folder.
#pragma once

#define force_field_set DIM_SYMBOL(force_field_set)
#define force_field_get DIM_SYMBOL(force_field_get)
#define force_field_feature DIM_SYMBOL(force_field_feature)
#define force_field_sections DIM_SYMBOL(force_field_sections)
