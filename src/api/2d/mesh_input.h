// How a 2D mesh's definition lists its facets.
#pragma once

// Without indices, the vertices are a loop, and each starts one side.
enum { VERTICES_PER_UNINDEXED_FACET = 1 };
