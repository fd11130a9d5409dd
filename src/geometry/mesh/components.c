// Splitting a closed mesh into pieces, and winding each of them consistently and outwards.
//
// A ridge balances if as many of its facets run one way along it as the other. Ridges with two facets join
// them into patches, and most patches are whole pieces. The rest end at crowded ridges, as where two solids
// share a wall. Inside and outside alternate round such a ridge, so each facet there opposes the next.
#include "base/registry.h"
#include "geometry/mesh/builder.h"
#include "geometry/primitives/keyed_sort.h"

#include <string.h>

// A facet's place in a union-find forest. A set's root is its first facet.
typedef struct member {
    uint32_t parent;
    bool is_rotated; // relative to the parent
} member_t;

typedef ARRAY(member_t) forest_t;

// Why a set of facets is no piece.
enum { PATCH_IS_OPEN = 1, MENDED_IS_UNBALANCED = 2, GIVEN_IS_UNBALANCED = 4 };

typedef struct winder {
    draft_t *draft;
    forest_t sets;
    forest_t patches;            // the sets, as they were before crowded ridges joined them
    bytes_t faults;              // by root
    ARRAY(int32_t) balances;     // by root, at one ridge
    ARRAY(keyed_t) fan;          // the sides round one ridge
    ARRAY(double) given_volumes; // by piece, with its facets wound as they were given
} winder_t;

// ---- Sets

static member_t find_root(member_t *sets, uint32_t facet) {
    bool is_rotated = false;
    while (sets[facet].parent != facet) {
        const member_t parent = sets[sets[facet].parent];
        sets[facet] = (member_t){parent.parent, sets[facet].is_rotated != parent.is_rotated};
        is_rotated = is_rotated != sets[facet].is_rotated;
        facet = parent.parent;
    }
    return (member_t){facet, is_rotated};
}

// Has two sides run opposite ways along their ridge, unless they are in one set already.
static void oppose(const winder_t *winder, uint32_t side_a, uint32_t side_b) {
    const member_t a = find_root(winder->sets.data, side_a / DIM);
    const member_t b = find_root(winder->sets.data, side_b / DIM);
    if (a.parent == b.parent) return;
    const bool a_is_forward = draft_side(winder->draft, side_a).is_forward != a.is_rotated;
    const bool b_is_forward = draft_side(winder->draft, side_b).is_forward != b.is_rotated;
    winder->sets.data[max_u32(a.parent, b.parent)] =
        (member_t){min_u32(a.parent, b.parent), a_is_forward == b_is_forward};
}

// Makes each facet's root its parent.
static void flatten(const winder_t *winder) {
    for (uint32_t facet = 0; facet < winder->draft->facet_count; ++facet)
        winder->sets.data[facet] = find_root(winder->sets.data, facet);
}

// Gives the fault to each set that does not balance at some ridge. The sets are flat.
static void mark_unbalanced(const winder_t *winder, uint8_t fault) {
    int32_t *balances = winder->balances.data;
    for (uint32_t r = 0; r < winder->draft->ridge_count; ++r) {
        const ridge_t ridge = draft_ridge(winder->draft, r);
        for (uint32_t i = 0; i < ridge.count; ++i) {
            const member_t member = winder->sets.data[ridge.sides[i] / DIM];
            const bool is_rotated = member.is_rotated && fault != GIVEN_IS_UNBALANCED;
            balances[member.parent] +=
                draft_side(winder->draft, ridge.sides[i]).is_forward != is_rotated ? 1 : -1;
        }
        for (uint32_t i = 0; i < ridge.count; ++i) {
            const uint32_t root = winder->sets.data[ridge.sides[i] / DIM].parent;
            if (balances[root]) winder->faults.data[root] |= fault;
            balances[root] = 0;
        }
    }
}

// Returns the most sides that a ridge has.
static uint32_t join_into_patches(const winder_t *winder) {
    uint32_t most_sides = 0;
    for (uint32_t facet = 0; facet < winder->draft->facet_count; ++facet)
        winder->sets.data[facet] = (member_t){facet, false};
    for (uint32_t r = 0; r < winder->draft->ridge_count; ++r) {
        const ridge_t ridge = draft_ridge(winder->draft, r);
        if (ridge.count == 2) oppose(winder, ridge.sides[0], ridge.sides[1]);
        most_sides = max_u32(most_sides, ridge.count);
    }
    flatten(winder);
    return most_sides;
}

