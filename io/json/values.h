// Walks the tree, and reads plain values with checks of their types and ranges.
#pragma once

#include "io/json/names.h"
#include "io/json/reader.h"

// The largest integer that every JSON implementation keeps exactly.
#define MAX_EXACT_WHOLE ((int64_t)1 << 53)

node_t node_member(const node_t *object, const char *key);
bool node_has(const node_t *object, const char *key);
node_t node_item(const node_t *list, size_t index);

// Returns zero for anything but a list.
size_t node_length(const node_t *list);

bool expect_type(const reader_t *reader, const node_t *node, json_type type);
bool expect_items(const reader_t *reader, const node_t *node); // a list that is not empty
bool read_double(const reader_t *reader, const node_t *node, double low, double high, double *to);
bool read_float(const reader_t *reader, const node_t *node, double low, double high, float *to);
bool read_positive(const reader_t *reader, const node_t *node, float low, float high, float *to);
bool read_whole(const reader_t *reader, const node_t *node, int64_t low, int64_t high, int64_t *to);

// Checks that a node is a list of `count` items, which are to be numbers.
bool expect_numbers(const reader_t *reader, const node_t *node, size_t count);

// Reads a list of exactly `count` numbers, each from -limit to limit.
bool read_numbers(const reader_t *reader, const node_t *node, size_t count, double limit, double *to);

// Reads the items of a list to addresses `stride` bytes apart.
bool read_each(const reader_t *reader, const node_t *list, read_fn *read, void *to, size_t stride);

// Reads each member of an object, whatever its key.
bool read_members(const reader_t *reader, const node_t *object, read_fn *read, void *to);

read_fn read_bool;         // bool
read_fn read_text;         // const char *, which lasts as long as the tree
read_fn read_real;         // float
read_fn read_not_negative; // float
read_fn read_size;         // float
read_fn read_mass;         // float; a density too
read_fn read_nothing;      // for a key that the caller reads itself
read_fn read_only_3d;      // for a key that 2D lacks
