// A convex shape meeting level geometry, or the surface of a concave solid, facet by facet.
#include "collide/facet.h"
#include "geometry/box_path.h"
#include "world/meeting.h"
#include "world/pairs.h"

#define MOST_FORESEEN_TURN                                                                                   \
    0.7F // radians; past it a chord says too little of the way, and the sweep takes over

typedef struct level_meeting {
    meeting_t *meeting;
    pair_t pair;
    outlook_t outlook;
    inner_ball_t middle;
    box_path_t box;
    vec_t lead;   // how much farther b may go, on its present course, before it is compared again
    rot_t turned; // b's rotation at the end of the step
    bool turns;   // by enough to matter
    bool is_sure; // a cast has found that b hits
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
static uint32_t touch_facet(meeting_t *meeting, facet_pair_t *facet, manifold_t *manifold) {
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
    facet_pair_init(&placed, &pair, look->facet,
                    (inner_ball_t){meeting_middle(&later), look->own->middle.radius});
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

static void keep(const level_meeting_t *own, uint32_t facet, const manifold_t *manifold, bool is_ahead) {
    meeting_t *meeting = own->meeting;
    if (!manifold->point_count) return;
    if ((meeting->a->is_one_way || meeting->b->is_one_way) &&
        meeting_passes_through(meeting, facet, manifold)) {
        meeting->is_fleeting = true;
    } else {
        (is_ahead ? patches_add_ahead : patches_add)(own->patches, manifold, facet,
                                                     level_material(own->pair.a, facet));
    }
}

// ---- Speculative contacts

// The rest of b's face, which a fast motion may bring down on the facet in this step.
static void widen(const level_meeting_t *own, const facet_pair_t *placed, float gap) {
    const float spread = meeting_spread(own->meeting, &own->outlook, placed->up);
    if (spread == 0 || facet_pair_height(placed) < -own->pair.margin / 4) return;
    facet_pair_t wide = *placed;
    wide.pair.margin += min_float(spread + max_float(gap, 0), MOST_SPREAD * own->pair.margin);
    wide.pair.spread = wide.pair.margin - own->pair.margin;
    manifold_t manifold = {.normal = placed->up};
    facet_touch_face(&wide, false, &manifold);
    keep(own, placed->facet.index, &manifold, false);
    own->meeting->is_fleeting = true;
}

// The point of b's core that will be lowest at the end of the step, and how it gets there.
static vec_t find_leader(const level_meeting_t *own, const facet_pair_t *placed, vec_t *shift) {
    *shift = own->outlook.shift;
    if (!own->turns) return placed->lowest;
    uint32_t hint = placed->lowest_vertex;
    const vec_t local = dvec_round(
        core_support(own->pair.b, dvec_from(rot_unapply(own->turned, vec_neg(placed->up))), &hint));
    const vec_t leader = rot_apply(own->pair.b_in_a.rotation, local);
    *shift = vec_add(*shift, vec_sub(rot_apply(own->turned, local), leader));
    return leader;
}

// b gets the plane of each facet that it will come down on. On a bend, it would otherwise go straight on and
// sink in, and being pushed out would lift it for nothing.
static bool reach_plane(level_meeting_t *own, const facet_pair_t *placed, vec_t leader, vec_t shift) {
    float time = 0;
    shift = vec_add(vec_scale(shift, HORIZON), own->lead);
    if (!facet_find_arrival(placed, leader, shift, &time)) return false;
    own->meeting->is_on_bend = true;
    if (meeting_is_occluded(own->meeting, own->outlook.shift, time)) return true;
    const float radius = own->pair.b->radius;
    const float gap = vec_dot(placed->up, vec_sub(leader, placed->facet.corners[0])) - radius;
    manifold_t manifold = {placed->up, 1, gap, {point_from_b(leader, radius, placed->up, gap, 0)}};
    if (placed->pair.a->mesh->is_solid) { // its side may be hidden against a neighbour
        meeting_t later = meeting_ahead(own->meeting, own->pair.b_in_a);
        pair_t pair = own->pair;
        later.b_in_a.position = pair.b_in_a.position = vec_add_scaled(pair.b_in_a.position, shift, time);
        facet_pair_t arrived = *placed;
        FOR_EACH_AXIS arrived.facet.corners[axis] = vec_add_scaled(placed->facet.corners[axis], shift, -time);
        arrived.pair = pair;
        manifold_t there = {placed->up, 1, 0, {point_from_b(leader, radius, placed->up, 0, 0)}};
        if (!own->meeting->has_parts || !body_is_dynamic(later.world, later.a->body))
            mend_seams(&later, &arrived, &there);
        if (later.is_mended) return true;
    }
    own->is_sure = true;
    keep(own, placed->facet.index, &manifold, true);
    if (gap > own->pair.margin) widen(own, placed, gap);
    return true;
}

static bool has_edge(const facet_pair_t *facet) {
    bool falls_away = false;
    for (int k = 0; k < DIM; ++k)
        falls_away |= facet_falls_away(facet, k, FLAT_FOLD);
    return falls_away;
}

// As for convex scenery. b is cast with the motion that it has at the facet.
static void reach_edge(level_meeting_t *own, level_facet_t *facet, const facet_pair_t *placed) {
    outlook_t outlook = own->outlook;
    if (own->turns) {
        vec_t arm = vec_splat(0);
        FOR_EACH_AXIS arm = vec_add_scaled(arm, placed->facet.corners[axis], 1.0F / DIM);
        const vec_t local = vec_min(
            vec_max(rot_unapply(outlook.b_in_a.rotation, arm), vec_sub(own->box.middle, own->box.half)),
            vec_add(own->box.middle, own->box.half));
        outlook.shift = vec_add(
            outlook.shift, vec_sub(rot_apply(own->turned, local), rot_apply(outlook.b_in_a.rotation, local)));
    }
    outlook.turn = angular_splat(0);
    cast_hit_t hit;
    if (-vec_dot(placed->parting, outlook.shift) < placed->distance ||
        facet_cast(own->pair.a, facet, own->pair.b, outlook.b_in_a, outlook.shift, 1, &hit) != CAST_HIT)
        return;
    own->meeting->is_fleeting = true;
    if (meeting_is_occluded(own->meeting, own->outlook.shift, hit.fraction)) return;
    const transform_t then = {vec_add_scaled(outlook.b_in_a.position, outlook.shift, hit.fraction),
                              outlook.b_in_a.rotation};
    manifold_t manifold;
    compare_facet_at(&(facet_look_t){own, facet}, then, &manifold);
    manifold_take_back(&outlook, hit.fraction, 0, &manifold);
    own->is_sure |= manifold.point_count > 0;
    keep(own, facet->index, &manifold, false);
}

// For a facet that b is `gap` from, at the least. One whose plane b only skims is not worth a cast.
static void anticipate(level_meeting_t *own, level_facet_t *facet, const facet_pair_t *placed, float gap) {
    if (own->turns && angular_length(own->outlook.turn) > MOST_FORESEEN_TURN) return;
    vec_t shift;
    const vec_t leader = find_leader(own, placed, &shift);
    if (reach_plane(own, placed, leader, shift)) return;
    const float lowest =
        vec_dot(placed->up, vec_sub(vec_add(leader, shift), placed->facet.corners[0])) - own->pair.b->radius;
    if (own->meeting->travel > max_float(gap, own->pair.margin) && has_edge(placed) &&
        min_float(lowest, facet_pair_height(placed)) <= -2 * pair_slack(&own->pair))
        reach_edge(own, facet, placed);
}

// ---- Facet by facet

static void note_bend(level_meeting_t *own, const facet_pair_t *placed) {
    if (own->pair.b->radius == 0 || fabsf(facet_pair_height(placed)) > pair_slack(&own->pair)) return;
    if (vec_length_sq(own->near_up) == 0) own->near_up = placed->up;
    own->meeting->is_on_bend |= vec_dot(own->near_up, placed->up) < 1 - 1e-6F;
}

static float meet_facet(void *context, level_facet_t *facet) {
    level_meeting_t *own = context;
    const float margin = own->pair.margin;
    facet_pair_t placed;
    facet_pair_init(&placed, &own->pair, facet, own->middle);
    manifold_t manifold;
    const uint32_t sharp = touch_facet(own->meeting, &placed, &manifold);
    own->is_behind |= placed.is_behind;
    if (placed.is_behind) return 1;
    note_bend(own, &placed);
    if (!manifold.point_count) {
        if (!sharp && manifold.gap < HORIZON * own->meeting->travel + margin)
            anticipate(own, facet, &placed, manifold.gap);
        own->nears_edge |= sharp != 0;
        return 1;
    }
    if (sharp && manifold_least_separation(&manifold) > touch_gap(margin))
        look_ahead(own, facet, &placed, sharp, &manifold);
    own->nears_edge |= sharp != 0;
    if (!manifold.point_count) return 1;
    const float agreement = vec_dot(manifold.normal, placed.up);
    own->meeting->is_on_ridge |= agreement < 0.99F;
    keep(own, facet->index, &manifold, false);
    if (agreement > 1 - 1e-6F && 2 * own->meeting->travel > margin) widen(own, &placed, 0);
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
    keep(own, facet, &manifold, false);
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

static void open_meeting(level_meeting_t *own, meeting_t *meeting, patches_t *patches) {
    const geometry_t *b = &meeting->b->geometry;
    const transform_t start = meeting->b_in_a;
    own->meeting = meeting;
    own->pair = (pair_t){&meeting->a->geometry, b, start, meeting->margin, NULL, 0};
    own->outlook = meeting_outlook(meeting);
    own->middle = (inner_ball_t){unsunk_middle(meeting), meeting_inner_radius(meeting)};
    own->patches = patches;
    own->is_sure = own->nears_edge = own->is_behind = false;
    own->near_up = vec_splat(0);
    const float swing = meeting_swing(meeting, own->outlook.turn);
    own->turns = swing > meeting->margin / 8;
    own->turned = own->turns ? rot_turn(start.rotation, own->outlook.turn) : start.rotation;
    own->lead = vec_scale(vec_normalize_or(own->outlook.shift, vec_splat(0)), meeting->margin / 2);
    box_path_init(&own->box, b, start, own->outlook.shift, own->turns ? &own->turned : NULL);
    meeting->travel = vec_length(own->outlook.shift) + swing;
}

void meet_level(meeting_t *meeting, patches_t *patches) {
    const geometry_t *b = &meeting->b->geometry;
    patches_begin(patches, b, meeting->margin);
    if (meeting->a->geometry.mesh->is_height_field && meet_from_below(meeting, patches)) return;
    level_meeting_t own;
    open_meeting(&own, meeting, patches);
    const aabb_t box = aabb_inflate(own.box.bounds, meeting->margin);
    const vec_t origin = meeting->b_in_a.position;
    const path_search_t search = {
        own.pair.a,        &own.box,        {vec_add(box.low, origin), vec_add(box.high, origin)},
        own.outlook.shift, meeting->margin, meeting->margin + (HORIZON - 1) * meeting->travel};
    level_near_path(&search, meet_facet, &own);
    if (own.is_behind && !patches->count) push_out(&own);
    patches_finish(patches);
    if (b->radius > 0 && patches->count > 1 && meeting->travel > meeting->margin / 20)
        patches_follow_sink(patches);
    if ((own.nears_edge || meeting->is_on_ridge) && !own.is_sure && is_near_miss(&own)) {
        patches->count = 0;
        meeting->is_fleeting = true;
    }
}
