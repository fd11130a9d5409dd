// Debug drawing, and collision diagnosis: why two bodies do or do not collide.
#ifndef EIDER_3D_DEBUG_H
#define EIDER_3D_DEBUG_H

#include "geometry.h"

ED_BEGIN_DECLS

// The callbacks and settings of debug drawing. Positions are relative to `origin`. A colour is 0xRRGGBBAA.
// Any callback may be null. From inside a callback, a call that would change the world fails with
// ED_ERROR_BUSY.
typedef struct ed3_draw_def {
    ed_def_header header;
    uint32_t switches; // the ED_DRAW_ flags; ED_DRAW_COLLIDER_EDGES
    ed3_point origin;  // keep this near the camera
    float range;       // things farther from `origin` are left out, and planes and seas end there; 100 m
    void (*point)(void *context, ed3_vec at, uint32_t color);
    void (*line)(void *context, ed3_vec a, ed3_vec b, uint32_t color);
    void (*triangle)(void *context, ed3_vec a, ed3_vec b, ed3_vec c, uint32_t color); // anticlockwise
    void *context;
} ed3_draw_def;

ED_API void ed3_draw_def_init_sized(ed3_draw_def *def, size_t size);

static inline void ed3_draw_def_init(ed3_draw_def *def) {
    ed3_draw_def_init_sized(def, sizeof *def);
}

// Draws the parts of the world that the flags choose, through the callbacks.
ED_API ed_status ed3_world_draw(const ed3_world *world, const ed3_draw_def *def);

// Draws one geometry, as ED_DRAW_COLLIDERS and ED_DRAW_COLLIDER_EDGES would, and needs no world. A renderer
// can use the result as one model for all shapes with that geometry. `error` may be null.
ED_API ed_status ed3_geometry_draw(const ed3_geometry *geometry, ed3_pose pose, uint32_t color,
                                   const ed3_draw_def *def, ed_error *error);

// A collision diagnosis, as a verdict and in words.
typedef struct ed3_explanation {
    ed_verdict verdict;
    float distance; // between the two shapes that the verdict is about; negative in an overlap
    ed3_shape a, b; // those shapes; null if the verdict is about the bodies
    char text[512]; // UTF-8 sentences, which name the bodies and give every cause that holds
    uint32_t reserved[8];
} ed3_explanation;

// Diagnoses why two bodies do or do not collide, as they are now. A failure gives ED_VERDICT_UNKNOWN.
ED_API ed3_explanation ed3_world_explain(const ed3_world *world, ed3_body a, ed3_body b);

ED_END_DECLS

#endif
