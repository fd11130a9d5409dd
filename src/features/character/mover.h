// The character mover: collide and slide for one character through one step. A mover only reads the world, so
// many may run at once.
//
// A move is made in sub-steps of under half the capsule's radius. Each is taken without a cast, and the
// capsule is then pushed out of what it has entered (depenetration). The capsule's axis never reaches a
// surface, so there is no tunnelling. An internal edge is always shallower than the face beside it, so it
// never pushes, and there are no ghost collisions.
#pragma once

#include "features/character/collision_planes.h"
#include "features/character/names.h"
#include "features/character/state.h"

enum { MAX_MOVER_CONTACTS = MAX_COLLISION_PLANES };

#define MOVE_SUBSTEP_LENGTH 0.4F // the longest sub-step without a cast, as a fraction of the radius

// Which obstacles win when there is no room for a character, the strongest first. Dynamic bodies and other
// characters are movable.
typedef enum push_priority { PRIORITY_STATIC, PRIORITY_KINEMATIC, PRIORITY_MOVABLE } push_priority_t;

// A shape or a facet near the capsule.
typedef struct mover_contact {
    uint32_t shape, facet;
    point_t point;
    vec_t normal; // towards the capsule
    float gap;    // the separation that the character may use up; negative if it penetrates
    push_priority_t priority;
} mover_contact_t;

// MOVE_FREE is for swimming and for zero gravity, in which a character steers along every axis.
typedef enum move_mode { MOVE_WALKING, MOVE_FALLING, MOVE_FREE } move_mode_t;

typedef struct mover {
    const world_t *world;
    const characters_t *characters;
    character_t *character;
    float time_step;
    geometry_t capsule; // the same as the shape: a skin thinner than the character
    rot_t rotation;
    vec_t up;
    float slop;  // a gap within this of zero is left alone
    float reach; // the distance within which contacts are collected
    move_mode_t mode;
    bool is_carried; // the ground has already moved the character in this step

    point_t start, from, feet; // at the start of the step, at the start of the sub-step, and now
    float climb;               // how far stair steps have lifted the character in this sub-step
    uint32_t contact_count, blocker_count;
    mover_contact_t contacts[MAX_MOVER_CONTACTS]; // the nearest first
    mover_contact_t blockers[MAX_MOVER_CONTACTS]; // the contacts that have pushed in this sub-step
} mover_t;

// ---- mover.c

mover_t mover_make(const characters_t *characters, character_t *character, float time_step);

// Finds the character's new position and state. It writes only to the character.
void character_walk(const characters_t *characters, character_t *character, float time_step);

// ---- mover_queries.c

// Fills `contacts` with the surfaces within `reach` of the capsule.
void mover_collect_contacts(mover_t *mover);

// Returns the fraction of `translation` that the capsule, inflated by `padding`, can travel. `ignored_body`
// may be NO_INDEX.
float mover_cast(const mover_t *mover, vec_t translation, float padding, uint32_t ignored_body);

// Returns whether a contact is on the riser of a stair step, and if so gives the height of its top above the
// feet.
bool mover_find_step(const mover_t *mover, const mover_contact_t *contact, float *top);

// Returns whether there is room for the part of the capsule from `low` to `high` above `feet`.
bool mover_fits(const mover_t *mover, point_t feet, float low, float high);

// ---- mover_slide.c

// Moves by `translation`, depenetrates, and leaves `contacts` and `blockers` up to date. Returns whether
// slopes that are too steep to stand on have held up a fall.
bool mover_slide(mover_t *mover, vec_t translation);

// ---- mover_ground.c

// Moves the character's body with its ground, such as a moving platform, once that has advanced. Returns
// whether the body has moved.
bool character_ride(const characters_t *characters, character_t *character, float time_step);

// Ends a walking sub-step: snaps down to the ground, or starts a fall.
void mover_stick_to_ground(mover_t *mover);

// Ends any other sub-step, with a landing if there is ground. `is_held` is the result of mover_slide.
void mover_try_landing(mover_t *mover, bool is_held);

// Returns the mean velocity over this step of the contact's body at `point`.
vec_t mover_contact_velocity(const mover_t *mover, const mover_contact_t *contact, point_t point);

// Reports a contact to the user as a hit.
void mover_note_hit(const mover_t *mover, const mover_contact_t *contact);

static inline vec_t total_velocity(const character_t *character) {
    return vec_add(character->relative_velocity, character->ground_velocity);
}

static inline bool mover_can_stand_on(const mover_t *mover, vec_t normal) {
    return vec_dot(normal, mover->up) >= mover->character->min_ground_cosine;
}

static inline uint32_t mover_contact_body(const mover_t *mover, const mover_contact_t *contact) {
    return mover->world->shapes.collision.data[contact->shape].body;
}

// Changes the velocity that the character moves relative to, and keeps its velocity in the world.
static inline void change_ground_velocity(character_t *character, vec_t ground_velocity) {
    character->relative_velocity = vec_sub(total_velocity(character), ground_velocity);
    character->ground_velocity = ground_velocity;
}

// Moves the capsule, and updates the contacts' gaps to first order.
static inline void mover_translate(mover_t *mover, vec_t translation) {
    mover->feet = point_add(mover->feet, translation);
    for (uint32_t i = 0; i < mover->contact_count; ++i)
        mover->contacts[i].gap += vec_dot(mover->contacts[i].normal, translation);
}

// Returns the displacement in this step of the point of a body that is now at `point`.
static inline vec_t body_point_displacement(const world_t *world, uint32_t body, point_t point) {
    if (!body_is_awake(world, body)) return vec_splat(0);
    const pose_t now = body_center_pose(world, body);
    const pose_t before = world->bodies.previous.data[body];
    const vec_t arm = pose_unapply(now, point);
    return vec_add(point_sub(now.position, before.position),
                   vec_sub(rot_apply(now.rotation, arm), rot_apply(before.rotation, arm)));
}
