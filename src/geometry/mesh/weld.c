// Welding a mesh's vertices.
//
// In their given order, each vertex joins the first kept one that is within the tolerance, or else is kept
// itself. So none moves by more than the tolerance, however many near ones there are in a row. Kept vertices
// are found through a spatial hash, and are too far apart for a cell to hold more than a fixed number.
#include "geometry/mesh/builder.h"

#include <string.h>

#define WELD_FRACTION 1e-6F // of the mesh's longest side
#define CELL_SIZE 8         // in tolerances

typedef struct welder {
    mesh_builder_t *builder;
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

// Marks the vertices that some facet uses, and returns their bounds.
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

static void init_grid(welder_t *welder, aabb_t bounds) {
    const float size = max_float(vec_largest(vec_sub(bounds.high, bounds.low)), ED_MIN_SIZE);
    welder->builder->tolerance = WELD_FRACTION * size;
    const double cell = CELL_SIZE * (double)welder->builder->tolerance;
    welder->cells_per_meter = 1 / cell;
    welder->origin = dvec_add_scaled(dvec_from(bounds.low), dvec_from(vec_splat(1)), -cell / 2);
}

// Finds the cell that holds a point, once it has been moved by `translation` along each axis.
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
    const mesh_builder_t *builder = welder->builder;
    uint32_t first = NO_INDEX;
    for (uint32_t kept = *bucket_of(welder, cell); kept != NO_INDEX; kept = welder->next.data[kept]) {
        if (vec_largest(vec_abs(vec_sub(builder->vertices.data[kept], point))) <= builder->tolerance)
            first = min_u32(first, kept);
    }
    return first;
}

// Returns the first kept vertex within the tolerance, or NO_INDEX. The search reaches into a second cell on
// the axes that are in `straddled`, and visits each subset of them.
static uint32_t first_near(const welder_t *welder, vec_t point) {
    const double reach = 1.001 * (double)welder->builder->tolerance;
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
    const uint32_t nearby = first_near(welder, point);
    if (nearby != NO_INDEX) return nearby;
    uint32_t cell[DIM];
    find_cell(welder, point, 0, cell);
    uint32_t *bucket = bucket_of(welder, cell);
    ASSERT(welder->next.count == welder->builder->vertices.count &&
           welder->next.count < welder->next.capacity);
    PUSH(welder->next) = *bucket;
    *bucket = welder->builder->vertices.count;
    PUSH(welder->builder->vertices) = vec_add(point, vec_splat(0)); // -0 + 0 = 0
    return *bucket;
}

// Keeps the facets whose corners are still distinct.
static void keep_facets(const welder_t *welder) {
    mesh_builder_t *builder = welder->builder;
    for (uint32_t facet = 0; facet < welder->source->facet_count; ++facet) {
        uint32_t *corners = &builder->indices.data[builder->indices.count];
        for (uint32_t k = 0; k < DIM; ++k)
            corners[k] = welder->new_index.data[given_vertex(welder->source, facet, k)];
        bool has_repeat = false;
        for (uint32_t k = 0; k < DIM; ++k)
            has_repeat |= corners[k] == corners[(k + 1) % DIM];
        if (has_repeat) continue;
        builder->indices.count += DIM;
        PUSH(builder->origins) = facet;
    }
    builder->facet_count = builder->indices.count / DIM;
}

void builder_drop_unused(mesh_builder_t *builder, uint32_t *remap) {
    memset(remap, 0, builder->vertices.count * sizeof *remap);
    for (uint32_t i = 0; i < builder->indices.count; ++i)
        remap[builder->indices.data[i]] = 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < builder->vertices.count; ++i) {
        if (!remap[i]) continue;
        builder->vertices.data[count] = builder->vertices.data[i];
        remap[i] = count++;
    }
    builder->vertices.count = count;
    for (uint32_t i = 0; i < builder->indices.count; ++i)
        builder->indices.data[i] = remap[builder->indices.data[i]];
}

static void weld(welder_t *welder) {
    const mesh_source_t *source = welder->source;
    init_grid(welder, mark_used(welder));
    for (uint32_t i = 0; i < source->vertex_count; ++i) {
        if (welder->new_index.data[i] != NO_INDEX)
            welder->new_index.data[i] = weld_vertex(welder, source->vertices[i]);
    }
    keep_facets(welder);
    if (welder->builder->facet_count < source->facet_count)
        builder_drop_unused(welder->builder, welder->next.data);
}

bool builder_weld(mesh_builder_t *builder, const mesh_source_t *source) {
    heap_t *heap = &builder->heap;
    const uint32_t max_kept = min_u32(source->vertex_count, DIM * source->facet_count);
    welder_t welder = {builder, source, .bucket_bits = highest_bit(max_kept) + 1};
    const bool allocated = RESERVE(heap, builder->vertices, max_kept) &&
                           RESERVE(heap, builder->indices, (size_t)DIM * source->facet_count) &&
                           RESERVE(heap, builder->origins, source->facet_count) &&
                           RESERVE(heap, welder.next, max_kept) &&
                           fill_with_no_index(heap, &welder.new_index, source->vertex_count) &&
                           fill_with_no_index(heap, &welder.buckets, 1U << welder.bucket_bits);
    if (allocated) weld(&welder);
    RELEASE(heap, welder.next);
    RELEASE(heap, welder.new_index);
    RELEASE(heap, welder.buckets);
    return allocated;
}
