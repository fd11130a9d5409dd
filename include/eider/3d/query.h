// Questions about the world as it is now. They may run on many threads between steps.
#ifndef EIDER_3D_QUERY_H
#define EIDER_3D_QUERY_H

#include "geometry.h"

ED_BEGIN_DECLS

// Which shapes a query sees. A null pointer in its place means the defaults.
typedef struct ed3_query_def {
    ed_def_header header;
    uint64_t layers;       // sees shapes that belong to any of these; ED_ALL_LAYERS
    ed3_body ignored_body; // such as the one that is looking; the null handle
    bool hit_triggers;     // true
    bool hit_static;       // true
    bool hit_kinematic;    // true
    bool hit_dynamic;      // true
    bool hit_from_inside;  // a cast hits a shape that it starts in, at fraction 0; false skips that shape
} ed3_query_def;

ED_API void ed3_query_def_init_sized(ed3_query_def *def, size_t size);

static inline void ed3_query_def_init(ed3_query_def *def) {
    ed3_query_def_init_sized(def, sizeof *def);
}

typedef struct ed3_hit {
    ed3_collider collider;
    ed3_point point;     // on the shape that was hit; the cast's start if `started_inside`
    ed3_vec normal;      // out of that shape; against the cast if `started_inside`
    float fraction;      // of the displacement, from 0 to 1
    bool started_inside; // only with `hit_from_inside`
    uint32_t reserved[5];
} ed3_hit;

// Each cast returns whether it hit anything, and if so fills `hit`, which may be null, with the closest hit.
// The displacement must not be zero.

ED_API bool ed3_world_raycast(const ed3_world *world, ed3_point origin, ed3_vec displacement,
                              const ed3_query_def *def, ed3_hit *hit);

// Moves any geometry but a plane in a straight line.
ED_API bool ed3_world_shape_cast(const ed3_world *world, const ed3_geometry *geometry, ed3_pose start,
                                 ed3_vec displacement, const ed3_query_def *def, ed3_hit *hit);

// Each overlap copies up to `capacity` shapes, in an order that is the same on every machine, and returns how
// many there are.

ED_API size_t ed3_world_overlap_sphere(const ed3_world *world, ed3_point center, float radius,
                                       const ed3_query_def *def, ed3_collider *colliders, size_t capacity);

// `size` holds the full lengths.
ED_API size_t ed3_world_overlap_box(const ed3_world *world, ed3_pose pose, ed3_vec size,
                                    const ed3_query_def *def, ed3_collider *colliders, size_t capacity);

ED_END_DECLS

#endif
