// A sparse symmetric matrix in doubles, and its factors L D L^T.
//
// The pattern is built once, row by row, with the fill-in that the elimination tree gives (Joseph Liu, "The
// Role of Elimination Trees in Sparse Factorization", 1990). The rows are eliminated in their order. The
// matrix is block diagonal, and threads may work on different blocks at once.
#pragma once

#include "base/registry.h"

#define sparse_register ed__sparse_register
#define sparse_reset ed__sparse_reset
#define sparse_mark ed__sparse_mark
#define sparse_add_row ed__sparse_add_row
#define sparse_take_row ed__sparse_take_row
#define sparse_factor ed__sparse_factor
#define sparse_solve_lower ed__sparse_solve_lower
#define sparse_solve_upper ed__sparse_solve_upper

// An entry to the left of the diagonal.
typedef struct sparse_entry {
    double value, factor; // of the matrix, and of L
    uint32_t column;
} sparse_entry_t;

typedef struct sparse_row {
    double diagonal;
    double least_pivot;   // a pivot no larger than this is rounding
    double inverse_pivot; // 0 if the row is skipped, or depends on those before it
    double x;             // the row's part of the vector that is being solved for
    double work;          // 0 between calls
    uint32_t first_entry, entry_count;
    uint32_t parent, mark; // for building the pattern
    bool is_skipped;       // the row and its column are left out of the factors
} sparse_row_t;

typedef struct sparse {
    ARRAY(sparse_row_t) rows;
    ARRAY(sparse_entry_t) entries;
    uint32_t first_marked; // of the next row's columns
} sparse_t;

// The rows of one block.
typedef struct sparse_block {
    uint32_t begin, end;
} sparse_block_t;

void sparse_register(sparse_t *matrix, registry_t *scratch);
void sparse_reset(sparse_t *matrix);

// Gives the next row an entry in an earlier row's column.
void sparse_mark(sparse_t *matrix, uint32_t column);

// Adds a row with the marked entries. Returns false when out of memory.
bool sparse_add_row(heap_t *heap, sparse_t *matrix);

// Sets a row's entries from the `work` of their columns.
void sparse_take_row(const sparse_t *matrix, uint32_t row);

void sparse_factor(const sparse_t *matrix, sparse_block_t block);

// These two replace x with L^-1 x, and with L^-T x.
void sparse_solve_lower(const sparse_t *matrix, sparse_block_t block);
void sparse_solve_upper(const sparse_t *matrix, sparse_block_t block);
