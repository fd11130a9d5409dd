#include "contact/contacts.h"

#include "contact/narrow_context.h"
#include "contact/narrow_phase.h"
#include "contact/pre_solve.h"
#include "contact/tangles.h"
#include "geometry/decompose/concave.h"
#include "world/events.h"
#include "world/materials.h"
#include "world/pairs.h"
#include "world/stress.h"
#include "world/wake.h"

#include DIM_HEADER(geometry/primitives, hull_planes.h)

#define CARRIER_SIZE 3.0F // times that of what rides on it

// A point keeps the force that its feature had. Points with new features share what the lost ones had, so a
// stack's load survives a change of features.
FORCE_INLINE void carry_forces(contact_t *contact, const manifold_t *manifold) {
    float forces[MAX_POINTS] = {0};
    uint32_t unmatched = (1U << manifold->point_count) - 1;
    float lost = 0;
    for (uint32_t old = 0; old < contact->point_count; ++old) {
        uint32_t matches = 0;
        for (uint32_t i = 0; i < manifold->point_count; ++i)
            matches |= (uint32_t)(manifold->points[i].feature == contact->features[old]) << i;
        if (matches & unmatched) {
            const uint32_t match = lowest_bit(matches & unmatched);
            forces[match] = contact->forces.normal[old];
            unmatched &= ~(1U << match);
        } else {
            lost += contact->forces.normal[old];
        }
    }
    if (lost > 0 && unmatched) {
        float heirs = 0;
        for (uint32_t rest = unmatched; rest; rest &= rest - 1)
            ++heirs;
        for (; unmatched; unmatched &= unmatched - 1)
            forces[lowest_bit(unmatched)] = lost / heirs;
    }
    for (uint32_t i = 0; i < MAX_POINTS; ++i)
        contact->forces.normal[i] = forces[i];
}

// On level geometry, the same point is found by one facet and then another, so each force goes to the point
// that is now nearest. The contact has its new points.
static void carry_forces_by_place(contact_t *contact, const contact_t *old) {
    for (uint32_t i = 0; i < MAX_POINTS; ++i)
        contact->forces.normal[i] = 0;
    for (uint32_t from = 0; from < old->point_count; ++from) {
        uint32_t nearest = 0;
        float least = FLT_MAX;
        for (uint32_t i = 0; i < contact->point_count; ++i) {
            const float distance_sq =
                vec_length_sq(vec_sub(contact->points[i].anchor, old->points[from].anchor));
            nearest = distance_sq < least ? i : nearest;
            least = min_float(distance_sq, least);
        }
        contact->forces.normal[nearest] += old->forces.normal[from];
    }
}

// The manifold is in shape a's axes and from shape b's origin. The contact is in body a's, from b's centre.
FORCE_INLINE void keep_manifold(contact_t *contact, const manifold_t *manifold, const shape_collision_t *a,
                                vec_t origin_b) {
    contact->surface.normal =
        a->is_rotated ? rot_apply(a->local.rotation, manifold->normal) : manifold->normal;
    contact->point_count = manifold->point_count;
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const manifold_point_t *point = &manifold->points[i];
        const vec_t position =
            a->is_rotated ? rot_apply(a->local.rotation, point->position) : point->position;
        contact->points[i] = (contact_point_t){vec_add(origin_b, position), point->separation};
        contact->features[i] = point->feature;
    }
}

// ---- Comparing, on any thread

static bool has_patches(const world_t *world, uint32_t pair) {
    return pair_is_concave(world, pair) || shape_is_trimesh(world, pair_shape_at(world, 2 * pair));
}

// A pair with patches has no use for its cache, and keeps there how many records it lacks.
static uint32_t *lacking_records(world_t *world, uint32_t pair) {
    return &world->pairs.caches.data[pair].words[0];
}

typedef enum outcome { UNCHANGED, CHANGED, WAITS } outcome_t;

FORCE_INLINE bool find_room(world_t *world, uint32_t pair) {
    return pair_has_contact(world, pair) || contact_claim(world, pair);
}

static bool calls_hook(const world_t *world, const shape_collision_t *a, const shape_collision_t *b) {
    return (a->calls_hook || b->calls_hook) && world->contact_hook;
}

static void set_point_count(link_t *link, uint32_t count) {
    link->flags = (uint16_t)((link->flags & ~(uint32_t)PAIR_POINTS) | count);
}

