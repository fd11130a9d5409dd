// Characters: capsules that walk, slide along walls, climb steps and ride platforms.
//
// A character is a kinematic body that the world's step moves, after the other bodies. The body's origin is
// at its feet, and the body's y is its up. It falls towards its feet, by the size of the world's gravity
// times the body's gravity scale. The functions of body.h work on it: read its pose and velocity, teleport
// it, turn it, or launch it by setting its velocity.
#ifndef EIDER_3D_CHARACTER_H
#define EIDER_3D_CHARACTER_H

#include "water.h"

ED_BEGIN_DECLS

typedef struct ed3_character_def {
    ed_def_header header;
    float radius;           // 0.3 m
    float height;           // from tip to tip; 1.8 m
    float crouch_height;    // 0, which is half the height, or twice the radius if that is more
    float slope_limit;      // it slides off steeper ground; up to 1.5 radians; pi / 4
    float step_height;      // 0.3 m
    float snap_distance;    // it keeps to ground that drops by up to this; 0.3 m
    float acceleration;     // towards the velocity that it is told to move at, on the ground; 60 m/s^2
    float air_acceleration; // the same, in the air and in water; 15 m/s^2
    float mass;             // with which it weighs on dynamic bodies, and takes their blows; 70 kg
    float push_force;       // the most that it pushes dynamic bodies with; 500 N
    float swim_depth;       // it swims in water over this share of its height, and floats there; 0.65
    ed_filter filter;       // of its capsule; on layer 0, meeting all layers
} ed3_character_def;

ED_API void ed3_character_def_init_sized(ed3_character_def *def, size_t size);

static inline void ed3_character_def_init(ed3_character_def *def) {
    ed3_character_def_init_sized(def, sizeof *def);
}

// Makes a kinematic body a character and gives it a capsule, or changes the settings of one that is. A null
// `def` makes it a plain body again, without the capsule. A character also ends when its body or its capsule
// is destroyed, or the body's type changes.
ED_API ed_status ed3_body_set_character(ed3_world *world, ed3_body body, const ed3_character_def *def);

// Returns whether the body is a character, and if so fills `def`, which may be null and otherwise must have
// been through its init function.
ED_API bool ed3_body_get_character(const ed3_world *world, ed3_body body, ed3_character_def *def);

// ---- For any other body, the rest give ED_ERROR_NOT_A_CHARACTER.

// The velocity to move at from now on, relative to the ground or the water. The part along its up counts only
// while it swims or has no gravity.
ED_API ed_status ed3_character_move(ed3_world *world, ed3_body body, ed3_vec velocity);

// Sets its upward speed, so that it rises by speed^2 / (2 g) whatever the step. It works in the air too: the
// game decides when a jump is allowed.
ED_API ed_status ed3_character_jump(ed3_world *world, ed3_body body, float speed);

// It crouches at once. Told to stand, it stays down until there is room.
ED_API ed_status ed3_character_crouch(ed3_world *world, ed3_body body, bool crouch);

// Lets it down through the one-way platform that it stands on. On other ground it does nothing.
ED_API ed_status ed3_character_drop(ed3_world *world, ed3_body body);

typedef struct ed3_character_state {
    bool is_grounded;
    bool is_crouching;
    bool is_swimming;
    bool is_squeezed;    // the last step found no room for it
    ed3_collider ground; // these four are zeros unless it is grounded
    ed3_point ground_point;
    ed3_vec ground_normal;
    ed3_vec ground_velocity;
    ed3_water water;   // that it wades or swims in, or the null handle
    float water_depth; // of its feet

    ed3_shape capsule;
    ed3_vec move_velocity; // the last that it was told to move at
    bool wants_to_crouch;  // the last that it was told
    uint32_t reserved[8];
} ed3_character_state;

ED_API ed3_character_state ed3_character_get_state(const ed3_world *world, ed3_body body);

// A wall or a ceiling that held it back, the ground that it landed on, or a body that struck it.
typedef struct ed3_character_hit {
    ed3_collider collider;
    ed3_point point;
    ed3_vec normal; // towards the character
    float speed;    // at which the two met, along the normal
    uint32_t reserved[4];
} ed3_character_hit;

// Copies up to `capacity` hits of the last step, in order, and returns how many there are. A step keeps 8.
ED_API size_t ed3_character_get_hits(const ed3_world *world, ed3_body body, ed3_character_hit *hits,
                                     size_t capacity);

ED_END_DECLS

#endif
