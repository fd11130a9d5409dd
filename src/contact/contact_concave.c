// The narrow phase for a pair in which either shape is concave, or both. Their parts, which are the hulls of
// a convex decomposition or the facets of a surface, collide as shapes would. Ghost contacts at the internal
// faces between parts are dropped, and the rest are merged into patches.
#include "contact/contact_concave.h"

#include "contact/contact_convex.h"
#include "contact/contact_mesh.h"
#include "contact/prediction.h"
#include "geometry/decompose/concave.h"

enum { MAX_PART_CONTACTS = 48 };

// Normals that agree this well are as good as each other.
#define SAME_NORMAL 0.999F

// A contact between two parts. The manifold's gap is its least separation.
typedef struct part_contact {
    manifold_t manifold;
    uint32_t part_a; // a piece, or a facet
    uint32_t part_b;
    uint32_t material;
    bool is_hidden;
} part_contact_t;

typedef struct concave_context {
    narrow_context_t *narrow;
    parts_t a, b;
    vec_t translation; // of b over the step
    float slack;
    uint32_t count;
    part_contact_t contacts[MAX_PART_CONTACTS]; // the deepest first
} concave_context_t;

// Inserts a contact in order of depth, and drops the shallowest if the list is full.
static void add_contact(concave_context_t *concave, part_contact_t contact) {
    ASSERT(contact.manifold.point_count > 0);
    contact.manifold.gap = manifold_least_separation(&contact.manifold);
    uint32_t at = concave->count;
    if (at < MAX_PART_CONTACTS) {
        ++concave->count;
    } else if (concave->contacts[--at].manifold.gap <= contact.manifold.gap) {
        return;
    }
    for (; at && contact.manifold.gap < concave->contacts[at - 1].manifold.gap; --at)
        concave->contacts[at] = concave->contacts[at - 1];
    concave->contacts[at] = contact;
}

// ---- Colliding two parts

// A narrow context with parts in place of the whole shapes. It points into itself, so it must not be copied.
typedef struct part_context {
    narrow_context_t narrow;
    shape_collision_t a, b;
} part_context_t;

static void begin_parts(part_context_t *parts, const narrow_context_t *whole, geometry_t a, geometry_t b) {
    *parts = (part_context_t){*whole, *whole->a, *whole->b};
    parts->a.geometry = a;
    parts->b.geometry = b;
    parts->narrow.a = &parts->a;
    parts->narrow.b = &parts->b;
    parts->narrow.is_speculative = parts->narrow.is_edge_corrected = parts->narrow.is_on_edge = false;
}

static void end_parts(const part_context_t *parts, narrow_context_t *whole) {
    whole->is_speculative |= parts->narrow.is_speculative;
    whole->is_edge_corrected |= parts->narrow.is_edge_corrected;
    whole->is_on_edge |= parts->narrow.is_on_edge;
    whole->is_under_height_field |= parts->narrow.is_under_height_field;
    whole->is_on_curve |= parts->narrow.is_on_curve;
}

static bool has_facets(const concave_context_t *concave) {
    return !concave->a.pieces && concave->a.whole.type == ED_GEOMETRY_MESH;
}

// Returns the swept AABB of a part of b over the step, with the margin, in a's frame.
static aabb_t swept_bounds(const concave_context_t *concave, const geometry_t *part) {
    const transform_t b_in_a = concave->narrow->b_in_a;
    const aabb_t box = aabb_inflate(geometry_bounds(part, b_in_a.rotation), concave->narrow->margin);
    return aabb_sweep((aabb_t){vec_add(box.low, b_in_a.position), vec_add(box.high, b_in_a.position)},
                      concave->translation);
}

