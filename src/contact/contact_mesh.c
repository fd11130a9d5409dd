// The mid phase and narrow phase for a convex shape against a triangle mesh, a height field, a chain, or the
// surface of a concave solid. The mesh's BVH gives the facets near the shape's path, and their manifolds are
// merged into patches.
#include "contact/contact_mesh.h"

#include "collide/round_facet.h"
#include "contact/contact_mesh_speculative.h"
#include "contact/height_field_recovery.h"
#include "contact/prediction.h"
#include "geometry/primitives/rot_advance.h"
#include "geometry/queries/trimesh_queries.h"
#include "world/pairs.h"

// Notes whether a round b nearly touches the planes of facets that face different ways.
static void note_curvature(mesh_context_t *mesh, const facet_pair_t *facet_pair) {
    if (mesh->pair.b->radius == 0 || fabsf(facet_pair_height(facet_pair)) > pair_slack(&mesh->pair)) return;
    if (vec_length_sq(mesh->near_up) == 0) mesh->near_up = facet_pair->up;
    mesh->narrow->is_on_curve |= vec_dot(mesh->near_up, facet_pair->up) < 1 - 1e-6F;
}

static void visit_facet(mesh_context_t *mesh, facet_pair_t *facet_pair, trimesh_facet_t *facet) {
    const float margin = mesh->pair.margin;
    mesh->narrow->gap = 0;
    manifold_t manifold;
    const uint32_t sharp = collide_corrected_facet(mesh->narrow, facet_pair, &manifold);
    mesh->is_behind |= facet_pair->is_behind;
    if (facet_pair->is_behind) return;
    note_curvature(mesh, facet_pair);
    mesh->nears_edge |= sharp != 0;
    if (!manifold.point_count) {
        if (!sharp && manifold.gap < SPECULATIVE_HORIZON * mesh->narrow->motion + margin)
            mesh_speculate(mesh, facet, facet_pair, manifold.gap);
        return;
    }
    if (sharp && manifold_least_separation(&manifold) > touch_gap(margin))
        mesh_check_speculative(mesh, facet, facet_pair, sharp, &manifold);
    if (!manifold.point_count) return;
    const float agreement = vec_dot(manifold.normal, facet_pair->up);
    mesh->narrow->is_on_edge |= agreement < 0.99F;
    mesh_add_manifold(mesh, facet->index, &manifold, false);
    if (agreement > 1 - 1e-6F && 2 * mesh->narrow->motion > margin) mesh_extend_manifold(mesh, facet_pair, 0);
}

// Gives a shape whose centre is inside a solid mesh a contact that pushes it out by the nearest facet.
static void push_out(const mesh_context_t *mesh) {
    closest_t closest;
    uint32_t facet = 0;
    if (!trimesh_contains_shape(mesh->pair.a, mesh->pair.b, mesh->pair.b_in_a, &closest, &facet)) return;
    manifold_t manifold;
    set_one_point(&manifold, closest.normal,
                  (manifold_point_t){narrow_inner_center(mesh->narrow), closest.distance, 0},
                  mesh->pair.margin);
    mesh_add_manifold(mesh, facet, &manifold, false);
}

// Returns where b's centre would be if its contacts had no penetration. A thin body's own weight can sink it
// past its centre, and that must not take it to the other side of a two-sided facet.
static vec_t center_without_penetration(const narrow_context_t *narrow) {
    const pair_store_t *pairs = &narrow->world->pairs;
    vec_t lift = vec_splat(0);
    if (narrow->pair == NO_INDEX || !pair_has_contact(narrow->world, narrow->pair))
        return narrow_inner_center(narrow);
    FOR_EACH_RECORD(record, narrow->world, narrow->pair) {
        const contact_t *contact = contact_of(narrow->world, record);
        const uint32_t count = pairs->graph.edges.data[record].kind;
        float highest = count ? -FLT_MAX : 0;
        for (uint32_t i = 0; i < count; ++i)
            highest = max_float(highest, contact->points[i].separation);
        if (highest < 0) lift = vec_add_scaled(lift, contact->surface.normal, -highest);
    }
    return vec_add(narrow_inner_center(narrow), rot_unapply(narrow->a->local.rotation, lift));
}

