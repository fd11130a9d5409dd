// How a 3D mesh's definition lists its facets.
#pragma once

// Without indices, the vertices are a list of triangles.
enum { VERTICES_PER_UNINDEXED_FACET = 3 };