// ---- Crowded ridges

// A plane across a ridge. The angle grows in the direction that a forward facet faces.
typedef struct dial {
    dvec_t origin, x, y;
} dial_t;

static dial_t dial_from(const draft_t *draft, side_t side) {
    const vec_t *vertices = draft->vertices.data;
    const dvec_t origin = dvec_from(vertices[side.low]);
    const dvec_t along = dvec_sub(dvec_from(vertices[side.high]), origin);
    const dvec_t arm = dvec_sub(dvec_from(vertices[side.far]), origin);
    dvec_t corners[DIM] = {dvec_zero(), along};
    corners[DIM - 1] = arm;
    return (dial_t){origin,
                    dvec_normalize_or(dvec_reject(arm, dvec_normalize_or(along, dvec_zero())), dvec_zero()),
                    dvec_normalize_or(facet_normal(corners), dvec_zero())};
}

// It goes from 0 to 4 in a turn, though not evenly.
static double dial_angle(const dial_t *dial, vec_t point) {
    const dvec_t arm = dvec_sub(dvec_from(point), dial->origin);
    const double x = dvec_dot(arm, dial->x);
    const double y = dvec_dot(arm, dial->y);
    const double cosine = x / max_double(fabs(x) + fabs(y), DBL_MIN);
    return y >= 0 ? 1 - cosine : 3 + cosine;
}

// The angle, in 48 bits. Each patch is taken to bulge by a tiny amount of its own, so that two which coincide
// keep one order at all their ridges.
static uint64_t place_in_fan(const winder_t *winder, const dial_t *dial, uint32_t index) {
    const side_t side = draft_side(winder->draft, index);
    const member_t patch = winder->patches.data[index / DIM];
    const uint64_t angle = (uint64_t)(dial_angle(dial, winder->draft->vertices.data[side.far]) * 0x1p46);
    const uint64_t bulge = 4 * ((uint64_t)patch.parent + 1);
    return (side.is_forward != patch.is_rotated ? angle + bulge : angle - bulge) % (UINT64_C(1) << 48U);
}

static void join_round(const winder_t *winder, ridge_t ridge) {
    const dial_t dial = dial_from(winder->draft, draft_side(winder->draft, ridge.sides[0]));
    keyed_t *fan = winder->fan.data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < ridge.count; ++i) {
        const uint32_t side = ridge.sides[i];
        if (winder->faults.data[winder->patches.data[side / DIM].parent] & PATCH_IS_OPEN)
            fan[count++] = (keyed_t){place_in_fan(winder, &dial, side), side};
    }
    sort_keyed(fan, count);
    for (uint32_t i = 1; i < count; ++i)
        oppose(winder, fan[i - 1].index, fan[i].index);
}

static bool join_open_patches(winder_t *winder, uint32_t most_sides) {
    draft_t *draft = winder->draft;
    if (!RESERVE(&draft->heap, winder->patches, draft->facet_count) ||
        !RESERVE(&draft->heap, winder->fan, most_sides))
        return false;
    memcpy(winder->patches.data, winder->sets.data, draft->facet_count * sizeof(member_t));
    mark_unbalanced(winder, PATCH_IS_OPEN);
    for (uint32_t r = 0; r < draft->ridge_count; ++r) {
        if (draft_ridge(draft, r).count > 2) join_round(winder, draft_ridge(draft, r));
    }
    flatten(winder);
    return true;
}

// ---- Pieces

// Returns how many there are.
static uint32_t number_pieces(const winder_t *winder) {
    uint32_t *piece_of = winder->draft->piece_of.data;
    uint32_t count = 0;
    for (uint32_t facet = 0; facet < winder->draft->facet_count; ++facet) {
        const uint32_t root = winder->sets.data[facet].parent;
        piece_of[facet] = root == facet ? count++ : piece_of[root];
    }
    return count;
}

