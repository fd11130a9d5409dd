// Collides a shape with one facet of a mesh, corrects internal edges, and collects the manifold.
#include "contact/mesh_context.h"

#include "contact/internal_edges.h"
#include "contact/one_way.h"

static uint32_t sharp_edges(const facet_pair_t *facet) {
    uint32_t edges = 0;
    for (int k = 0; k < DIM; ++k)
        edges |= (uint32_t)facet_edge_is_convex(facet, k, SHARP_EDGE_ANGLE) << k;
    return edges;
}

bool facet_reaches_edges(const facet_pair_t *facet, uint32_t edges, const manifold_t *manifold,
                         vec_t translation, float reach) {
    uint32_t points = 0;
    for (; edges; edges &= edges - 1) {
        const trimesh_edge_t edge = trimesh_edge(&facet->facet, (int)lowest_bit(edges));
        for (uint32_t i = 0; i < manifold->point_count; ++i) {
            const vec_t point = vec_add(manifold->points[i].position, translation);
            points |= (uint32_t)(vec_dot(edge.out, vec_sub(point, edge.point)) >= -reach) << i;
        }
    }
    return points == (1U << manifold->point_count) - 1;
}

typedef struct face_list {
    const narrow_context_t *narrow;
    face_t faces[MAX_FACES];
    uint32_t count;
} face_list_t;

static float list_face(void *context, trimesh_facet_t *facet) {
    face_list_t *list = context;
    const geometry_t *geometry = &list->narrow->a->geometry;
    const vec_t corner = vec_sub(facet->corners[0], list->narrow->b_in_a.position);
    trimesh_find_normal(geometry, facet);
    const bool is_behind = vec_dot(facet->normal, vec_sub(narrow_inner_center(list->narrow), corner)) < 0;
    const vec_t normal = is_behind && !geometry->mesh->is_solid ? vec_neg(facet->normal) : facet->normal;
    for (uint32_t i = 0; i < list->count; ++i) {
        if (vec_dot(normal, list->faces[i].normal) > 1 - 1e-6F) return 1;
    }
    list->faces[list->count++] = (face_t){normal, vec_dot(normal, corner)};
    return list->count < MAX_FACES ? 1 : -1;
}

void facet_correct_internal_edge(narrow_context_t *narrow, const facet_pair_t *facet, manifold_t *manifold) {
    face_list_t list = {narrow, {{facet->up, vec_dot(facet->up, facet->facet.corners[0])}}, 1};
    aabb_t box = aabb_empty();
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        const vec_t point = vec_add(narrow->b_in_a.position, manifold->points[i].position);
        box = aabb_union(box, (aabb_t){point, point});
    }
    trimesh_overlap(facet->pair.a, aabb_inflate(box, internal_edge_reach(narrow, manifold) - narrow->margin),
                    list_face, &list);
    const float min_alignment = max_float(vec_dot(manifold->normal, facet->up), 0.999F);
    correct_internal_edge(narrow, list.faces, list.count, facet->facet.index, manifold);
    // An edge contact with a single point does not say how deep b is under the face, so the face contact is
    // made afresh.
    if (manifold->point_count && vec_dot(manifold->normal, facet->up) > min_alignment &&
        MAX_EDGE_POINTS == 1) {
        *manifold = (manifold_t){.normal = facet->up};
        facet_face_contact(facet, false, manifold);
    }
}

uint32_t collide_corrected_facet(narrow_context_t *narrow, facet_pair_t *facet, manifold_t *manifold) {
    collide_facet(facet, manifold);
    const uint32_t sharp = manifold->point_count ? sharp_edges(facet) : 0;
    if (narrow->has_parts && body_is_dynamic(narrow->world, narrow->a->body)) return sharp;
    // A solid mesh's hidden side may reach a neighbouring shape with only a corner of a facet, so all its
    // edges count.
    const bool is_solid = facet->pair.a->mesh->is_solid && manifold->point_count;
    const uint32_t rim = is_solid ? (1U << DIM) - 1 : sharp;
    const bool leans = sharp && vec_dot(manifold->normal, facet->up) < 1 - 1e-6F;
    if (leans || (is_solid && narrow->is_predicted) ||
        (rim &&
         facet_reaches_edges(facet, rim, manifold, vec_splat(0), internal_edge_reach(narrow, manifold))))
        facet_correct_internal_edge(narrow, facet, manifold);
    return sharp;
}

void mesh_add_manifold(const mesh_context_t *mesh, uint32_t facet, const manifold_t *manifold,
                       bool is_speculative) {
    narrow_context_t *narrow = mesh->narrow;
    if (!manifold->point_count) return;
    if ((narrow->a->is_one_way || narrow->b->is_one_way) && one_way_lets_through(narrow, facet, manifold)) {
        narrow->is_speculative = true;
    } else {
        (is_speculative ? patches_add_speculative : patches_add)(mesh->patches, manifold, facet,
                                                                 trimesh_material(mesh->pair.a, facet));
    }
}
