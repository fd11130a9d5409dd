// Runs a pair's narrow-phase stages, stores the manifolds, and sets the distance over which they may be
// recycled.
#include "contact/manifold_update.h"

#include "contact/contact_concave.h"
#include "contact/contact_convex.h"
#include "contact/contact_mesh.h"
#include "contact/opposed_contacts.h"
#include "contact/persistence.h"
#include "contact/prediction.h"
#include "geometry/decompose/concave.h"
#include "world/materials.h"

#include DIM_HEADER(geometry/primitives, hull_planes.h)

#define MIN_CARRIER_RATIO 3.0F // the least size of a dynamic carrier, relative to what rides on it

// DEFERRED means that the pair needs a contact, and the pool has none to spare.
typedef enum outcome { UNCHANGED, CHANGED, DEFERRED } outcome_t;

FORCE_INLINE bool ensure_contact(world_t *world, uint32_t pair) {
    return pair_has_contact(world, pair) || contact_claim(world, pair);
}

static void set_point_count(graph_edge_t *edge, uint32_t count) {
    ASSERT(count <= MAX_POINTS);
    edge->flags = (uint16_t)((edge->flags & ~(uint32_t)PAIR_POINTS) | count);
}

// Whether the manifold's normal is that of one of shape a's flat faces.
static bool is_on_face(const geometry_t *a, bool is_on_edge, const manifold_t *manifold) {
    const float same = 1 - 1e-5F;
    switch (a->type) {
    case ED_GEOMETRY_PLANE: return true;
    case ED_GEOMETRY_MESH: return !is_on_edge;
    case ED_GEOMETRY_BOX: return vec_largest(vec_abs(manifold->normal)) > same;
    case ED_GEOMETRY_CYLINDER: return fabsf(manifold->normal.y) > same;
    case ED_GEOMETRY_CONE: return -manifold->normal.y > same;
    case ED_GEOMETRY_HULL:
        if (concave_of(a) || manifold->point_count >= DIM) return !is_on_edge || manifold->point_count >= DIM;
        for (uint32_t i = 0; i < hull_plane_count(a->hull); ++i) {
            if (vec_dot(manifold->normal, dvec_round(hull_plane_normal(a->hull, i))) > same) return true;
        }
        return false;
    default: return false;
    }
}

// Whether b rides on a face of a carrier, such as a turntable or a deck, so that the solver must follow the
// contact through the sub-steps. Bodies of like size only tumble together, and are not worth following.
FORCE_INLINE bool is_carried(const narrow_context_t *narrow, const manifold_t *manifold) {
    const world_t *world = narrow->world;
    const body_transform_t *transforms = world->bodies.transforms.data;
    const uint32_t a = narrow->a->body;
    const bool is_carrier =
        body_is_dynamic(world, a)
            ? transforms[a].reach >
                  MIN_CARRIER_RATIO * (transforms[narrow->b->body].reach + narrow->b->geometry.radius)
            : bitset_has(&world->bodies.kinematic, a);
    return is_carrier && is_on_face(&narrow->a->geometry, narrow->is_on_edge, manifold);
}

// Writes a manifold to a record, and returns whether its number of points has changed. `persists` says that
// the record had this manifold or one like it, whose forces are kept for warm starting.
FORCE_INLINE bool write_record(world_t *world, const narrow_context_t *narrow, uint32_t record,
                               const manifold_t *manifold, uint32_t facet, bool persists) {
    ASSERT(pair_has_contact(world, record) && manifold->point_count > 0);
    graph_edge_t *edge = &world->pairs.graph.edges.data[record];
    contact_t *contact = contact_of(world, record);
    const bool has_hook = narrow->a->calls_hook || narrow->b->calls_hook;
    set_point_count(edge, manifold->point_count);
    edge->flags =
        (uint16_t)((edge->flags & ~PAIR_CARRIED) | (is_carried(narrow, manifold) ? PAIR_CARRIED : 0));
    const vec_t origin_b = rot_apply(narrow->pose->rotation, narrow->b->local.position);
    if (!persists) contact->forces = (contact_forces_t){0};
    for (int i = 0; i < ANGULAR_DIM && !persists; ++i)
        contact->rolling_torque[i] = 0;
    if (persists && facet != NO_INDEX) {
        const contact_t old = *contact;
        store_manifold(contact, manifold, narrow->a, origin_b);
        match_forces_by_position(contact, &old);
    } else {
        if (persists) match_forces_by_feature(contact, manifold);
        store_manifold(contact, manifold, narrow->a, origin_b);
    }
    contact->surface.margin = narrow->margin;
    world->pairs.poses.data[record] = *narrow->pose;
    world->pairs.poses.data[record].recycle_distance =
        narrow->is_speculative || has_hook ? 0 : min_float(narrow->a->tolerance, narrow->b->tolerance);
    if (!persists || edge->flags & PAIR_CONVEYOR || has_hook || narrow->a->conveys ||
        (facet != NO_INDEX && shape_material_table(world, narrow->shapes[0])))
        pair_mix_materials(world, record, facet);
    return edge->kind != manifold->point_count;
}

