// What a character finds round it. No answer depends on the order in which the trees offer shapes.
#include "features/character/mover.h"
#include "geometry/decompose/concave.h"

#include "geometry/queries/concave_queries.h"
#include "geometry/queries/trimesh_queries.h"
#include "query/probe.h"
#include "world/joints.h"
#include "world/materials.h"
#include "world/pairs.h"

// A dynamic body under this share of the character's mass is kicked, and not stepped on.
#define LEAST_STEP_MASS 0.1F

#define SAME_DIRECTION 0.99999F

static query_filter_t solids_but(const walker_t *walker, uint32_t ignored_body) {
    return (query_filter_t){.layers = ED_ALL_LAYERS,
                            .ignored_bodies = {walker->character->body, ignored_body},
                            .body_types = ~0U,
                            .responses = SOLID_RESPONSES};
}

static bool meets(const walker_t *walker, uint32_t shape) {
    const world_t *world = walker->world;
    const uint32_t own = handle_index(walker->character->shape.id);
    const uint32_t body = walker->character->body;
    const shape_proxy_t *proxies = world->shapes.proxies.data;
    return shape_is_solid(world, own) && filters_collide(&proxies[own].filter, &proxies[shape].filter) &&
           world->bodies.statuses.data[proxies[shape].body].ignored_body != body &&
           !joints_keep_apart(world, body, proxies[shape].body);
}

static bool is_one_way(const walker_t *walker, const find_t *find) {
    return walker->world->shapes.collision.data[find->shape].is_one_way &&
           material_is_one_way(shape_material(walker->world, find->shape, find->facet));
}

static vec_t find_normal(const walker_t *walker, const find_t *find) {
    return rot_apply(shape_pose(walker->world, find->shape).rotation, find->at.normal);
}

// Whether a one-way surface lets it through from this side.
static bool is_open(const walker_t *walker, const find_t *find) {
    return !material_stops(shape_material(walker->world, find->shape, find->facet), find->at.normal) ||
           (walker->character->drop_time > 0 && vec_dot(find_normal(walker, find), walker->up) > 0);
}

static pose_t capsule_pose(const walker_t *walker, point_t feet) {
    const float middle = walker->capsule.half.y + walker->character->def.radius;
    return (pose_t){point_add(feet, vec_scale(walker->up, middle)), walker->rotation};
}

// To one shape or facet, from other feet.
static closest_t measure_from(const walker_t *walker, const find_t *find, point_t feet) {
    const geometry_t *geometry = &walker->world->shapes.collision.data[find->shape].geometry;
    const transform_t place =
        pose_relative(shape_pose(walker->world, find->shape), capsule_pose(walker, feet));
    if (find->facet == NO_INDEX) return geometry_distance(geometry, &walker->capsule, place);
    trimesh_facet_t facet;
    trimesh_corners(geometry, find->facet, &facet);
    return facet_distance(&facet, &walker->capsule, place);
}

// A one-way facet stops only what its face would. So the sides and the inside of a solid mesh never do.
static bool facet_stops(const walker_t *walker, const find_t *find, vec_t normal) {
    const geometry_t *geometry = &walker->world->shapes.collision.data[find->shape].geometry;
    trimesh_facet_t facet;
    trimesh_corners(geometry, find->facet, &facet);
    trimesh_find_normal(geometry, &facet);
    const bool is_behind = vec_dot(facet.normal, normal) < 0;
    return !(is_behind && geometry->mesh->is_solid) &&
           material_stops(shape_material(walker->world, find->shape, find->facet),
                          is_behind ? vec_neg(facet.normal) : facet.normal);
}

// ---- Touches

typedef struct sensing {
    walker_t *walker;
    walker_touch_t passed; // the one-way surface that it is deepest in, on its way through
    walker_touch_t found[4 * MAX_TOUCHES];
    uint32_t count;
} sensing_t;

static bool precedes(const walker_touch_t *a, const walker_touch_t *b) {
    if (a->gap != b->gap) return a->gap < b->gap;
    return a->shape != b->shape ? a->shape < b->shape : a->facet < b->facet;
}

static void keep_if_near(sensing_t *sensing, const walker_touch_t *touch) {
    uint32_t at = sensing->count;
    if (at < COUNT_OF(sensing->found)) {
        ++sensing->count;
    } else if (!precedes(touch, &sensing->found[--at])) {
        return;
    }
    for (; at && precedes(touch, &sensing->found[at - 1]); --at)
        sensing->found[at] = sensing->found[at - 1];
    sensing->found[at] = *touch;
}

// It did if it was clear on the closed side before the stride, and before the platform's own move.
static bool came_from_outside(const walker_t *walker, const find_t *find, const walker_touch_t *touch) {
    const closest_t before = measure_from(walker, find, walker->from);
    const vec_t travel = body_point_travel(walker->world, touch_body(walker, touch), touch->point);
    return before.distance + max_float(vec_dot(travel, touch->normal), 0) > 0 &&
           material_stops(shape_material(walker->world, find->shape, find->facet), before.normal) &&
           (find->facet == NO_INDEX || facet_stops(walker, find, before.normal));
}