static void prepare_for_facets(mesh_context_t *mesh, patches_t *patches) {
    const narrow_context_t *narrow = mesh->narrow;
    mesh->pair =
        (pair_t){&narrow->a->geometry, &narrow->b->geometry, narrow->b_in_a, narrow->margin, NULL, 0};
    mesh->inner_ball = (inner_ball_t){center_without_penetration(narrow), narrow_inner_radius(narrow)};
    mesh->patches = patches;
    mesh->is_hit_confirmed = mesh->nears_edge = mesh->is_behind = false;
    mesh->near_up = vec_splat(0);
    mesh->lead = vec_scale(vec_normalize_or(mesh->speculative.translation, vec_splat(0)), narrow->margin / 2);
}

static void finish_patches(mesh_context_t *mesh) {
    narrow_context_t *narrow = mesh->narrow;
    patches_t *patches = mesh->patches;
    if (mesh->is_behind && !patches->count) push_out(mesh);
    patches_finish(patches);
    if (mesh->pair.b->radius > 0 && patches->count > 1 && narrow->motion > narrow->margin / 20)
        patches_offset_by_depth(patches);
    if ((mesh->nears_edge || narrow->is_on_edge) && !mesh->is_hit_confirmed && mesh_is_near_miss(mesh)) {
        patches->count = 0;
        narrow->is_speculative = true;
    }
}

// ---- The search for facets

static void predict_rotation(mesh_context_t *mesh) {
    narrow_context_t *narrow = mesh->narrow;
    const geometry_t *b = &narrow->b->geometry;
    // A capsule's predicted rotation is at right angles to its core.
    const float swing = b->radius > 0 ? angular_length(mesh->speculative.delta_angle) * b->half.y
                                      : narrow_rotation_bound(narrow, mesh->speculative.delta_angle);
    mesh->rotates = swing > narrow->margin / 8;
    mesh->end_rotation = mesh->rotates ? rot_advance(narrow->b_in_a.rotation, mesh->speculative.delta_angle)
                                       : narrow->b_in_a.rotation;
    narrow->motion = vec_length(mesh->speculative.translation) + swing;
}

// Returns how far round b to search for facets. A slow shape of a compound that is off the ground searches
// farther, and if it finds nothing is recycled for longer.
static float search_range(const narrow_context_t *narrow) {
    const bool is_airborne = narrow->b->has_siblings && !narrow->has_parts && narrow->pair != NO_INDEX &&
                             !pair_has_contact(narrow->world, narrow->pair);
    return is_airborne && narrow->motion < narrow->margin ? 4 * narrow->margin : narrow->margin;
}

static void plan_search(mesh_context_t *mesh, path_search_t *search) {
    narrow_context_t *narrow = mesh->narrow;
    ASSERT(narrow->a->geometry.type == ED_GEOMETRY_MESH);
    box_path_init(&mesh->box, &narrow->b->geometry, narrow->b_in_a, mesh->speculative.translation,
                  mesh->rotates ? &mesh->end_rotation : NULL);
    const float range = search_range(narrow);
    const aabb_t box = aabb_inflate(mesh->box.bounds, range);
    const vec_t origin = narrow->b_in_a.position;
    *search = (path_search_t){
        &narrow->a->geometry,          &mesh->box, {vec_add(box.low, origin), vec_add(box.high, origin)},
        mesh->speculative.translation, range,      range + (SPECULATIVE_HORIZON - 1) * narrow->motion};
    narrow->gap = range > narrow->margin ? range : 0;
}

// ---- The queue of facets
//
// A pair has too few facets to fill the lanes of round_facets_collide, so those of several pairs wait in a
// queue.

enum { QUEUE_SIZE = MAX_ROUND_FACETS };

// The pairs that are collided together, with room for each one's working state.
typedef struct mesh_work {
    uint32_t count;
    narrow_context_t *narrows;
    mesh_context_t *meshes;
    path_search_t *searches;
    near_leaves_t *leaves;
    patches_t *patches;
    mesh_patches_fn *found; // may be null
    void *context;
} mesh_work_t;

typedef struct facet_queue {
    const mesh_work_t *work;
    uint32_t adding;     // the pair whose facets are being added
    uint32_t collecting; // the pair that `patches` is for; those before it are finished
    uint32_t count;
    uint32_t owners[QUEUE_SIZE];
    trimesh_facet_t facets[QUEUE_SIZE];
} facet_queue_t;

static void begin_patches(const facet_queue_t *queue) {
    const narrow_context_t *narrow = queue->work->meshes[queue->collecting].narrow;
    patches_begin(queue->work->patches, &narrow->b->geometry, narrow->margin);
}

