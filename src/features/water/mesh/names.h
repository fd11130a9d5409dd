// The linker names of this folder.
#pragma once

#define facets_add DIM_SYMBOL(facets_add)
#define facets_add_part DIM_SYMBOL(facets_add_part)
#define facets_add_box DIM_SYMBOL(facets_add_box)
#define facets_add_hull DIM_SYMBOL(facets_add_hull)
#define facets_add_revolved DIM_SYMBOL(facets_add_revolved)
#define facets_measure DIM_SYMBOL(facets_measure)
#define facets_union DIM_SYMBOL(facets_union)
#define facets_subdivide DIM_SYMBOL(facets_subdivide)
#define buoyancy_mesh_build DIM_SYMBOL(buoyancy_mesh_build)
#define mesh_cache_find DIM_SYMBOL(mesh_cache_find)
#define mesh_cache_sweep DIM_SYMBOL(mesh_cache_sweep)
#define mesh_cache_release DIM_SYMBOL(mesh_cache_release)
#define clip_polygon_from_facet DIM_SYMBOL(clip_polygon_from_facet)
#define clip_polygon_bounds DIM_SYMBOL(clip_polygon_bounds)
#define clip_polygon_split DIM_SYMBOL(clip_polygon_split)
#define clip_polygon_emit DIM_SYMBOL(clip_polygon_emit)