// Characters move at once, so two keep to their own sides of the plane half way between where they started.
// If their axes meet, their indices say which side is whose.
static void share_room(const walker_t *walker, const find_t *find, const character_t *other,
                       walker_touch_t *touch) {
    const closest_t before = measure_from(walker, find, walker->start);
    const float room = before.distance - (walker->character->skin + other->skin);
    const vec_t side = rot_apply(walker->rotation, vec_axis(0));
    touch->normal = rot_apply(shape_pose(walker->world, find->shape).rotation, before.normal);
    if (room + walker->character->def.radius + other->def.radius < walker->slop)
        touch->normal = walker->character->body < other->body ? vec_neg(side) : side;
    touch->gap = room / 2 + vec_dot(touch->normal, point_sub(walker->feet, walker->start));
    touch->firmness = FIRM_LOOSE;
}

static float take_touch(void *context, const find_t *find) {
    sensing_t *sensing = context;
    const walker_t *walker = sensing->walker;
    const world_t *world = walker->world;
    const character_t *character = walker->character;
    if (!meets(walker, find->shape)) return 1;
    const uint32_t body = world->shapes.collision.data[find->shape].body;
    const pose_t pose = shape_pose(world, find->shape);
    walker_touch_t touch = {find->shape,
                            find->facet,
                            pose_apply(pose, find->at.point),
                            rot_apply(pose.rotation, find->at.normal),
                            find->gap - character->skin,
                            body_type(world, body) == ED_STATIC ? FIRM_STATIC : FIRM_KINEMATIC};
    if (is_one_way(walker, find)) {
        if (is_open(walker, find)) return 1;
        if (!came_from_outside(walker, find, &touch)) {
            if (touch.gap < 0 && precedes(&touch, &sensing->passed)) sensing->passed = touch;
            return 1;
        }
    }
    const character_t *other = character_of(walker->characters, body);
    if (other && handle_index(other->shape.id) == find->shape) share_room(walker, find, other, &touch);
    if (body_is_dynamic(world, body)) {
        touch.firmness = FIRM_LOOSE;
        // A lighter body that has come into it does not shove it. The solver sends that out again.
        if (world->bodies.infos.data[body].mass < character->def.mass &&
            !walker_can_stand_on(walker, touch.normal))
            touch.gap -= min_float(measure_from(walker, find, walker->start).distance - character->skin, 0);
    }
    keep_if_near(sensing, &touch);
    return 1;
}

typedef struct part_sensing {
    sensing_t *sensing;
    uint32_t shape;
} part_sensing_t;

static void take_part(void *context, const closest_t *closest) {
    const part_sensing_t *own = context;
    take_touch(own->sensing, &(find_t){own->shape,
                                       NO_INDEX,
                                       {closest->point_a, closest->normal, 0},
                                       closest->distance,
                                       closest->distance < 0});
}

// A concave solid may touch it in several places, unless it has its very axis inside.
static float take_shape(void *context, const find_t *find) {
    const walker_t *walker = ((const sensing_t *)context)->walker;
    const geometry_t *geometry = &walker->world->shapes.collision.data[find->shape].geometry;
    if (!concave_of(geometry) || find->gap < -walker->capsule.radius) return take_touch(context, find);
    const transform_t place =
        pose_relative(shape_pose(walker->world, find->shape), capsule_pose(walker, walker->feet));
    concave_nearby(geometry, &walker->capsule, place, walker->reach, take_part,
                   &(part_sensing_t){context, find->shape});
    return 1;
}

// A nearer touch may say the same already. And the edge of the next piece of a one-way platform does not
// catch one who is on the way through it.
static bool adds_nothing(const sensing_t *sensing, const walker_touch_t *touch) {
    const walker_t *walker = sensing->walker;
    for (uint32_t i = 0; i < walker->touch_count; ++i) {
        if (walker->touches[i].firmness <= touch->firmness &&
            vec_dot(walker->touches[i].normal, touch->normal) > SAME_DIRECTION)
            return true;
    }
    return sensing->passed.gap < 0 && vec_dot(touch->normal, walker->up) < SAME_DIRECTION &&
           fabsf(vec_dot(point_sub(touch->point, sensing->passed.point), walker->up)) <
               walker->character->skin &&
           is_one_way(walker, &(find_t){.shape = touch->shape, .facet = touch->facet});
}

void walker_sense(walker_t *walker) {
    sensing_t sensing;
    sensing.walker = walker;
    sensing.passed = (walker_touch_t){.gap = 1};
    sensing.count = 0;
    const probe_t probe = {.type = ED_PROBE_DISTANCE,
                           .geometry = &walker->capsule,
                           .pose = capsule_pose(walker, walker->feet),
                           .range = walker->reach};
    const query_filter_t filter = solids_but(walker, NO_INDEX);
    world_probe(walker->world, &probe, &filter, 1, take_shape, &sensing);
    walker->touch_count = 0;
    for (uint32_t i = 0; i < sensing.count && walker->touch_count < MAX_TOUCHES; ++i) {
        if (!adds_nothing(&sensing, &sensing.found[i]))
            walker->touches[walker->touch_count++] = sensing.found[i];
    }
}

