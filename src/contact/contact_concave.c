// A meeting in which either shape is concave, or both. Their parts meet as shapes would, the contacts that
// only a seam between parts has made are dropped, and the rest are gathered into patches.
#include "collide/pair.h"
#include "contact/narrow_context.h"
#include "geometry/decompose/concave.h"

enum { MOST_TOUCHES = 48 };

// Normals that agree this well are as good as each other.
#define SAME_NORMAL 0.999F

// Between two parts. The manifold's gap is its least separation.
typedef struct part_touch {
    manifold_t manifold;
    uint32_t part_a; // a piece, or a facet
    uint32_t part_b;
    uint32_t material;
    bool is_hidden;
} part_touch_t;

typedef struct gathering {
    narrow_context_t *meeting;
    parts_t a, b;
    vec_t translation; // of b over the step
    float slack;
    uint32_t count;
    part_touch_t touches[MOST_TOUCHES]; // the deepest first
} gathering_t;

static void add_touch(gathering_t *own, part_touch_t touch) {
    touch.manifold.gap = manifold_least_separation(&touch.manifold);
    uint32_t at = own->count;
    if (at < MOST_TOUCHES) {
        ++own->count;
    } else if (own->touches[--at].manifold.gap <= touch.manifold.gap) {
        return;
    }
    for (; at && touch.manifold.gap < own->touches[at - 1].manifold.gap; --at)
        own->touches[at] = own->touches[at - 1];
    own->touches[at] = touch;
}

// ---- The meeting of two parts

// It points into itself, so it must not be copied.
typedef struct part_meeting {
    narrow_context_t meeting;
    shape_collision_t a, b;
} part_meeting_t;

static void open_parts(part_meeting_t *parts, const narrow_context_t *whole, geometry_t a, geometry_t b) {
    *parts = (part_meeting_t){*whole, *whole->a, *whole->b};
    parts->a.geometry = a;
    parts->b.geometry = b;
    parts->meeting.a = &parts->a;
    parts->meeting.b = &parts->b;
    parts->meeting.is_speculative = parts->meeting.is_mended = parts->meeting.is_on_ridge = false;
}

static void close_parts(const part_meeting_t *parts, narrow_context_t *whole) {
    whole->is_speculative |= parts->meeting.is_speculative;
    whole->is_mended |= parts->meeting.is_mended;
    whole->is_on_ridge |= parts->meeting.is_on_ridge;
    whole->is_buried |= parts->meeting.is_buried;
    whole->is_on_bend |= parts->meeting.is_on_bend;
}

static bool has_facets(const gathering_t *own) {
    return !own->a.pieces && own->a.whole.type == ED_GEOMETRY_MESH;
}

// Of all that a part of b may reach in the step, in a's frame.
static aabb_t reach_of(const gathering_t *own, const geometry_t *part) {
    const transform_t b_in_a = own->meeting->b_in_a;
    const aabb_t box = aabb_inflate(geometry_bounds(part, b_in_a.rotation), own->meeting->margin);
    return aabb_sweep((aabb_t){vec_add(box.low, b_in_a.position), vec_add(box.high, b_in_a.position)},
                      own->translation);
}

static void meet_facets(gathering_t *own, uint32_t part_b, patches_t *patches) {
    part_meeting_t parts;
    open_parts(&parts, own->meeting, own->a.whole, parts_at(&own->b, part_b));
    meet_level(&parts.meeting, patches);
    close_parts(&parts, own->meeting);
    for (const contact_patch_t *patch = patches->list; patch < patches->list + patches->count; ++patch)
        add_touch(own, (part_touch_t){patch->manifold, patch->facet, part_b, patch->material, false});
}

static void meet_piece(gathering_t *own, uint32_t part_a, uint32_t part_b) {
    part_meeting_t parts;
    open_parts(&parts, own->meeting, parts_at(&own->a, part_a), parts_at(&own->b, part_b));
    collide_cache_t cache = {0};
    part_touch_t touch = {.part_a = part_a, .part_b = part_b};
    collide(&parts.a.geometry, &parts.b.geometry, parts.meeting.b_in_a, parts.meeting.margin, &cache,
            &touch.manifold);
    if (!touch.manifold.point_count && touch.manifold.gap >= own->meeting->travel) return;
    meet_convex(&parts.meeting, &cache, &touch.manifold);
    close_parts(&parts, own->meeting);
    if (touch.manifold.point_count) add_touch(own, touch);
}