// Whether a normal in a shape's axes is that of one of its flat faces.
static bool is_on_face(const narrow_context_t *meeting, const manifold_t *manifold) {
    const geometry_t *a = &meeting->a->geometry;
    const float same = 1 - 1e-5F;
    switch (a->type) {
    case ED_GEOMETRY_PLANE: return true;
    case ED_GEOMETRY_MESH: return !meeting->is_on_ridge;
    case ED_GEOMETRY_BOX: return vec_largest(vec_abs(manifold->normal)) > same;
    case ED_GEOMETRY_CYLINDER: return fabsf(manifold->normal.y) > same;
    case ED_GEOMETRY_CONE: return -manifold->normal.y > same;
    case ED_GEOMETRY_HULL:
        if (concave_of(a) || manifold->point_count >= DIM)
            return !meeting->is_on_ridge || manifold->point_count >= DIM;
        for (uint32_t i = 0; i < hull_plane_count(a->hull); ++i) {
            if (vec_dot(manifold->normal, dvec_round(hull_plane_normal(a->hull, i))) > same) return true;
        }
        return false;
    default: return false;
    }
}

// Bodies of like size only tumble together, and are not worth following.
FORCE_INLINE bool is_carried(const narrow_context_t *meeting, const manifold_t *manifold) {
    const world_t *world = meeting->world;
    const body_transform_t *places = world->bodies.transforms.data;
    const uint32_t a = meeting->a->body;
    const bool is_carrier =
        body_is_dynamic(world, a)
            ? places[a].reach > CARRIER_SIZE * (places[meeting->b->body].reach + meeting->b->geometry.radius)
            : bitset_has(&world->bodies.kinematic, a);
    return is_carrier && is_on_face(meeting, manifold);
}

// `carries` says that the record had this manifold, or one like it. Returns whether its count has changed.
FORCE_INLINE bool write_record(world_t *world, const narrow_context_t *meeting, uint32_t record,
                               const manifold_t *manifold, uint32_t facet, bool carries) {
    link_t *link = &world->pairs.graph.links.data[record];
    contact_t *contact = contact_of(world, record);
    const bool has_hook = meeting->a->calls_hook || meeting->b->calls_hook;
    set_point_count(link, manifold->point_count);
    link->flags =
        (uint16_t)((link->flags & ~PAIR_CARRIED) | (is_carried(meeting, manifold) ? PAIR_CARRIED : 0));
    const vec_t origin_b = rot_apply(meeting->pose->rotation, meeting->b->local.position);
    if (!carries) contact->forces = (contact_forces_t){0};
    for (int i = 0; i < ANGULAR_DIM && !carries; ++i)
        contact->rolling_torque[i] = 0;
    if (carries && facet != NO_INDEX) {
        const contact_t old = *contact;
        keep_manifold(contact, manifold, meeting->a, origin_b);
        carry_forces_by_place(contact, &old);
    } else {
        if (carries) carry_forces(contact, manifold);
        keep_manifold(contact, manifold, meeting->a, origin_b);
    }
    contact->surface.margin = meeting->margin;
    world->pairs.poses.data[record] = *meeting->pose;
    world->pairs.poses.data[record].recycle_distance =
        meeting->is_speculative || has_hook ? 0 : min_float(meeting->a->tolerance, meeting->b->tolerance);
    if (!carries || link->flags & PAIR_CONVEYOR || has_hook || meeting->a->conveys ||
        (facet != NO_INDEX && shape_material_table(world, meeting->shapes[0])))
        pair_mix_materials(world, record, facet);
    return link->kind != manifold->point_count;
}

// One that has just parted keeps its old pose for the exit event, and is compared again in the next step.
FORCE_INLINE bool write_gap(world_t *world, const narrow_context_t *meeting, float gap) {
    link_t *link = &world->pairs.graph.links.data[meeting->pair];
    pair_pose_t *kept = &world->pairs.poses.data[meeting->pair];
    const bool parted = link->kind != KIND_NONE;
    set_point_count(link, 0);
    if (!parted) *kept = *meeting->pose;
    const float room = max_float(gap - meeting->margin, 0) + meeting->margin / 2;
    // With scenery, it is compared a step before it can arrive, even if it speeds up.
    const float early =
        meeting->travel > 0 ? max_float(0.75F * room - meeting->travel, meeting->margin / 2) : room;
    kept->recycle_distance = parted || meeting->is_speculative ? 0 : early;
    return pair_check_boxes(world, meeting->pair) || parted;
}

// Of the patches in `left`, the one whose normal is most like a record's, or NO_INDEX.
static uint32_t find_heir(const narrow_context_t *meeting, const patches_t *patches, uint32_t left,
                          uint32_t record) {
    const vec_t normal =
        rot_unapply(meeting->a->local.rotation, contact_of(meeting->world, record)->surface.normal);
    uint32_t heir = NO_INDEX;
    for (float best = 0.9F; left; left &= left - 1) {
        const float agreement = vec_dot(normal, patches->list[lowest_bit(left)].manifold.normal);
        heir = agreement > best ? lowest_bit(left) : heir;
        best = max_float(agreement, best);
    }
    return heir;
}

