// A character and its ground: riding moving platforms, ground snapping (stick to floor), and landing.
#include "features/character/mover.h"

#include "query/probe.h"
#include "world/materials.h"

#include DIM_HEADER(features/character, directions.h)

#define MIN_SUPPORT_COSINE 0.02F // the least normal . up at which the edge of a stair step gives support

// ---- Riding

// Returns the centre of the capsule's lower cap. That keeps its distance from a deck that tilts, so it is the
// point that rides.
static point_t lower_cap_center(const mover_t *mover) {
    return point_add(mover->feet, vec_scale(mover->up, mover->character->def.radius));
}

// Returns whether a body has moved in this step. Another character has not moved yet, so it counts as still.
static bool has_moved(const mover_t *mover, uint32_t body) {
    return body_is_awake(mover->world, body) && !character_of(mover->characters, body);
}

bool character_ride(const characters_t *characters, character_t *character, float time_step) {
    world_t *world = characters->world;
    const uint32_t ground = character_ground(world, character);
    if (!character->is_grounded || ground == NO_INDEX) return false;
    if (!body_is_awake(world, ground) && vec_length_sq(character->ground.belt) == 0) return false;
    const mover_t mover = mover_make(characters, character, time_step);
    const pose_t now = body_center_pose(world, ground);
    vec_t translation = vec_scale(rot_apply(now.rotation, character->ground.belt), time_step);
    if (has_moved(&mover, ground)) {
        const pose_t before = world->bodies.previous.data[ground];
        const point_t moved = pose_apply(now, pose_unapply(before, lower_cap_center(&mover)));
        translation = vec_add(translation, body_point_displacement(world, ground, moved));
        character->ground_yaw = yaw_between(before.rotation, now.rotation, mover.up);
    }
    if (vec_length(translation) > MOVE_SUBSTEP_LENGTH * character->def.radius)
        translation = vec_scale(translation, mover_cast(&mover, translation, 0, ground));
    point_t *center = &world->bodies.transforms.data[character->body].center;
    *center = point_add(*center, translation);
    return vec_length_sq(translation) > 0;
}

// ---- Ground

vec_t mover_contact_velocity(const mover_t *mover, const mover_contact_t *contact, point_t point) {
    const uint32_t body = mover_contact_body(mover, contact);
    if (!has_moved(mover, body)) return vec_splat(0);
    // A body that is on its way to sleep would be kept awake by a rider with any velocity.
    if (body_is_dynamic(mover->world, body) && mover->world->bodies.statuses.data[body].sleep_time > 0)
        return vec_splat(0);
    return vec_scale(body_point_displacement(mover->world, body, point), 1 / mover->time_step);
}

static edn_collider mover_contact_collider(const mover_t *mover, const mover_contact_t *contact) {
    return query_hit_collider(mover->world, &(query_hit_t){.shape = contact->shape, .facet = contact->facet});
}

static float approach_speed(const mover_t *mover, const mover_contact_t *contact) {
    return vec_dot(
        vec_sub(mover_contact_velocity(mover, contact, contact->point), total_velocity(mover->character)),
        contact->normal);
}

void mover_note_hit(const mover_t *mover, const mover_contact_t *contact) {
    character_note_hit(mover->character,
                       &(edn_character_hit){.collider = mover_contact_collider(mover, contact),
                                            .point = contact->point,
                                            .normal = contact->normal,
                                            .speed = max_float(approach_speed(mover, contact), 0)});
}

static ground_state_t ground_state_at(const mover_t *mover, const mover_contact_t *contact) {
    const world_t *world = mover->world;
    const ed_material *material = shape_material(world, contact->shape, contact->facet);
    return (ground_state_t){mover_contact_collider(mover, contact), contact->point, contact->normal,
                            rot_apply(world->shapes.infos.data[contact->shape].transform.rotation,
                                      vec_load(material->surface_velocity)),
                            material_is_one_way(material)};
}

// Makes a contact the ground. While it stays on one body a character keeps its velocity relative to that
// body, and so stands firm however the body moves.
static void stand_on(mover_t *mover, const mover_contact_t *contact) {
    character_t *character = mover->character;
    const ground_state_t ground = ground_state_at(mover, contact);
    const rot_t rotation = mover->world->bodies.transforms.data[mover_contact_body(mover, contact)].rotation;
    const vec_t ground_velocity = vec_add(mover_contact_velocity(mover, contact, lower_cap_center(mover)),
                                          rot_apply(rotation, ground.belt));
    const bool lands = !character->is_grounded;
    if (lands) mover_note_hit(mover, contact);
    if (lands || ground.collider.body.id != character->ground.collider.body.id)
        change_ground_velocity(character, ground_velocity);
    if (lands)
        character->ground_impulse =
            character->def.mass * max_float(-vec_dot(character->relative_velocity, mover->up), 0);
    character->ground_velocity = ground_velocity;
    character->relative_velocity = vec_horizontal(character->relative_velocity, mover->up);
    character->ground = ground;
    character->is_grounded = true;
    character->is_wedged = character->is_leaping = false;
    if (mover->mode == MOVE_FALLING) mover->mode = MOVE_WALKING;
}

