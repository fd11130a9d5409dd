// How exactly a body's origin comes back from a file.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

// Returns how much of each coordinate of a body's origin may be rounding, in metres.
double measure_origin_rounding(writer_t *writer, edn_body body);
