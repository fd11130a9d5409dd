// A convex shape meeting level geometry, or the surface of a concave solid, facet by facet.
#include "contact/contact_mesh.h"

#include "geometry/queries/trimesh_queries.h"
#include "world/pairs.h"

static uint32_t sharp_ridges(const facet_pair_t *facet) {
    uint32_t ridges = 0;
    for (int k = 0; k < DIM; ++k)
        ridges |= (uint32_t)facet_falls_away(facet, k, SHARP_EDGE_ANGLE) << k;
    return ridges;
}

bool facet_reaches_ridges(const facet_pair_t *facet, uint32_t ridges, const manifold_t *manifold,
                          vec_t translation, float reach) {
    uint32_t points = 0;
    for (; ridges; ridges &= ridges - 1) {
        const trimesh_edge_t ridge = trimesh_edge(&facet->facet, (int)lowest_bit(ridges));
        for (uint32_t i = 0; i < manifold->point_count; ++i) {
            const vec_t point = vec_add(manifold->points[i].position, translation);
            points |= (uint32_t)(vec_dot(ridge.out, vec_sub(point, ridge.point)) >= -reach) << i;
        }
    }
    return points == (1U << manifold->point_count) - 1;
}

typedef struct face_list {
    const narrow_context_t *meeting;
    face_t faces[MAX_FACES];
    uint32_t count;
} face_list_t;

static float list_face(void *context, trimesh_facet_t *facet) {
    face_list_t *list = context;
    const geometry_t *level = &list->meeting->a->geometry;
    const vec_t corner = vec_sub(facet->corners[0], list->meeting->b_in_a.position);
    trimesh_find_normal(level, facet);
    const bool is_behind = vec_dot(facet->normal, vec_sub(meeting_middle(list->meeting), corner)) < 0;
    const vec_t normal = is_behind && !level->mesh->is_solid ? vec_neg(facet->normal) : facet->normal;
    for (uint32_t i = 0; i < list->count; ++i) {
        if (vec_dot(normal, list->faces[i].normal) > 1 - 1e-6F) return 1;
    }
    list->faces[list->count++] = (face_t){normal, vec_dot(normal, corner)};
    return list->count < MAX_FACES ? 1 : -1;
}

void facet_mend_seams(narrow_context_t *meeting, const facet_pair_t *facet, manifold_t *manifold) {
    face_list_t list = {meeting, {{facet->up, vec_dot(facet->up, facet->facet.corners[0])}}, 1};
    aabb_t box = aabb_empty();
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const vec_t point = vec_add(meeting->b_in_a.position, manifold->points[i].position);
        box = aabb_union(box, (aabb_t){point, point});
    }
    trimesh_overlap(facet->pair.a, aabb_inflate(box, seam_reach(meeting, manifold) - meeting->margin),
                    list_face, &list);
    const float least_rise = max_float(vec_dot(manifold->normal, facet->up), 0.999F);
    seam_mend(meeting, list.faces, list.count, facet->facet.index, manifold);
    // In 2D a ridge gives just the point that it touches, which does not say how deep b is under the face.
    if (manifold->point_count && vec_dot(manifold->normal, facet->up) > least_rise && DIM == 2) {
        *manifold = (manifold_t){.normal = facet->up};
        facet_touch_face(facet, false, manifold);
    }
}

uint32_t meet_facet_now(narrow_context_t *meeting, facet_pair_t *facet, manifold_t *manifold) {
    collide_facet(facet, manifold);
    const uint32_t sharp = manifold->point_count ? sharp_ridges(facet) : 0;
    if (meeting->has_parts && body_is_dynamic(meeting->world, meeting->a->body)) return sharp;
    // A solid's hidden side may reach the seam with only a corner of a facet.
    const bool is_solid = facet->pair.a->mesh->is_solid && manifold->point_count;
    const uint32_t rim = is_solid ? (1U << DIM) - 1 : sharp;
    const bool leans = sharp && vec_dot(manifold->normal, facet->up) < 1 - 1e-6F;
    if (leans || (is_solid && meeting->is_ahead) ||
        (rim && facet_reaches_ridges(facet, rim, manifold, vec_splat(0), seam_reach(meeting, manifold))))
        facet_mend_seams(meeting, facet, manifold);
    return sharp;
}

void trimesh_keep(const trimesh_meeting_t *own, uint32_t facet, const manifold_t *manifold, bool is_ahead) {
    narrow_context_t *meeting = own->meeting;
    if (!manifold->point_count) return;
    if ((meeting->a->is_one_way || meeting->b->is_one_way) &&
        meeting_passes_through(meeting, facet, manifold)) {
        meeting->is_speculative = true;
    } else {
        (is_ahead ? patches_add_speculative : patches_add)(own->patches, manifold, facet,
                                                           trimesh_material(own->pair.a, facet));
    }
}

static void note_bend(trimesh_meeting_t *own, const facet_pair_t *placed) {
    if (own->pair.b->radius == 0 || fabsf(facet_pair_height(placed)) > pair_slack(&own->pair)) return;
    if (vec_length_sq(own->near_up) == 0) own->near_up = placed->up;
    own->meeting->is_on_bend |= vec_dot(own->near_up, placed->up) < 1 - 1e-6F;
}

