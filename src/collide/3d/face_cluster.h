// In 3D a sole's outline goes round its face, and round the vertices that would touch if that leant a little.
#pragma once

#include "collide/3d/patch.h"
#include "collide/face_cluster.h"

enum { LEAN_COUNT = 8 };

// The vertices that an outline must enclose: those of the leans, and then the face's own.
typedef struct sole {
    const hull_t *hull;
    vec_t normal;
    uint32_t leans[LEAN_COUNT];
    const half_edge_t *face_edges;
    uint32_t count;
} sole_t;

static inline uint32_t sole_vertex(const sole_t *sole, uint32_t index) {
    return index < LEAN_COUNT ? sole->leans[index] : sole->face_edges[index - LEAN_COUNT].origin;
}

static inline bool has_gentle_edge(const hull_t *hull, uint32_t face, float slope) {
    const float least_cosine = 1 - 0.5F * slope * slope - FLT_EPSILON;
    for (uint32_t edge = hull->face_edges[face]; edge < hull->face_edges[face + 1]; ++edge) {
        const uint32_t beside = hull->edges[hull->edges[edge].twin].face;
        if (vec_dot(hull->faces[beside].normal, hull->faces[face].normal) > least_cosine) return true;
    }
    return false;
}

// Returns a vertex that is sure to be on the outline. The leans are askew, so that edges seldom tie.
static inline uint32_t find_leans(sole_t *sole, float slope) {
    static const float cosines[LEAN_COUNT] = {0.98F, 0.55F, -0.2F, -0.83F, -0.98F, -0.55F, 0.2F, 0.83F};
    const vec_t axis = vec_axis(fabsf(sole->normal.x) > 0.6F);
    const vec_t forward = vec_normalize_or(vec_cross(sole->normal, axis), vec_axis(2));
    const vec_t left = vec_cross(sole->normal, forward);
    uint32_t vertex = sole->face_edges[0].origin;
    vec_t lean = forward;
    for (uint32_t i = 0; i < LEAN_COUNT; ++i) {
        lean = vec_add_scaled(vec_scale(forward, cosines[i]), left, cosines[(i + 6) % LEAN_COUNT]);
        vertex = sole->leans[i] = hull_climb(sole->hull, vec_add_scaled(sole->normal, lean, slope), vertex);
    }
    const vec_t *vertices = sole->hull->vertices;
    for (uint32_t i = 0; i < sole->count; ++i) {
        const uint32_t other = sole_vertex(sole, i);
        if (vec_dot(lean, vec_sub(vertices[other], vertices[vertex])) > 0) vertex = other;
    }
    return vertex;
}

static inline float sole_width(const sole_t *sole) {
    const vec_t *vertices = sole->hull->vertices;
    float most = 0;
    for (uint32_t i = 0; i < LEAN_COUNT / 2; ++i)
        most = max_float(most, vec_length_sq(vec_sub(vertices[sole->leans[i]],
                                                     vertices[sole->leans[i + LEAN_COUNT / 2]])));
    return sqrtf(most);
}

// The next corner anticlockwise, by gift wrapping.
static inline uint32_t sole_corner_after(const sole_t *sole, uint32_t from) {
    const vec_t *vertices = sole->hull->vertices;
    uint32_t best = from;
    vec_t side = vec_splat(0);
    for (uint32_t i = 0; i < sole->count; ++i) {
        const uint32_t vertex = sole_vertex(sole, i);
        if (vertex == from || vertex == best) continue;
        const vec_t reach = vec_sub(vertices[vertex], vertices[from]);
        const float outward = vec_dot(vec_cross(reach, side), sole->normal);
        if (outward < 0 || (outward == 0 && vec_length_sq(reach) <= vec_length_sq(side))) continue;
        best = vertex;
        side = reach;
    }
    return best;
}

// For the patch of a hull's face. An outline with too many corners is mostly the face's own, which then
// stays.
static inline void widen_to_sole(patch_t *patch, uint32_t face, float slack) {
    const hull_t *hull = patch->form->geometry->hull;
    const float slope = sole_slope(hull, slack);
    if (!has_gentle_edge(hull, face, slope)) return;
    sole_t sole = {.hull = hull,
                   .normal = hull->faces[face].normal,
                   .face_edges = &hull->edges[patch->first_edge],
                   .count = LEAN_COUNT + patch->count};
    const uint32_t start = find_leans(&sole, slope);
    if (!is_wide_for_sole(hull, slope, sole_width(&sole))) return;
    uint32_t vertex = start;
    uint32_t count = 0;
    do {
        const uint32_t next = sole_corner_after(&sole, vertex);
        patch->corners[count++] = (patch_corner_t){form_place(patch->form, hull->vertices[vertex]),
                                                   vertex_part(vertex), edge_between(vertex, next)};
        vertex = next;
    } while (vertex != start && count < RIM_CORNERS);
    patch->is_sole = vertex == start && count >= 3;
    if (patch->is_sole) patch->count = count;
}