// Records that a pair is apart, and returns whether it has just parted or expired. A pair that has just
// parted keeps its old pose for the exit event, and is collided again in the next step.
FORCE_INLINE bool write_gap(world_t *world, const narrow_context_t *narrow, float gap) {
    graph_edge_t *edge = &world->pairs.graph.edges.data[narrow->pair];
    pair_pose_t *kept = &world->pairs.poses.data[narrow->pair];
    const bool parted = edge->kind != KIND_NONE;
    set_point_count(edge, 0);
    if (!parted) *kept = *narrow->pose;
    const float room = room_to_move(gap, narrow->margin);
    // A pair that may need a speculative contact is collided a step before it can touch, even if it speeds
    // up.
    const float early =
        narrow->motion > 0 ? max_float(0.75F * room - narrow->motion, narrow->margin / 2) : room;
    kept->recycle_distance = parted || narrow->is_speculative ? 0 : early;
    return pair_check_boxes(world, narrow->pair) || parted;
}

// Returns the patch in the mask `left` whose normal is most like a record's, or NO_INDEX.
static uint32_t find_matching_patch(const narrow_context_t *narrow, const patches_t *patches, uint32_t left,
                                    uint32_t record) {
    const vec_t normal =
        rot_unapply(narrow->a->local.rotation, contact_of(narrow->world, record)->surface.normal);
    uint32_t match = NO_INDEX;
    for (float best = 0.9F; left; left &= left - 1) {
        const float agreement = vec_dot(normal, patches->list[lowest_bit(left)].manifold.normal);
        match = agreement > best ? lowest_bit(left) : match;
        best = max_float(agreement, best);
    }
    return match;
}

// Writes a pair's patches to its records, and returns whether anything has changed. A record keeps the patch
// that it had, with its forces and its graph colour, and new patches go to the other records.
static bool write_patches(world_t *world, const narrow_context_t *narrow, const patches_t *patches) {
    graph_edge_t *edges = world->pairs.graph.edges.data;
    uint32_t matches[MAX_PATCHES] = {0};
    uint32_t left = (1U << patches->count) - 1;
    uint32_t count = 0;
    FOR_EACH_RECORD(record, world, narrow->pair) {
        ASSERT(count < MAX_PATCHES);
        matches[count] =
            edges[record].kind == KIND_NONE ? NO_INDEX : find_matching_patch(narrow, patches, left, record);
        if (matches[count] != NO_INDEX) left &= ~(1U << matches[count]);
        ++count;
    }
    *pair_missing_records(world, narrow->pair) = patches->count - min_u32(count, patches->count);
    bool changed = patches->count > count || (!patches->count && count > 1);
    count = 0;
    FOR_EACH_RECORD(record, world, narrow->pair) {
        const bool persists = matches[count] != NO_INDEX;
        const uint32_t patch = persists || !left ? matches[count] : lowest_bit(left);
        ++count;
        if (patch != NO_INDEX) {
            const contact_patch_t *source = &patches->list[patch];
            left &= ~(1U << patch);
            if (shape_is_trimesh(world, narrow->shapes[0]))
                world->pairs.shapes.data[record].key =
                    mesh_facet_key(narrow->a->geometry.mesh, source->facet);
            changed |= write_record(world, narrow, record, &source->manifold, source->facet, persists);
        } else if (record == narrow->pair) {
            changed |= write_gap(world, narrow, narrow->gap);
        } else {
            set_point_count(&edges[record], 0);
            changed |= edges[record].kind != KIND_NONE;
        }
    }
    return changed;
}