static void meet_pieces(gathering_t *own, uint32_t part_b, aabb_t bounds_of_a) {
    const geometry_t b = parts_at(&own->b, part_b);
    if (own->b.pieces) {
        const vec_t center = transform_apply(own->meeting->b_in_a, b.hull->centroid);
        const aabb_t rough =
            aabb_inflate((aabb_t){center, center}, b.hull->outer_radius + own->meeting->margin);
        if (!aabb_overlaps(aabb_sweep(rough, own->translation), bounds_of_a)) return;
    }
    const aabb_t reach = reach_of(own, &b);
    const concave_t *concave = concave_of(&own->meeting->a->geometry);
    for (uint32_t part_a = 0; part_a < own->a.count; ++part_a) {
        if (aabb_overlaps(reach, concave ? concave->boxes[part_a] : bounds_of_a))
            meet_piece(own, part_a, part_b);
    }
}

// ---- The outlines, which settle most meetings

static bool is_on_solids(const gathering_t *own, const manifold_t *manifold) {
    const narrow_context_t *meeting = own->meeting;
    const concave_t *a = concave_of(&meeting->a->geometry);
    const concave_t *b = concave_of(&meeting->b->geometry);
    for (const manifold_point_t *point = manifold->points; point < manifold->points + manifold->point_count;
         ++point) {
        const vec_t on_a = vec_add_scaled(point->position, manifold->normal, -point->separation / 2);
        const vec_t on_b = vec_add_scaled(point->position, manifold->normal, point->separation / 2);
        if ((a && !concave_holds(a, vec_add(on_a, meeting->b_in_a.position), own->slack / 4)) ||
            (b && !concave_holds(b, rot_unapply(meeting->b_in_a.rotation, on_b), own->slack / 4)))
            return false;
    }
    return true;
}

// The outlines are apart, or they touch where the solids themselves do. Returns whether it is either.
static bool meet_outlines(gathering_t *own) {
    narrow_context_t *meeting = own->meeting;
    part_meeting_t parts;
    open_parts(&parts, meeting, geometry_outline(&meeting->a->geometry),
               geometry_outline(&meeting->b->geometry));
    collide_cache_t cache = {0};
    part_touch_t touch = {0};
    manifold_t *manifold = &touch.manifold;
    collide(&parts.a.geometry, &parts.b.geometry, meeting->b_in_a, meeting->margin, &cache, manifold);
    if (!manifold->point_count) {
        meeting->gap = manifold->gap;
        return manifold->gap >= meeting->travel;
    }
    if (has_facets(own) || manifold_least_separation(manifold) < -meeting->margin / 4 ||
        !is_on_solids(own, manifold))
        return false;
    meet_convex(&parts.meeting, &cache, manifold);
    if (parts.meeting.is_speculative || parts.meeting.is_mended) return false;
    add_touch(own, touch);
    return true;
}

static float note_facet(void *found, trimesh_facet_t *facet) {
    (void)facet;
    *(bool *)found = true;
    return -1;
}

static bool is_clear_of_level(const gathering_t *own) {
    bool found = own->a.whole.mesh->is_height_field; // b may be buried in it
    trimesh_overlap(&own->a.whole, reach_of(own, &own->meeting->b->geometry), note_facet, &found);
    return !found;
}

// ---- Seams. Heights are along a normal, from b's origin.

static float top_of(const geometry_t *part, vec_t up) {
    uint32_t hint = 0;
    return vec_dot(up, dvec_round(core_support(part, dvec_from(up), &hint))) + part->radius;
}

// A patch may have points on other facets than the one that it names.
static float top_of_a(const gathering_t *own, const part_touch_t *touch, vec_t up) {
    const geometry_t part = parts_at(&own->a, touch->part_a);
    const float origin = vec_dot(up, own->meeting->b_in_a.position);
    if (!has_facets(own)) return top_of(&part, up) - origin;
    trimesh_facet_t facet;
    trimesh_corners(&part, touch->part_a, &facet);
    float top = -FLT_MAX;
    FOR_EACH_AXIS top = max_float(top, vec_dot(up, facet.corners[axis]) - origin);
    const manifold_t *manifold = &touch->manifold;
    for (const manifold_point_t *point = manifold->points; point < manifold->points + manifold->point_count;
         ++point)
        top = max_float(
            top, vec_dot(up, vec_add_scaled(point->position, manifold->normal, -point->separation / 2)));
    return top;
}

// The plane of a touch that is as deep parts these two as well as it does its own, so they only meet across a
// seam.
static bool is_hidden_by(const gathering_t *own, const part_touch_t *touch, const part_touch_t *deeper) {
    const vec_t up = deeper->manifold.normal;
    if (vec_dot(up, touch->manifold.normal) > SAME_NORMAL ||
        (has_facets(own) && touch->part_b == deeper->part_b))
        return false;
    const manifold_point_t *deepest = deeper->manifold.points;
    while (deepest->separation > deeper->manifold.gap)
        ++deepest;
    const float middle = vec_dot(up, deepest->position);
    const geometry_t b = parts_at(&own->b, touch->part_b);
    const float bottom = -top_of(&b, rot_unapply(own->meeting->b_in_a.rotation, vec_neg(up)));
    return bottom >= middle + deepest->separation / 2 - own->slack &&
           top_of_a(own, touch, up) <= middle - deepest->separation / 2 + own->slack;
}

