// Explosions. One pushes a dynamic body once, by force * (1 - distance / radius), and wakes it.
//
// The point that is pushed, and measured to, is the nearest one of the body's colliding shapes, or of its
// other shapes if it has none. From inside a body the distance is 0 and the point is the centre of mass. The
// push is along the line to that point from the explosion, lowered by the upwards modifier, and straight up
// where the two coincide.
#ifndef EIDER_2D_EXPLOSION_H
#define EIDER_2D_EXPLOSION_H

#include "types.h"

ED_BEGIN_DECLS

// Unity's AddExplosionForce. A radius of 0 means no falloff, and a negative force pulls.
ED_API ed_status ed2_body_add_explosion_force(ed2_world *world, ed2_body body, float force,
                                              ed2_point position, float radius, float upwards_modifier,
                                              ed_force_mode mode);

typedef struct ed2_explosion_def {
    ed_def_header header;
    ed2_point position;
    float force;
    float radius;                 // 0 reaches the whole world, with no falloff
    float upwards_modifier;       // m; 0
    ed_force_mode mode;           // ED_IMPULSE
    ed_explosion_measure measure; // ED_MEASURE_SURFACE
    uint64_t layers;              // it feels shapes that belong to any of these; ED_ALL_LAYERS
    ed2_body ignored_body;        // is not pushed and gives no cover, such as the grenade; the null handle
    bool occlusion;        // colliding shapes give cover: a body is pushed by the part of it in view; false
    uint64_t cover_layers; // the layers that give cover; ED_ALL_LAYERS
} ed2_explosion_def;

ED_API void ed2_explosion_def_init_sized(ed2_explosion_def *def, size_t size);

static inline void ed2_explosion_def_init(ed2_explosion_def *def) {
    ed2_explosion_def_init_sized(def, sizeof *def);
}

typedef struct ed2_explosion_hit {
    ed2_body body;
    uint64_t user_data;
    ed2_point point; // that was pushed
    ed2_vec impulse; // in N s; in the two modes that last a step, the force in N
    float distance;
    float exposure; // the part of the body that was in view, above 0 and up to 1
    uint32_t reserved[5];
} ed2_explosion_hit;

// Pushes every dynamic body that has a shape in range. Copies up to `capacity` hits, the nearest first, and
// returns how many there were. All are pushed, whatever the capacity. A push that would take a tiny body
// beyond ED_MAX_SPEED is halved until it does not, and its hit says what it got.
ED_API size_t ed2_world_explode(ed2_world *world, const ed2_explosion_def *def, ed2_explosion_hit *hits,
                                size_t capacity);

ED_END_DECLS

#endif