// Whether manifold reduction may have dropped a point that will sink in unseen until the next update.
static bool may_have_dropped_support(const patches_t *patches) {
    bool dropped = false;
    for (uint32_t i = 0; i < patches->count; ++i)
        dropped |= reduction_may_drop_support(patches->list[i].count);
    return dropped;
}

static outcome_t store_patches(world_t *world, const narrow_context_t *narrow, const patches_t *patches) {
    if (!patches->count && !pair_has_contact(world, narrow->pair)) {
        *pair_missing_records(world, narrow->pair) = 0;
        return write_gap(world, narrow, narrow->gap) ? CHANGED : UNCHANGED;
    }
    if (patches->count && !ensure_contact(world, narrow->pair)) return DEFERRED;
    const bool changed = write_patches(world, narrow, patches);
    if (patches->count) {
        // The pair's first record may have no points, but its recycle distance stands for all the records.
        const bool is_speculative = narrow->is_speculative || narrow->a->calls_hook || narrow->b->calls_hook;
        // A ball or a capsule keeps its points as it rolls on flat facets, as a box does as it slides. On a
        // curve, a stale normal from behind it would drive it on.
        const bool rolls_on_flat =
            narrow->b->geometry.radius > 0 && !narrow->is_on_edge && !narrow->is_on_curve;
        const float tolerance = min_float(narrow->a->tolerance, narrow->b->tolerance) /
                                (may_have_dropped_support(patches) ? 4.0F : 1.0F);
        const bool has_parted = world->pairs.poses.data[narrow->pair].recycle_distance == 0;
        world->pairs.poses.data[narrow->pair].recycle_distance = is_speculative || has_parted ? 0
                                                                 : rolls_on_flat ? narrow->margin / 2
                                                                                 : tolerance;
    }
    return changed ? CHANGED : UNCHANGED;
}

// Whether a manifold can skip the later stages. Most pairs are two dynamic bodies that touch, or that will
// not in this step.
FORCE_INLINE bool takes_fast_path(const narrow_context_t *narrow, const manifold_t *manifold) {
    const world_t *world = narrow->world;
    if (!shapes_are_plain(world, narrow->a, narrow->b)) return false;
    if (!manifold->point_count || pair_is_touching(world, narrow->pair)) return true;
    const float gap = manifold_least_separation(manifold);
    if (gap <= touch_gap(narrow->margin)) return true;
    // A body with at most this one constraint may be drifting past, so its speculative contact must be
    // checked earlier.
    const color_set_t colors = world->bodies.colors.data[narrow->b->body];
    return !pair_may_close(world, narrow->a, narrow->b, narrow->pose, manifold->normal,
                           colors & (colors - 1) ? gap : gap * (SPECULATIVE_HORIZON / RECYCLE_HORIZON));
}

FORCE_INLINE outcome_t write_manifold(world_t *world, const narrow_context_t *narrow,
                                      const manifold_t *manifold) {
    if (!manifold->point_count) return write_gap(world, narrow, manifold->gap) ? CHANGED : UNCHANGED;
    if (!ensure_contact(world, narrow->pair)) return DEFERRED;
    const bool persists = world->pairs.graph.edges.data[narrow->pair].kind != KIND_NONE;
    return write_record(world, narrow, narrow->pair, manifold, NO_INDEX, persists) ? CHANGED : UNCHANGED;
}

// Which pairs are deferred depends on the threads, so deferring must leave no trace.
FORCE_INLINE bool settle(world_t *world, uint32_t pair, outcome_t outcome) {
    if (outcome == DEFERRED) flags_raise(&world->scratch.waiting_pairs, pair);
    return outcome == CHANGED;
}

// Stores what the stages have found, besides the manifolds.
static outcome_t store_findings(world_t *world, const narrow_context_t *narrow, outcome_t outcome) {
    if (outcome == DEFERRED) return DEFERRED;
    uint16_t *flags = &world->pairs.graph.edges.data[narrow->pair].flags;
    *flags = (uint16_t)((*flags & ~(PAIR_EDGE_CORRECTED | PAIR_DROPPED | PAIR_PLACED)) |
                        (narrow->is_edge_corrected ? PAIR_EDGE_CORRECTED : 0) |
                        (narrow->is_under_height_field ? PAIR_PLACED : 0));
    return pair_calls_hook(world, narrow->a, narrow->b) ? CHANGED : outcome;
}

