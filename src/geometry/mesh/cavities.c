// Finding which pieces of a mesh are cavities.
//
// A piece's holder is the smallest piece that it lies inside. It is a cavity if its holder is solid, and the
// two were not wound the same way. Whether it lies inside is tested by casting rays from near its corners.
#include "geometry/mesh/builder.h"
#include "geometry/primitives/keyed_sort.h"
#include "tree/search.h"

#include <string.h>

enum { MAX_RAYS = 64 }; // from one piece

typedef struct nest {
    uint32_t first_facet; // in `facets`
    uint32_t holder;      // or NO_INDEX
    bool is_cavity;
} nest_t;

typedef struct nester {
    draft_t *draft;
    const tree_kernels_t *search;
    ARRAY(nest_t) nests;  // by piece
    indices_t facets;     // piece by piece
    ARRAY(keyed_t) order; // the pieces, from the least volume to the most
    tree_t loose;         // the pieces so far that have no holder
    indices_t nearby;     // those of them that are in the bounds of the piece that is being tried
    tree_t walls;         // that piece's facets
} nester_t;

// 1 for a piece that was given facing outwards, -1 for inwards, and in between for a mixture.
static double given_sense(const piece_t *piece) {
    return piece->outward_area / max_double(piece->area, DBL_MIN);
}

// A piece that was given in much disorder was not wound any way.
static bool were_wound_alike(const piece_t *a, const piece_t *b) {
    return given_sense(a) * given_sense(b) > 0.25;
}

static bool all_were_wound_alike(const draft_t *draft) {
    const piece_t *vaguest = draft->pieces.data;
    for (uint32_t i = 1; i < draft->pieces.count; ++i) {
        if (fabs(given_sense(&draft->pieces.data[i])) < fabs(given_sense(vaguest)))
            vaguest = &draft->pieces.data[i];
    }
    for (uint32_t i = 0; i < draft->pieces.count; ++i) {
        if (!were_wound_alike(&draft->pieces.data[i], vaguest)) return false;
    }
    return true;
}

static void list_facets(const nester_t *nester) {
    const draft_t *draft = nester->draft;
    uint32_t end = 0;
    for (uint32_t i = 0; i < draft->pieces.count; ++i) {
        end += draft->pieces.data[i].facet_count;
        nester->nests.data[i] = (nest_t){end, NO_INDEX, false};
    }
    for (uint32_t facet = draft->facet_count; facet-- > 0;)
        nester->facets.data[--nester->nests.data[draft->piece_of.data[facet]].first_facet] = facet;
}

static const uint32_t *facets_of(const nester_t *nester, uint32_t piece) {
    return &nester->facets.data[nester->nests.data[piece].first_facet];
}

// The bits of doubles that are not negative are in the order of their values.
static void order_by_volume(const nester_t *nester) {
    const draft_t *draft = nester->draft;
    for (uint32_t i = 0; i < draft->pieces.count; ++i) {
        nester->order.data[i].index = i;
        memcpy(&nester->order.data[i].key, &draft->pieces.data[i].volume, sizeof(uint64_t));
    }
    sort_keyed(nester->order.data, draft->pieces.count);
}

// ---- Rays, which go along x

typedef struct ray {
    const draft_t *draft;
    const uint32_t *facets; // by leaf
    vec_t origin;
    int winding; // the facets that it leaves by, less those that it enters by
} ray_t;

// All that rays from within a box pass through.
static aabb_t shadow_of(aabb_t box) {
    box.high.x = FLT_MAX;
    return box;
}

// A vertex is rounded in the same way for each of its facets, so no ray slips between two.
static void cross_facets(void *context, const uint32_t *leaves, uint32_t count) {
    ray_t *ray = context;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t facet = ray->facets[leaves[i]];
        dvec_t corners[DIM];
        for (uint32_t k = 0; k < DIM; ++k)
            corners[k] = dvec_from(vec_sub(draft_corner(ray->draft, facet, k), ray->origin));
        const int crossing = facet_crossing(corners);
        if (crossing * cone_volume(corners) > 0)
            ray->winding += ray->draft->is_rotated.data[facet] ? -crossing : crossing;
    }
}

// A point just inside a piece, near one corner of a facet. The piece may touch its holder there.
static vec_t point_inside(const draft_t *draft, uint32_t facet, uint32_t corner) {
    const dvec_t origin = dvec_from(draft_corner(draft, facet, corner));
    dvec_t corners[DIM];
    draft_facet(draft, facet, origin, corners);
    const double depth = (double)(draft->tolerance + FLT_EPSILON * vec_largest(vec_abs(dvec_round(origin))));
    const dvec_t normal = dvec_normalize_or(facet_normal(corners), dvec_zero());
    dvec_t point = dvec_add_scaled(origin, normal, draft->is_rotated.data[facet] ? depth : -depth);
    for (uint32_t k = 0; k < DIM; ++k)
        point = dvec_add_scaled(point, corners[k], 1.0 / 64);
    return dvec_round(point);
}

static bool lies_inside(const nester_t *nester, uint32_t piece, uint32_t holder) {
    const uint32_t corner_count = DIM * nester->draft->pieces.data[piece].facet_count;
    const uint32_t stride = divide_up(corner_count, MAX_RAYS);
    for (uint32_t i = 0; i < corner_count; i += stride) {
        const vec_t origin = point_inside(nester->draft, facets_of(nester, piece)[i / DIM], i % DIM);
        ray_t ray = {nester->draft, facets_of(nester, holder), origin, 0};
        nester->search->overlap(&nester->walls, shadow_of((aabb_t){origin, origin}), cross_facets, &ray);
        if (ray.winding == 0) return false;
    }
    return true;
}