static void collide_with_facets(concave_context_t *concave, uint32_t part_b, patches_t *patches) {
    part_context_t parts;
    begin_parts(&parts, concave->narrow, concave->a.whole, parts_at(&concave->b, part_b));
    collide_mesh_pair(&parts.narrow, patches);
    end_parts(&parts, concave->narrow);
    for (const contact_patch_t *patch = patches->list; patch < patches->list + patches->count; ++patch)
        add_contact(concave, (part_contact_t){patch->manifold, patch->facet, part_b, patch->material, false});
}

static void collide_piece_pair(concave_context_t *concave, uint32_t part_a, uint32_t part_b) {
    part_context_t parts;
    begin_parts(&parts, concave->narrow, parts_at(&concave->a, part_a), parts_at(&concave->b, part_b));
    collide_cache_t cache = {0};
    part_contact_t contact = {.part_a = part_a, .part_b = part_b};
    collide_shapes(&parts.a.geometry, &parts.b.geometry, parts.narrow.b_in_a, parts.narrow.margin, &cache,
                   &contact.manifold);
    if (!contact.manifold.point_count && contact.manifold.gap >= concave->narrow->motion) return;
    collide_convex_pair(&parts.narrow, &cache, &contact.manifold);
    end_parts(&parts, concave->narrow);
    if (contact.manifold.point_count) add_contact(concave, contact);
}

static void collide_with_pieces(concave_context_t *concave, uint32_t part_b, aabb_t bounds_of_a) {
    const geometry_t b = parts_at(&concave->b, part_b);
    if (concave->b.pieces) {
        const vec_t center = transform_apply(concave->narrow->b_in_a, b.hull->centroid);
        const aabb_t rough =
            aabb_inflate((aabb_t){center, center}, b.hull->outer_radius + concave->narrow->margin);
        if (!aabb_overlaps(aabb_sweep(rough, concave->translation), bounds_of_a)) return;
    }
    const aabb_t reach = swept_bounds(concave, &b);
    const concave_t *decomposition = concave_of(&concave->narrow->a->geometry);
    for (uint32_t part_a = 0; part_a < concave->a.count; ++part_a) {
        if (aabb_overlaps(reach, decomposition ? decomposition->boxes[part_a] : bounds_of_a))
            collide_piece_pair(concave, part_a, part_b);
    }
}

// ---- The outer convex hulls, which settle most pairs

// Whether all of a manifold's points lie on the concave solids themselves, and not only on their outer hulls.
static bool is_on_solids(const concave_context_t *concave, const manifold_t *manifold) {
    const narrow_context_t *narrow = concave->narrow;
    const concave_t *a = concave_of(&narrow->a->geometry);
    const concave_t *b = concave_of(&narrow->b->geometry);
    for (const manifold_point_t *point = manifold->points; point < manifold->points + manifold->point_count;
         ++point) {
        const vec_t on_a = vec_add_scaled(point->position, manifold->normal, -point->separation / 2);
        const vec_t on_b = vec_add_scaled(point->position, manifold->normal, point->separation / 2);
        if ((a && !concave_contains(a, vec_add(on_a, narrow->b_in_a.position), concave->slack / 4)) ||
            (b && !concave_contains(b, rot_unapply(narrow->b_in_a.rotation, on_b), concave->slack / 4)))
            return false;
    }
    return true;
}

// Returns whether the outer hulls settle the pair: they are apart, or they touch where the solids themselves
// do.
static bool collide_outer_hulls(concave_context_t *concave) {
    narrow_context_t *narrow = concave->narrow;
    part_context_t parts;
    begin_parts(&parts, narrow, geometry_convex_hull(&narrow->a->geometry),
                geometry_convex_hull(&narrow->b->geometry));
    collide_cache_t cache = {0};
    part_contact_t contact = {0};
    manifold_t *manifold = &contact.manifold;
    collide_shapes(&parts.a.geometry, &parts.b.geometry, narrow->b_in_a, narrow->margin, &cache, manifold);
    if (!manifold->point_count) {
        narrow->gap = manifold->gap;
        return manifold->gap >= narrow->motion;
    }
    if (has_facets(concave) || manifold_least_separation(manifold) < -narrow->margin / 4 ||
        !is_on_solids(concave, manifold))
        return false;
    collide_convex_pair(&parts.narrow, &cache, manifold);
    if (parts.narrow.is_speculative || parts.narrow.is_edge_corrected) return false;
    add_contact(concave, contact);
    return true;
}

