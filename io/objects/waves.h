// Reads and writes the items of a water's "waves". An item is one wave, or a ready-made set.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

typedef struct wave_list {
    edn_wave waves[ED_MAX_WAVES];
    size_t count;
} wave_list_t;

read_fn read_wave; // adds to a wave_list_t

// `water` is the name for warnings, and `speed` is the wave's actual speed.
void write_wave(writer_t *writer, json_object *to, const char *water, const edn_wave *wave, float speed);
