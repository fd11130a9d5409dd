// Measures the memory and the time that it takes to build meshes of up to a million triangles.
#include "io/clock.h"
#include "math/math.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 3 };

typedef struct meter {
    size_t held, peak;
} meter_t;

static void *allocate(void *context, size_t size, size_t alignment) {
    meter_t *meter = context;
    meter->held += size;
    if (meter->held > meter->peak) meter->peak = meter->held;
    return aligned_alloc(alignment, round_up(size, alignment));
}

static void release(void *context, void *memory, size_t size) {
    ((meter_t *)context)->held -= size;
    free(memory);
}

// A grid of side by side cells, both as hills and rolled into a bumpy torus. All have material indices.
typedef struct model {
    uint32_t side;
    float *heights;
    vec_t *vertices;
    uint32_t *indices;
    uint8_t *materials;
} model_t;

static void fill_cell(const model_t *model, uint32_t column, uint32_t row) {
    const uint32_t side = model->side;
    const double along = 2 * (double)PI * column / side;
    const double around = 2 * (double)PI * row / side;
    const double bump = sin(17 * along) * cos(11 * around);
    const double reach = 100 + (30 + bump) * cos(around);
    const size_t cell = (size_t)row * side + column;
    model->heights[cell + row] = (float)bump;
    model->vertices[cell] =
        (vec_t){(float)(reach * cos(along)), (float)((30 + bump) * sin(around)), (float)(reach * sin(along))};
    static const uint32_t steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (size_t k = 0; k < 6; ++k)
        model->indices[6 * cell + k] = (row + steps[k][1]) % side * side + (column + steps[k][0]) % side;
}

typedef enum mesh_kind { HEIGHT_FIELD, CLOSED_STATIC, CLOSED_WITH_HULL, MESH_KIND_COUNT } mesh_kind_t;

static ed3_mesh *build(const model_t *model, mesh_kind_t kind, ed_allocator allocator) {
    if (kind == HEIGHT_FIELD) {
        ed3_height_field_def def;
        ed3_height_field_def_init(&def);
        def.heights = model->heights;
        def.columns = def.rows = model->side + 1;
        def.materials = model->materials;
        def.allocator = allocator;
        return ed3_mesh_create_height_field(&def, NULL);
    }
    ed3_mesh_def def;
    ed3_mesh_def_init(&def);
    def.vertices = model->vertices;
    def.vertex_count = (size_t)model->side * model->side;
    def.indices = model->indices;
    def.index_count = 6 * def.vertex_count;
    def.materials = model->materials;
    def.level_only = kind == CLOSED_STATIC;
    def.allocator = allocator;
    return ed3_mesh_create(&def, NULL);
}

// Prints the fastest of a few runs.
static bool measure(const model_t *model, mesh_kind_t kind) {
    static const char *const names[MESH_KIND_COUNT] = {"height field", "closed, level only",
                                                       "closed, with a hull"};
    const double triangles = 2.0 * model->side * model->side;
    meter_t meter = {0};
    double seconds = INFINITY;
    size_t bytes = 0;
    for (int run = 0; run < RUNS; ++run) {
        const double start = clock_seconds();
        ed3_mesh *mesh = build(model, kind, (ed_allocator){allocate, release, &meter});
        seconds = fmin(seconds, clock_seconds() - start);
        if (!mesh) return false;
        bytes = meter.held;
        ed3_mesh_release(mesh);
    }
    printf("%-20s %9.0f | %10.1f %10.1f | %8.1f %14.1f\n", names[kind], triangles, (double)bytes / triangles,
           (double)meter.peak / triangles, 1e3 * seconds, 1e9 * seconds / (triangles * log2(triangles)));
    return true;
}

static bool measure_size(uint32_t side, mesh_kind_t kind) {
    const size_t points = (size_t)(side + 1) * (side + 1);
    const model_t model = {side, calloc(points, sizeof(float)), calloc(points, sizeof(vec_t)),
                           calloc(6 * points, sizeof(uint32_t)), calloc(2 * points, 1)};
    const bool has_room = model.heights && model.vertices && model.indices && model.materials;
    for (uint32_t cell = 0; has_room && cell < side * side; ++cell)
        fill_cell(&model, cell % side, cell / side);
    const bool is_done = has_room && measure(&model, kind);
    free(model.heights);
    free(model.vertices);
    free(model.indices);
    free(model.materials);
    return is_done;
}

int main(void) {
    static const uint32_t sides[] = {71, 224, 708};
    printf("Building a mesh\n%-20s %9s | %10s %10s | %8s %14s\n", "", "triangles", "bytes each", "at peak",
           "ms", "ns / n log2 n");
    for (mesh_kind_t kind = 0; kind < MESH_KIND_COUNT; ++kind) {
        for (size_t i = 0; i < COUNT_OF(sides); ++i) {
            if (!measure_size(sides[i], kind)) return 1;
        }
    }
    return 0;
}
