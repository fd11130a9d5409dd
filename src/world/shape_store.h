// The storage of shapes (colliders) and of their broad-phase proxies. A body with several is a
// compound shape.
#pragma once

#include "base/shared.h"
#include "base/versioned_array.h"
#include "fields/shape.h"
#include "geometry/primitives/geometry.h"
#include "graph/graph.h"
#include "tree/search.h"

#define MAX_MARGIN 0.02F // m; the greatest speculative contact margin

// The part of a shape that the narrow phase and queries read.
typedef struct shape_collision {
    geometry_t geometry;
    transform_t local; // relative to the body's centre of mass, in the body's axes
    uint32_t body;
    float margin;                // the speculative distance: contact points are made this far before touching
    float tolerance;             // contact recycling: a manifold is reused until the pair has moved this far
    bool is_rotated;             // `local` has a rotation
    bool is_one_way;             // one of its materials is one-way
    bool conveys;                // one of its materials has a surface velocity
    bool calls_hook;             // its contacts go through the pre-solve hook
    bool bounces, is_continuous; // one of its materials has restitution; its body is continuous
    bool has_siblings;           // its body has other shapes
} shape_collision_t;

// Returns how far before touching the broad phase pairs a shape. A continuous shape is paired earlier, since
// contact/contact_convex.c keeps contacts between thin continuous faces across a wider gap.
static inline float pairing_distance(const shape_collision_t *collision) {
    return collision->is_continuous
               ? max_float(collision->margin, min_float(16 * collision->margin, MAX_MARGIN / 2))
               : collision->margin;
}

// Whether a dynamic shape gets speculative contacts with other dynamic shapes from beyond the margin. It does
// only where the exact place of the hit matters, or where shapes that passed through each other could hook
// together.
static inline bool shape_speculates(const shape_collision_t *collision) {
    return collision->bounces | collision->is_continuous | collision->has_siblings;
}

// The broad phase has a BVH for each type of body, and one for planes.
typedef enum tree_id {
    TREE_DYNAMIC,
    TREE_KINEMATIC,
    TREE_STATIC,
    TREE_UNBOUNDED,
    TREE_COUNT,
    NO_TREE = TREE_COUNT
} tree_id_t;

// A shape's broad-phase proxy. If two shapes may collide and their `paired` boxes overlap, they have a pair.
typedef struct shape_proxy {
    aabb_t paired; // `box` as it was when pairs were last sought for the shape
    uint32_t body;
    uint8_t response, tree;
    ed_filter filter;
    aabb_t box; // the fat AABB in the BVH: larger than the shape, so that it seldom changes
} shape_proxy_t;

// A shape's settings, and its extent.
typedef struct shape_info {
    uint64_t user_data;
    edn_geometry geometry; // as the user gave it
    transform_t transform; // in the body's frame
    ed_material material;
    extent_t extent;                // about the body's centre of mass
    SHAPE_KEPT_FIELDS(FIELD_MEMBER) // such as density
} shape_info_t;

typedef struct shape_store {
    pool_t pool;
    VERSIONED_ARRAY(shape_collision_t) collision;
    ARRAY(shape_proxy_t) proxies;
    VERSIONED_ARRAY(shape_info_t) infos;

    // These three arrays change only together with `infos`, and share its versions.
    ARRAY(edge_end_t) siblings; // the nodes of each body's list of shapes
    assets_t assets;            // each shape's hull or mesh
    assets_t material_tables;   // each shape's per-facet materials

    bitset_t unpaired; // the move buffer: the shapes whose `box` is not their `paired`
    tree_t trees[TREE_COUNT];
} shape_store_t;
