// Decides whether a contact with a one-way surface holds, from its normal and from where the shapes were a
// step ago.
#include "contact/one_way.h"

#include "contact/narrow_phase.h"
#include "world/materials.h"
#include "world/pairs.h"

// Returns the greatest depth of the pair's contacts when they were last found, or 0.
static float held_depth(const narrow_context_t *narrow) {
    float least = 0;
    if (narrow->pair == NO_INDEX) return 0;
    FOR_EACH_RECORD(record, narrow->world, narrow->pair) {
        least = min_float(least, record_least_separation(narrow->world, record));
    }
    return -least;
}

// Whether, a step ago, b was no deeper than its contacts had let it be. If it was deeper, it is on its way
// through.
static bool came_from_outside(const narrow_context_t *narrow, const manifold_t *manifold) {
    const pose_t *previous = narrow->world->bodies.previous.data;
    const transform_t centers = pose_relative(previous[narrow->a->body], previous[narrow->b->body]);
    const transform_t before = shapes_transform(
        narrow->a, narrow->b, &(pair_pose_t){.position = centers.position, .rotation = centers.rotation});
    const rot_t back = rot_mul(before.rotation, rot_inverse(narrow->b_in_a.rotation));
    const vec_t normal = manifold->normal;
    const vec_t lowest = narrow_lowest_point(narrow, normal);
    const vec_t then = vec_add(rot_apply(back, lowest), vec_sub(before.position, narrow->b_in_a.position));
    float surface = -FLT_MAX;
    for (const manifold_point_t *point = manifold->points; point < manifold->points + manifold->point_count;
         ++point)
        surface = max_float(surface, vec_dot(normal, point->position) - point->separation / 2);
    const float height = vec_dot(normal, then) - narrow->b->geometry.radius - surface;
    return height >= -held_depth(narrow) - narrow->margin / 2;
}

bool one_way_lets_through(const narrow_context_t *narrow, uint32_t facet, const manifold_t *manifold) {
    const ed_material *a = shape_material(narrow->world, narrow->shapes[0], facet);
    const ed_material *b = shape_material(narrow->world, narrow->shapes[1], NO_INDEX);
    if (!material_is_one_way(a) && !material_is_one_way(b)) return false;
    return !material_stops(a, manifold->normal) ||
           !material_stops(b, rot_unapply(narrow->b_in_a.rotation, vec_neg(manifold->normal))) ||
           !came_from_outside(narrow, manifold);
}