// The volume and the outward area take the root to face outwards.
static void measure_pieces(const winder_t *winder) {
    const draft_t *draft = winder->draft;
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet) {
        const member_t member = winder->sets.data[facet];
        piece_t *piece = &draft->pieces.data[draft->piece_of.data[facet]];
        dvec_t corners[DIM];
        draft_facet(draft, facet, dvec_from(draft_corner(draft, member.parent, 0)), corners);
        const double volume = cone_volume(corners);
        const double area = dvec_length(facet_normal(corners)) / (DIM - 1);
        piece->bounds =
            aabb_union(piece->facet_count++ ? piece->bounds : aabb_empty(), draft_facet_bounds(draft, facet));
        piece->volume += member.is_rotated ? -volume : volume;
        piece->area += area;
        piece->outward_area += member.is_rotated ? -area : area;
        winder->given_volumes.data[draft->piece_of.data[facet]] += volume;
    }
}

// Where solids overlap as well as sharing ridges, inside and outside do not alternate, and mending would
// make a hole of the overlap. So a winding that balances is kept, unless mending finds more volume.
static bool keeps_given_winding(uint8_t faults, double given_volume, double mended_volume) {
    if (faults & GIVEN_IS_UNBALANCED) return false;
    return faults & MENDED_IS_UNBALANCED || fabs(given_volume) >= fabs(mended_volume) * (1 - 1e-6);
}

static void choose_windings(const winder_t *winder) {
    draft_t *draft = winder->draft;
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet) {
        const member_t member = winder->sets.data[facet];
        const uint8_t faults = winder->faults.data[member.parent];
        const double given_volume = winder->given_volumes.data[draft->piece_of.data[facet]];
        piece_t *piece = &draft->pieces.data[draft->piece_of.data[facet]];
        const bool keeps_given = keeps_given_winding(faults, given_volume, piece->volume);
        if (keeps_given) {
            piece->volume = given_volume;
            piece->outward_area = piece->area;
        } else if (faults & MENDED_IS_UNBALANCED) {
            draft->is_one_sided = true;
        }
        draft->is_rotated.data[facet] = (member.is_rotated && !keeps_given) != (piece->volume < 0);
    }
    for (uint32_t i = 0; i < draft->pieces.count; ++i) {
        piece_t *piece = &draft->pieces.data[i];
        if (piece->volume < 0) piece->outward_area = -piece->outward_area;
        piece->volume = fabs(piece->volume);
    }
}

static bool find_pieces(winder_t *winder) {
    draft_t *draft = winder->draft;
    heap_t *heap = &draft->heap;
    const uint32_t count = draft->facet_count;
    if (!RESERVE(heap, winder->sets, count) || !EXTEND(heap, winder->faults, count) ||
        !EXTEND(heap, winder->balances, count) || !RESERVE(heap, draft->piece_of, count) ||
        !RESERVE(heap, draft->is_rotated, count))
        return false;
    const uint32_t most_sides = join_into_patches(winder);
    if (most_sides > 2 && !join_open_patches(winder, most_sides)) return false;
    mark_unbalanced(winder, MENDED_IS_UNBALANCED);
    mark_unbalanced(winder, GIVEN_IS_UNBALANCED);
    const uint32_t piece_count = number_pieces(winder);
    if (!EXTEND(heap, draft->pieces, piece_count) || !EXTEND(heap, winder->given_volumes, piece_count))
        return false;
    measure_pieces(winder);
    choose_windings(winder);
    return true;
}

bool draft_find_pieces(draft_t *draft) {
    winder_t winder = {.draft = draft};
    registry_t arrays = LOCAL_REGISTRY(6);
    REGISTER(&arrays, winder.sets);
    REGISTER(&arrays, winder.patches);
    REGISTER(&arrays, winder.faults);
    REGISTER(&arrays, winder.balances);
    REGISTER(&arrays, winder.fan);
    REGISTER(&arrays, winder.given_volumes);
    const bool allocated = find_pieces(&winder);
    registry_release(&draft->heap, &arrays);
    return allocated;
}
