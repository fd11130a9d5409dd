// Colours order the solver's work. No dynamic body has two links of one colour, so a colour's links can be
// solved in any order, in any lanes and on any threads, with the same result.
//
// A link keeps its colour for as long as it holds, since a steady order lets warm starting converge.
#pragma once

#include "graph/graph.h"

// Links that find no free colour share the last one, and are solved one at a time.
enum { COLOR_COUNT = 32, OVERFLOW_COLOR = COLOR_COUNT - 1 };

// The colours in use at a body, a bit each. One that the solver never moves has no need of them.
typedef uint32_t color_set_t;
#define COLORS_IMMOVABLE ((color_set_t)1 << OVERFLOW_COLOR)

// `sets` is indexed by body.
void colors_take(color_set_t *sets, link_t *link);
void colors_give(color_set_t *sets, const link_t *link);
