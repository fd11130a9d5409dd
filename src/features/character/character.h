// Characters: kinematic bodies that move themselves once the other bodies have moved.
//
// A character keeps its radius from what it touches. Its shape is thinner by a skin, so the solver has
// contacts with the dynamic bodies next to it, and those do nothing until a body crosses the skin.
#pragma once

#include "features/character/names.h"
#include "features/water/buoyancy.h"

enum { MAX_CHARACTER_HITS = 8 };

typedef struct footing {
    edn_collider collider;
    point_t point;
    vec_t normal;
    vec_t belt; // the surface velocity, in the body's axes
    bool is_one_way;
} footing_t;

typedef struct character {
    edn_character_def def;
    uint32_t body;
    edn_shape shape;
    float skin;
    float least_up; // of a normal that it can stand on: the cosine of the slope limit

    vec_t wish;  // the velocity that it has been told to move at
    vec_t carry; // the velocity of the ground or the water, which it keeps in the air
    vec_t own;   // relative to that, and level while it walks

    // As it left them in its body. If they differ, the user has launched or teleported it.
    vec_t shown;
    point_t position;

    bool is_grounded, is_crouching, is_swimming, is_squeezed, wants_to_crouch;
    bool is_wedged;  // between slopes that are too steep, which hold it up together
    bool is_leaping; // on the way up from a jump, when water does not hold it
    float drop_time; // for which one-way floors still let it through
    float stamp;     // the impulse of a landing or a jump, which the ground gets in the next step
    footing_t ground;
    edn_water water;
    float water_depth;

    // Within a step
    bool is_active;
    angular_t spin, ground_turn; // the user's angular velocity, and the turn that the ground adds

    uint32_t hit_count;
    edn_character_hit hits[MAX_CHARACTER_HITS];
} character_t;

typedef struct characters {
    ARRAY(character_t) list;
    indices_t of_body; // its place in the list plus one, or 0
    world_t *world;
    const buoyancy_t *buoyancy;
} characters_t;

// ---- character.c

extern const feature_t character_feature;
extern const section_t character_sections[];
extern const draw_layer_t character_layers[];

static inline characters_t *world_characters(const world_t *world) {
    return world_feature(world, &character_feature);
}

// The body is kinematic. These three return false when out of memory.
bool character_set(characters_t *characters, uint32_t body, const edn_character_def *def);
bool character_remove(characters_t *characters, uint32_t body);
bool character_crouch(const characters_t *characters, character_t *character, bool crouch);

// Sets what follows from its definition.
void character_follow_def(character_t *character);

void character_jump(world_t *world, character_t *character, float speed);
void character_drop(world_t *world, character_t *character);

// ---- character_push.c

// Before the solver: pushes, blows and weight. False when out of memory.
bool character_meet_bodies(const characters_t *characters, character_t *character, float time_step);

// ---- walker_ground.c and walker.c

// Moves its body with the ground, which has advanced. Returns whether that has moved it.
bool character_ride(const characters_t *characters, character_t *character, float time_step);

// Finds its new position and state. It writes only to the character.
void character_walk(const characters_t *characters, character_t *character, float time_step);

// Null if the body is none.
static inline character_t *character_of(const characters_t *characters, uint32_t body) {
    if (body >= characters->of_body.count || !characters->of_body.data[body]) return NULL;
    character_t *character = &characters->list.data[characters->of_body.data[body] - 1];
    const world_t *world = characters->world;
    return pool_holds(&world->shapes.pool, character->shape.id, world->settings.id) ? character : NULL;
}

static inline vec_t character_up(const world_t *world, const character_t *character) {
    return rot_apply(world->bodies.transforms.data[character->body].rotation, vec_axis(1));
}

static inline point_t character_feet(const world_t *world, const character_t *character) {
    return body_origin_pose(world, character->body, body_center_pose(world, character->body)).position;
}

static inline float character_gravity(const world_t *world, const character_t *character) {
    return vec_length(world->settings.gravity) * world->bodies.infos.data[character->body].gravity_scale;
}

static inline float character_height(const character_t *character, bool crouching) {
    const edn_character_def *def = &character->def;
    if (!crouching) return def->height;
    return def->crouch_height > 0 ? def->crouch_height : max_float(def->height / 2, 2 * def->radius);
}

// The body that it last stood on, or NO_INDEX if that has gone.
static inline uint32_t character_ground(const world_t *world, const character_t *character) {
    const uint64_t handle = character->ground.collider.body.id;
    return pool_holds(&world->bodies.pool, handle, world->settings.id) &&
                   world->bodies.statuses.data[handle_index(handle)].enabled
               ? handle_index(handle)
               : NO_INDEX;
}

// The first with each collider counts.
static inline void character_note_hit(character_t *character, const edn_character_hit *hit) {
    for (uint32_t i = 0; i < character->hit_count; ++i) {
        const edn_collider *known = &character->hits[i].collider;
        if (known->shape.id == hit->collider.shape.id && known->child == hit->collider.child) return;
    }
    if (character->hit_count < MAX_CHARACTER_HITS) character->hits[character->hit_count++] = *hit;
}

// Without its part along `up`.
static inline vec_t vec_level(vec_t v, vec_t up) {
    return vec_add_scaled(v, up, -vec_dot(v, up));
}

// A level vector, with the rise that the slope of the ground gives it. The edge of a step gives none.
static inline vec_t character_along_ground(const character_t *character, vec_t level, vec_t up) {
    const vec_t normal = character->ground.normal;
    const float rise = vec_dot(normal, up);
    return rise < character->least_up ? level : vec_add_scaled(level, up, -vec_dot(normal, level) / rise);
}

// As the user sees it: on the edge of a step, or wedged, it stands as on level ground.
static inline vec_t character_ground_normal(const world_t *world, const character_t *character) {
    const vec_t up = character_up(world, character);
    return vec_dot(character->ground.normal, up) < character->least_up ? up : character->ground.normal;
}