// ---- Holders

static bool add_leaf(heap_t *heap, tree_t *tree, uint32_t leaf, aabb_t box) {
    if (!tree_reserve(heap, tree, 1, leaf + 1)) return false;
    tree_insert(tree, leaf, box);
    return true;
}

static void note_nearby(void *context, const uint32_t *leaves, uint32_t count) {
    nester_t *nester = context;
    for (uint32_t i = 0; i < count; ++i)
        PUSH(nester->nearby) = leaves[i];
}

// Returns the bounds of them all.
static aabb_t find_nearby(nester_t *nester, uint32_t holder) {
    const draft_t *draft = nester->draft;
    const aabb_t room = draft->pieces.data[holder].bounds;
    nester->nearby.count = 0;
    nester->search->overlap(&nester->loose, room, note_nearby, nester);
    aabb_t all = aabb_empty();
    uint32_t kept = 0;
    for (uint32_t i = 0; i < nester->nearby.count; ++i) {
        const aabb_t bounds = draft->pieces.data[nester->nearby.data[i]].bounds;
        if (aabb_clearance(room, bounds) < -draft->tolerance) continue;
        nester->nearby.data[kept++] = nester->nearby.data[i];
        all = aabb_union(all, bounds);
    }
    nester->nearby.count = kept;
    return all;
}

// Of the facets that rays from within `bounds` can meet.
static bool build_walls(nester_t *nester, uint32_t holder, aabb_t bounds) {
    draft_t *draft = nester->draft;
    const float rounding = 2 * FLT_EPSILON * vec_largest(vec_max(vec_abs(bounds.low), vec_abs(bounds.high)));
    const aabb_t shadow = shadow_of(aabb_inflate(bounds, 2 * draft->tolerance + rounding));
    RELEASE(&draft->heap, nester->walls.nodes);
    RELEASE(&draft->heap, nester->walls.seats);
    nester->walls = (tree_t){0};
    for (uint32_t i = 0; i < draft->pieces.data[holder].facet_count; ++i) {
        const aabb_t box = draft_facet_bounds(draft, facets_of(nester, holder)[i]);
        if (aabb_overlaps(box, shadow) && !add_leaf(&draft->heap, &nester->walls, i, box)) return false;
    }
    return true;
}

// Makes a piece the holder of the loose ones that lie inside it, and then loose itself.
static bool try_holder(nester_t *nester, uint32_t holder) {
    const aabb_t bounds = find_nearby(nester, holder);
    if (nester->nearby.count && !build_walls(nester, holder, bounds)) return false;
    for (uint32_t i = 0; i < nester->nearby.count; ++i) {
        const uint32_t piece = nester->nearby.data[i];
        if (!lies_inside(nester, piece, holder)) continue;
        nester->nests.data[piece].holder = holder;
        tree_remove(&nester->loose, piece);
    }
    return add_leaf(&nester->draft->heap, &nester->loose, holder, nester->draft->pieces.data[holder].bounds);
}

// From the outside in.
static void turn_cavities(const nester_t *nester) {
    const draft_t *draft = nester->draft;
    nest_t *nests = nester->nests.data;
    for (uint32_t i = draft->pieces.count; i-- > 0;) {
        const uint32_t piece = nester->order.data[i].index;
        const uint32_t holder = nests[piece].holder;
        nests[piece].is_cavity = holder != NO_INDEX && !nests[holder].is_cavity &&
                                 !were_wound_alike(&draft->pieces.data[piece], &draft->pieces.data[holder]);
    }
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet)
        draft->is_rotated.data[facet] ^= nests[draft->piece_of.data[facet]].is_cavity;
}

static bool nest_pieces(nester_t *nester) {
    heap_t *heap = &nester->draft->heap;
    const uint32_t count = nester->draft->pieces.count;
    if (!RESERVE(heap, nester->nests, count) || !RESERVE(heap, nester->order, count) ||
        !RESERVE(heap, nester->nearby, count) || !RESERVE(heap, nester->facets, nester->draft->facet_count))
        return false;
    list_facets(nester);
    order_by_volume(nester);
    for (uint32_t i = 0; i < count; ++i) {
        if (!try_holder(nester, nester->order.data[i].index)) return false;
    }
    turn_cavities(nester);
    return true;
}

bool draft_turn_cavities(draft_t *draft) {
    if (draft->pieces.count == 1 || all_were_wound_alike(draft)) return true;
    nester_t nester = {.draft = draft, .search = tree_kernels_for(simd_fastest())};
    registry_t arrays = LOCAL_REGISTRY(4 + 2 * TREE_REGISTRY_ENTRIES);
    REGISTER(&arrays, nester.nests);
    REGISTER(&arrays, nester.facets);
    REGISTER(&arrays, nester.order);
    REGISTER(&arrays, nester.nearby);
    tree_register(&nester.loose, &arrays);
    tree_register(&nester.walls, &arrays);
    const bool allocated = nest_pieces(&nester);
    registry_release(&draft->heap, &arrays);
    return allocated;
}
