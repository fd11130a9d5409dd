// Splitting a closed mesh into connected components, and repairing the winding of each so that it faces
// outwards.
//
// An edge is balanced if as many of its facets run one way along it as the other. Manifold edges, which have
// two facets, join facets into patches, and most patches are whole components. The rest end at non-manifold
// edges, as where two solids share a wall. Inside and outside alternate round such an edge, so each facet
// there opposes the next.
#include "base/registry.h"
#include "geometry/mesh/builder.h"
#include "geometry/primitives/keyed_sort.h"

#include <string.h>

// A facet's place in a union-find forest. A set's root is its first facet.
typedef struct member {
    uint32_t parent;
    bool is_flipped; // relative to the parent
} member_t;

typedef ARRAY(member_t) forest_t;

// Flags for a set of facets that has an unbalanced edge: as a patch, as repaired, or as given.
enum { PATCH_IS_OPEN = 1, REPAIRED_IS_UNBALANCED = 2, GIVEN_IS_UNBALANCED = 4 };

typedef struct winding_fixer {
    mesh_builder_t *builder;
    forest_t sets;
    forest_t patches;            // the sets, as they were before non-manifold edges joined them
    bytes_t faults;              // by root
    ARRAY(int32_t) balances;     // by root, at one edge
    ARRAY(keyed_t) fan;          // the sides round one edge
    ARRAY(double) given_volumes; // by component, with its facets wound as they were given
} winding_fixer_t;

// ---- Sets

static member_t find_root(member_t *sets, uint32_t facet) {
    bool is_flipped = false;
    while (sets[facet].parent != facet) {
        const member_t parent = sets[sets[facet].parent];
        sets[facet] = (member_t){parent.parent, sets[facet].is_flipped != parent.is_flipped};
        is_flipped = is_flipped != sets[facet].is_flipped;
        facet = parent.parent;
    }
    return (member_t){facet, is_flipped};
}

// Unites the sets of two sides so that the sides run opposite ways along their edge, unless they are in one
// set already.
static void oppose(const winding_fixer_t *fixer, uint32_t side_a, uint32_t side_b) {
    const member_t a = find_root(fixer->sets.data, side_a / DIM);
    const member_t b = find_root(fixer->sets.data, side_b / DIM);
    if (a.parent == b.parent) return;
    const bool a_is_forward = builder_side(fixer->builder, side_a).is_forward != a.is_flipped;
    const bool b_is_forward = builder_side(fixer->builder, side_b).is_forward != b.is_flipped;
    fixer->sets.data[max_u32(a.parent, b.parent)] =
        (member_t){min_u32(a.parent, b.parent), a_is_forward == b_is_forward};
}

// Makes each facet's root its parent.
static void flatten(const winding_fixer_t *fixer) {
    for (uint32_t facet = 0; facet < fixer->builder->facet_count; ++facet)
        fixer->sets.data[facet] = find_root(fixer->sets.data, facet);
}

// Gives the fault to each set that is unbalanced at some edge. The sets must have been flattened.
static void mark_unbalanced(const winding_fixer_t *fixer, uint8_t fault) {
    int32_t *balances = fixer->balances.data;
    for (uint32_t e = 0; e < fixer->builder->edge_count; ++e) {
        const edge_t edge = builder_edge(fixer->builder, e);
        for (uint32_t i = 0; i < edge.count; ++i) {
            const member_t member = fixer->sets.data[edge.sides[i] / DIM];
            const bool is_flipped = member.is_flipped && fault != GIVEN_IS_UNBALANCED;
            balances[member.parent] +=
                builder_side(fixer->builder, edge.sides[i]).is_forward != is_flipped ? 1 : -1;
        }
        for (uint32_t i = 0; i < edge.count; ++i) {
            const uint32_t root = fixer->sets.data[edge.sides[i] / DIM].parent;
            if (balances[root]) fixer->faults.data[root] |= fault;
            balances[root] = 0;
        }
    }
}

// Unites facets across manifold edges, and returns the most sides that any edge has.
static uint32_t join_into_patches(const winding_fixer_t *fixer) {
    uint32_t max_sides = 0;
    for (uint32_t facet = 0; facet < fixer->builder->facet_count; ++facet)
        fixer->sets.data[facet] = (member_t){facet, false};
    for (uint32_t e = 0; e < fixer->builder->edge_count; ++e) {
        const edge_t edge = builder_edge(fixer->builder, e);
        if (edge.count == 2) oppose(fixer, edge.sides[0], edge.sides[1]);
        max_sides = max_u32(max_sides, edge.count);
    }
    flatten(fixer);
    return max_sides;
}

