// A character and its ground: riding it, keeping to it, and landing on it.
#include "features/character/mover.h"

#include "query/probe.h"
#include "world/materials.h"

#define LEAST_STEP_UP 0.02F // of the normal of a step's edge that holds it up

// ---- Riding

// The centre of its lower end keeps its distance from a deck that tilts, so that is the point that rides.
static point_t ankle(const walker_t *walker) {
    return point_add(walker->feet, vec_scale(walker->up, walker->character->def.radius));
}

// Another character has not moved yet, so it counts as still.
static bool carries(const walker_t *walker, uint32_t body) {
    return body_is_awake(walker->world, body) && !character_of(walker->characters, body);
}

bool character_ride(const characters_t *characters, character_t *character, float time_step) {
    world_t *world = characters->world;
    const uint32_t ground = character_ground(world, character);
    if (!character->is_grounded || ground == NO_INDEX) return false;
    if (!body_is_awake(world, ground) && vec_length_sq(character->ground.belt) == 0) return false;
    const walker_t walker = walker_make(characters, character, time_step);
    const pose_t now = body_center_pose(world, ground);
    vec_t translation = vec_scale(rot_apply(now.rotation, character->ground.belt), time_step);
    if (carries(&walker, ground)) {
        const pose_t before = world->bodies.previous.data[ground];
        const point_t moved = pose_apply(now, pose_unapply(before, ankle(&walker)));
        translation = vec_add(translation, body_point_travel(world, ground, moved));
        // Only the turn about its up, which 2D does not have.
        if (DIM == 3) {
            const angular_t turn = rot_difference(before.rotation, now.rotation);
            character->ground_turn = angular_sub(turn, vec_cross(walker.up, angular_cross(turn, walker.up)));
        }
    }
    if (vec_length(translation) > STRIDE * character->def.radius)
        translation = vec_scale(translation, walker_cast(&walker, translation, 0, ground));
    point_t *center = &world->bodies.transforms.data[character->body].center;
    *center = point_add(*center, translation);
    return vec_length_sq(translation) > 0;
}

// ---- Ground

vec_t walker_touch_velocity(const walker_t *walker, const walker_touch_t *touch, point_t point) {
    const uint32_t body = touch_body(walker, touch);
    if (!carries(walker, body)) return vec_splat(0);
    // A body that is on its way to sleep would be kept awake by a rider with any velocity.
    if (body_is_dynamic(walker->world, body) && walker->world->bodies.statuses.data[body].sleep_time > 0)
        return vec_splat(0);
    return vec_scale(body_point_travel(walker->world, body, point), 1 / walker->time_step);
}

static edn_collider touch_collider(const walker_t *walker, const walker_touch_t *touch) {
    return find_collider(walker->world, &(find_t){.shape = touch->shape, .facet = touch->facet});
}

static float approach_speed(const walker_t *walker, const walker_touch_t *touch) {
    return vec_dot(
        vec_sub(walker_touch_velocity(walker, touch, touch->point), total_velocity(walker->character)),
        touch->normal);
}

void walker_note_hit(const walker_t *walker, const walker_touch_t *touch) {
    character_note_hit(walker->character,
                       &(edn_character_hit){.collider = touch_collider(walker, touch),
                                            .point = touch->point,
                                            .normal = touch->normal,
                                            .speed = max_float(approach_speed(walker, touch), 0)});
}

static footing_t footing_on(const walker_t *walker, const walker_touch_t *touch) {
    const world_t *world = walker->world;
    const ed_material *material = shape_material(world, touch->shape, touch->facet);
    return (footing_t){touch_collider(walker, touch), touch->point, touch->normal,
                       rot_apply(world->shapes.infos.data[touch->shape].transform.rotation,
                                 vec_load(material->surface_velocity)),
                       material_is_one_way(material)};
}

// On one body it keeps its velocity relative to that, and so stands firm however the body moves.
static void stand_on(walker_t *walker, const walker_touch_t *touch) {
    character_t *character = walker->character;
    const footing_t footing = footing_on(walker, touch);
    const rot_t rotation = walker->world->bodies.transforms.data[touch_body(walker, touch)].rotation;
    const vec_t carry =
        vec_add(walker_touch_velocity(walker, touch, ankle(walker)), rot_apply(rotation, footing.belt));
    const bool lands = !character->is_grounded;
    if (lands) walker_note_hit(walker, touch);
    if (lands || footing.collider.body.id != character->ground.collider.body.id)
        change_carrier(character, carry);
    if (lands) character->stamp = character->def.mass * max_float(-vec_dot(character->own, walker->up), 0);
    character->carry = carry;
    character->own = vec_level(character->own, walker->up);
    character->ground = footing;
    character->is_grounded = true;
    character->is_wedged = character->is_leaping = false;
    if (walker->gait == GAIT_FALLING) walker->gait = GAIT_WALKING;
}