// Records keep the patches that they had, with their forces and colours. The new patches go to the rest.
static bool write_patches(world_t *world, const narrow_context_t *meeting, const patches_t *patches) {
    link_t *links = world->pairs.graph.links.data;
    uint32_t heirs[MAX_PATCHES] = {0};
    uint32_t left = (1U << patches->count) - 1;
    uint32_t count = 0;
    FOR_EACH_RECORD(record, world, meeting->pair) {
        heirs[count] = links[record].kind == KIND_NONE ? NO_INDEX : find_heir(meeting, patches, left, record);
        if (heirs[count] != NO_INDEX) left &= ~(1U << heirs[count]);
        ++count;
    }
    *lacking_records(world, meeting->pair) = patches->count - min_u32(count, patches->count);
    bool changed = patches->count > count || (!patches->count && count > 1);
    count = 0;
    FOR_EACH_RECORD(record, world, meeting->pair) {
        const bool carries = heirs[count] != NO_INDEX;
        const uint32_t patch = carries || !left ? heirs[count] : lowest_bit(left);
        ++count;
        if (patch != NO_INDEX) {
            const contact_patch_t *own = &patches->list[patch];
            left &= ~(1U << patch);
            if (shape_is_trimesh(world, meeting->shapes[0]))
                world->pairs.shapes.data[record].key = mesh_facet_key(meeting->a->geometry.mesh, own->facet);
            changed |= write_record(world, meeting, record, &own->manifold, own->facet, carries);
        } else if (record == meeting->pair) {
            changed |= write_gap(world, meeting, meeting->gap);
        } else {
            set_point_count(&links[record], 0);
            changed |= links[record].kind != KIND_NONE;
        }
    }
    return changed;
}

// A point that a manifold has no room for sinks in unseen until the next comparison. In 3D, four hem it in.
static bool hides_a_point(const patches_t *patches) {
    bool hides = false;
    for (uint32_t i = 0; DIM == 2 && i < patches->count; ++i)
        hides |= patches->list[i].count > MAX_POINTS;
    return hides;
}

static outcome_t compare_in_patches(world_t *world, narrow_context_t *meeting) {
    patches_t patches;
    (pair_is_concave(world, meeting->pair) ? meet_concave : meet_level)(meeting, &patches);
    if (!patches.count && !pair_has_contact(world, meeting->pair)) {
        *lacking_records(world, meeting->pair) = 0;
        return write_gap(world, meeting, meeting->gap) ? CHANGED : UNCHANGED;
    }
    if (patches.count && !find_room(world, meeting->pair)) return WAITS;
    const bool changed = write_patches(world, meeting, &patches);
    if (patches.count) {
        // Its own record may be the one with no points, but it watches the motion for all.
        const bool is_speculative =
            meeting->is_speculative || meeting->a->calls_hook || meeting->b->calls_hook;
        // A ball or a capsule keeps its points as it rolls on facets, as a box does as it slides. Where
        // they bend, a normal from behind it would drive it on.
        const bool rolls_true =
            meeting->b->geometry.radius > 0 && !meeting->is_on_ridge && !meeting->is_on_bend;
        const float tolerance =
            min_float(meeting->a->tolerance, meeting->b->tolerance) / (hides_a_point(&patches) ? 4.0F : 1.0F);
        const bool has_parted = world->pairs.poses.data[meeting->pair].recycle_distance == 0;
        world->pairs.poses.data[meeting->pair].recycle_distance = is_speculative || has_parted ? 0
                                                                  : rolls_true ? meeting->margin / 2
                                                                               : tolerance;
    }
    return changed ? CHANGED : UNCHANGED;
}

// Most comparisons are of two dynamic bodies that touch, or that will not in this step.
FORCE_INLINE bool is_plain(const narrow_context_t *meeting, const manifold_t *manifold) {
    const world_t *world = meeting->world;
    const shape_collision_t *a = meeting->a;
    const shape_collision_t *b = meeting->b;
    if (!body_is_dynamic(world, a->body) || a->is_one_way || a->calls_hook || b->is_one_way ||
        b->calls_hook || forms_look_ahead(a, b))
        return false;
    if (!manifold->point_count || pair_is_touching(world, meeting->pair)) return true;
    const float gap = manifold_least_separation(manifold);
    if (gap <= touch_gap(meeting->margin)) return true;
    // A body that has at most this constraint may be drifting past, and then it needs notice.
    const color_set_t colors = world->bodies.colors.data[meeting->b->body];
    return !pair_may_close(world, meeting->a, meeting->b, meeting->pose, manifold->normal,
                           colors & (colors - 1) ? gap : gap * (HORIZON / NOTICE));
}