// The general path of a convex pair, through all the stages. `found` is what collide_shapes gave.
static outcome_t update_in_stages(world_t *world, uint32_t pair, const pair_pose_t *pose, manifold_t *found) {
    narrow_context_t narrow;
    narrow_init(&narrow, world, pair, pose);
    collide_cache_t cache = world->pairs.caches.data[pair];
    collide_convex_pair(&narrow, &cache, found);
    const bool is_deep = may_be_opposed(world, narrow.a, narrow.b, manifold_least_separation(found));
    narrow.is_speculative |= is_deep;
    if (is_deep) pair_keep_push_direction(world, pair, narrow.a, found);
    const outcome_t outcome = write_manifold(world, &narrow, found);
    if (outcome == DEFERRED) return DEFERRED;
    world->pairs.caches.data[pair] = cache;
    if (is_deep) flags_raise(&world->scratch.deep_pairs, pair);
    return store_findings(world, &narrow, outcome);
}

// The fast path has its own context, which can stay in registers.
FORCE_INLINE outcome_t use_manifold(world_t *world, const narrow_context_t *narrow, manifold_t *manifold) {
    return takes_fast_path(narrow, manifold) ? write_manifold(world, narrow, manifold)
                                             : update_in_stages(world, narrow->pair, narrow->pose, manifold);
}

bool pair_update_from_manifold(world_t *world, uint32_t pair, const pair_pose_t *pose, manifold_t *manifold) {
    narrow_context_t narrow;
    narrow_init(&narrow, world, pair, pose);
    return settle(world, pair, use_manifold(world, &narrow, manifold));
}

bool pair_update_from_patches(world_t *world, const narrow_context_t *narrow, const patches_t *patches) {
    return settle(world, narrow->pair, store_findings(world, narrow, store_patches(world, narrow, patches)));
}

bool pair_stays_clear(const world_t *world, uint32_t pair, const pair_pose_t *pose) {
    const shape_collision_t *b = &world->shapes.collision.data[pair_shape_at(world, 2 * pair + 1)];
    if (!b->has_siblings || pair_has_contact(world, pair) || b->geometry.type == ED_GEOMETRY_MESH ||
        b->geometry.type == ED_GEOMETRY_PLANE)
        return false;
    const pair_pose_t *old = &world->pairs.poses.data[pair];
    const vec_t translation = vec_sub(vec_add(pose->position, rot_apply(pose->rotation, b->local.position)),
                                      vec_add(old->position, rot_apply(old->rotation, b->local.position)));
    if (vec_length(translation) >= old->recycle_distance) return false;
    const rot_t rotation = rot_mul(rot_inverse(rot_mul(old->rotation, b->local.rotation)),
                                   rot_mul(pose->rotation, b->local.rotation));
    return vec_length(translation) + geometry_swing(&b->geometry, rot_to_angular(rotation)) <
           old->recycle_distance;
}

static bool update_patches(world_t *world, uint32_t pair, const pair_pose_t *pose) {
    if (pair_stays_clear(world, pair, pose)) return false;
    narrow_context_t narrow;
    narrow_init(&narrow, world, pair, pose);
    patches_t patches;
    (pair_is_concave(world, pair) ? collide_concave_pair : collide_mesh_pair)(&narrow, &patches);
    return pair_update_from_patches(world, &narrow, &patches);
}

bool pair_update_manifolds(world_t *world, uint32_t pair, const pair_pose_t *pose) {
    ASSERT(!(world->pairs.graph.edges.data[pair].flags & (PAIR_TRIGGER | PAIR_EXTRA_MANIFOLD)));
    if (pair_must_wait(world, pair)) return settle(world, pair, DEFERRED);
    if (pair_has_patches(world, pair)) return update_patches(world, pair, pose);
    narrow_context_t narrow;
    narrow_init(&narrow, world, pair, pose);
    const collide_cache_t cache = world->pairs.caches.data[pair];
    manifold_t manifold;
    collide_shapes(&narrow.a->geometry, &narrow.b->geometry, narrow.b_in_a, narrow.margin,
                   &world->pairs.caches.data[pair], &manifold);
    const outcome_t outcome = use_manifold(world, &narrow, &manifold);
    if (outcome == DEFERRED) world->pairs.caches.data[pair] = cache;
    return settle(world, pair, outcome);
}
