// Turns the engine's drawing of a geometry into a model's vertices.
#include "tools/view/models.h"

#include "math/math.h"

#include <stdlib.h>

#define CREASE_COSINE 0.77F // facets that meet at more than 40 degrees keep their edge
#define WELDING_CELLS 65536 // across half a model

typedef struct corner {
    long cell[3];
    size_t vertex;
    vec_t area; // along its facet's normal
} corner_t;

static int compare_cells(const void *first, const void *second) {
    const corner_t *a = first;
    const corner_t *b = second;
    for (int axis = 0; axis < 3; ++axis)
        if (a->cell[axis] != b->cell[axis]) return a->cell[axis] < b->cell[axis] ? -1 : 1;
    return 0;
}

// Returns the triangles' corners, sorted so that those at one position are together.
static corner_t *sorted_corners(const sketch_list_t *triangles) {
    float extent = ED_MIN_SIZE;
    for (size_t i = 0; i < triangles->count; ++i)
        extent = max_float(extent, vec_largest(vec_abs(triangles->items[i].at)));
    corner_t *corners = allocate(triangles->count, sizeof *corners);
    for (size_t i = 0; i < triangles->count; ++i) {
        const sketch_vertex_t *facet = &triangles->items[i - i % 3];
        corners[i].vertex = i;
        corners[i].area = vec_cross(vec_sub(facet[1].at, facet[0].at), vec_sub(facet[2].at, facet[0].at));
        for (int axis = 0; axis < 3; ++axis)
            corners[i].cell[axis] = lrintf(vec_at(triangles->items[i].at, axis) / extent * WELDING_CELLS);
    }
    qsort(corners, triangles->count, sizeof *corners, compare_cells);
    return corners;
}

// Weighting by area keeps a large flat face flat where a small curve leaves it.
static vec_t smooth_normal(vec_t own_area, const corner_t *around, size_t count) {
    const vec_t own = vec_normalize_or(own_area, vec_axis(1));
    vec_t sum = {0};
    for (size_t i = 0; i < count; ++i)
        if (vec_dot(own, around[i].area) > CREASE_COSINE * vec_length(around[i].area))
            sum = vec_add(sum, around[i].area);
    return vec_normalize_or(sum, own);
}

static void add_facets(model_t *model, const sketch_t *drawing) {
    for (size_t i = 0; i < drawing->triangles.count; ++i)
        *list_add(&model->vertices) = (model_vertex_t){drawing->triangles.items[i].at, vec_axis(2)};
}

void model_shape_solid(model_t *model, const sketch_t *drawing) {
    add_facets(model, drawing);
    const size_t count = drawing->triangles.count;
    corner_t *corners = sorted_corners(&drawing->triangles);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_cells(&corners[first], &corners[end]) == 0)
            ++end;
        for (size_t i = first; i < end; ++i)
            model->vertices.items[corners[i].vertex].normal =
                smooth_normal(corners[i].area, &corners[first], end - first);
    }
    free(corners);
}

// An edge becomes two triangles with no width, which the shader widens to the left of each vertex's normal.
void model_shape_flat(model_t *model, const sketch_t *drawing) {
    add_facets(model, drawing);
    for (size_t i = 0; i + 1 < drawing->lines.count; i += 2) {
        const vec_t a = drawing->lines.items[i].at;
        const vec_t b = drawing->lines.items[i + 1].at;
        const vec_t along = vec_normalize_or(vec_sub(b, a), vec_axis(0));
        const vec_t back = vec_neg(along);
        const model_vertex_t strip[] = {{a, back}, {b, back}, {b, along}, {a, back}, {b, along}, {a, along}};
        for (size_t k = 0; k < COUNT_OF(strip); ++k)
            *list_add(&model->vertices) = strip[k];
    }
}