FORCE_INLINE outcome_t write_manifold(world_t *world, const narrow_context_t *meeting,
                                      const manifold_t *manifold) {
    if (!manifold->point_count) return write_gap(world, meeting, manifold->gap) ? CHANGED : UNCHANGED;
    if (!find_room(world, meeting->pair)) return WAITS;
    const bool carries = world->pairs.graph.links.data[meeting->pair].kind != KIND_NONE;
    return write_record(world, meeting, meeting->pair, manifold, NO_INDEX, carries) ? CHANGED : UNCHANGED;
}

FORCE_INLINE narrow_context_t open_meeting(const world_t *world, uint32_t pair, const pair_pose_t *pose) {
    const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
    const shape_collision_t *a = &world->shapes.collision.data[shapes[0]];
    const shape_collision_t *b = &world->shapes.collision.data[shapes[1]];
    return (narrow_context_t){.world = world,
                              .pair = pair,
                              .shapes = {shapes[0], shapes[1]},
                              .a = a,
                              .b = b,
                              .pose = pose,
                              .b_in_a = pair_shape_transform(world, pair, pose),
                              .margin = min_float(a->margin, b->margin)};
}

// `found` is what `collide` gave, or null for a pair with patches.
static outcome_t compare_in_stages(world_t *world, uint32_t pair, const pair_pose_t *pose,
                                   manifold_t *found) {
    narrow_context_t meeting = open_meeting(world, pair, pose);
    if (found) meet_convex(&meeting, &world->pairs.caches.data[pair], found);
    const bool is_deep =
        found && may_be_tangled(world, meeting.a, meeting.b, manifold_least_separation(found));
    meeting.is_speculative |= is_deep;
    if (is_deep) tangle_keep_direction(world, pair, meeting.a, found);
    const outcome_t outcome =
        found ? write_manifold(world, &meeting, found) : compare_in_patches(world, &meeting);
    if (outcome == WAITS) return WAITS;
    uint16_t *flags = &world->pairs.graph.links.data[pair].flags;
    *flags =
        (uint16_t)((*flags & ~(PAIR_EDGE_CORRECTED | PAIR_DROPPED | PAIR_PLACED)) |
                   (meeting.is_mended ? PAIR_EDGE_CORRECTED : 0) | (meeting.is_buried ? PAIR_PLACED : 0));
    if (is_deep) flags_raise(&world->scratch.deep_pairs, pair);
    return calls_hook(world, meeting.a, meeting.b) ? CHANGED : outcome;
}

// A part of a long body moves far less than its body's reach would have it, when the body rolls or rocks.
static bool stays_clear(const world_t *world, uint32_t pair, const pair_pose_t *pose) {
    const shape_collision_t *b = &world->shapes.collision.data[pair_shape_at(world, 2 * pair + 1)];
    if (!b->has_siblings || pair_has_contact(world, pair) || b->geometry.type == ED_GEOMETRY_MESH ||
        b->geometry.type == ED_GEOMETRY_PLANE)
        return false;
    const pair_pose_t *old = &world->pairs.poses.data[pair];
    const vec_t translation = vec_sub(vec_add(pose->position, rot_apply(pose->rotation, b->local.position)),
                                      vec_add(old->position, rot_apply(old->rotation, b->local.position)));
    if (vec_length(translation) >= old->recycle_distance) return false;
    const rot_t turn = rot_mul(rot_inverse(rot_mul(old->rotation, b->local.rotation)),
                               rot_mul(pose->rotation, b->local.rotation));
    return vec_length(translation) + geometry_swing(&b->geometry, rot_to_angular(turn)) <
           old->recycle_distance;
}

// The plain case has a meeting of its own, which stays in registers.
FORCE_INLINE outcome_t try_to_compare(world_t *world, uint32_t pair, const pair_pose_t *pose) {
    if (has_patches(world, pair))
        return stays_clear(world, pair, pose) ? UNCHANGED : compare_in_stages(world, pair, pose, NULL);
    const narrow_context_t meeting = open_meeting(world, pair, pose);
    manifold_t manifold;
    collide(&meeting.a->geometry, &meeting.b->geometry, meeting.b_in_a, meeting.margin,
            &world->pairs.caches.data[pair], &manifold);
    return is_plain(&meeting, &manifold) ? write_manifold(world, &meeting, &manifold)
                                         : compare_in_stages(world, pair, pose, &manifold);
}