static float note_facet(void *found, trimesh_facet_t *facet) {
    (void)facet;
    *(bool *)found = true;
    return -1;
}

static bool is_clear_of_mesh(const concave_context_t *concave) {
    bool found = concave->a.whole.mesh->is_height_field; // b may be under the height field
    trimesh_overlap(&concave->a.whole, swept_bounds(concave, &concave->narrow->b->geometry), note_facet,
                    &found);
    return !found;
}

// ---- Ghost contacts between parts. Heights are along a normal, from b's origin.

static float top_of(const geometry_t *part, vec_t up) {
    uint32_t hint = 0;
    return vec_dot(up, dvec_round(core_support(part, dvec_from(up), &hint))) + part->radius;
}

// Returns the height of the top of a's part. A patch may have points on other facets than the one that it
// names, so those count too.
static float top_of_a(const concave_context_t *concave, const part_contact_t *contact, vec_t up) {
    const geometry_t part = has_facets(concave) ? concave->a.whole : parts_at(&concave->a, contact->part_a);
    const float origin = vec_dot(up, concave->narrow->b_in_a.position);
    if (!has_facets(concave)) return top_of(&part, up) - origin;
    trimesh_facet_t facet;
    trimesh_corners(&part, contact->part_a, &facet);
    float top = -FLT_MAX;
    FOR_EACH_AXIS top = max_float(top, vec_dot(up, facet.corners[axis]) - origin);
    const manifold_t *manifold = &contact->manifold;
    for (const manifold_point_t *point = manifold->points; point < manifold->points + manifold->point_count;
         ++point)
        top = max_float(
            top, vec_dot(up, vec_add_scaled(point->position, manifold->normal, -point->separation / 2)));
    return top;
}

// Whether a contact is a ghost: the plane of a contact at least as deep separates its two parts as well, so
// they touch only at an internal face.
static bool is_hidden_by(const concave_context_t *concave, const part_contact_t *contact,
                         const part_contact_t *deeper) {
    const vec_t up = deeper->manifold.normal;
    if (vec_dot(up, contact->manifold.normal) > SAME_NORMAL ||
        (has_facets(concave) && contact->part_b == deeper->part_b))
        return false;
    const manifold_point_t *deepest = deeper->manifold.points;
    while (deepest->separation > deeper->manifold.gap)
        ++deepest;
    const float middle = vec_dot(up, deepest->position);
    const geometry_t b = parts_at(&concave->b, contact->part_b);
    const float bottom = -top_of(&b, rot_unapply(concave->narrow->b_in_a.rotation, vec_neg(up)));
    return bottom >= middle + deepest->separation / 2 - concave->slack &&
           top_of_a(concave, contact, up) <= middle - deepest->separation / 2 + concave->slack;
}

// Marks the ghost contacts. The shallowest are tested first, and a hidden contact hides no other.
static void hide_ghost_contacts(concave_context_t *concave) {
    const part_contact_t *end = concave->contacts + concave->count;
    for (uint32_t i = concave->count; i-- > 0;) {
        part_contact_t *contact = &concave->contacts[i];
        for (const part_contact_t *other = concave->contacts; other < end && !contact->is_hidden; ++other) {
            if (other->manifold.gap > contact->manifold.gap + concave->slack) break;
            contact->is_hidden = !other->is_hidden && is_hidden_by(concave, contact, other);
        }
    }
}

