// Character controllers: capsules that walk, collide and slide along walls, climb steps and ride platforms.
// Box2D calls one a character mover, and Jolt a virtual character.
//
// A character is a kinematic body that the world's step moves, after the other bodies. The body's origin is
// at the character's feet, and the body's y is its up. A character falls towards its feet, by the size of the
// world's gravity times the body's gravity scale. The functions of body.h work on a character: read its pose
// and velocity, teleport it, turn it, or launch it by setting its velocity.
#ifndef EIDER_3D_CHARACTER_H
#define EIDER_3D_CHARACTER_H

#include "water.h"

ED_BEGIN_DECLS

typedef struct ed3_character_def {
    ed_def_header header;
    float radius;           // 0.3 m
    float height;           // from tip to tip; 1.8 m
    float crouch_height;    // 0, which is half the height, or twice the radius if that is more
    float slope_limit;      // the character slides off steeper ground; up to 1.5 radians; pi / 4
    float step_height;      // of the highest stair that the character climbs; 0.3 m
    float snap_distance;    // the character sticks to ground that drops by up to this; 0.3 m
    float acceleration;     // towards the velocity of ed3_character_move, on the ground; 60 m/s^2
    float air_acceleration; // towards that velocity, in the air and in water; 15 m/s^2
    float mass;             // for weighing on dynamic bodies, and for taking their blows; 70 kg
    float push_force;       // the most force with which the character pushes dynamic bodies; 500 N
    float swim_depth;       // the share of its height above which a character swims, and floats; 0.65
    ed_filter filter;       // of the capsule; on layer 0, colliding with all layers
} ed3_character_def;

ED_API void ed3_character_def_init_sized(ed3_character_def *def, size_t size);

static inline void ed3_character_def_init(ed3_character_def *def) {
    ed3_character_def_init_sized(def, sizeof *def);
}

// Makes a kinematic body a character and gives it a capsule, or changes a character's settings. A null `def`
// makes the character a plain body again, without the capsule. A character also ends when its body or its
// capsule is destroyed, or the body's type changes.
ED_API ed_status ed3_body_set_character(ed3_world *world, ed3_body body, const ed3_character_def *def);

// Returns whether the body is a character, and if so fills `def`, which may be null and otherwise must have
// been through its init function.
ED_API bool ed3_body_get_character(const ed3_world *world, ed3_body body, ed3_character_def *def);

// ---- Control. For a body that is no character, these functions give ED_ERROR_NOT_A_CHARACTER.

// Sets the desired velocity from now on, relative to the ground or the water. The part along the character's
// up counts only while the character swims or has no gravity.
ED_API ed_status ed3_character_move(ed3_world *world, ed3_body body, ed3_vec velocity);

// Sets the character's upward speed, so that it rises by speed^2 / (2 g) whatever the step. A jump works in
// the air too: the game decides when one is allowed.
ED_API ed_status ed3_character_jump(ed3_world *world, ed3_body body, float speed);

// Makes the character crouch at once, or stand as soon as there is room.
ED_API ed_status ed3_character_crouch(ed3_world *world, ed3_body body, bool crouch);

// Lets the character down through the one-way platform that it stands on. On other ground the call does
// nothing.
ED_API ed_status ed3_character_drop(ed3_world *world, ed3_body body);

// A character's ground state, and the rest of its condition after the last step.
typedef struct ed3_character_state {
    bool is_grounded;
    bool is_crouching;
    bool is_swimming;
    bool is_squeezed;    // the last step found no room for the character
    ed3_collider ground; // the four ground fields are zeros unless `is_grounded`
    ed3_point ground_point;
    ed3_vec ground_normal;
    ed3_vec ground_velocity;
    ed3_water water;   // the water that the character wades or swims in, or the null handle
    float water_depth; // of the character's feet

    ed3_shape capsule;
    ed3_vec move_velocity; // the last velocity given to ed3_character_move
    bool wants_to_crouch;  // the last value given to ed3_character_crouch
    uint32_t reserved[8];
} ed3_character_state;

ED_API ed3_character_state ed3_character_get_state(const ed3_world *world, ed3_body body);

// A wall or a ceiling that held a character back, the ground that it landed on, or a body that struck it.
typedef struct ed3_character_hit {
    ed3_collider collider;
    ed3_point point;
    ed3_vec normal; // towards the character
    float speed;    // of the impact, along the normal
    uint32_t reserved[4];
} ed3_character_hit;

// Copies up to `capacity` hits of the last step, in order, and returns how many there are. A step keeps 8.
ED_API size_t ed3_character_get_hits(const ed3_world *world, ed3_body body, ed3_character_hit *hits,
                                     size_t capacity);

ED_END_DECLS

#endif