// Which pairs have to wait depends on the threads, so waiting must leave no trace.
static bool compare(world_t *world, uint32_t pair, const pair_pose_t *pose) {
    const collide_cache_t cache = world->pairs.caches.data[pair];
    const bool may_go = pair_has_contact(world, pair) || !contacts_ran_out(world);
    const outcome_t outcome = may_go ? try_to_compare(world, pair, pose) : WAITS;
    if (outcome != WAITS) return outcome == CHANGED;
    world->pairs.caches.data[pair] = cache;
    flags_raise(&world->scratch.waiting_pairs, pair);
    return false;
}

// ---- Acting on the changes, one at a time

// Workers never allocate, so a pair that lacked records is compared again once it has them.
static void add_records(world_t *world, uint32_t pair) {
    uint32_t lacking = *lacking_records(world, pair);
    if (!lacking) return;
    while (lacking && world_note_allocation(world, pair_add_manifold(world, pair)))
        --lacking;
    const pair_pose_t pose = world->pairs.poses.data[pair];
    compare(world, pair, &pose);
    if (lacking) world->pairs.poses.data[pair].recycle_distance = 0;
}

// The touch passes to a record that still has points, if there is one. False if there is no room to report.
static bool end_touch(world_t *world, uint32_t parted) {
    FOR_EACH_RECORD(record, world, parted) {
        if (!(world->pairs.graph.links.data[record].flags & PAIR_POINTS)) continue;
        contact_of(world, record)->surface.touching = 1;
        contact_of(world, parted)->surface.touching = 0;
        return true;
    }
    if (!events_reserve_for_pair(world, parted)) return false;
    pair_set_touching(world, parted, false, &world->events);
    return true;
}

// Returns whether the record has parted.
static bool apply_to_record(world_t *world, uint32_t pair, uint32_t record) {
    link_t *link = &world->pairs.graph.links.data[record];
    const uint32_t points = link->flags & PAIR_POINTS;
    const bool parted = !points && link->kind != KIND_NONE;
    if (parted && pair_is_touching(world, record) && !end_touch(world, record)) {
        // The solver will find from the old points that they are apart.
        link->flags |= link->kind;
        pair_put_off(world, pair);
        return true;
    }
    if (points != link->kind) link_wake(world, link);
    if (points && link->kind == KIND_NONE) stress_expect(world, record);
    if (parted) pair_review_internal_edges(world, record);
    link_set_kind(world, link, points);
    return parted;
}

static void apply_change(world_t *world, uint32_t pair) {
    const uint32_t shape_a = pair_shape_at(world, 2 * pair);
    const shape_collision_t *forms = world->shapes.collision.data;
    if (has_patches(world, pair)) add_records(world, pair);
    if (calls_hook(world, &forms[shape_a], &forms[pair_shape_at(world, 2 * pair + 1)]))
        hook_review_pair(world, pair);
    bool parted = false;
    bool holds = false;
    FOR_EACH_RECORD(record, world, pair) {
        parted |= apply_to_record(world, pair, record);
        holds |= world->pairs.graph.links.data[record].kind != KIND_NONE;
    }
    if (!holds) {
        pair_drop_extra_manifolds(world, pair);
        contact_give(world, pair);
    }
    // A parted pair stays active for the comparison that it is owed.
    if (!parted || world->pairs.graph.links.data[pair].flags & PAIR_EXPIRED) pair_settle(world, pair);
}

void contacts_update(world_t *world) {
    const indices_t *changed = &world->scratch.list;
    pairs_collide(world, false, compare);
    for (uint32_t i = 0; i < changed->count; ++i)
        apply_change(world, changed->data[i]);
    flags_drain(&world->scratch.deep_pairs, &world->scratch.list);
    for (uint32_t i = 0; i < world->scratch.list.count; ++i)
        pair_untangle(world, world->scratch.list.data[i]);
}

bool contacts_renew(world_t *world, uint32_t pair) {
    if (!world_note_allocation(world, contacts_stock(world, 1))) return false;
    const uint32_t *bodies = world->pairs.graph.links.data[pair].body;
    const pose_t a = body_center_pose(world, bodies[0]);
    const transform_t b = pose_relative(a, body_center_pose(world, bodies[1]));
    compare(world, pair, &(pair_pose_t){b.position, 0, b.rotation, a.rotation});
    contacts_settle_claims(world);
    world->pairs.graph.links.data[pair].flags &= (uint16_t)~PAIR_EXPIRED;
    apply_change(world, pair);
    return true;
}
