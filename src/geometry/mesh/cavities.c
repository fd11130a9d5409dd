// Finding which components of a closed mesh are cavities.
//
// A component's parent is the smallest component that contains it. The component is a cavity if its parent is
// solid and the two were not given the same winding. Containment is tested by the winding numbers of points
// near its corners.
#include "geometry/mesh/builder.h"
#include "geometry/primitives/keyed_sort.h"
#include "tree/search.h"

#include <string.h>

enum { MAX_RAYS = 64 }; // from one component

typedef struct nesting {
    uint32_t first_facet; // in `facets`
    uint32_t parent;      // or NO_INDEX
    bool is_cavity;
} nesting_t;

typedef struct cavity_finder {
    mesh_builder_t *builder;
    const tree_kernels_t *search;
    ARRAY(nesting_t) nestings; // by component
    indices_t facets;          // grouped by component
    ARRAY(keyed_t) order;      // the components, by rising volume
    tree_t roots;              // the components so far that have no parent
    indices_t nearby;          // the roots in the bounds of the candidate parent
    tree_t parent_facets;      // the candidate parent's facets
} cavity_finder_t;

// 1 for a component that was given facing outwards, -1 for inwards, and in between for a mixture.
static double given_orientation(const component_t *component) {
    return component->outward_area / max_double(component->area, DBL_MIN);
}

// A component that was given with very mixed windings is wound like no other.
static bool were_wound_alike(const component_t *a, const component_t *b) {
    return given_orientation(a) * given_orientation(b) > 0.25;
}

static bool all_were_wound_alike(const mesh_builder_t *builder) {
    const component_t *most_mixed = builder->components.data;
    for (uint32_t i = 1; i < builder->components.count; ++i) {
        if (fabs(given_orientation(&builder->components.data[i])) < fabs(given_orientation(most_mixed)))
            most_mixed = &builder->components.data[i];
    }
    for (uint32_t i = 0; i < builder->components.count; ++i) {
        if (!were_wound_alike(&builder->components.data[i], most_mixed)) return false;
    }
    return true;
}

static void list_facets(const cavity_finder_t *finder) {
    const mesh_builder_t *builder = finder->builder;
    uint32_t end = 0;
    for (uint32_t i = 0; i < builder->components.count; ++i) {
        end += builder->components.data[i].facet_count;
        finder->nestings.data[i] = (nesting_t){end, NO_INDEX, false};
    }
    for (uint32_t facet = builder->facet_count; facet-- > 0;)
        finder->facets.data[--finder->nestings.data[builder->component_of.data[facet]].first_facet] = facet;
}

static const uint32_t *facets_of(const cavity_finder_t *finder, uint32_t component) {
    return &finder->facets.data[finder->nestings.data[component].first_facet];
}

// The bits of non-negative doubles are in the order of their values.
static void order_by_volume(const cavity_finder_t *finder) {
    const mesh_builder_t *builder = finder->builder;
    for (uint32_t i = 0; i < builder->components.count; ++i) {
        finder->order.data[i].index = i;
        memcpy(&finder->order.data[i].key, &builder->components.data[i].volume, sizeof(uint64_t));
    }
    sort_keyed(finder->order.data, builder->components.count);
}

// ---- Winding numbers, by rays along x

typedef struct ray {
    const mesh_builder_t *builder;
    const uint32_t *facets; // by leaf
    vec_t origin;
    int winding; // the facets that the ray leaves by, less those that it enters by
} ray_t;

// The region that rays from within a box pass through.
static aabb_t ray_region(aabb_t box) {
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
            corners[k] = dvec_from(vec_sub(builder_corner(ray->builder, facet, k), ray->origin));
        const int crossing = facet_crossing(corners);
        if (crossing * cone_volume(corners) > 0)
            ray->winding += ray->builder->is_flipped.data[facet] ? -crossing : crossing;
    }
}

// A point just inside a component, near one corner of a facet. The corner itself may touch the parent.
static vec_t point_inside(const mesh_builder_t *builder, uint32_t facet, uint32_t corner) {
    const dvec_t origin = dvec_from(builder_corner(builder, facet, corner));
    dvec_t corners[DIM];
    builder_facet(builder, facet, origin, corners);
    const double depth =
        (double)(builder->tolerance + FLT_EPSILON * vec_largest(vec_abs(dvec_round(origin))));
    const dvec_t normal = dvec_normalize_or(facet_normal(corners), dvec_zero());
    dvec_t point = dvec_add_scaled(origin, normal, builder->is_flipped.data[facet] ? depth : -depth);
    for (uint32_t k = 0; k < DIM; ++k)
        point = dvec_add_scaled(point, corners[k], 1.0 / 64);
    return dvec_round(point);
}

static bool lies_inside(const cavity_finder_t *finder, uint32_t component, uint32_t parent) {
    const uint32_t corner_count = DIM * finder->builder->components.data[component].facet_count;
    const uint32_t stride = divide_up(corner_count, MAX_RAYS);
    for (uint32_t i = 0; i < corner_count; i += stride) {
        const vec_t origin = point_inside(finder->builder, facets_of(finder, component)[i / DIM], i % DIM);
        ray_t ray = {finder->builder, facets_of(finder, parent), origin, 0};
        tree_overlap(finder->search, &finder->parent_facets, ray_region((aabb_t){origin, origin}),
                     cross_facets, &ray);
        if (ray.winding == 0) return false;
    }
    return true;
}

