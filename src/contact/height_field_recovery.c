// Lifts out a shape that has been put under a height field, or over which one has been raised. A shape that
// has gone there by itself, through a hole or round the edge, is left alone, and so is one with a roof over
// it.
#include "contact/height_field_recovery.h"

#include "geometry/trimesh/trimesh.h"
#include "query/probe.h"

typedef struct surface_ray {
    const geometry_t *mesh;
    vec_t origin, translation;
    cast_hit_t hit;
    uint32_t facet;
} surface_ray_t;

static float note_surface(void *context, trimesh_facet_t *facet) {
    surface_ray_t *ray = context;
    if (!facet_raycast(ray->mesh, facet, ray->origin, ray->translation, 1, true, &ray->hit)) return 1;
    ray->facet = facet->index;
    return -1;
}

typedef struct roof_search {
    uint32_t ground;
    bool is_found;
} roof_search_t;

static float note_roof(void *context, const query_hit_t *find) {
    roof_search_t *search = context;
    search->is_found = find->shape != search->ground;
    return search->is_found ? -1 : 1;
}

static bool has_roof(const narrow_context_t *narrow, vec_t origin, vec_t translation) {
    const pose_t a = shape_pose(narrow->world, narrow->shapes[0]);
    const probe_t ray = {.type = ED_PROBE_CAST,
                         .pose = {pose_apply(a, origin), rot_identity()},
                         .translation = rot_apply(a.rotation, translation)};
    const query_filter_t filter = {
        ED_ALL_LAYERS, {NO_INDEX, NO_INDEX}, 1U << ED_STATIC, SOLID_RESPONSES, false, false};
    roof_search_t search = {narrow->shapes[0], false};
    world_probe(narrow->world, &ray, &filter, 1, note_roof, &search);
    return search.is_found;
}

bool recover_from_height_field(narrow_context_t *narrow, patches_t *patches) {
    ASSERT(narrow->a->geometry.mesh->is_height_field && patches->count == 0);
    if (narrow->pair == NO_INDEX ||
        !(narrow->world->pairs.graph.edges.data[narrow->pair].flags & PAIR_PLACED))
        return false;
    const geometry_t *mesh = &narrow->a->geometry;
    const aabb_t bounds = trimesh_bounds(mesh);
    const vec_t up = vec_scale(vec_axis(AXIS_Y), copysignf(1, mesh->half.y));
    const vec_t middle = narrow_inner_center(narrow);
    const vec_t origin = vec_add(narrow->b_in_a.position, middle);
    const float reach =
        max_float(vec_dot(up, vec_sub(bounds.high, origin)), vec_dot(up, vec_sub(bounds.low, origin)));
    if (reach <= 0) return false;
    surface_ray_t ray = {mesh, origin, vec_scale(up, reach + narrow->margin), .facet = NO_INDEX};
    trimesh_trace(mesh, origin, ray.translation, 1, note_surface, &ray);
    if (ray.facet == NO_INDEX || has_roof(narrow, origin, vec_sub(ray.hit.point, origin))) return false;
    const float depth = vec_dot(up, vec_sub(ray.hit.point, origin)) + narrow_inner_radius(narrow);
    patches_add(patches, &(manifold_t){up, 1, -depth, {{middle, -depth, 0}}}, ray.facet,
                trimesh_material(mesh, ray.facet));
    patches_finish(patches);
    narrow->is_under_height_field = narrow->is_speculative = true;
    return true;
}
