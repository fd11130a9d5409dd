// A shell: the closed surface of what a body displaces, laid out for measuring its wet part in lanes.
//
// It is in the body's axes, about its own centroid. A point x is written X = (1, x), so that a plane's depth
// there is a dot product, and the moments of a surface are one symmetric matrix: the integral of X X^T.
//
// Facets come in packets of eight, under a tree with eight children to a node. A node has the sums for each
// child, so that only packets at the waterline need be opened.
#pragma once

#include "features/water/mesh/facets.h"
#include "features/water/names.h"
#include "math/symmetric.h"
#include "solver/records.h"

enum {
    PACKET = 8,
    LIFTED_DIM = DIM + 1,
    MOMENTS_SIZE = TRIANGLE(LIFTED_DIM),
    EXPOSURE_SIZE = TRIANGLE(FREEDOMS),
    MAX_SHELL_LEVELS = 10
};

// A lane with nothing in it has no area.
typedef struct packet {
    float corners[DIM][DIM][PACKET];
    float normal[DIM][PACKET];
    float area[PACKET];
} packet_t;

// What is summed over some facets. First, for each axis, the moments of their shadow along it, which counts
// as positive where they face down it. Then their exposure: the integral of J J^T, with J = (n, x cross n),
// so that J . v is how fast a motion v drives a point into the water.
enum { SUMMARY_EXPOSURE = DIM * MOMENTS_SIZE, SUMMARY_SIZE = SUMMARY_EXPOSURE + EXPOSURE_SIZE };

typedef struct shell_node {
    float center[DIM][PACKET], half[DIM][PACKET];
    float summary[SUMMARY_SIZE][PACKET];
} shell_node_t;

// Item i of a level has the items from 8 i of the level below as its children. Level 0 is the packets.
typedef struct shell {
    uint64_t key;
    size_t size;  // in bytes
    bool is_used; // for the cache
    uint32_t top; // level; above 0, it has one node
    uint32_t counts[MAX_SHELL_LEVELS];
    const packet_t *packets;
    const bool *is_small; // for each packet: its facets are, against the shell's thickness
    const shell_node_t *nodes[MAX_SHELL_LEVELS];

    vec_t centroid; // in the parts' frame
    aabb_t bounds;
    float volume, thickness, radius;
    float exposure[EXPOSURE_SIZE];
} shell_t;

// A packet's part of a node: it writes SUMMARY_SIZE floats.
typedef void summarize_fn(const packet_t *packet, float *summary);

typedef struct shell_tools {
    heap_t *heap;
    const tree_kernels_t *tree_kernels;
    summarize_fn *summarize;
} shell_tools_t;

// Overlapping parts count once. With a `fineness` above 0, no facet is much longer than the shell's longest
// side over 2^fineness. Null when out of memory.
shell_t *shell_build(const shell_tools_t *tools, const part_t *parts, uint32_t count, uint32_t fineness);