// Returns the contact that the capsule would come down on first within `max_drop`, or null. That is walkable
// ground or, while walking, the edge of a stair step.
static const mover_contact_t *find_support(const mover_t *mover, float max_drop, float *drop) {
    const mover_contact_t *best = NULL;
    for (int edges = 0; edges <= (mover->mode == MOVE_WALKING); ++edges) {
        for (const mover_contact_t *contact = mover->contacts;
             contact < mover->contacts + mover->contact_count; ++contact) {
            const float rise = vec_dot(contact->normal, mover->up);
            float top = 0;
            if (rise < MIN_SUPPORT_COSINE || contact->gap >= max_drop * rise ||
                mover_can_stand_on(mover, contact->normal) == edges ||
                (edges && ((best && max_drop <= mover->slop) || !mover_find_step(mover, contact, &top))))
                continue;
            best = contact;
            *drop = max_drop = contact->gap / rise;
        }
    }
    return best;
}

// Returns whether this drop would take the character past the plane between it and another character.
static bool has_entered_another(const mover_t *mover, float drop) {
    for (const mover_contact_t *contact = mover->contacts; contact < mover->contacts + mover->contact_count;
         ++contact) {
        const float rise = vec_dot(contact->normal, mover->up);
        if (rise > MIN_SUPPORT_COSINE && contact->gap - drop * rise < -mover->character->skin / 2 &&
            character_of(mover->characters, mover_contact_body(mover, contact)))
            return true;
    }
    return false;
}

// Returns how far the capsule can drop before it meets any contact. A drop into a steep slope beside the
// ground would only be undone in the next step.
static float room_below(const mover_t *mover) {
    float room = FLT_MAX;
    for (uint32_t i = 0; i < mover->contact_count; ++i) {
        const float rise = vec_dot(mover->contacts[i].normal, mover->up);
        if (rise > MIN_SUPPORT_COSINE) room = min_float(room, max_float(mover->contacts[i].gap, 0) / rise);
    }
    return room;
}

// Moves the capsule down to the ground within the snap distance, and returns that contact or null. The known
// contacts are enough for a short drop, and a cast finds a longer one.
static const mover_contact_t *snap_down(mover_t *mover) {
    const character_t *character = mover->character;
    const float max_drop = character->def.snap_distance + mover->climb + 4 * mover->slop;
    float drop = 0;
    float dropped = 0;
    const mover_contact_t *support = find_support(mover, min_float(max_drop, character->skin), &drop);
    if (!support) {
        const vec_t down = vec_scale(mover->up, -max_drop);
        const float fraction = mover_cast(mover, down, character->skin - 2 * mover->slop, NO_INDEX);
        if (fraction == 1) return NULL;
        const point_t before = mover->feet;
        mover->from = before;
        mover->feet = point_add(before, vec_scale(down, fraction));
        dropped = max_drop * fraction;
        mover_collect_contacts(mover);
        support = find_support(mover, character->skin, &drop);
        if (support && has_entered_another(mover, drop)) support = NULL;
        if (!support) mover->feet = before;
    }
    if (!support || fabsf(support->gap) <= mover->slop / 2) return support;
    drop = clamp_float(drop, -dropped - character->skin, room_below(mover));
    mover_translate(mover, vec_scale(mover->up, -drop));
    return support;
}

void mover_stick_to_ground(mover_t *mover) {
    const mover_contact_t *support = snap_down(mover);
    if (support) {
        stand_on(mover, support);
    } else {
        mover->character->is_grounded = false;
        mover->mode = MOVE_FALLING;
    }
}

// Returns whether nothing would have pushed the capsule, had it stayed where the sub-step began.
static bool was_clear_at_start(const mover_t *mover) {
    const vec_t back = point_sub(mover->from, mover->feet);
    for (const mover_contact_t *contact = mover->contacts; contact < mover->contacts + mover->contact_count;
         ++contact) {
        if (contact->gap + vec_dot(contact->normal, back) < -2 * mover->slop) return false;
    }
    return true;
}

// A character that is rising past a ledge does not land on it.
void mover_try_landing(mover_t *mover, bool is_held) {
    character_t *character = mover->character;
    float drop = 0;
    const mover_contact_t *support = find_support(mover, 2 * mover->slop, &drop);
    if (support &&
        vec_dot(vec_sub(total_velocity(character), mover_contact_velocity(mover, support, support->point)),
                mover->up) <= 0) {
        mover_translate(mover, vec_scale(mover->up, -clamp_float(drop, -2 * mover->slop, drop)));
        stand_on(mover, support);
        return;
    }
    character->is_grounded = false;
    const bool is_between = mover->contact_count > 1 && mover->contacts[1].gap < 2 * mover->slop;
    const bool was_wedged = character->is_wedged;
    character->is_wedged = mover->mode == MOVE_FALLING && (is_held || (character->is_wedged && is_between));
    if (!is_held || !character->is_wedged) return;
    // A wedged character at rest is held in place, or it would creep down a gully that is not quite
    // horizontal.
    if (was_wedged && vec_length_sq(vec_horizontal(total_velocity(character), mover->up)) == 0 &&
        was_clear_at_start(mover))
        mover->feet = mover->from;
    ASSERT(mover->blocker_count > 0);
    character->ground = ground_state_at(mover, &mover->blockers[0]);
    character->relative_velocity = vec_add_scaled(character->relative_velocity, mover->up,
                                                  -vec_dot(total_velocity(character), mover->up));
}
