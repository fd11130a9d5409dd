// A ball or a capsule against a facet, in closed form. A kernel does the geometry for many facets at once,
// and leaves the choice between a face contact and an edge contact.
#pragma once

#include "collide/facet.h"

enum { MAX_ROUND_FACETS = 16 };

// Sets `round` in those of up to MAX_ROUND_FACETS pairs whose b is a ball or a capsule.
#define round_facets_collide DIM_SYMBOL(round_facets_collide)
void round_facets_collide(facet_pair_t *facet_pairs, uint32_t count);

typedef void round_facets_fn(facet_pair_t *const *facet_pairs, uint32_t count);

#define DECLARE_ROUND_FACETS(id, path) round_facets_fn DIM_SYMBOL(round_facets_##path);
FOR_EACH_PATH(DECLARE_ROUND_FACETS)