// ---- Non-manifold edges

// Polar coordinates about an edge. The angle grows in the direction that a forward facet faces.
typedef struct polar_frame {
    dvec_t origin, x, y;
} polar_frame_t;

static polar_frame_t polar_frame_from(const mesh_builder_t *builder, side_t side) {
    const vec_t *vertices = builder->vertices.data;
    const dvec_t origin = dvec_from(vertices[side.low]);
    const dvec_t along = dvec_sub(dvec_from(vertices[side.high]), origin);
    const dvec_t arm = dvec_sub(dvec_from(vertices[side.far]), origin);
    dvec_t corners[DIM] = {dvec_zero(), along};
    corners[DIM - 1] = arm;
    return (polar_frame_t){
        origin, dvec_normalize_or(dvec_reject(arm, dvec_normalize_or(along, dvec_zero())), dvec_zero()),
        dvec_normalize_or(facet_normal(corners), dvec_zero())};
}

// A pseudo-angle, which rises monotonically from 0 to 4 in a revolution.
static double polar_angle(const polar_frame_t *polar, vec_t point) {
    const dvec_t arm = dvec_sub(dvec_from(point), polar->origin);
    const double x = dvec_dot(arm, polar->x);
    const double y = dvec_dot(arm, polar->y);
    const double cosine = x / max_double(fabs(x) + fabs(y), DBL_MIN);
    return y >= 0 ? 1 - cosine : 3 + cosine;
}

// A side's angle, as a 48-bit sort key. Each patch is perturbed by a tiny amount of its own, so that two
// which coincide keep one order at all their edges.
static uint64_t fan_key(const winding_fixer_t *fixer, const polar_frame_t *polar, uint32_t index) {
    const side_t side = builder_side(fixer->builder, index);
    const member_t patch = fixer->patches.data[index / DIM];
    const uint64_t angle = (uint64_t)(polar_angle(polar, fixer->builder->vertices.data[side.far]) * 0x1p46);
    const uint64_t perturbation = 4 * ((uint64_t)patch.parent + 1);
    return (side.is_forward != patch.is_flipped ? angle + perturbation : angle - perturbation) %
           (UINT64_C(1) << 48U);
}

// Unites the open patches at an edge, in order of angle.
static void join_around_edge(const winding_fixer_t *fixer, edge_t edge) {
    const polar_frame_t polar = polar_frame_from(fixer->builder, builder_side(fixer->builder, edge.sides[0]));
    keyed_t *fan = fixer->fan.data;
    ASSERT(edge.count <= fixer->fan.capacity);
    uint32_t count = 0;
    for (uint32_t i = 0; i < edge.count; ++i) {
        const uint32_t side = edge.sides[i];
        if (fixer->faults.data[fixer->patches.data[side / DIM].parent] & PATCH_IS_OPEN)
            fan[count++] = (keyed_t){fan_key(fixer, &polar, side), side};
    }
    sort_keyed(fan, count);
    for (uint32_t i = 1; i < count; ++i)
        oppose(fixer, fan[i - 1].index, fan[i].index);
}

static bool join_open_patches(winding_fixer_t *fixer, uint32_t max_sides) {
    mesh_builder_t *builder = fixer->builder;
    if (!RESERVE(&builder->heap, fixer->patches, builder->facet_count) ||
        !RESERVE(&builder->heap, fixer->fan, max_sides))
        return false;
    memcpy(fixer->patches.data, fixer->sets.data, builder->facet_count * sizeof(member_t));
    mark_unbalanced(fixer, PATCH_IS_OPEN);
    for (uint32_t e = 0; e < builder->edge_count; ++e) {
        if (builder_edge(builder, e).count > 2) join_around_edge(fixer, builder_edge(builder, e));
    }
    flatten(fixer);
    return true;
}

// ---- Components

// Fills `component_of`, and returns the number of components.
static uint32_t number_components(const winding_fixer_t *fixer) {
    uint32_t *component_of = fixer->builder->component_of.data;
    uint32_t count = 0;
    for (uint32_t facet = 0; facet < fixer->builder->facet_count; ++facet) {
        const uint32_t root = fixer->sets.data[facet].parent;
        ASSERT(root <= facet);
        component_of[facet] = root == facet ? count++ : component_of[root];
    }
    return count;
}