static void hand_over_patches(const facet_queue_t *queue) {
    mesh_context_t *mesh = &queue->work->meshes[queue->collecting];
    if (queue->work->leaves[queue->collecting].count) finish_patches(mesh);
    if (queue->work->found) queue->work->found(queue->work->context, mesh->narrow, queue->work->patches);
}

static void collect_for(facet_queue_t *queue, uint32_t owner) {
    while (queue->collecting < owner) {
        hand_over_patches(queue);
        ++queue->collecting;
        begin_patches(queue);
    }
}

static void flush_facets(facet_queue_t *queue) {
    facet_pair_t facet_pairs[QUEUE_SIZE];
    for (uint32_t i = 0; i < queue->count; ++i)
        trimesh_find_normal(queue->work->meshes[queue->owners[i]].pair.a, &queue->facets[i]);
    for (uint32_t i = 0; i < queue->count; ++i) {
        const mesh_context_t *mesh = &queue->work->meshes[queue->owners[i]];
        facet_pair_init(&facet_pairs[i], &mesh->pair, &queue->facets[i], &mesh->inner_ball);
    }
    round_facets_collide(facet_pairs, queue->count);
    for (uint32_t i = 0; i < queue->count; ++i) {
        collect_for(queue, queue->owners[i]);
        visit_facet(&queue->work->meshes[queue->owners[i]], &facet_pairs[i], &queue->facets[i]);
    }
    queue->count = 0;
}

static void queue_facets(void *context, const uint32_t *facets, uint32_t count) {
    facet_queue_t *queue = context;
    for (uint32_t i = 0; i < count; ++i) {
        queue->owners[queue->count] = queue->adding;
        trimesh_corners(queue->work->meshes[queue->adding].pair.a, facets[i], &queue->facets[queue->count]);
        if (++queue->count == QUEUE_SIZE) flush_facets(queue);
    }
}

static void collide_found_leaves(const mesh_work_t *work) {
    facet_queue_t queue;
    queue.work = work;
    queue.collecting = queue.count = 0;
    begin_patches(&queue);
    for (queue.adding = 0; queue.adding < work->count; ++queue.adding) {
        if (!work->leaves[queue.adding].count) continue;
        prepare_for_facets(&work->meshes[queue.adding], work->patches);
        trimesh_cull_leaves(&work->searches[queue.adding], &work->leaves[queue.adding], queue_facets, &queue);
    }
    flush_facets(&queue);
    collect_for(&queue, work->count - 1);
    hand_over_patches(&queue);
}

// Each stage is a long chain of arithmetic. In a loop of its own, the chains of several pairs overlap.
static void find_near_leaves(const mesh_work_t *work) {
    for (uint32_t i = 0; i < work->count; ++i) {
        work->meshes[i].narrow = &work->narrows[i];
        narrow_predict_motion(&work->narrows[i], &work->meshes[i].speculative);
    }
    for (uint32_t i = 0; i < work->count; ++i)
        predict_rotation(&work->meshes[i]);
    for (uint32_t i = 0; i < work->count; ++i)
        plan_search(&work->meshes[i], &work->searches[i]);
    trimesh_find_leaves(work->searches, work->count, work->leaves);
}

void collide_mesh_pairs(narrow_context_t *narrows, uint32_t count, mesh_patches_fn *found, void *context) {
    ASSERT(count > 0 && count <= MAX_MESH_PAIRS);
    mesh_context_t meshes[MAX_MESH_PAIRS];
    path_search_t searches[MAX_MESH_PAIRS];
    near_leaves_t leaves[MAX_MESH_PAIRS];
    patches_t patches;
    const mesh_work_t work = {count, narrows, meshes, searches, leaves, &patches, found, context};
    find_near_leaves(&work);
    collide_found_leaves(&work);
}

void collide_mesh_pair(narrow_context_t *narrow, patches_t *patches) {
    patches_begin(patches, &narrow->b->geometry, narrow->margin);
    if (narrow->a->geometry.mesh->is_height_field && recover_from_height_field(narrow, patches)) return;
    mesh_context_t mesh;
    path_search_t search;
    near_leaves_t leaves;
    const mesh_work_t work = {1, narrow, &mesh, &search, &leaves, patches, NULL, NULL};
    find_near_leaves(&work);
    collide_found_leaves(&work);
}
