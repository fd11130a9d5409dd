// Graph colouring (graph coloring), which orders the solver's work. No dynamic body has two edges of one
// colour, so a colour's edges can be solved in any order, in any SIMD lanes and on any threads, with the same
// result.
//
// Colouring is greedy and persistent. An edge keeps its colour for as long as it constrains its bodies, since
// a steady order lets warm starting converge.
#pragma once

#include "graph/graph.h"

// Edges that find no free colour share the overflow colour, and are solved one at a time.
enum { COLOR_COUNT = 32, OVERFLOW_COLOR = COLOR_COUNT - 1 };

// The colours in use at a body, one bit each. A static or kinematic body needs no colours, since the solver
// never moves it, and has the set COLORS_IMMOVABLE.
typedef uint32_t color_set_t;
#define COLORS_IMMOVABLE ((color_set_t)1 << OVERFLOW_COLOR)

// colors_take gives an edge a colour that is free at both its bodies, and colors_give frees it. `sets` is
// indexed by body.
void colors_take(color_set_t *sets, graph_edge_t *edge);
void colors_give(color_set_t *sets, const graph_edge_t *edge);