// ---- Parents

static bool add_leaf(heap_t *heap, tree_t *tree, uint32_t leaf, aabb_t box) {
    if (!tree_reserve(heap, tree, 1, leaf + 1)) return false;
    tree_insert(tree, leaf, box);
    return true;
}

static void note_nearby(void *context, const uint32_t *leaves, uint32_t count) {
    cavity_finder_t *finder = context;
    for (uint32_t i = 0; i < count; ++i)
        PUSH(finder->nearby) = leaves[i];
}

// Lists the roots whose bounds are within the candidate's, and returns the union of their bounds.
static aabb_t find_nearby(cavity_finder_t *finder, uint32_t parent) {
    const mesh_builder_t *builder = finder->builder;
    const aabb_t outer = builder->components.data[parent].bounds;
    finder->nearby.count = 0;
    tree_overlap(finder->search, &finder->roots, outer, note_nearby, finder);
    aabb_t all = aabb_empty();
    uint32_t kept = 0;
    for (uint32_t i = 0; i < finder->nearby.count; ++i) {
        const aabb_t bounds = builder->components.data[finder->nearby.data[i]].bounds;
        if (aabb_clearance(outer, bounds) < -builder->tolerance) continue;
        finder->nearby.data[kept++] = finder->nearby.data[i];
        all = aabb_union(all, bounds);
    }
    finder->nearby.count = kept;
    return all;
}

// Builds a BVH of the candidate's facets that rays from within `bounds` can cross.
static bool build_parent_bvh(cavity_finder_t *finder, uint32_t parent, aabb_t bounds) {
    mesh_builder_t *builder = finder->builder;
    const float rounding = 2 * FLT_EPSILON * vec_largest(vec_max(vec_abs(bounds.low), vec_abs(bounds.high)));
    const aabb_t region = ray_region(aabb_inflate(bounds, 2 * builder->tolerance + rounding));
    RELEASE(&builder->heap, finder->parent_facets.nodes);
    RELEASE(&builder->heap, finder->parent_facets.leaf_locations);
    finder->parent_facets = (tree_t){0};
    for (uint32_t i = 0; i < builder->components.data[parent].facet_count; ++i) {
        const aabb_t box = builder_facet_bounds(builder, facets_of(finder, parent)[i]);
        if (aabb_overlaps(box, region) && !add_leaf(&builder->heap, &finder->parent_facets, i, box))
            return false;
    }
    return true;
}

// Makes a component the parent of the roots that it contains, and then a root itself.
static bool try_parent(cavity_finder_t *finder, uint32_t parent) {
    const aabb_t bounds = find_nearby(finder, parent);
    if (finder->nearby.count && !build_parent_bvh(finder, parent, bounds)) return false;
    for (uint32_t i = 0; i < finder->nearby.count; ++i) {
        const uint32_t component = finder->nearby.data[i];
        if (!lies_inside(finder, component, parent)) continue;
        ASSERT(finder->nestings.data[component].parent == NO_INDEX);
        finder->nestings.data[component].parent = parent;
        tree_remove(&finder->roots, component);
    }
    return add_leaf(&finder->builder->heap, &finder->roots, parent,
                    finder->builder->components.data[parent].bounds);
}

// Goes from the largest component down, so that a parent is decided before its children.
static void flip_cavities(const cavity_finder_t *finder) {
    const mesh_builder_t *builder = finder->builder;
    nesting_t *nestings = finder->nestings.data;
    for (uint32_t i = builder->components.count; i-- > 0;) {
        const uint32_t component = finder->order.data[i].index;
        const uint32_t parent = nestings[component].parent;
        nestings[component].is_cavity =
            parent != NO_INDEX && !nestings[parent].is_cavity &&
            !were_wound_alike(&builder->components.data[component], &builder->components.data[parent]);
    }
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet)
        builder->is_flipped.data[facet] ^= nestings[builder->component_of.data[facet]].is_cavity;
}

static bool find_cavities(cavity_finder_t *finder) {
    heap_t *heap = &finder->builder->heap;
    const uint32_t count = finder->builder->components.count;
    if (!RESERVE(heap, finder->nestings, count) || !RESERVE(heap, finder->order, count) ||
        !RESERVE(heap, finder->nearby, count) || !RESERVE(heap, finder->facets, finder->builder->facet_count))
        return false;
    list_facets(finder);
    order_by_volume(finder);
    for (uint32_t i = 0; i < count; ++i) {
        if (!try_parent(finder, finder->order.data[i].index)) return false;
    }
    flip_cavities(finder);
    return true;
}

bool builder_flip_cavities(mesh_builder_t *builder) {
    if (builder->components.count == 1 || all_were_wound_alike(builder)) return true;
    cavity_finder_t finder = {.builder = builder, .search = tree_kernels_for(simd_fastest())};
    registry_t arrays = LOCAL_REGISTRY(4 + 2 * TREE_REGISTRY_ENTRIES);
    REGISTER(&arrays, finder.nestings);
    REGISTER(&arrays, finder.facets);
    REGISTER(&arrays, finder.order);
    REGISTER(&arrays, finder.nearby);
    tree_register(&finder.roots, &arrays);
    tree_register(&finder.parent_facets, &arrays);
    const bool allocated = find_cavities(&finder);
    registry_release(&builder->heap, &arrays);
    return allocated;
}