static float meet_facet(void *context, trimesh_facet_t *facet) {
    trimesh_meeting_t *own = context;
    const float margin = own->pair.margin;
    own->meeting->gap = 0;
    facet_pair_t placed;
    facet_pair_init(&placed, &own->pair, facet, own->middle);
    manifold_t manifold;
    const uint32_t sharp = meet_facet_now(own->meeting, &placed, &manifold);
    own->is_behind |= placed.is_behind;
    if (placed.is_behind) return 1;
    note_bend(own, &placed);
    if (!manifold.point_count) {
        if (!sharp && manifold.gap < HORIZON * own->meeting->travel + margin)
            trimesh_anticipate(own, facet, &placed, manifold.gap);
        own->nears_edge |= sharp != 0;
        return 1;
    }
    if (sharp && manifold_least_separation(&manifold) > touch_gap(margin))
        trimesh_look_ahead(own, facet, &placed, sharp, &manifold);
    own->nears_edge |= sharp != 0;
    if (!manifold.point_count) return 1;
    const float agreement = vec_dot(manifold.normal, placed.up);
    own->meeting->is_on_ridge |= agreement < 0.99F;
    trimesh_keep(own, facet->index, &manifold, false);
    if (agreement > 1 - 1e-6F && 2 * own->meeting->travel > margin) trimesh_widen(own, &placed, 0);
    return 1;
}

// A shape whose middle is inside a solid mesh leaves by the nearest facet.
static void push_out(const trimesh_meeting_t *own) {
    closest_t closest;
    uint32_t facet = 0;
    if (!trimesh_engulfs(own->pair.a, own->pair.b, own->pair.b_in_a, &closest, &facet)) return;
    manifold_t manifold;
    set_one_point(&manifold, closest.normal,
                  (manifold_point_t){meeting_middle(own->meeting), closest.distance, 0}, own->pair.margin);
    trimesh_keep(own, facet, &manifold, false);
}

// Where b's middle would be if its contacts had no give. Its own weight can sink a thin body past its middle,
// and that must not take it to a sheet's other side.
static vec_t unsunk_middle(const narrow_context_t *meeting) {
    const pair_store_t *pairs = &meeting->world->pairs;
    vec_t lift = vec_splat(0);
    if (meeting->pair == NO_INDEX || !pair_has_contact(meeting->world, meeting->pair))
        return meeting_middle(meeting);
    FOR_EACH_RECORD(record, meeting->world, meeting->pair) {
        const contact_t *contact = contact_of(meeting->world, record);
        const uint32_t count = pairs->graph.links.data[record].kind;
        float highest = count ? -FLT_MAX : 0;
        for (uint32_t i = 0; i < count; ++i)
            highest = max_float(highest, contact->points[i].separation);
        if (highest < 0) lift = vec_add_scaled(lift, contact->surface.normal, -highest);
    }
    return vec_add(meeting_middle(meeting), rot_unapply(meeting->a->local.rotation, lift));
}

static void open_meeting(trimesh_meeting_t *own, narrow_context_t *meeting, patches_t *patches) {
    const geometry_t *b = &meeting->b->geometry;
    const transform_t start = meeting->b_in_a;
    own->meeting = meeting;
    own->pair = (pair_t){&meeting->a->geometry, b, start, meeting->margin, NULL, 0};
    own->speculative = meeting_outlook(meeting);
    own->middle = (inner_ball_t){unsunk_middle(meeting), meeting_inner_radius(meeting)};
    own->patches = patches;
    own->is_sure = own->nears_edge = own->is_behind = false;
    own->near_up = vec_splat(0);
    const float swing = meeting_swing(meeting, own->speculative.delta_angle);
    own->turns = swing > meeting->margin / 8;
    own->turned = own->turns ? rot_integrate(start.rotation, own->speculative.delta_angle) : start.rotation;
    own->lead = vec_scale(vec_normalize_or(own->speculative.translation, vec_splat(0)), meeting->margin / 2);
    box_path_init(&own->box, b, start, own->speculative.translation, own->turns ? &own->turned : NULL);
    meeting->travel = vec_length(own->speculative.translation) + swing;
}

// A slow part of a compound that is off the ground looks farther, and if it finds nothing is left alone for
// longer.
static float search_range(const narrow_context_t *meeting) {
    const bool is_aloft = meeting->b->has_siblings && !meeting->has_parts && meeting->pair != NO_INDEX &&
                          !pair_has_contact(meeting->world, meeting->pair);
    return is_aloft && meeting->travel < meeting->margin ? 4 * meeting->margin : meeting->margin;
}

void meet_level(narrow_context_t *meeting, patches_t *patches) {
    const geometry_t *b = &meeting->b->geometry;
    patches_begin(patches, b, meeting->margin);
    if (meeting->a->geometry.mesh->is_height_field && meet_from_below(meeting, patches)) return;
    trimesh_meeting_t own;
    open_meeting(&own, meeting, patches);
    const float range = search_range(meeting);
    const aabb_t box = aabb_inflate(own.box.bounds, range);
    const vec_t origin = meeting->b_in_a.position;
    const path_search_t search = {own.pair.a,
                                  &own.box,
                                  {vec_add(box.low, origin), vec_add(box.high, origin)},
                                  own.speculative.translation,
                                  range,
                                  range + (HORIZON - 1) * meeting->travel};
    meeting->gap = range > meeting->margin ? range : 0;
    trimesh_near_path(&search, meet_facet, &own);
    if (own.is_behind && !patches->count) push_out(&own);
    patches_finish(patches);
    if (b->radius > 0 && patches->count > 1 && meeting->travel > meeting->margin / 20)
        patches_follow_sink(patches);
    if ((own.nears_edge || meeting->is_on_ridge) && !own.is_sure && trimesh_is_near_miss(&own)) {
        patches->count = 0;
        meeting->is_speculative = true;
    }
}