// What it would come down on first, within `most`: ground, or for a walker the edge of a step. Null if none.
static const walker_touch_t *find_support(const walker_t *walker, float most, float *drop) {
    const walker_touch_t *best = NULL;
    for (int edges = 0; edges <= (walker->gait == GAIT_WALKING); ++edges) {
        for (const walker_touch_t *touch = walker->touches; touch < walker->touches + walker->touch_count;
             ++touch) {
            const float rise = vec_dot(touch->normal, walker->up);
            float top = 0;
            if (rise < LEAST_STEP_UP || touch->gap >= most * rise ||
                walker_can_stand_on(walker, touch->normal) == edges ||
                (edges && ((best && most <= walker->slop) || !walker_find_step(walker, touch, &top))))
                continue;
            best = touch;
            *drop = most = touch->gap / rise;
        }
    }
    return best;
}

// Whether it would be past the plane between it and another character, after this drop.
static bool has_entered_another(const walker_t *walker, float drop) {
    for (const walker_touch_t *touch = walker->touches; touch < walker->touches + walker->touch_count;
         ++touch) {
        const float rise = vec_dot(touch->normal, walker->up);
        if (rise > LEAST_STEP_UP && touch->gap - drop * rise < -walker->character->skin / 2 &&
            character_of(walker->characters, touch_body(walker, touch)))
            return true;
    }
    return false;
}

// A drop into a steep slope beside its ground would only be undone in the next step.
static float room_below(const walker_t *walker) {
    float room = FLT_MAX;
    for (uint32_t i = 0; i < walker->touch_count; ++i) {
        const float rise = vec_dot(walker->touches[i].normal, walker->up);
        if (rise > LEAST_STEP_UP) room = min_float(room, max_float(walker->touches[i].gap, 0) / rise);
    }
    return room;
}

// Its touches are enough for a short drop, and a cast finds a longer one.
static const walker_touch_t *snap_down(walker_t *walker) {
    const character_t *character = walker->character;
    const float most = character->def.snap_distance + walker->climb + 4 * walker->slop;
    float drop = 0;
    float dropped = 0;
    const walker_touch_t *support = find_support(walker, min_float(most, character->skin), &drop);
    if (!support) {
        const vec_t down = vec_scale(walker->up, -most);
        const float share = walker_cast(walker, down, character->skin - 2 * walker->slop, NO_INDEX);
        if (share == 1) return NULL;
        const point_t before = walker->feet;
        walker->from = before;
        walker->feet = point_add(before, vec_scale(down, share));
        dropped = most * share;
        walker_sense(walker);
        support = find_support(walker, character->skin, &drop);
        if (support && has_entered_another(walker, drop)) support = NULL;
        if (!support) walker->feet = before;
    }
    if (!support || fabsf(support->gap) <= walker->slop / 2) return support;
    drop = clamp_float(drop, -dropped - character->skin, room_below(walker));
    walker_shift(walker, vec_scale(walker->up, -drop));
    return support;
}

void walker_keep_to_ground(walker_t *walker) {
    const walker_touch_t *support = snap_down(walker);
    if (support) {
        stand_on(walker, support);
    } else {
        walker->character->is_grounded = false;
        walker->gait = GAIT_FALLING;
    }
}

// Whether nothing would have pushed it, had it stayed where the stride began.
static bool is_at_ease(const walker_t *walker) {
    const vec_t back = point_sub(walker->from, walker->feet);
    for (const walker_touch_t *touch = walker->touches; touch < walker->touches + walker->touch_count;
         ++touch) {
        if (touch->gap + vec_dot(touch->normal, back) < -2 * walker->slop) return false;
    }
    return true;
}

// One who is rising past a ledge does not land on it.
void walker_look_for_landing(walker_t *walker, bool is_held) {
    character_t *character = walker->character;
    float drop = 0;
    const walker_touch_t *support = find_support(walker, 2 * walker->slop, &drop);
    if (support &&
        vec_dot(vec_sub(total_velocity(character), walker_touch_velocity(walker, support, support->point)),
                walker->up) <= 0) {
        walker_shift(walker, vec_scale(walker->up, -clamp_float(drop, -2 * walker->slop, drop)));
        stand_on(walker, support);
        return;
    }
    character->is_grounded = false;
    const bool is_between = walker->touch_count > 1 && walker->touches[1].gap < 2 * walker->slop;
    const bool was_wedged = character->is_wedged;
    character->is_wedged = walker->gait == GAIT_FALLING && (is_held || (character->is_wedged && is_between));
    if (!is_held || !character->is_wedged) return;
    // It would creep down a gully that is not quite level.
    if (was_wedged && vec_length_sq(vec_level(total_velocity(character), walker->up)) == 0 &&
        is_at_ease(walker))
        walker->feet = walker->from;
    character->ground = footing_on(walker, &walker->blocks[0]);
    character->own =
        vec_add_scaled(character->own, walker->up, -vec_dot(total_velocity(character), walker->up));
}
