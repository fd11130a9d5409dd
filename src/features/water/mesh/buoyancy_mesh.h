// A buoyancy mesh: the closed surface of the volume that a body displaces, laid out for integrating its
// submerged part in SIMD lanes.
//
// The mesh is in the body's axes, about its own centroid. A point x is written in homogeneous form,
// X = (1, x), so that its depth under a plane is a dot product, and the moments of a surface are one
// symmetric matrix: the integral of X X^T.
//
// Facets come in packets of eight, under a BVH with eight children to a node. A node has the sums for each
// child, so that only packets at the waterline need be opened.
#pragma once

#include "features/water/mesh/facets.h"
#include "features/water/mesh/names.h"
#include "math/symmetric.h"
#include "solver/records.h"

enum {
    PACKET = 8,
    HOMOGENEOUS_DIM = DIM + 1,
    MOMENTS_SIZE = TRIANGLE(HOMOGENEOUS_DIM),
    WETTED_AREA_SIZE = TRIANGLE(DOFS),
    MAX_BUOYANCY_MESH_LEVELS = 10
};

// Eight facets. A spare lane has an area of 0.
typedef struct facet_packet {
    float corners[DIM][DIM][PACKET];
    float normal[DIM][PACKET];
    float area[PACKET];
} facet_packet_t;

// The layout of a summary: the sums over some facets. First, for each axis, come the moments of their
// projection along it, which counts as positive where they face down it. Then comes their wetted-area matrix:
// the integral of J J^T, with J = (n, x cross n), so that J . v is how fast a twist v drives a point into the
// water.
enum { SUMMARY_WETTED_AREA = DIM * MOMENTS_SIZE, SUMMARY_SIZE = SUMMARY_WETTED_AREA + WETTED_AREA_SIZE };

typedef struct buoyancy_node {
    float center[DIM][PACKET], half[DIM][PACKET];
    float summary[SUMMARY_SIZE][PACKET];
} buoyancy_node_t;

// Item i of a level has the items from 8 i of the level below as its children. Level 0 is the packets.
typedef struct buoyancy_mesh {
    uint64_t key;
    size_t size;  // in bytes
    bool is_used; // the cache's mark
    uint32_t top; // the top level, which has one node if it is above 0
    uint32_t counts[MAX_BUOYANCY_MESH_LEVELS];
    const facet_packet_t *packets;
    const bool *is_small; // by packet: its facets are small against `thickness`
    const buoyancy_node_t *nodes[MAX_BUOYANCY_MESH_LEVELS];

    vec_t centroid; // in the parts' frame
    aabb_t bounds;
    float volume, thickness, radius;
    float wetted_area[WETTED_AREA_SIZE];
} buoyancy_mesh_t;

// Writes a packet's summary, of SUMMARY_SIZE floats.
typedef void summarize_fn(const facet_packet_t *packet, float *summary);

typedef struct buoyancy_mesh_tools {
    heap_t *heap;
    const tree_kernels_t *tree_kernels;
    summarize_fn *summarize;
} buoyancy_mesh_tools_t;

// Builds the mesh of the union of the parts, so that overlaps count once. With `subdivisions` above 0, no
// facet is much longer than the mesh's longest side over 2^subdivisions. Returns null when out of memory.
buoyancy_mesh_t *buoyancy_mesh_build(const buoyancy_mesh_tools_t *tools, const part_t *parts, uint32_t count,
                                     uint32_t subdivisions);
