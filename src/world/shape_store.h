// The storage of shapes (colliders) and of their broad-phase proxies. A body with several is a compound
// shape.
#pragma once

#include "base/shared.h"
#include "base/versioned_array.h"
#include "geometry/primitives/geometry.h"
#include "graph/graph.h"
#include "tree/search.h"

#define MAX_MARGIN 0.02F // m

// What collision and queries read.
typedef struct shape_collision {
    geometry_t geometry;
    transform_t local; // from the body's centre, in its axes
    uint32_t body;
    float margin;    // contact points are made this far ahead of touching
    float tolerance; // a manifold is reused until the pair has moved this far
    bool is_rotated; // `local` has a rotation
    bool is_one_way; // any of its materials is
    bool conveys;    // likewise
    bool calls_hook;
    bool bounces, is_continuous; // a material of it has restitution; its body is continuous
    bool has_siblings;           // its body has other shapes
} shape_collision_t;

// How far ahead of touching a shape is paired. See keep_close in meeting.c.
static inline float pairing_distance(const shape_collision_t *form) {
    return form->is_continuous ? max_float(form->margin, min_float(16 * form->margin, MAX_MARGIN / 2))
                               : form->margin;
}

typedef enum tree_id {
    TREE_DYNAMIC,
    TREE_KINEMATIC,
    TREE_STATIC,
    TREE_UNBOUNDED,
    TREE_COUNT,
    NO_TREE = TREE_COUNT
} tree_id_t;

// What the broad phase reads. If two shapes may meet and their `paired` boxes overlap, they have a pair.
typedef struct shape_proxy {
    aabb_t paired; // `box` as it was when pairs were last sought for the shape
    uint32_t body;
    uint8_t response, tree;
    ed_filter filter;
    aabb_t box; // as in the tree: larger than the shape, so that it need seldom change
} shape_proxy_t;

typedef struct shape_info {
    uint64_t user_data;
    edn_geometry geometry; // as given
    transform_t transform; // in the body's frame
    float density;
    ed_material material;
    extent_t extent; // about the body's centre
} shape_info_t;

typedef struct shape_store {
    pool_t pool;
    VERSIONED_ARRAY(shape_collision_t) collision;
    ARRAY(shape_proxy_t) proxies;
    VERSIONED_ARRAY(shape_info_t) infos;

    // These three change only along with `infos`, and share its editions.
    ARRAY(link_end_t) siblings;
    assets_t assets;          // the hull or the mesh of each
    assets_t material_tables; // the materials of its facets

    bitset_t unpaired; // whose `box` is not its `paired`
    tree_t trees[TREE_COUNT];
} shape_store_t;