static void gather_patches(const concave_context_t *concave, patches_t *patches) {
    patches_begin(patches, &concave->narrow->b->geometry, concave->narrow->margin);
    for (const part_contact_t *contact = concave->contacts; contact < concave->contacts + concave->count;
         ++contact) {
        if (!contact->is_hidden) patches_add(patches, &contact->manifold, contact->part_a, contact->material);
    }
    patches_finish(patches);
}

// ---- Patches with too many points
//
// Many pieces bring more points than a manifold holds, and the widest of those may be high on a curve, so
// that a flat foot is lost and the body trips. The outer hull's manifold has just the foot's points.

static void find_outer_hull_patches(const concave_context_t *concave, patches_t *patches) {
    const narrow_context_t *narrow = concave->narrow;
    part_context_t parts;
    begin_parts(&parts, narrow, geometry_convex_hull(&narrow->a->geometry),
                geometry_convex_hull(&narrow->b->geometry));
    if (parts.a.geometry.type == ED_GEOMETRY_MESH) {
        collide_mesh_pair(&parts.narrow, patches);
        return;
    }
    collide_cache_t cache = {0};
    contact_patch_t *only = patches->list;
    collide_shapes(&parts.a.geometry, &parts.b.geometry, narrow->b_in_a, narrow->margin, &cache,
                   &only->manifold);
    collide_convex_pair(&parts.narrow, &cache, &only->manifold);
    only->manifold.gap = manifold_least_separation(&only->manifold);
    only->material = 0;
    patches->count = only->manifold.point_count > 0;
}

static bool is_same_contact(const concave_context_t *concave, const contact_patch_t *patch,
                            const contact_patch_t *other) {
    return patch->material == other->material &&
           vec_dot(patch->manifold.normal, other->manifold.normal) > SAME_NORMAL &&
           fabsf(patch->manifold.gap - other->manifold.gap) <= concave->slack;
}

static void prefer_outer_hulls(const concave_context_t *concave, patches_t *patches) {
    patches_t outer;
    outer.count = NO_INDEX;
    for (contact_patch_t *patch = patches->list; patch < patches->list + patches->count; ++patch) {
        if (patch->count <= MAX_POINTS) continue;
        if (outer.count == NO_INDEX) find_outer_hull_patches(concave, &outer);
        for (const contact_patch_t *other = outer.list; other < outer.list + outer.count; ++other) {
            if (is_same_contact(concave, patch, other) && is_on_solids(concave, &other->manifold))
                patch->manifold = other->manifold;
        }
    }
}

void collide_concave_pair(narrow_context_t *narrow, patches_t *patches) {
    const geometry_t *a = &narrow->a->geometry;
    const geometry_t *b = &narrow->b->geometry;
    concave_context_t concave;
    concave.narrow = narrow;
    concave.a = geometry_parts(a, concave_uses_facets(a, b));
    concave.b = geometry_parts(b, false);
    speculative_t speculative;
    narrow_predict_motion(narrow, &speculative);
    concave.translation = speculative.translation;
    concave.slack = pair_slack(&(pair_t){.margin = narrow->margin});
    concave.count = 0;
    narrow->has_parts = true;
    narrow->is_on_edge = !has_facets(&concave);
    narrow->motion = vec_length(concave.translation);
    if (!(a->type == ED_GEOMETRY_MESH ? is_clear_of_mesh(&concave) : collide_outer_hulls(&concave))) {
        const aabb_t bounds =
            concave_of(a) ? concave_of(a)->surface.bounds : geometry_bounds(a, rot_identity());
        for (uint32_t part_b = 0; part_b < concave.b.count; ++part_b) {
            if (has_facets(&concave)) {
                collide_with_facets(&concave, part_b, patches);
            } else {
                collide_with_pieces(&concave, part_b, bounds);
            }
        }
    }
    hide_ghost_contacts(&concave);
    gather_patches(&concave, patches);
    if (concave.a.pieces || concave.b.pieces) prefer_outer_hulls(&concave, patches);
}