// The volume and the outward area assume that the root faces outwards.
static void measure_components(const winding_fixer_t *fixer) {
    const mesh_builder_t *builder = fixer->builder;
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet) {
        const member_t member = fixer->sets.data[facet];
        component_t *component = &builder->components.data[builder->component_of.data[facet]];
        dvec_t corners[DIM];
        builder_facet(builder, facet, dvec_from(builder_corner(builder, member.parent, 0)), corners);
        const double volume = cone_volume(corners);
        const double area = dvec_length(facet_normal(corners)) / (DIM - 1);
        component->bounds = aabb_union(component->facet_count++ ? component->bounds : aabb_empty(),
                                       builder_facet_bounds(builder, facet));
        component->volume += member.is_flipped ? -volume : volume;
        component->area += area;
        component->outward_area += member.is_flipped ? -area : area;
        fixer->given_volumes.data[builder->component_of.data[facet]] += volume;
    }
}

// Where solids overlap as well as sharing edges, inside and outside do not alternate, and a repair would make
// a hole of the overlap. So a balanced winding is kept, unless the repair finds more volume.
static bool keeps_given_winding(uint8_t faults, double given_volume, double repaired_volume) {
    if (faults & GIVEN_IS_UNBALANCED) return false;
    return faults & REPAIRED_IS_UNBALANCED || fabs(given_volume) >= fabs(repaired_volume) * (1 - 1e-6);
}

static void choose_windings(const winding_fixer_t *fixer) {
    mesh_builder_t *builder = fixer->builder;
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet) {
        const member_t member = fixer->sets.data[facet];
        const uint8_t faults = fixer->faults.data[member.parent];
        const double given_volume = fixer->given_volumes.data[builder->component_of.data[facet]];
        component_t *component = &builder->components.data[builder->component_of.data[facet]];
        const bool keeps_given = keeps_given_winding(faults, given_volume, component->volume);
        if (keeps_given) {
            component->volume = given_volume;
            component->outward_area = component->area;
        } else if (faults & REPAIRED_IS_UNBALANCED) {
            builder->is_non_orientable = true;
        }
        builder->is_flipped.data[facet] = (member.is_flipped && !keeps_given) != (component->volume < 0);
    }
    for (uint32_t i = 0; i < builder->components.count; ++i) {
        component_t *component = &builder->components.data[i];
        if (component->volume < 0) component->outward_area = -component->outward_area;
        component->volume = fabs(component->volume);
    }
}

static bool find_components(winding_fixer_t *fixer) {
    mesh_builder_t *builder = fixer->builder;
    heap_t *heap = &builder->heap;
    const uint32_t count = builder->facet_count;
    if (!RESERVE(heap, fixer->sets, count) || !EXTEND(heap, fixer->faults, count) ||
        !EXTEND(heap, fixer->balances, count) || !RESERVE(heap, builder->component_of, count) ||
        !RESERVE(heap, builder->is_flipped, count))
        return false;
    const uint32_t max_sides = join_into_patches(fixer);
    if (max_sides > 2 && !join_open_patches(fixer, max_sides)) return false;
    mark_unbalanced(fixer, REPAIRED_IS_UNBALANCED);
    mark_unbalanced(fixer, GIVEN_IS_UNBALANCED);
    const uint32_t component_count = number_components(fixer);
    if (!EXTEND(heap, builder->components, component_count) ||
        !EXTEND(heap, fixer->given_volumes, component_count))
        return false;
    measure_components(fixer);
    choose_windings(fixer);
    return true;
}

bool builder_find_components(mesh_builder_t *builder) {
    ASSERT(builder->open_count == 0);
    winding_fixer_t fixer = {.builder = builder};
    registry_t arrays = LOCAL_REGISTRY(6);
    REGISTER(&arrays, fixer.sets);
    REGISTER(&arrays, fixer.patches);
    REGISTER(&arrays, fixer.faults);
    REGISTER(&arrays, fixer.balances);
    REGISTER(&arrays, fixer.fan);
    REGISTER(&arrays, fixer.given_volumes);
    const bool allocated = find_components(&fixer);
    registry_release(&builder->heap, &arrays);
    return allocated;
}
