// Welding a mesh's vertices.
//
// In their given order, each vertex joins the first kept one that is within the tolerance, or else is kept
// itself. So none moves by more than the tolerance, however many near ones there are in a row. Kept vertices
// are found through a hashed grid, and are too far apart for a cell to hold more than a fixed number.
#include "geometry/mesh/builder.h"

#include <string.h>

#define WELD_SHARE 1e-6F // of the mesh's longest side
#define CELL_SIZE 8      // in tolerances

typedef struct welder {
    draft_t *draft;
    const mesh_source_t *source;
    indices_t new_index; // by given vertex; NO_INDEX for one that no facet uses
    indices_t buckets;   // each starts a list of kept vertices; there are 2^bucket_bits
    indices_t next;      // in such a list
    uint32_t bucket_bits;
    dvec_t origin; // of the grid
    double cells_per_meter;
} welder_t;

static bool fill_with_no_index(heap_t *heap, indices_t *array, uint32_t count) {
    if (!RESERVE(heap, *array, count)) return false;
    memset(array->data, 0xFF, count * sizeof *array->data);
    return true;
}

static uint32_t given_vertex(const mesh_source_t *source, uint32_t facet, uint32_t corner) {
    if (source->indices) return source->indices[DIM * facet + corner];
    return unindexed_vertex(facet, corner, source->vertex_count);
}

// Returns the bounds of the vertices that are used.
static aabb_t mark_used(welder_t *welder) {
    const mesh_source_t *source = welder->source;
    aabb_t bounds = aabb_empty();
    for (uint32_t facet = 0; facet < source->facet_count; ++facet) {
        for (uint32_t k = 0; k < DIM; ++k)
            welder->new_index.data[given_vertex(source, facet, k)] = 0;
    }
    for (uint32_t i = 0; i < source->vertex_count; ++i) {
        if (welder->new_index.data[i] != NO_INDEX)
            bounds = aabb_union(bounds, (aabb_t){source->vertices[i], source->vertices[i]});
    }
    return bounds;
}

static void lay_grid(welder_t *welder, aabb_t bounds) {
    const float size = max_float(vec_largest(vec_sub(bounds.high, bounds.low)), ED_MIN_SIZE);
    welder->draft->tolerance = WELD_SHARE * size;
    const double cell = CELL_SIZE * (double)welder->draft->tolerance;
    welder->cells_per_meter = 1 / cell;
    welder->origin = dvec_add_scaled(dvec_from(bounds.low), dvec_from(vec_splat(1)), -cell / 2);
}

// The cell that holds a point, once it has been moved by `shift` along each axis.
static void find_cell(const welder_t *welder, vec_t point, double translation, uint32_t cell[DIM]) {
    const dvec_t offset = dvec_sub(dvec_from(point), welder->origin);
    FOR_EACH_AXIS cell[axis] = (uint32_t)((offset.at[axis] + translation) * welder->cells_per_meter);
}

// Fibonacci hashing.
static uint32_t *bucket_of(const welder_t *welder, const uint32_t cell[DIM]) {
    uint64_t hash = 0;
    FOR_EACH_AXIS hash = ((hash ^ hash >> 32U) + cell[axis]) * UINT64_C(0x9E3779B97F4A7C15);
    return &welder->buckets.data[hash >> (64 - welder->bucket_bits)];
}

static uint32_t first_near_in(const welder_t *welder, const uint32_t cell[DIM], vec_t point) {
    const draft_t *draft = welder->draft;
    uint32_t first = NO_INDEX;
    for (uint32_t kept = *bucket_of(welder, cell); kept != NO_INDEX; kept = welder->next.data[kept]) {
        if (vec_largest(vec_abs(vec_sub(draft->vertices.data[kept], point))) <= draft->tolerance)
            first = min_u32(first, kept);
    }
    return first;
}

