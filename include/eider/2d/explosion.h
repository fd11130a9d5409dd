// Explosions. An explosion pushes a dynamic body once, by force * (1 - distance / radius), and wakes it.
//
// The point that is pushed, and measured to, is the nearest one of the body's colliding shapes, or of its
// other shapes if it has none. From inside a body the distance is 0 and the point is the centre of mass. The
// push is along the line to that point from the explosion, lowered by the upwards modifier, and straight up
// where the two coincide.
#ifndef EIDER_2D_EXPLOSION_H
#define EIDER_2D_EXPLOSION_H

#include "types.h"

ED_BEGIN_DECLS

// Pushes one body, as Unity's AddExplosionForce does. A radius of 0 means no falloff, and a negative force
// pulls.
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
    uint64_t layers;              // the blast reaches shapes on any of these layers; ED_ALL_LAYERS
    ed2_body ignored_body;        // is not pushed and occludes nothing, such as the grenade; the null handle
    bool occlusion;        // colliding shapes occlude (give cover): only a body's part in view counts; false
    uint64_t cover_layers; // the layers that occlude; ED_ALL_LAYERS
} ed2_explosion_def;

ED_API void ed2_explosion_def_init_sized(ed2_explosion_def *def, size_t size);

static inline void ed2_explosion_def_init(ed2_explosion_def *def) {
    ed2_explosion_def_init_sized(def, sizeof *def);
}

// A body that an explosion pushed.
typedef struct ed2_explosion_hit {
    ed2_body body;
    uint64_t user_data;
    ed2_point point; // the point that was pushed
    ed2_vec impulse; // in N s; in the two modes that last a step, the force in N
    float distance;
    float exposure; // the part of the body that was not occluded, above 0 and up to 1
    uint32_t reserved[5];
} ed2_explosion_hit;

// Pushes every dynamic body that has a shape in range. Copies up to `capacity` hits, the nearest first, and
// returns how many there were. All the bodies are pushed, whatever the capacity. A push that would take a
// tiny body beyond ED_MAX_SPEED is halved until it does not, and the hit has the push that was applied.
ED_API size_t ed2_world_explode(ed2_world *world, const ed2_explosion_def *def, ed2_explosion_hit *hits,
                                size_t capacity);

ED_END_DECLS

#endif
