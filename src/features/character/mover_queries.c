// The character mover's queries: contacts, shape casts, stair steps and overlap tests. No result depends on
// the order in which the broad phase offers shapes.
#include "features/character/mover.h"

#include "geometry/queries/concave_queries.h"
#include "geometry/queries/trimesh_queries.h"
#include "query/probe.h"
#include "world/joints.h"
#include "world/materials.h"
#include "world/pairs.h"

// A dynamic body below this fraction of the character's mass is kicked, and not stepped on.
#define MIN_STEP_MASS 0.1F

// Two normals whose cosine is above this count as one.
#define SAME_DIRECTION 0.99999F

static query_filter_t solid_filter(const mover_t *mover, uint32_t ignored_body) {
    return (query_filter_t){.layers = ED_ALL_LAYERS,
                            .ignored_bodies = {mover->character->body, ignored_body},
                            .body_types = ~0U,
                            .responses = SOLID_RESPONSES};
}

static bool collides_with(const mover_t *mover, uint32_t shape) {
    const world_t *world = mover->world;
    const uint32_t capsule = handle_index(mover->character->shape.id);
    const uint32_t body = mover->character->body;
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    return shape_is_solid(world, capsule) &&
           filters_collide(&proxies[capsule].filter, &proxies[shape].filter) &&
           world->bodies.statuses.data[proxies[shape].body].ignored_body != body &&
           !joints_disable_collision(world, body, proxies[shape].body);
}

static bool is_one_way(const mover_t *mover, const query_hit_t *find) {
    return mover->world->shapes.collision.data[find->shape].is_one_way &&
           material_is_one_way(shape_material(mover->world, find->shape, find->facet));
}

static vec_t find_normal(const mover_t *mover, const query_hit_t *find) {
    return rot_apply(shape_pose(mover->world, find->shape).rotation, find->at.normal);
}

// Returns whether a one-way surface lets the character through from this side.
static bool is_open(const mover_t *mover, const query_hit_t *find) {
    return !material_stops(shape_material(mover->world, find->shape, find->facet), find->at.normal) ||
           (mover->character->drop_time > 0 && vec_dot(find_normal(mover, find), mover->up) > 0);
}

static pose_t capsule_pose(const mover_t *mover, point_t feet) {
    const float middle = mover->capsule.half.y + mover->character->def.radius;
    return (pose_t){point_add(feet, vec_scale(mover->up, middle)), mover->rotation};
}

// Returns the closest points between one shape or facet and the capsule, were that at `feet`.
static closest_t measure_from(const mover_t *mover, const query_hit_t *find, point_t feet) {
    const geometry_t *geometry = &mover->world->shapes.collision.data[find->shape].geometry;
    const transform_t relative =
        pose_relative(shape_pose(mover->world, find->shape), capsule_pose(mover, feet));
    if (find->facet == NO_INDEX) return geometry_distance(geometry, &mover->capsule, relative);
    trimesh_facet_t facet;
    trimesh_corners(geometry, find->facet, &facet);
    return facet_distance(&facet, &mover->capsule, relative);
}

// A one-way facet stops only what its face would, so the sides and the inside of a solid mesh never do.
static bool facet_stops(const mover_t *mover, const query_hit_t *find, vec_t normal) {
    const geometry_t *geometry = &mover->world->shapes.collision.data[find->shape].geometry;
    trimesh_facet_t facet;
    trimesh_corners(geometry, find->facet, &facet);
    trimesh_find_normal(geometry, &facet);
    const bool is_behind = vec_dot(facet.normal, normal) < 0;
    return !(is_behind && geometry->mesh->is_solid) &&
           material_stops(shape_material(mover->world, find->shape, find->facet),
                          is_behind ? vec_neg(facet.normal) : facet.normal);
}

// ---- Contacts

typedef struct contact_collector {
    mover_t *mover;
    mover_contact_t passed; // the deepest one-way surface that the capsule is passing through
    mover_contact_t found[4 * MAX_MOVER_CONTACTS];
    uint32_t count;
} contact_collector_t;

