#include "geometry/trimesh/box_path.h"

#include "geometry/primitives/bounds.h"
#include "tree/box_batch.h"

static aabb_t rotated_bounds(const geometry_t *geometry, const basis_t *basis, rot_t rotation) {
    if (geometry->type != ED_GEOMETRY_BOX) return convex_bounds(geometry, rotation);
    const vec_t reach = basis_extents(*basis, geometry->half);
    return (aabb_t){vec_neg(reach), reach};
}

static void init_round(box_path_t *path, float half, rot_t start_rotation, const rot_t *end_rotation) {
    path->tips[0] = vec_scale(rot_to_basis(start_rotation).axis[AXIS_Y], half);
    path->tips[1] = end_rotation ? vec_scale(rot_to_basis(*end_rotation).axis[AXIS_Y], half) : path->tips[0];
    const vec_t reach =
        vec_add(vec_max(vec_abs(path->tips[0]), vec_abs(path->tips[1])), vec_splat(path->radius));
    path->bounds = (aabb_t){vec_neg(reach), reach};
}

void box_path_init(box_path_t *path, const geometry_t *geometry, transform_t start, vec_t translation,
                   const rot_t *end_rotation) {
    path->middle = vec_splat(0);
    path->half = vec_add(geometry->half, vec_splat(geometry->radius));
    path->centers[0] = start.position;
    path->centers[1] = vec_add(start.position, translation);
    path->radius = geometry->radius;
    if (geometry->radius > 0) {
        init_round(path, geometry->half.y, start.rotation, end_rotation);
        return;
    }
    path->bases[0] = rot_to_basis(start.rotation);
    path->bases[1] = end_rotation ? rot_to_basis(*end_rotation) : path->bases[0];
    path->bounds = rotated_bounds(geometry, &path->bases[0], start.rotation);
    if (end_rotation)
        path->bounds = aabb_union(path->bounds, rotated_bounds(geometry, &path->bases[1], *end_rotation));
    if (geometry->type != ED_GEOMETRY_HULL) return;
    const aabb_t own = convex_bounds(geometry, rot_identity());
    path->middle = vec_lerp(own.low, own.high, 0.5F);
    path->half = vec_scale(vec_sub(own.high, own.low), 0.5F);
    path->centers[0] = transform_apply(start, path->middle);
    path->centers[1] =
        vec_add(path->centers[1], rot_apply(end_rotation ? *end_rotation : start.rotation, path->middle));
}

// ---- Culling the facets of leaves

static void cull_listed(const path_search_t *search, const near_leaves_t *near, facet_list_fn *found,
                        void *context) {
#define PATH_CULL_ROW(id, name) [id] = DIM_SYMBOL(path_cull_##name),
    static path_cull_fn *const kernels[] = {FOR_EACH_PATH(PATH_CULL_ROW)};
    uint32_t facets[FACETS_PER_LEAF * MAX_BATCHED_LEAVES + 8];
    found(context, facets, kernels[search->trimesh->mesh->path](search, near->leaves, near->count, facets));
}

typedef struct leaf_stream {
    const path_search_t *search;
    facet_list_fn *found;
    void *context;
    near_leaves_t near;
} leaf_stream_t;

static float stream_leaf(void *context, uint32_t leaf) {
    leaf_stream_t *stream = context;
    ASSERT(stream->near.count < MAX_BATCHED_LEAVES);
    stream->near.leaves[stream->near.count++] = leaf;
    if (stream->near.count < MAX_BATCHED_LEAVES) return 1;
    cull_listed(stream->search, &stream->near, stream->found, stream->context);
    stream->near.count = 0;
    return 1;
}

static void stream_leaves(void *context, const uint32_t *leaves, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
        stream_leaf(context, leaves[i]);
}

// For a long move, a box cast finds fewer leaves than an overlap with the swept AABB, but costs more for
// each.
FORCE_INLINE bool is_long_move(const path_search_t *search) {
    const float width = vec_smallest(vec_sub(search->box.high, search->box.low));
    return vec_length_sq(search->translation) > 4 * width * width;
}

FORCE_INLINE aabb_t swept_in_tree(const path_search_t *search) {
    return trimesh_unscale_box(search->trimesh, aabb_sweep(search->box, search->translation));
}

