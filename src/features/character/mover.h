// A character in the middle of its move. It reads the world, and so many may move at once.
//
// It goes in strides of under half its radius: each is taken blindly, and the capsule is then pushed out of
// what it has entered. Its axis never reaches a surface, so nothing is passed through. And a seam beside a
// face is always shallower than that face, so it never pushes.
#pragma once

#include "features/character/character.h"
#include "features/character/collision_planes.h"
#include "features/character/names.h"

enum { MAX_TOUCHES = MAX_BARRIERS };

#define STRIDE 0.4F // of the radius

// Where there is no room for a character, it gives way to these in this order.
typedef enum firmness { FIRM_STATIC, FIRM_KINEMATIC, FIRM_LOOSE } firmness_t;

// A shape or a facet near the capsule.
typedef struct walker_touch {
    uint32_t shape, facet;
    point_t point;
    vec_t normal; // towards the capsule
    float gap;    // the room that the character may use
    firmness_t firmness;
} walker_touch_t;

typedef enum gait { GAIT_WALKING, GAIT_FALLING, GAIT_FREE } gait_t;

typedef struct walker {
    const world_t *world;
    const characters_t *characters;
    character_t *character;
    float time_step;
    geometry_t capsule; // as its shape is: a skin thinner than the character
    rot_t rotation;
    vec_t up;
    float slop;  // a gap within this of zero is left alone
    float reach; // within which it senses
    gait_t gait;
    bool is_carried; // the ground has moved it for this step already

    point_t start, from, feet; // at the start of the step and of the stride, and now
    float climb;               // how far steps have lifted it in this stride
    uint32_t touch_count, block_count;
    walker_touch_t touches[MAX_TOUCHES]; // the nearest first
    walker_touch_t blocks[MAX_TOUCHES];  // those that have pushed in this stride
} walker_t;

walker_t walker_make(const characters_t *characters, character_t *character, float time_step);

// ---- walker_senses.c

// Fills `touches`.
void walker_sense(walker_t *walker);

// The share of `shift` that the capsule, thickened by `padding`, can go. `ignored_body` may be NO_INDEX.
float walker_cast(const walker_t *walker, vec_t translation, float padding, uint32_t ignored_body);

// Whether a touch is on the side of a step, and if so how far its top is above the feet.
bool walker_find_step(const walker_t *walker, const walker_touch_t *touch, float *top);

// Whether there is room for its part from `low` to `high` above these feet.
bool walker_fits(const walker_t *walker, point_t feet, float low, float high);

// ---- walker_slide.c

// Takes a stride and gets out of what it enters, which leaves `touches` and `blocks` true. Returns whether
// slopes that are too steep have held up its fall.
bool walker_settle(walker_t *walker, vec_t stride);

// ---- walker_ground.c

// One of these ends each stride. `is_held` is walker_settle's answer.
void walker_keep_to_ground(walker_t *walker);
void walker_look_for_landing(walker_t *walker, bool is_held);

// Of the touched body at a point, over this step.
vec_t walker_touch_velocity(const walker_t *walker, const walker_touch_t *touch, point_t point);
void walker_note_hit(const walker_t *walker, const walker_touch_t *touch);

static inline vec_t total_velocity(const character_t *character) {
    return vec_add(character->own, character->carry);
}

static inline bool walker_can_stand_on(const walker_t *walker, vec_t normal) {
    return vec_dot(normal, walker->up) >= walker->character->least_up;
}

static inline uint32_t touch_body(const walker_t *walker, const walker_touch_t *touch) {
    return walker->world->shapes.collision.data[touch->shape].body;
}

// It keeps its velocity in the world.
static inline void change_carrier(character_t *character, vec_t carry) {
    character->own = vec_sub(total_velocity(character), carry);
    character->carry = carry;
}

// Moves it, and keeps the gaps true to first order.
static inline void walker_shift(walker_t *walker, vec_t translation) {
    walker->feet = point_add(walker->feet, translation);
    for (uint32_t i = 0; i < walker->touch_count; ++i)
        walker->touches[i].gap += vec_dot(walker->touches[i].normal, translation);
}

// How far the part of a body that is now at `point` has come in this step.
static inline vec_t body_point_travel(const world_t *world, uint32_t body, point_t point) {
    if (!body_is_awake(world, body)) return vec_splat(0);
    const pose_t now = body_center_pose(world, body);
    const pose_t before = world->bodies.previous.data[body];
    const vec_t arm = pose_unapply(now, point);
    return vec_add(point_sub(now.position, before.position),
                   vec_sub(rot_apply(now.rotation, arm), rot_apply(before.rotation, arm)));
}