static bool precedes(const mover_contact_t *a, const mover_contact_t *b) {
    if (a->gap != b->gap) return a->gap < b->gap;
    return a->shape != b->shape ? a->shape < b->shape : a->facet < b->facet;
}

// Inserts a contact in order of gap. A full list drops its farthest.
static void insert_contact(contact_collector_t *collector, const mover_contact_t *contact) {
    ASSERT(collector->count <= COUNT_OF(collector->found));
    uint32_t at = collector->count;
    if (at < COUNT_OF(collector->found)) {
        ++collector->count;
    } else if (!precedes(contact, &collector->found[--at])) {
        return;
    }
    for (; at && precedes(contact, &collector->found[at - 1]); --at)
        collector->found[at] = collector->found[at - 1];
    collector->found[at] = *contact;
}

// Returns whether the capsule was clear of a one-way surface, on its blocking side, before the sub-step and
// before the platform's own move.
static bool came_from_outside(const mover_t *mover, const query_hit_t *find, const mover_contact_t *contact) {
    const closest_t before = measure_from(mover, find, mover->from);
    const vec_t displacement =
        body_point_displacement(mover->world, mover_contact_body(mover, contact), contact->point);
    return before.distance + max_float(vec_dot(displacement, contact->normal), 0) > 0 &&
           material_stops(shape_material(mover->world, find->shape, find->facet), before.normal) &&
           (find->facet == NO_INDEX || facet_stops(mover, find, before.normal));
}

// Sets the contact with another character. Characters move in parallel, so two keep to their own sides of the
// plane half way between where they started. If their axes coincide, their indices say which side is whose.
static void set_character_contact(const mover_t *mover, const query_hit_t *find, const character_t *other,
                                  mover_contact_t *contact) {
    const closest_t before = measure_from(mover, find, mover->start);
    const float room = before.distance - (mover->character->skin + other->skin);
    const vec_t side = rot_apply(mover->rotation, vec_axis(0));
    contact->normal = rot_apply(shape_pose(mover->world, find->shape).rotation, before.normal);
    if (room + mover->character->def.radius + other->def.radius < mover->slop)
        contact->normal = mover->character->body < other->body ? vec_neg(side) : side;
    contact->gap = room / 2 + vec_dot(contact->normal, point_sub(mover->feet, mover->start));
    contact->priority = PRIORITY_MOVABLE;
}

static float collect_contact(void *context, const query_hit_t *find) {
    contact_collector_t *collector = context;
    const mover_t *mover = collector->mover;
    const world_t *world = mover->world;
    const character_t *character = mover->character;
    if (!collides_with(mover, find->shape)) return 1;
    const uint32_t body = world->shapes.collision.data[find->shape].body;
    const pose_t pose = shape_pose(world, find->shape);
    mover_contact_t contact = {find->shape,
                               find->facet,
                               pose_apply(pose, find->at.point),
                               rot_apply(pose.rotation, find->at.normal),
                               find->gap - character->skin,
                               body_type(world, body) == ED_STATIC ? PRIORITY_STATIC : PRIORITY_KINEMATIC};
    if (is_one_way(mover, find)) {
        if (is_open(mover, find)) return 1;
        if (!came_from_outside(mover, find, &contact)) {
            if (contact.gap < 0 && precedes(&contact, &collector->passed)) collector->passed = contact;
            return 1;
        }
    }
    const character_t *other = character_of(mover->characters, body);
    if (other && handle_index(other->shape.id) == find->shape)
        set_character_contact(mover, find, other, &contact);
    if (body_is_dynamic(world, body)) {
        contact.priority = PRIORITY_MOVABLE;
        // A lighter body that has moved into the character does not shove it. The solver pushes that body out
        // again.
        if (world->bodies.infos.data[body].mass < character->def.mass &&
            !mover_can_stand_on(mover, contact.normal))
            contact.gap -= min_float(measure_from(mover, find, mover->start).distance - character->skin, 0);
    }
    insert_contact(collector, &contact);
    return 1;
}

typedef struct part_collector {
    contact_collector_t *collector;
    uint32_t shape;
} part_collector_t;

