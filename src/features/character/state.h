// The state of a character, and the small functions of it that the controller's files share.
#pragma once

#include "features/water/buoyancy.h"

enum { MAX_CHARACTER_HITS = 8 };

// The surface that a character stands on, or last stood on.
typedef struct ground_state {
    edn_collider collider;
    point_t point;
    vec_t normal;
    vec_t belt; // the surface velocity of a conveyor belt, in the ground body's axes
    bool is_one_way;
} ground_state_t;

typedef struct character {
    edn_character_def def;
    uint32_t body;
    edn_shape shape;
    float skin;              // how much thinner the capsule shape is than the character
    float min_ground_cosine; // the cosine of the slope limit: the least normal . up of walkable ground

    vec_t desired_velocity;  // the velocity that the user has asked for
    vec_t ground_velocity;   // the velocity of the ground or the water, which is kept in the air
    vec_t relative_velocity; // relative to `ground_velocity`; horizontal while walking

    // The body's velocity and the position of the feet, as the controller left them. If the body's differ,
    // the user has launched or teleported the character.
    vec_t last_body_velocity;
    point_t position;

    bool is_grounded, is_crouching, is_swimming, is_squeezed, wants_to_crouch;
    bool is_wedged;       // held up between slopes that are each too steep to stand on
    bool is_leaping;      // rising from a jump, during which water does not hold the character
    float drop_time;      // the time left for which one-way floors let the character through
    float ground_impulse; // the impulse of a landing or a jump, which the ground gets in the next step
    ground_state_t ground;
    edn_water water;
    float water_depth;

    // These three hold only within a step.
    bool is_active;
    angular_t spin, ground_yaw; // the user's angular velocity, and the yaw that the ground adds

    uint32_t hit_count;
    edn_character_hit hits[MAX_CHARACTER_HITS];
} character_t;

typedef struct characters {
    ARRAY(character_t) list;
    indices_t of_body; // by body: the index in `list` plus one, or 0
    world_t *world;
    const buoyancy_t *buoyancy;
} characters_t;

// Returns the body's character, or null if it has none or the capsule has been destroyed.
static inline character_t *character_of(const characters_t *characters, uint32_t body) {
    if (body >= characters->of_body.count || !characters->of_body.data[body]) return NULL;
    character_t *character = &characters->list.data[characters->of_body.data[body] - 1];
    ASSERT(character->body == body);
    const world_t *world = characters->world;
    return pool_holds(&world->shapes.pool, character->shape.id, world->settings.id) ? character : NULL;
}

static inline vec_t character_up(const world_t *world, const character_t *character) {
    return rot_apply(world->bodies.transforms.data[character->body].rotation, vec_axis(1));
}

static inline point_t character_feet(const world_t *world, const character_t *character) {
    return body_origin_pose(world, character->body, body_center_pose(world, character->body)).position;
}

// Returns the magnitude of the gravity on the character.
static inline float character_gravity(const world_t *world, const character_t *character) {
    return vec_length(world->settings.gravity) * world->bodies.infos.data[character->body].gravity_scale;
}

static inline float character_height(const character_t *character, bool crouching) {
    const edn_character_def *def = &character->def;
    if (!crouching) return def->height;
    return def->crouch_height > 0 ? def->crouch_height : max_float(def->height / 2, 2 * def->radius);
}

// Returns the body that the character last stood on, or NO_INDEX if that is destroyed or disabled.
static inline uint32_t character_ground(const world_t *world, const character_t *character) {
    const uint64_t handle = character->ground.collider.body.id;
    return pool_holds(&world->bodies.pool, handle, world->settings.id) &&
                   world->bodies.statuses.data[handle_index(handle)].enabled
               ? handle_index(handle)
               : NO_INDEX;
}

// Records a hit for the user. Only the first hit on each collider in a step is kept.
static inline void character_note_hit(character_t *character, const edn_character_hit *hit) {
    ASSERT(character->hit_count <= MAX_CHARACTER_HITS);
    for (uint32_t i = 0; i < character->hit_count; ++i) {
        const edn_collider *known = &character->hits[i].collider;
        if (known->shape.id == hit->collider.shape.id && known->child == hit->collider.child) return;
    }
    if (character->hit_count < MAX_CHARACTER_HITS) character->hits[character->hit_count++] = *hit;
}

// Returns `v` without its component along `up`.
static inline vec_t vec_horizontal(vec_t v, vec_t up) {
    return vec_add_scaled(v, up, -vec_dot(v, up));
}

// Tilts a horizontal vector into the plane of the ground, by adding a rise to it. The edge of a stair step
// adds none.
static inline vec_t character_along_ground(const character_t *character, vec_t horizontal, vec_t up) {
    const vec_t normal = character->ground.normal;
    const float rise = vec_dot(normal, up);
    return rise < character->min_ground_cosine
               ? horizontal
               : vec_add_scaled(horizontal, up, -vec_dot(normal, horizontal) / rise);
}

// Returns the ground normal that is reported. On the edge of a stair step, or wedged, a character counts as
// standing on flat ground.
static inline vec_t character_ground_normal(const world_t *world, const character_t *character) {
    const vec_t up = character_up(world, character);
    return vec_dot(character->ground.normal, up) < character->min_ground_cosine ? up
                                                                                : character->ground.normal;
}