// ---- Casts

typedef struct casting {
    const walker_t *walker;
    bool sees_characters;
    find_t first;
} casting_t;

static float take_first(void *context, const find_t *find) {
    casting_t *casting = context;
    const walker_t *walker = casting->walker;
    find_t *first = &casting->first;
    const bool is_earlier = find->at.fraction != first->at.fraction ? find->at.fraction < first->at.fraction
                            : find->shape != first->shape           ? find->shape < first->shape
                                                                    : find->facet < first->facet;
    if (is_earlier && meets(walker, find->shape) &&
        !(is_one_way(walker, find) && (find->is_inside || is_open(walker, find))) &&
        (casting->sees_characters ||
         !character_of(walker->characters, walker->world->shapes.collision.data[find->shape].body)))
        *first = *find;
    return first->at.fraction;
}

static find_t cast(const walker_t *walker, const probe_t *probe, const query_filter_t *filter,
                   bool sees_characters) {
    casting_t casting = {walker, sees_characters, {.shape = NO_INDEX, .at.fraction = 1}};
    world_probe(walker->world, probe, filter, 1, take_first, &casting);
    return casting.first;
}

// Those who ride the ignored body with it are not in its way.
float walker_cast(const walker_t *walker, vec_t translation, float padding, uint32_t ignored_body) {
    geometry_t capsule = walker->capsule;
    capsule.radius += padding;
    const probe_t probe = {ED_PROBE_CAST, &capsule, capsule_pose(walker, walker->feet), translation, 0};
    const query_filter_t filter = solids_but(walker, ignored_body);
    return cast(walker, &probe, &filter, ignored_body == NO_INDEX).at.fraction;
}

// ---- Steps

// Looks down from `high` to `low` for ground to stand on, at a few places from the touch along `way`. Heights
// are from the touch.
static bool find_tread(const walker_t *walker, const walker_touch_t *touch, vec_t way, float high, float low,
                       float *height) {
    const character_t *character = walker->character;
    const float distances[] = {character->skin / 2, character->def.radius / 2, character->def.radius};
    query_filter_t filter = solids_but(walker, NO_INDEX);
    filter.hit_from_inside = true;
    for (size_t i = 0; i < COUNT_OF(distances) && high > low; ++i) {
        const vec_t offset = vec_add_scaled(vec_scale(way, distances[i]), walker->up, high);
        const probe_t ray = {.type = ED_PROBE_CAST,
                             .pose = {point_add(touch->point, offset), rot_identity()},
                             .translation = vec_scale(walker->up, low - high)};
        const find_t find = cast(walker, &ray, &filter, false);
        if (find.is_inside) return false;
        if (find.shape == NO_INDEX || !walker_can_stand_on(walker, find_normal(walker, &find))) continue;
        *height = high + find.at.fraction * (low - high);
        return true;
    }
    return false;
}

// A step has ground just before it and just behind it, at most a step's height apart. That takes no memory of
// the way here, so it holds for going down and for standing half way too.
bool walker_find_step(const walker_t *walker, const walker_touch_t *touch, float *top) {
    const character_t *character = walker->character;
    const float skin = character->skin;
    const float most = character->def.step_height + skin / 4;
    const float height = vec_dot(point_sub(touch->point, walker->feet), walker->up);
    const uint32_t body = touch_body(walker, touch);
    if (character->def.step_height == 0 || height > most + character->def.radius ||
        vec_dot(touch->normal, walker->up) < -0.01F || character_of(walker->characters, body) ||
        (body_is_dynamic(walker->world, body) &&
         walker->world->bodies.infos.data[body].mass < LEAST_STEP_MASS * character->def.mass))
        return false;
    const vec_t out = vec_normalize_or(vec_level(touch->normal, walker->up), vec_splat(0));
    float before = 0;
    float behind = 0;
    if (!find_tread(walker, touch, out, skin, -most, &before) ||
        !find_tread(walker, touch, vec_neg(out), before + most, -skin, &behind))
        return false;
    *top = height + max_float(behind, 0);
    return true;
}

// ---- Room

typedef struct room_search {
    const walker_t *walker;
    bool fits;
} room_search_t;

static float take_obstacle(void *context, const find_t *find) {
    room_search_t *search = context;
    if (meets(search->walker, find->shape) && !is_one_way(search->walker, find)) search->fits = false;
    return search->fits ? 1 : -1;
}

bool walker_fits(const walker_t *walker, point_t feet, float low, float high) {
    const float radius = walker->character->def.radius;
    geometry_t capsule = {.type = ED_GEOMETRY_CAPSULE, .radius = radius - 2 * walker->slop};
    capsule.half.y = max_float((high - low) / 2 - radius, 0);
    const probe_t probe = {
        .type = ED_PROBE_OVERLAP,
        .geometry = &capsule,
        .pose = {point_add(feet, vec_scale(walker->up, high - radius - capsule.half.y)), walker->rotation}};
    const query_filter_t filter = solids_but(walker, NO_INDEX);
    room_search_t search = {walker, true};
    world_probe(walker->world, &probe, &filter, 1, take_obstacle, &search);
    return search.fits;
}