static void collect_part(void *context, const closest_t *closest) {
    const part_collector_t *part = context;
    collect_contact(part->collector, &(query_hit_t){part->shape,
                                                    NO_INDEX,
                                                    {closest->point_a, closest->normal, 0},
                                                    closest->distance,
                                                    closest->distance < 0});
}

// A convex decomposition gives a contact for each nearby hull, unless the capsule's axis is inside it.
static float collect_shape(void *context, const query_hit_t *find) {
    const mover_t *mover = ((const contact_collector_t *)context)->mover;
    const geometry_t *geometry = &mover->world->shapes.collision.data[find->shape].geometry;
    if (!concave_of(geometry) || find->gap < -mover->capsule.radius) return collect_contact(context, find);
    const transform_t relative =
        pose_relative(shape_pose(mover->world, find->shape), capsule_pose(mover, mover->feet));
    concave_nearby(geometry, &mover->capsule, relative, mover->reach, collect_part,
                   &(part_collector_t){context, find->shape});
    return 1;
}

// Returns whether a contact can be dropped. A nearer one may have the same normal. Or it may be the edge of
// the next section of a one-way platform, which must not catch a character that is passing through.
static bool is_redundant(const contact_collector_t *collector, const mover_contact_t *contact) {
    const mover_t *mover = collector->mover;
    for (uint32_t i = 0; i < mover->contact_count; ++i) {
        if (mover->contacts[i].priority <= contact->priority &&
            vec_dot(mover->contacts[i].normal, contact->normal) > SAME_DIRECTION)
            return true;
    }
    return collector->passed.gap < 0 && vec_dot(contact->normal, mover->up) < SAME_DIRECTION &&
           fabsf(vec_dot(point_sub(contact->point, collector->passed.point), mover->up)) <
               mover->character->skin &&
           is_one_way(mover, &(query_hit_t){.shape = contact->shape, .facet = contact->facet});
}

void mover_collect_contacts(mover_t *mover) {
    contact_collector_t collector;
    collector.mover = mover;
    collector.passed = (mover_contact_t){.gap = 1};
    collector.count = 0;
    const probe_t probe = {.type = ED_PROBE_DISTANCE,
                           .geometry = &mover->capsule,
                           .pose = capsule_pose(mover, mover->feet),
                           .range = mover->reach};
    const query_filter_t filter = solid_filter(mover, NO_INDEX);
    world_probe(mover->world, &probe, &filter, 1, collect_shape, &collector);
    mover->contact_count = 0;
    for (uint32_t i = 0; i < collector.count && mover->contact_count < MAX_MOVER_CONTACTS; ++i) {
        if (!is_redundant(&collector, &collector.found[i]))
            mover->contacts[mover->contact_count++] = collector.found[i];
    }
}

// ---- Casts

typedef struct cast_collector {
    const mover_t *mover;
    bool sees_characters;
    query_hit_t first;
} cast_collector_t;

static float collect_closest(void *context, const query_hit_t *find) {
    cast_collector_t *collector = context;
    const mover_t *mover = collector->mover;
    query_hit_t *first = &collector->first;
    const bool is_earlier = find->at.fraction != first->at.fraction ? find->at.fraction < first->at.fraction
                            : find->shape != first->shape           ? find->shape < first->shape
                                                                    : find->facet < first->facet;
    if (is_earlier && collides_with(mover, find->shape) &&
        !(is_one_way(mover, find) && (find->is_inside || is_open(mover, find))) &&
        (collector->sees_characters ||
         !character_of(mover->characters, mover->world->shapes.collision.data[find->shape].body)))
        *first = *find;
    return first->at.fraction;
}

static query_hit_t cast(const mover_t *mover, const probe_t *probe, const query_filter_t *filter,
                        bool sees_characters) {
    cast_collector_t collector = {mover, sees_characters, {.shape = NO_INDEX, .at.fraction = 1}};
    world_probe(mover->world, probe, filter, 1, collect_closest, &collector);
    return collector.first;
}

