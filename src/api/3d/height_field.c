// Height fields.
#include "fields/3d/height_field.h"
#include "check/fields.h"
#include "geometry/mesh/3d/height_field.h"

#include "api/mesh.h"

#include <stdio.h>

void ed3_height_field_def_init_sized(ed3_height_field_def *def, size_t size) {
    def_init(def, size, &height_field_defaults.header);
}

// The spacings' ranges depend on the counts, so they come before the table's.
static bool check_grid(call_t *call, ed3_height_field_def *def) {
    uint32_t columns = def->columns;
    uint32_t rows = def->rows;
    if (!CHECK_SETTING(call, height_field, columns, columns) ||
        !CHECK_SETTING(call, height_field, rows, rows))
        return false;
    if (2 * (uint64_t)(def->columns - 1) * (def->rows - 1) > MAX_MESH_FACETS) {
        return call_fail(call, ED_ERROR_OUT_OF_RANGE, "%u columns and %u rows make more than %d facets",
                         def->columns, def->rows, MAX_MESH_FACETS);
    }
    const double longest = (double)ED_MAX_SIZE;
    return check_positive(call, def->column_spacing, ED_MIN_SIZE, longest / (def->columns - 1),
                          "column_spacing") &&
           check_positive(call, def->row_spacing, ED_MIN_SIZE, longest / (def->rows - 1), "row_spacing") &&
           check_fields(call, height_field_fields(), def, NULL);
}

static bool check_heights(call_t *call, const ed3_height_field_def *def) {
    for (uint32_t i = 0; i < def->columns * def->rows; ++i) {
        if (fabsf(def->heights[i]) <= ED_MAX_SIZE) continue;
        char item[80];
        (void)snprintf(item, sizeof item, "heights[%u], in column %u of row %u,", i, i % def->columns,
                       i / def->columns);
        return check_range(call, def->heights[i], -ED_MAX_SIZE, ED_MAX_SIZE, item);
    }
    return true;
}

static bool check_holes(call_t *call, const ed3_height_field_def *def) {
    for (uint32_t cell = 0; cell < (def->columns - 1) * (def->rows - 1); ++cell) {
        if (!def->holes || !def->holes[cell]) return true;
    }
    return call_fail(call, ED_ERROR_OUT_OF_RANGE, "holes leaves out every cell, so the mesh has no facets");
}

ed3_mesh *ed3_mesh_create_height_field(const ed3_height_field_def *def, ed_error *error) {
    call_t call = call_begin(__func__, error);
    ed3_height_field_def own = height_field_defaults;
    mesh_t *mesh = NULL;
    if (def_take(&call, height_field_fields(), def, &own) && check_allocator(&call, &own.allocator) &&
        check_pointer(&call, own.heights, "heights") && check_grid(&call, &own) &&
        check_heights(&call, &own) && check_holes(&call, &own))
        check_mesh_built(&call, height_field_build(&own, &mesh));
    call_end(&call);
    return mesh;
}
