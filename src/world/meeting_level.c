// A convex shape meeting level geometry, or the surface of a concave solid, facet by facet.
#include "collide/facet.h"
#include "world/meeting.h"
#include "world/pairs.h"

typedef struct level_meeting {
    meeting_t *meeting;
    pair_t pair;
    outlook_t outlook;
    vec_t middle; // tells which side of a facet b is on; from its origin in the level's axes
    patches_t *patches;
    bool nears_edge; // b is within the margin of a facet with a sharp ridge
    bool is_behind;  // b reaches a facet of a solid mesh from its inner side
    vec_t near_up;   // of a facet whose plane a round b all but touches, or zero
} level_meeting_t;

typedef struct facet_look {
    const level_meeting_t *own;
    const level_facet_t *facet;
} facet_look_t;

static uint32_t sharp_ridges(const facet_pair_t *facet) {
    uint32_t ridges = 0;
    for (int k = 0; k < DIM; ++k)
        ridges |= (uint32_t)facet_falls_away(facet, k, SHARP_FOLD) << k;
    return ridges;
}

// Whether each point, once moved by `shift`, is within `reach` of one of `ridges` or beyond it.
static bool reach_ridges(const facet_pair_t *facet, uint32_t ridges, const manifold_t *manifold, vec_t shift,
                         float reach) {
    uint32_t points = 0;
    for (; ridges; ridges &= ridges - 1) {
        const level_ridge_t ridge = level_ridge(&facet->facet, (int)lowest_bit(ridges));
        for (uint32_t i = 0; i < manifold->point_count; ++i) {
            const vec_t point = vec_add(manifold->points[i].position, shift);
            points |= (uint32_t)(vec_dot(ridge.out, vec_sub(point, ridge.point)) >= -reach) << i;
        }
    }
    return points == (1U << manifold->point_count) - 1;
}

typedef struct face_list {
    const meeting_t *meeting;
    face_t faces[MAX_FACES];
    uint32_t count;
} face_list_t;

static float list_face(void *context, level_facet_t *facet) {
    face_list_t *list = context;
    const geometry_t *level = &list->meeting->a->geometry;
    const vec_t corner = vec_sub(facet->corners[0], list->meeting->b_in_a.position);
    level_find_normal(level, facet);
    const bool is_behind = vec_dot(facet->normal, vec_sub(meeting_middle(list->meeting), corner)) < 0;
    const vec_t normal = is_behind && !level->mesh->is_solid ? vec_neg(facet->normal) : facet->normal;
    for (uint32_t i = 0; i < list->count; ++i) {
        if (vec_dot(normal, list->faces[i].normal) > 1 - 1e-6F) return 1;
    }
    list->faces[list->count++] = (face_t){normal, vec_dot(normal, corner)};
    return list->count < MAX_FACES ? 1 : -1;
}

static void mend_seams(meeting_t *meeting, const facet_pair_t *facet, manifold_t *manifold) {
    face_list_t list = {meeting, {{facet->up, vec_dot(facet->up, facet->facet.corners[0])}}, 1};
    aabb_t box = aabb_empty();
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const vec_t point = vec_add(meeting->b_in_a.position, manifold->points[i].position);
        box = aabb_union(box, (aabb_t){point, point});
    }
    level_overlap(facet->pair.a, aabb_inflate(box, seam_reach(meeting, manifold) - meeting->margin),
                  list_face, &list);
    const float least_rise = max_float(vec_dot(manifold->normal, facet->up), 0.999F);
    seam_mend(meeting, list.faces, list.count, facet->facet.index, manifold);
    // In 2D a ridge gives just the point that it touches, which does not say how deep b is under the face.
    if (manifold->point_count && vec_dot(manifold->normal, facet->up) > least_rise && DIM == 2) {
        *manifold = (manifold_t){.normal = facet->up};
        facet_touch_face(facet, false, manifold);
    }
}

