// Meshes: welded, immutable and reference-counted. A facet has DIM corners: a triangle, or in 2D a segment.
#pragma once

#include "geometry/primitives/geometry.h"
#include "tree/search.h"

#include DIM_HEADER(geometry/mesh, defaults.h)

// Why a mesh is no solid.
typedef enum mesh_flaw {
    MESH_SOUND,
    MESH_OPEN,
    MESH_TANGLED, // it passes through itself, so that no side of it is the inside
    MESH_EMPTY    // it encloses nothing, or is too thin for a hull
} mesh_flaw_t;

// A fold says which way the next facet leaves a ridge: 0 is flat, and a positive one rises towards this
// facet's normal. It grows with the angle, though not evenly.
enum { EDGE_ANGLE_RIGHT = 16000, EDGE_ANGLE_OPEN = INT16_MIN };

// Rounding of the vertices folds a flat mesh by less than this.
enum { FLAT_EDGE_ANGLE = EDGE_ANGLE_RIGHT / 2000 };

// Out of the facet in its plane, and along its normal. It is not of unit length.
typedef struct fold_direction {
    float out, up;
} fold_direction_t;

static inline fold_direction_t fold_direction(int16_t fold) {
    const float turn = (float)fold / EDGE_ANGLE_RIGHT;
    return (fold_direction_t){1 - fabsf(turn), copysignf(1 - fabsf(1 - fabsf(turn)), turn)};
}

enum { FACETS_PER_LEAF = 4 };

// From this facet up to the next run's, keys count on from this one.
typedef struct key_run {
    uint32_t facet, key;
} key_run_t;

enum { MAX_PIECES = 256 };

// As in the definition. A mesh's pieces follow from these and its facets, bit for bit, so a file keeps these
// and never the pieces.
typedef struct piece_settings {
    uint32_t max_pieces;
    float tolerance;
} piece_settings_t;

typedef struct edn_mesh {
    shared_t shared; // it holds `hull`
    const vec_t *vertices;
    const uint32_t *indices; // DIM for each facet, in the order for which facet_normal points out
    uint32_t vertex_count, facet_count;
    uint32_t dropped_count, open_count;
    mesh_flaw_t flaw;
    uint64_t fingerprint; // a hash of its vertices, its indices and `is_solid`
    uint64_t marks;       // a hash of its facets' materials and keys

    // For level geometry
    const int16_t *edge_angles; // DIM for each facet, at the ridge opposite each corner
    const uint8_t *materials;   // by facet; may be null
    const uint32_t *order;      // of the facets; leaf i of the tree has those from FACETS_PER_LEAF i on
    const key_run_t *runs;      // in order; before the first, each facet is its own key
    uint32_t run_count;
    tree_t tree;
    const tree_kernels_t *kernels;
    ed_simd path; // of those
    aabb_t bounds;
    bool is_solid;        // it is closed, and was given facing outwards; one that faces inwards is a room
    bool is_level_only;   // it has no hull
    bool is_height_field; // see mesh_is_grid

    // Only for a mesh that is closed and encloses something. Otherwise null, and zeros.
    const hull_t *hull;
    mass_shape_t mass;
    bool is_convex;

    piece_settings_t piece_settings;
    _Atomic(const struct concave *) concave; // null until mesh_find_pieces; its hull holds it; keep it last
} mesh_t;

// What the user knows a facet by.
static inline uint32_t mesh_facet_key(const mesh_t *mesh, uint32_t facet) {
    uint32_t low = 0; // of the runs that start at or before the facet
    for (uint32_t high = mesh->run_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (mesh->runs[middle].facet <= facet) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? mesh->runs[low - 1].key + (facet - mesh->runs[low - 1].facet) : facet;
}

// Whether its facets are just those of a height field, cell by cell. No more is kept of one than its mesh, in
// the engine or in a save. Never in 2D.
bool mesh_is_grid(const mesh_t *mesh);

// More would overflow a 32-bit size.
enum { MAX_MESH_FACETS = 1 << 26, MAX_MESH_VERTICES = 3 * MAX_MESH_FACETS };

typedef enum mesh_inside {
    INSIDE_UNKNOWN,  // it is found, and the winding mended to suit
    INSIDE_AS_WOUND, // each facet is known to face out of a solid
    INSIDE_NOWHERE   // it is a surface, even if it is closed
} mesh_inside_t;

// What a mesh is made from. It has a facet, its counts and indices are in range, and its vertices are within
// ED_MAX_SIZE of the origin.
typedef struct mesh_source {
    const vec_t *vertices;
    const uint32_t *indices; // if null, each three vertices are a facet, or in 2D each leads to the next
    uint32_t vertex_count, facet_count;
    const uint8_t *materials; // by facet; may be null
    const uint32_t *keys;     // by facet; if null, they count from 0
    mesh_inside_t inside;
    bool is_level_only;
    piece_settings_t piece_settings;
} mesh_source_t;

// `allocator` may be null. Gives ED_ERROR_OUT_OF_RANGE if no facet has any size, ED_ERROR_OUT_OF_MEMORY, or
// ED_OK and a mesh with one reference.
ed_status mesh_build(const mesh_source_t *source, const ed_allocator *allocator, mesh_t **mesh);

// Makes a mesh again from what one was like, without welding or mending. Of `likeness` it reads the vertices,
// indices, materials, runs, counts, flaw, `is_solid`, `is_level_only`, hull, mass and `piece_settings`.
// The indices are in range. It gives the same as mesh_build, with ED_ERROR_OUT_OF_RANGE if any facet has no
// size.
ed_status mesh_rebuild(const mesh_t *likeness, const ed_allocator *allocator, mesh_t **mesh);
