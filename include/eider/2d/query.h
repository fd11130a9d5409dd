// Spatial queries on the world as it is now: ray casts, shape casts, overlap tests and distances. Queries may
// run on many threads between steps.
#ifndef EIDER_2D_QUERY_H
#define EIDER_2D_QUERY_H

#include "geometry.h"

ED_BEGIN_DECLS

// A query filter: which shapes a query sees. A null pointer in its place means the defaults.
typedef struct ed2_query_def {
    ed_def_header header;
    uint64_t layers;       // the query sees shapes on any of these layers; ED_ALL_LAYERS
    ed2_body ignored_body; // such as the body that is looking; the null handle
    bool hit_triggers;     // true
    bool hit_static;       // true
    bool hit_kinematic;    // true
    bool hit_dynamic;      // true
    bool hit_from_inside;  // a cast hits a shape that it starts in, at fraction 0; false skips that shape
} ed2_query_def;

ED_API void ed2_query_def_init_sized(ed2_query_def *def, size_t size);

static inline void ed2_query_def_init(ed2_query_def *def) {
    ed2_query_def_init_sized(def, sizeof *def);
}

// A shape that a query found.
typedef struct ed2_hit {
    ed2_collider collider;
    ed2_point point;     // on the shape that was hit; the start of a cast that started inside
    ed2_vec normal;      // out of that shape; against a cast that started inside
    float fraction;      // of a cast's displacement, or of a `max_distance`; from 0 to 1
    float distance;      // that a cast went; for other queries, the gap, which is negative in an overlap
    bool started_inside; // true if the query began inside the shape; a cast needs `hit_from_inside` for that
    uint32_t reserved[4];
} ed2_hit;

// ---- General queries

// A probe is a query's input: a ray, a point or a geometry, and what to find with it. Make a probe with the
// functions below; the query that uses a probe checks it.
typedef struct ed2_probe {
    ed_probe_type type;
    ed2_geometry geometry; // all zeros for a point
    ed2_pose pose;
    ed2_vec displacement;
    float max_distance;
    uint32_t reserved[4]; // keep zero
} ed2_probe;

// Returns the input of a ray cast, a shape cast (sweep) or an overlap test. A displacement must not be zero,
// and a geometry must not be a plane. A mesh acts as on a dynamic body.
ED_API ed2_probe ed2_probe_ray(ed2_point origin, ed2_vec displacement);
ED_API ed2_probe ed2_probe_shape_cast(ed2_geometry geometry, ed2_pose start, ed2_vec displacement);
ED_API ed2_probe ed2_probe_overlap(ed2_geometry geometry, ed2_pose pose);

// Returns the input of a point query, which finds the shapes that the point is inside.
ED_API ed2_probe ed2_probe_point(ed2_point point);

// Returns the input of a distance query, which finds the nearest point of each shape within `max_distance`.
ED_API ed2_probe ed2_probe_closest_point(ed2_point point, float max_distance);
ED_API ed2_probe ed2_probe_distance(ed2_geometry geometry, ed2_pose pose, float max_distance);

// Returns whether there is any hit. This query is the quickest, as it stops at the first hit.
ED_API bool ed2_world_query_any(const ed2_world *world, const ed2_probe *probe, const ed2_query_def *def);

// Returns whether there is any hit, and if so fills `hit` with the closest, or of overlaps the deepest.
ED_API bool ed2_world_query_closest(const ed2_world *world, const ed2_probe *probe, const ed2_query_def *def,
                                    ed2_hit *hit);

// Copies the closest `capacity` hits, in order, and returns how many there are. There is one hit for each
// shape, or for each child (segment or tile) of level geometry.
ED_API size_t ed2_world_query_all(const ed2_world *world, const ed2_probe *probe, const ed2_query_def *def,
                                  ed2_hit *hits, size_t capacity);

// A collector is a query callback. It takes hits as they are found, in an order that is the same on every
// machine but is not sorted.
typedef struct ed2_collector {
    // The callback returns whether it accepts the hit. The callback may lower `max_fraction`, set `early_out`
    // and make more queries. A call that would change the world fails with ED_ERROR_BUSY.
    bool (*add_hit)(struct ed2_collector *collector, const ed2_hit *hit);
    void *context;
    float max_fraction;   // hits beyond this fraction are not offered; start it at 1
    bool early_out;       // stop at the first hit that is accepted
    size_t hit_count;     // the query adds 1 for each hit that is accepted
    uint32_t reserved[4]; // keep zero
} ed2_collector;

// Offers each hit to the collector.
ED_API ed_status ed2_world_query_collect(const ed2_world *world, const ed2_probe *probe,
                                         const ed2_query_def *def, ed2_collector *collector);

// ---- Batched casts, shared among the world's threads

typedef struct ed2_ray {
    ed2_point origin;
    ed2_vec displacement;
} ed2_ray;

// A batch writes the closest hit of every ray, and returns how many rays hit. A miss has a null shape and a
// fraction of 1. If any ray is bad, nothing is written.

ED_API size_t ed2_world_raycast_batch(const ed2_world *world, const ed2_ray *rays, size_t count,
                                      const ed2_query_def *def, ed2_hit *hits);

ED_API size_t ed2_world_shape_cast_batch(const ed2_world *world, const ed2_geometry *geometry,
                                         ed2_rot rotation, const ed2_ray *rays, size_t count,
                                         const ed2_query_def *def, ed2_hit *hits);

// ---- Shortcuts for the commonest queries

// Each cast returns whether it hit anything, and if so fills `hit`, which may be null, with the closest hit.

ED_API bool ed2_world_raycast(const ed2_world *world, ed2_point origin, ed2_vec displacement,
                              const ed2_query_def *def, ed2_hit *hit);

ED_API bool ed2_world_shape_cast(const ed2_world *world, const ed2_geometry *geometry, ed2_pose start,
                                 ed2_vec displacement, const ed2_query_def *def, ed2_hit *hit);

// Each overlap copies up to `capacity` shapes, in an order that is the same on every machine, and returns how
// many there are.

ED_API size_t ed2_world_overlap_circle(const ed2_world *world, ed2_point center, float radius,
                                       const ed2_query_def *def, ed2_collider *colliders, size_t capacity);

// Finds the shapes that overlap a box. `size` holds the full lengths, not the half extents.
ED_API size_t ed2_world_overlap_box(const ed2_world *world, ed2_pose pose, ed2_vec size,
                                    const ed2_query_def *def, ed2_collider *colliders, size_t capacity);

ED_END_DECLS

#endif
