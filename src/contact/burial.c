// Lifting out a shape that has been put under a height field, or over which one has been raised. One that has
// gone there by itself, through a hole or round the edge, is left alone, and so is one with a roof over it.
#include "contact/narrow_context.h"
#include "geometry/trimesh/trimesh.h"
#include "query/probe.h"

typedef struct sounding {
    const geometry_t *level;
    vec_t origin, translation;
    cast_hit_t hit;
    uint32_t facet;
} sounding_t;

static float note_surface(void *context, trimesh_facet_t *facet) {
    sounding_t *sounding = context;
    if (!facet_raycast(sounding->level, facet, sounding->origin, sounding->translation, 1, true,
                       &sounding->hit))
        return 1;
    sounding->facet = facet->index;
    return -1;
}

typedef struct roof_search {
    uint32_t ground;
    bool is_found;
} roof_search_t;

static float note_roof(void *context, const find_t *find) {
    roof_search_t *search = context;
    search->is_found = find->shape != search->ground;
    return search->is_found ? -1 : 1;
}

static bool has_roof(const narrow_context_t *meeting, vec_t origin, vec_t translation) {
    const pose_t a = shape_pose(meeting->world, meeting->shapes[0]);
    const probe_t ray = {.type = ED_PROBE_CAST,
                         .pose = {pose_apply(a, origin), rot_identity()},
                         .translation = rot_apply(a.rotation, translation)};
    const query_filter_t filter = {
        ED_ALL_LAYERS, {NO_INDEX, NO_INDEX}, 1U << ED_STATIC, SOLID_RESPONSES, false, false};
    roof_search_t search = {meeting->shapes[0], false};
    world_probe(meeting->world, &ray, &filter, 1, note_roof, &search);
    return search.is_found;
}

bool meet_from_below(narrow_context_t *meeting, patches_t *patches) {
    if (meeting->pair == NO_INDEX ||
        !(meeting->world->pairs.graph.links.data[meeting->pair].flags & PAIR_PLACED))
        return false;
    const geometry_t *level = &meeting->a->geometry;
    const aabb_t bounds = trimesh_bounds(level);
    const vec_t up = vec_scale(vec_axis(AXIS_Y), copysignf(1, level->half.y));
    const vec_t middle = meeting_middle(meeting);
    const vec_t origin = vec_add(meeting->b_in_a.position, middle);
    const float reach =
        max_float(vec_dot(up, vec_sub(bounds.high, origin)), vec_dot(up, vec_sub(bounds.low, origin)));
    if (reach <= 0) return false;
    sounding_t sounding = {level, origin, vec_scale(up, reach + meeting->margin), .facet = NO_INDEX};
    trimesh_trace(level, origin, sounding.translation, 1, note_surface, &sounding);
    if (sounding.facet == NO_INDEX || has_roof(meeting, origin, vec_sub(sounding.hit.point, origin)))
        return false;
    const float depth = vec_dot(up, vec_sub(sounding.hit.point, origin)) + meeting_inner_radius(meeting);
    patches_add(patches, &(manifold_t){up, 1, -depth, {{middle, -depth, 0}}}, sounding.facet,
                trimesh_material(level, sounding.facet));
    patches_finish(patches);
    meeting->is_buried = meeting->is_speculative = true;
    return true;
}