static void find_and_cull(const path_search_t *search, facet_list_fn *found, void *context) {
    const mesh_t *mesh = search->trimesh->mesh;
    leaf_stream_t stream;
    stream.search = search;
    stream.found = found;
    stream.context = context;
    stream.near.count = 0;
    if (is_long_move(search)) {
        mesh->kernels->cast(&mesh->tree, trimesh_unscale_box(search->trimesh, search->box),
                            trimesh_unscale(search->trimesh, search->translation), 1, stream_leaf, &stream);
    } else {
        tree_overlap(mesh->kernels, &mesh->tree, swept_in_tree(search), stream_leaves, &stream);
    }
    if (stream.near.count) cull_listed(search, &stream.near, found, context);
}

void trimesh_cull_leaves(const path_search_t *search, const near_leaves_t *leaves, facet_list_fn *found,
                         void *context) {
    if (leaves->count > MAX_BATCHED_LEAVES) {
        find_and_cull(search, found, context);
    } else {
        cull_listed(search, leaves, found, context);
    }
}

typedef struct facet_visitor {
    const geometry_t *trimesh;
    facet_fn *visit;
    void *context;
} facet_visitor_t;

static void visit_listed(void *context, const uint32_t *facets, uint32_t count) {
    const facet_visitor_t *visitor = context;
    for (uint32_t i = 0; i < count; ++i) {
        trimesh_facet_t facet;
        trimesh_corners(visitor->trimesh, facets[i], &facet);
        visitor->visit(visitor->context, &facet);
    }
}

void trimesh_near_path(const path_search_t *search, facet_fn *visit, void *context) {
    find_and_cull(search, visit_listed, &(facet_visitor_t){search->trimesh, visit, context});
}

// ---- Finding the leaves of several searches

typedef struct leaf_lists {
    const mesh_t *meshes[MAX_PATH_SEARCHES]; // by query
    near_leaves_t *lists[MAX_PATH_SEARCHES];
} leaf_lists_t;

FORCE_INLINE size_t first_corner_in_leaf(const mesh_t *mesh, uint32_t leaf, uint32_t place) {
    return (size_t)DIM * mesh->order[min_u32(FACETS_PER_LEAF * leaf + place, mesh->facet_count - 1)];
}

// A leaf leads to its facets, and they to their vertices. Each of those steps has its own loop, so that no
// load waits for another.
FORCE_INLINE void prefetch_facets(const leaf_lists_t *lists, const box_hits_t *hits) {
    for (uint32_t i = 0; i < hits->count; ++i) {
        const mesh_t *mesh = lists->meshes[hits->queries[i]];
        UNROLL for (uint32_t place = 0; place < FACETS_PER_LEAF; ++place) {
            const size_t corner = first_corner_in_leaf(mesh, hits->leaves[i], place);
            PREFETCH(&mesh->indices[corner]);
            PREFETCH(&mesh->edge_angles[corner]);
        }
    }
    for (uint32_t i = 0; i < hits->count; ++i) {
        const mesh_t *mesh = lists->meshes[hits->queries[i]];
        UNROLL for (uint32_t place = 0; place < FACETS_PER_LEAF; place += FACETS_PER_LEAF - 1) {
            const uint32_t *corners = &mesh->indices[first_corner_in_leaf(mesh, hits->leaves[i], place)];
            FOR_EACH_AXIS PREFETCH(&mesh->vertices[corners[axis]]);
        }
    }
}

static void list_leaves(void *context, const box_hits_t *hits) {
    const leaf_lists_t *lists = context;
    for (uint32_t i = 0; i < hits->count; ++i)
        PREFETCH(&lists->meshes[hits->queries[i]]->order[(size_t)FACETS_PER_LEAF * hits->leaves[i]]);
    for (uint32_t i = 0; i < hits->count; ++i) {
        near_leaves_t *near = lists->lists[hits->queries[i]];
        near->leaves[near->count++ % MAX_BATCHED_LEAVES] = hits->leaves[i];
    }
    prefetch_facets(lists, hits);
}

void trimesh_find_leaves(const path_search_t *searches, uint32_t count, near_leaves_t *leaves) {
    ASSERT(count <= MAX_PATH_SEARCHES);
    leaf_lists_t lists;
    box_query_t queries[MAX_PATH_SEARCHES];
    uint32_t query_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        leaves[i].count = is_long_move(&searches[i]) ? MAX_BATCHED_LEAVES + 1 : 0;
        if (leaves[i].count) continue;
        lists.meshes[query_count] = searches[i].trimesh->mesh;
        lists.lists[query_count] = &leaves[i];
        queries[query_count++] =
            (box_query_t){searches[i].trimesh->mesh->tree.nodes.data, swept_in_tree(&searches[i])};
    }
    if (query_count) tree_overlap_batch_for(lists.meshes[0]->path)(queries, query_count, list_leaves, &lists);
}