// Returns the facet's sharp ridges, if there is a contact.
static uint32_t touch_facet(meeting_t *meeting, const facet_pair_t *facet, manifold_t *manifold) {
    collide_facet(facet, manifold);
    const uint32_t sharp = manifold->point_count ? sharp_ridges(facet) : 0;
    if (meeting->has_parts && body_is_dynamic(meeting->world, meeting->a->body)) return sharp;
    // A solid's hidden side may reach the seam with only a corner of a facet.
    const bool is_solid = facet->pair.a->mesh->is_solid && manifold->point_count;
    const uint32_t rim = is_solid ? (1U << DIM) - 1 : sharp;
    const bool leans = sharp && vec_dot(manifold->normal, facet->up) < 1 - 1e-6F;
    if (leans || (is_solid && meeting->is_ahead) ||
        (rim && reach_ridges(facet, rim, manifold, vec_splat(0), seam_reach(meeting, manifold))))
        mend_seams(meeting, facet, manifold);
    return sharp;
}

static void compare_facet_at(const void *context, transform_t b_in_a, manifold_t *manifold) {
    const facet_look_t *look = context;
    meeting_t later = meeting_ahead(look->own->meeting, b_in_a);
    pair_t pair = look->own->pair;
    pair.b_in_a = b_in_a;
    facet_pair_t placed;
    facet_pair_init(&placed, &pair, look->facet, meeting_middle(&later));
    touch_facet(&later, &placed, manifold);
    if (later.is_mended) manifold->point_count = 0;
}

// What leaves a facet by a gentle ridge meets the next one, so only a sharp ridge can be missed.
static void look_ahead(const level_meeting_t *own, const level_facet_t *facet, const facet_pair_t *placed,
                       uint32_t ridges, manifold_t *manifold) {
    const facet_look_t look = {own, facet};
    outlook_t outlook = own->outlook;
    outlook.compare_at = compare_facet_at;
    outlook.context = &look;
    const float arrival = manifold_arrival(&outlook, manifold);
    own->meeting->is_fleeting |= arrival > HORIZON && arrival < NOTICE;
    if (arrival > HORIZON) return;
    if (vec_dot(manifold->normal, placed->up) < 1 - 1e-6F ||
        reach_ridges(placed, ridges, manifold, vec_scale(outlook.shift, arrival), 0))
        own->meeting->is_fleeting |= manifold_look_ahead(&outlook, manifold);
}

// As for convex scenery. A facet whose plane b only skims is not worth the cast.
static void anticipate(const level_meeting_t *own, level_facet_t *facet, const facet_pair_t *placed,
                       manifold_t *manifold) {
    outlook_t outlook = own->outlook;
    outlook.turn = angular_splat(0);
    const float lowest = facet_pair_height(placed) + min_float(vec_dot(placed->up, outlook.shift), 0);
    cast_hit_t hit;
    if (lowest > -2 * pair_slack(&own->pair) ||
        facet_cast(own->pair.a, facet, own->pair.b, outlook.b_in_a, outlook.shift, 1, &hit) != CAST_HIT)
        return;
    const transform_t then = {vec_add_scaled(outlook.b_in_a.position, outlook.shift, hit.fraction),
                              outlook.b_in_a.rotation};
    compare_facet_at(&(facet_look_t){own, facet}, then, manifold);
    manifold_take_back(&outlook, hit.fraction, 0, manifold);
    own->meeting->is_fleeting = true;
}

static void keep(const level_meeting_t *own, uint32_t facet, const manifold_t *manifold) {
    meeting_t *meeting = own->meeting;
    if (!manifold->point_count) return;
    if ((meeting->a->is_one_way || meeting->b->is_one_way) &&
        meeting_passes_through(meeting, facet, manifold)) {
        meeting->is_fleeting = true;
    } else {
        patches_add(own->patches, manifold, facet, level_material(own->pair.a, facet));
    }
}

static void note_bend(level_meeting_t *own, const facet_pair_t *placed) {
    if (own->pair.b->radius == 0 || fabsf(facet_pair_height(placed)) > pair_slack(&own->pair)) return;
    if (vec_length_sq(own->near_up) == 0) own->near_up = placed->up;
    own->meeting->is_on_bend |= vec_dot(own->near_up, placed->up) < 1 - 1e-6F;
}