// The shallowest go first, and one that is hidden hides no other.
static void hide_seams(gathering_t *own) {
    const part_touch_t *end = own->touches + own->count;
    for (uint32_t i = own->count; i-- > 0;) {
        part_touch_t *touch = &own->touches[i];
        for (const part_touch_t *other = own->touches; other < end && !touch->is_hidden; ++other) {
            if (other->manifold.gap > touch->manifold.gap + own->slack) break;
            touch->is_hidden = !other->is_hidden && is_hidden_by(own, touch, other);
        }
    }
}

static void gather_patches(const gathering_t *own, patches_t *patches) {
    patches_begin(patches, &own->meeting->b->geometry, own->meeting->margin);
    for (const part_touch_t *touch = own->touches; touch < own->touches + own->count; ++touch) {
        if (!touch->is_hidden) patches_add(patches, &touch->manifold, touch->part_a, touch->material);
    }
    patches_finish(patches);
}

// ---- Crowded patches
//
// Many pieces bring more points than a manifold holds, and the widest of those may be high on a curve, so
// that a flat foot is lost and the body trips. The outline has just the foot's.

static void patch_outlines(const gathering_t *own, patches_t *patches) {
    const narrow_context_t *meeting = own->meeting;
    part_meeting_t parts;
    open_parts(&parts, meeting, geometry_outline(&meeting->a->geometry),
               geometry_outline(&meeting->b->geometry));
    if (parts.a.geometry.type == ED_GEOMETRY_MESH) {
        meet_level(&parts.meeting, patches);
        return;
    }
    collide_cache_t cache = {0};
    contact_patch_t *only = patches->list;
    collide(&parts.a.geometry, &parts.b.geometry, meeting->b_in_a, meeting->margin, &cache, &only->manifold);
    meet_convex(&parts.meeting, &cache, &only->manifold);
    only->manifold.gap = manifold_least_separation(&only->manifold);
    only->material = 0;
    patches->count = only->manifold.point_count > 0;
}

static bool is_same_contact(const gathering_t *own, const contact_patch_t *patch,
                            const contact_patch_t *other) {
    return patch->material == other->material &&
           vec_dot(patch->manifold.normal, other->manifold.normal) > SAME_NORMAL &&
           fabsf(patch->manifold.gap - other->manifold.gap) <= own->slack;
}

static void prefer_outlines(const gathering_t *own, patches_t *patches) {
    patches_t outlines;
    outlines.count = NO_INDEX;
    for (contact_patch_t *patch = patches->list; patch < patches->list + patches->count; ++patch) {
        if (patch->count <= MAX_POINTS) continue;
        if (outlines.count == NO_INDEX) patch_outlines(own, &outlines);
        for (const contact_patch_t *other = outlines.list; other < outlines.list + outlines.count; ++other) {
            if (is_same_contact(own, patch, other) && is_on_solids(own, &other->manifold))
                patch->manifold = other->manifold;
        }
    }
}

void meet_concave(narrow_context_t *meeting, patches_t *patches) {
    const geometry_t *a = &meeting->a->geometry;
    const geometry_t *b = &meeting->b->geometry;
    gathering_t own;
    own.meeting = meeting;
    own.a = geometry_parts(a, concave_shows_facets(a, b));
    own.b = geometry_parts(b, false);
    own.translation = meeting_outlook(meeting).translation;
    own.slack = pair_slack(&(pair_t){.margin = meeting->margin});
    own.count = 0;
    meeting->has_parts = true;
    meeting->is_on_ridge = !has_facets(&own);
    meeting->travel = vec_length(own.translation);
    if (!(a->type == ED_GEOMETRY_MESH ? is_clear_of_level(&own) : meet_outlines(&own))) {
        const aabb_t bounds =
            concave_of(a) ? concave_of(a)->surface.bounds : geometry_bounds(a, rot_identity());
        for (uint32_t part_b = 0; part_b < own.b.count; ++part_b) {
            if (has_facets(&own)) {
                meet_facets(&own, part_b, patches);
            } else {
                meet_pieces(&own, part_b, bounds);
            }
        }
    }
    hide_seams(&own);
    gather_patches(&own, patches);
    if (own.a.pieces || own.b.pieces) prefer_outlines(&own, patches);
}