// With an ignored body, the cast ignores characters too, as those that ride the same body move with it.
float mover_cast(const mover_t *mover, vec_t translation, float padding, uint32_t ignored_body) {
    geometry_t capsule = mover->capsule;
    capsule.radius += padding;
    const probe_t probe = {ED_PROBE_CAST, &capsule, capsule_pose(mover, mover->feet), translation, 0};
    const query_filter_t filter = solid_filter(mover, ignored_body);
    return cast(mover, &probe, &filter, ignored_body == NO_INDEX).at.fraction;
}

// ---- Steps

// Casts rays down from `high` to `low` for walkable ground, at a few distances from the contact along
// `direction`. Heights are measured from the contact.
static bool find_tread(const mover_t *mover, const mover_contact_t *contact, vec_t direction, float high,
                       float low, float *height) {
    const character_t *character = mover->character;
    const float distances[] = {character->skin / 2, character->def.radius / 2, character->def.radius};
    query_filter_t filter = solid_filter(mover, NO_INDEX);
    filter.hit_from_inside = true;
    for (size_t i = 0; i < COUNT_OF(distances) && high > low; ++i) {
        const vec_t offset = vec_add_scaled(vec_scale(direction, distances[i]), mover->up, high);
        const probe_t ray = {.type = ED_PROBE_CAST,
                             .pose = {point_add(contact->point, offset), rot_identity()},
                             .translation = vec_scale(mover->up, low - high)};
        const query_hit_t find = cast(mover, &ray, &filter, false);
        if (find.is_inside) return false;
        if (find.shape == NO_INDEX || !mover_can_stand_on(mover, find_normal(mover, &find))) continue;
        *height = high + find.at.fraction * (low - high);
        return true;
    }
    return false;
}

// A stair step has ground just before it and just behind it, at most the step height apart. That test needs
// no history, so it also holds for going down and for standing half way.
bool mover_find_step(const mover_t *mover, const mover_contact_t *contact, float *top) {
    const character_t *character = mover->character;
    const float skin = character->skin;
    const float max_height = character->def.step_height + skin / 4;
    const float height = vec_dot(point_sub(contact->point, mover->feet), mover->up);
    const uint32_t body = mover_contact_body(mover, contact);
    if (character->def.step_height == 0 || height > max_height + character->def.radius ||
        vec_dot(contact->normal, mover->up) < -0.01F || character_of(mover->characters, body) ||
        (body_is_dynamic(mover->world, body) &&
         mover->world->bodies.infos.data[body].mass < MIN_STEP_MASS * character->def.mass))
        return false;
    const vec_t out = vec_normalize_or(vec_horizontal(contact->normal, mover->up), vec_splat(0));
    float before = 0;
    float behind = 0;
    if (!find_tread(mover, contact, out, skin, -max_height, &before) ||
        !find_tread(mover, contact, vec_neg(out), before + max_height, -skin, &behind))
        return false;
    *top = height + max_float(behind, 0);
    return true;
}

// ---- Overlap tests

typedef struct overlap_collector {
    const mover_t *mover;
    bool fits;
} overlap_collector_t;

static float collect_overlap(void *context, const query_hit_t *find) {
    overlap_collector_t *collector = context;
    if (collides_with(collector->mover, find->shape) && !is_one_way(collector->mover, find))
        collector->fits = false;
    return collector->fits ? 1 : -1;
}

bool mover_fits(const mover_t *mover, point_t feet, float low, float high) {
    const float radius = mover->character->def.radius;
    geometry_t capsule = {.type = ED_GEOMETRY_CAPSULE, .radius = radius - 2 * mover->slop};
    capsule.half.y = max_float((high - low) / 2 - radius, 0);
    const probe_t probe = {
        .type = ED_PROBE_OVERLAP,
        .geometry = &capsule,
        .pose = {point_add(feet, vec_scale(mover->up, high - radius - capsule.half.y)), mover->rotation}};
    const query_filter_t filter = solid_filter(mover, NO_INDEX);
    overlap_collector_t collector = {mover, true};
    world_probe(mover->world, &probe, &filter, 1, collect_overlap, &collector);
    return collector.fits;
}