static float meet_facet(void *context, level_facet_t *facet) {
    level_meeting_t *own = context;
    const float margin = own->pair.margin;
    facet_pair_t placed;
    if (!facet_pair_init(&placed, &own->pair, facet, own->middle) && own->pair.a->mesh->is_solid) {
        own->is_behind = true;
        return 1;
    }
    manifold_t manifold;
    const uint32_t sharp = touch_facet(own->meeting, &placed, &manifold);
    if (!manifold.point_count && !sharp && manifold.gap < own->meeting->travel &&
        own->meeting->travel > margin) {
        anticipate(own, facet, &placed, &manifold);
    } else if (sharp && manifold.point_count && manifold_least_separation(&manifold) > touch_gap(margin)) {
        look_ahead(own, facet, &placed, sharp, &manifold);
    }
    note_bend(own, &placed);
    own->nears_edge |= sharp != 0;
    own->meeting->is_on_ridge |= manifold.point_count && vec_dot(manifold.normal, placed.up) < 0.99F;
    keep(own, facet->index, &manifold);
    return 1;
}

// A shape whose middle is inside a solid mesh leaves by the nearest facet.
static void push_out(const level_meeting_t *own) {
    closest_t closest;
    uint32_t facet = 0;
    if (!level_engulfs(own->pair.a, own->pair.b, own->pair.b_in_a, &closest, &facet)) return;
    manifold_t manifold;
    set_one_point(&manifold, closest.normal,
                  (manifold_point_t){meeting_middle(own->meeting), closest.distance, 0}, own->pair.margin);
    keep(own, facet, &manifold);
}

// The facets round a corner each give a plane, and b may cross any of those and still miss the corner. So a
// first touch there is checked against the level as a whole.
static bool is_near_miss(const level_meeting_t *own) {
    const float touch = touch_gap(own->pair.margin);
    float arrival = FLT_MAX;
    for (uint32_t i = 0; i < own->patches->count; ++i) {
        const manifold_t *manifold = &own->patches->list[i].manifold;
        if (manifold_least_separation(manifold) <= touch) return false;
        arrival = min_float(arrival, manifold_arrival(&own->outlook, manifold));
    }
    if (arrival > HORIZON) return false;
    const transform_t none = {vec_splat(0), rot_identity()};
    const sweep_t still = {.body = none, .local = none};
    const sweep_t path = {own->outlook.b_in_a, vec_scale(own->outlook.shift, HORIZON),
                          angular_scale(own->outlook.turn, HORIZON), none,
                          geometry_extent(own->pair.b, vec_splat(0)).core_reach};
    float time = 1;
    return geometry_time_of_impact(own->pair.a, &still, own->pair.b, &path, touch / 2, touch / 2, 1, &time) ==
           CAST_MISS;
}

// Where b's middle would be if its contacts had no give. Its own weight can sink a thin body past its middle,
// and that must not take it to a sheet's other side.
static vec_t unsunk_middle(const meeting_t *meeting) {
    const pair_store_t *pairs = &meeting->world->pairs;
    vec_t lift = vec_splat(0);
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

void meet_level(meeting_t *meeting, patches_t *patches) {
    const geometry_t *b = &meeting->b->geometry;
    level_meeting_t own = {meeting,
                           {&meeting->a->geometry, b, meeting->b_in_a, meeting->margin, NULL},
                           meeting_outlook(meeting),
                           unsunk_middle(meeting),
                           patches,
                           false,
                           false,
                           vec_splat(0)};
    const aabb_t box = aabb_inflate(geometry_bounds(b, meeting->b_in_a.rotation), meeting->margin);
    patches_begin(patches, b, meeting->margin);
    const aabb_t placed = {vec_add(box.low, meeting->b_in_a.position),
                           vec_add(box.high, meeting->b_in_a.position)};
    meeting->travel = vec_length(own.outlook.shift);
    if (meeting->travel > meeting->margin) {
        level_cast(own.pair.a, placed, own.outlook.shift, 1, meet_facet, &own);
    } else {
        level_overlap(own.pair.a, placed, meet_facet, &own);
    }
    if (own.is_behind && !patches->count) push_out(&own);
    patches_finish(patches);
    if ((own.nears_edge || meeting->is_on_ridge) && is_near_miss(&own)) {
        patches->count = 0;
        meeting->is_fleeting = true;
    }
}