// The search reaches into a second cell on the axes that are in `straddled`, and visits each subset of them.
static uint32_t first_near(const welder_t *welder, vec_t point) {
    const double reach = 1.001 * (double)welder->draft->tolerance;
    uint32_t low[DIM];
    uint32_t high[DIM];
    find_cell(welder, point, -reach, low);
    find_cell(welder, point, reach, high);
    uint32_t straddled = 0;
    FOR_EACH_AXIS straddled |= (high[axis] - low[axis]) << axis;
    uint32_t first = first_near_in(welder, low, point);
    for (uint32_t subset = straddled; subset; subset = (subset - 1) & straddled) {
        uint32_t cell[DIM];
        FOR_EACH_AXIS cell[axis] = low[axis] + (subset >> axis & 1U);
        first = min_u32(first, first_near_in(welder, cell, point));
    }
    return first;
}

static uint32_t weld_vertex(welder_t *welder, vec_t point) {
    const uint32_t near_one = first_near(welder, point);
    if (near_one != NO_INDEX) return near_one;
    uint32_t cell[DIM];
    find_cell(welder, point, 0, cell);
    uint32_t *bucket = bucket_of(welder, cell);
    PUSH(welder->next) = *bucket;
    *bucket = welder->draft->vertices.count;
    PUSH(welder->draft->vertices) = vec_add(point, vec_splat(0)); // -0 + 0 = 0
    return *bucket;
}

static void keep_facets(const welder_t *welder) {
    draft_t *draft = welder->draft;
    for (uint32_t facet = 0; facet < welder->source->facet_count; ++facet) {
        uint32_t *corners = &draft->indices.data[draft->indices.count];
        for (uint32_t k = 0; k < DIM; ++k)
            corners[k] = welder->new_index.data[given_vertex(welder->source, facet, k)];
        bool has_repeat = false;
        for (uint32_t k = 0; k < DIM; ++k)
            has_repeat |= corners[k] == corners[(k + 1) % DIM];
        if (has_repeat) continue;
        draft->indices.count += DIM;
        PUSH(draft->origins) = facet;
    }
    draft->facet_count = draft->indices.count / DIM;
}

void draft_drop_unused(draft_t *draft, uint32_t *places) {
    memset(places, 0, draft->vertices.count * sizeof *places);
    for (uint32_t i = 0; i < draft->indices.count; ++i)
        places[draft->indices.data[i]] = 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->vertices.count; ++i) {
        if (!places[i]) continue;
        draft->vertices.data[count] = draft->vertices.data[i];
        places[i] = count++;
    }
    draft->vertices.count = count;
    for (uint32_t i = 0; i < draft->indices.count; ++i)
        draft->indices.data[i] = places[draft->indices.data[i]];
}

static void weld(welder_t *welder) {
    const mesh_source_t *source = welder->source;
    lay_grid(welder, mark_used(welder));
    for (uint32_t i = 0; i < source->vertex_count; ++i) {
        if (welder->new_index.data[i] != NO_INDEX)
            welder->new_index.data[i] = weld_vertex(welder, source->vertices[i]);
    }
    keep_facets(welder);
    if (welder->draft->facet_count < source->facet_count) draft_drop_unused(welder->draft, welder->next.data);
}

bool draft_weld(draft_t *draft, const mesh_source_t *source) {
    heap_t *heap = &draft->heap;
    const uint32_t most_kept = min_u32(source->vertex_count, DIM * source->facet_count);
    welder_t welder = {draft, source, .bucket_bits = highest_bit(most_kept) + 1};
    const bool has_room = RESERVE(heap, draft->vertices, most_kept) &&
                          RESERVE(heap, draft->indices, (size_t)DIM * source->facet_count) &&
                          RESERVE(heap, draft->origins, source->facet_count) &&
                          RESERVE(heap, welder.next, most_kept) &&
                          fill_with_no_index(heap, &welder.new_index, source->vertex_count) &&
                          fill_with_no_index(heap, &welder.buckets, 1U << welder.bucket_bits);
    if (has_room) weld(&welder);
    RELEASE(heap, welder.next);
    RELEASE(heap, welder.new_index);
    RELEASE(heap, welder.buckets);
    return has_room;
}
