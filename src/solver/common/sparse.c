#include "solver/common/sparse.h"

#define FOR_EACH_ENTRY(entry, row)                                                                           \
    for (uint32_t entry = (row)->first_entry; (entry) < (row)->first_entry + (row)->entry_count; ++(entry))

void sparse_register(sparse_t *matrix, registry_t *scratch) {
    REGISTER(scratch, matrix->rows);
    REGISTER(scratch, matrix->entries);
}

void sparse_reset(sparse_t *matrix) {
    matrix->rows.count = matrix->entries.count = matrix->first_marked = 0;
}

void sparse_mark(sparse_t *matrix, uint32_t column) {
    ASSERT(column < matrix->rows.count);
    matrix->rows.data[column].mark = matrix->rows.count;
    matrix->first_marked = min_u32(matrix->first_marked, column);
}

// An entry in a column fills in that of the column's parent, which is the first later row that has it too.
bool sparse_add_row(heap_t *heap, sparse_t *matrix) {
    const uint32_t row = matrix->rows.count;
    const uint32_t first_entry = matrix->entries.count;
    if (!RESERVE_MORE(heap, matrix->rows, 1) ||
        !RESERVE_MORE(heap, matrix->entries, row - matrix->first_marked))
        return false;
    for (uint32_t column = matrix->first_marked; column < row; ++column) {
        sparse_row_t *earlier = &matrix->rows.data[column];
        if (earlier->mark != row) continue;
        PUSH(matrix->entries) = (sparse_entry_t){.column = column};
        if (earlier->parent == NO_INDEX) earlier->parent = row;
        if (earlier->parent != row) matrix->rows.data[earlier->parent].mark = row;
    }
    PUSH(matrix->rows) = (sparse_row_t){
        .first_entry = first_entry, .entry_count = matrix->entries.count - first_entry, .parent = NO_INDEX};
    matrix->first_marked = matrix->rows.count;
    return true;
}

void sparse_take_row(const sparse_t *matrix, uint32_t row) {
    FOR_EACH_ENTRY(i, &matrix->rows.data[row]) {
        sparse_entry_t *entry = &matrix->entries.data[i];
        entry->value = matrix->rows.data[entry->column].work;
        matrix->rows.data[entry->column].work = 0;
    }
}

// For row k, the work of column j is L_kj D_j = A_kj - sum(L_ji L_ki D_i), over the columns i before j.
static void factor_row(const sparse_t *matrix, sparse_row_t *row) {
    sparse_row_t *rows = matrix->rows.data;
    sparse_entry_t *entries = matrix->entries.data;
    double pivot = row->diagonal;
    FOR_EACH_ENTRY(i, row) {
        sparse_row_t *earlier = &rows[entries[i].column];
        entries[i].factor = 0;
        if (earlier->inverse_pivot == 0) continue;
        double work = entries[i].value;
        FOR_EACH_ENTRY(j, earlier) work -= entries[j].factor * rows[entries[j].column].work;
        earlier->work = work;
        entries[i].factor = work * earlier->inverse_pivot;
        pivot -= work * entries[i].factor;
    }
    FOR_EACH_ENTRY(i, row) rows[entries[i].column].work = 0;
    row->inverse_pivot = (row->diagonal < 0 ? -pivot : pivot) > row->least_pivot ? 1 / pivot : 0;
}

void sparse_factor(const sparse_t *matrix, sparse_block_t block) {
    for (uint32_t i = block.begin; i < block.end; ++i) {
        sparse_row_t *row = &matrix->rows.data[i];
        row->inverse_pivot = 0;
        if (!row->is_skipped) factor_row(matrix, row);
    }
}

void sparse_solve_lower(const sparse_t *matrix, sparse_block_t block) {
    sparse_row_t *rows = matrix->rows.data;
    const sparse_entry_t *entries = matrix->entries.data;
    for (uint32_t i = block.begin; i < block.end; ++i) {
        if (rows[i].is_skipped) continue;
        double x = rows[i].x;
        FOR_EACH_ENTRY(j, &rows[i]) x -= entries[j].factor * rows[entries[j].column].x;
        rows[i].x = x;
    }
}

void sparse_solve_upper(const sparse_t *matrix, sparse_block_t block) {
    sparse_row_t *rows = matrix->rows.data;
    const sparse_entry_t *entries = matrix->entries.data;
    for (uint32_t i = block.end; i-- > block.begin;) {
        const double x = rows[i].x;
        if (x == 0) continue;
        FOR_EACH_ENTRY(j, &rows[i]) rows[entries[j].column].x -= entries[j].factor * x;
    }
}
