#include "geometry/mesh/3d/height_field.h"

typedef struct terrain {
    ARRAY(vec_t) vertices;
    indices_t indices, keys;
    bytes_t materials;
} terrain_t;

// Adds a cell's two triangles, unless it is a hole.
static void add_cell(terrain_t *terrain, const ed3_height_field_def *def, uint32_t column, uint32_t row) {
    const uint32_t cell = row * (def->columns - 1) + column;
    if (def->holes && def->holes[cell]) return;
    const uint32_t near = row * def->columns + column;
    const uint32_t far = near + def->columns;
    const uint32_t halves[2][DIM] = {{near, far, near + 1}, {near + 1, far, far + 1}};
    for (uint32_t half = 0; half < 2; ++half) {
        for (int k = 0; k < DIM; ++k)
            PUSH(terrain->indices) = halves[half][k];
        PUSH(terrain->keys) = 2 * cell + half;
        if (def->materials) PUSH(terrain->materials) = def->materials[cell];
    }
}

static ed_status build(terrain_t *terrain, const ed3_height_field_def *def, mesh_t **mesh) {
    for (uint32_t row = 0; row < def->rows; ++row) {
        for (uint32_t column = 0; column < def->columns; ++column) {
            const float height = def->heights[terrain->vertices.count];
            PUSH(terrain->vertices) =
                (vec_t){(float)column * def->column_spacing, height, (float)row * def->row_spacing};
            if (row && column) add_cell(terrain, def, column - 1, row - 1);
        }
    }
    const mesh_source_t source = {.vertices = terrain->vertices.data,
                                  .indices = terrain->indices.data,
                                  .vertex_count = terrain->vertices.count,
                                  .facet_count = terrain->keys.count,
                                  .materials = terrain->materials.data,
                                  .keys = terrain->keys.data,
                                  .inside = INSIDE_NOWHERE,
                                  .is_level_only = true};
    return mesh_build(&source, &def->allocator, mesh);
}

ed_status height_field_build(const ed3_height_field_def *def, mesh_t **mesh) {
    ASSERT(def->columns >= 2 && def->rows >= 2);
    heap_t heap;
    heap_init(&heap, &def->allocator);
    terrain_t terrain = {0};
    const size_t facets = 2 * (size_t)(def->columns - 1) * (def->rows - 1);
    const bool allocated = RESERVE(&heap, terrain.vertices, (size_t)def->columns * def->rows) &&
                           RESERVE(&heap, terrain.indices, DIM * facets) &&
                           RESERVE(&heap, terrain.keys, facets) &&
                           RESERVE(&heap, terrain.materials, def->materials ? facets : 0);
    const ed_status status = allocated ? build(&terrain, def, mesh) : ED_ERROR_OUT_OF_MEMORY;
    RELEASE(&heap, terrain.vertices);
    RELEASE(&heap, terrain.indices);
    RELEASE(&heap, terrain.keys);
    RELEASE(&heap, terrain.materials);
    return status;
}

bool mesh_is_grid(const mesh_t *mesh) {
    if (mesh->facet_count % 2) return false;
    vec_t last = vec_splat(-1);
    for (uint32_t facet = 0; facet < mesh->facet_count; facet += 2) {
        const uint32_t *corners = &mesh->indices[(size_t)DIM * facet];
        const vec_t near = mesh->vertices[corners[0]];
        const vec_t far = mesh->vertices[corners[5]];
        const vec_t along_z = mesh->vertices[corners[1]];
        const vec_t along_x = mesh->vertices[corners[2]];
        if (near.x < 0 || near.z < 0 || corners[3] != corners[2] || corners[4] != corners[1] ||
            along_z.x != near.x || along_z.z != far.z || along_x.x != far.x || along_x.z != near.z ||
            far.x <= near.x || far.z <= near.z || near.z < last.z || (near.z == last.z && near.x <= last.x))
            return false;
        last = near;
    }
    return true;
}
