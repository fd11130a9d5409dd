// The contact points of a convex shape on one triangle of a mesh.
#include "collide/3d/point_contact.h"
#include "collide/facet.h"

// A stand-in for the triangle's shape. A supporting face needs only that it has no radius and is not a hull.
static const geometry_t triangle_geometry = {.type = ED_GEOMETRY_BOX};
static const placed_convex_t triangle_convex = {.geometry = &triangle_geometry};

static placed_convex_t place_b(const facet_pair_t *facet_pair) {
    return (placed_convex_t){facet_pair->pair.b, rot_to_basis(facet_pair->pair.b_in_a.rotation), {0, 0, 0}};
}

void facet_find_lowest(facet_pair_t *facet_pair) {
    const geometry_t *b = facet_pair->pair.b;
    const vec_t down = rot_unapply(facet_pair->pair.b_in_a.rotation, vec_neg(facet_pair->up));
    facet_pair->lowest_vertex = farthest_vertex(b, down, 0);
    uint32_t hint = 0;
    facet_pair->lowest = rot_apply(facet_pair->pair.b_in_a.rotation,
                                   is_smooth(b) ? dvec_round(core_support(b, dvec_from(down), &hint))
                                                : core_vertex(b, facet_pair->lowest_vertex));
}

// Makes the triangle a supporting face. Its features are named by the mesh's vertices, so that triangles
// agree on those that they share.
static void set_triangle(const facet_pair_t *facet_pair, vec_t normal, support_face_t *support) {
    const vec_t *corners = facet_pair->facet.corners;
    const uint32_t *vertices = &facet_pair->pair.a->mesh->indices[(size_t)3 * facet_pair->facet.index];
    const bool is_anticlockwise =
        vec_dot(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])), normal) > 0;
    const uint32_t stride = is_anticlockwise ? 1 : 2;
    support->convex = &triangle_convex;
    support->is_cluster = false;
    support->normal = normal;
    support->offset = vec_dot(normal, corners[0]);
    support->count = 3;
    for (uint32_t i = 0; i < 3; ++i) {
        const uint32_t from = i * stride % 3;
        support->corners[i] =
            (face_corner_t){corners[from], vertex_feature(vertices[from]),
                            edge_feature_between(vertices[from], vertices[(from + stride) % 3])};
    }
}

static bool is_over_triangle(const facet_pair_t *facet_pair, vec_t point, float slack) {
    for (int k = 0; k < 3; ++k) {
        const trimesh_edge_t edge = trimesh_edge(&facet_pair->facet, k);
        if (vec_dot(edge.out, vec_sub(point, edge.point)) > slack) return false;
    }
    return true;
}

void facet_face_contact(const facet_pair_t *facet_pair, bool has_lowest, manifold_t *manifold) {
    const pair_t *pair = &facet_pair->pair;
    const placed_convex_t b = place_b(facet_pair);
    const vertex_set_t touching = {facet_pair->lowest_vertex, facet_pair->lowest_vertex};
    const manifold_point_t lowest =
        point_from_b(facet_pair->lowest, pair->b->radius, facet_pair->up, facet_pair_height(facet_pair),
                     feature_id(FACE_FEATURE, vertex_feature(facet_pair->lowest_vertex)));
    if (is_ball(pair->b) || (has_lowest && pair->extra_margin == 0 &&
                             touches_with_vertex(&b, vec_neg(facet_pair->up), touching))) {
        if (has_lowest || is_over_triangle(facet_pair, facet_pair->lowest, pair_slack(pair)))
            add_if_near(manifold, lowest, pair->margin);
        return;
    }
    support_face_t triangle;
    support_face_t facing;
    set_triangle(facet_pair, facet_pair->up, &triangle);
    find_support_face(&b, vec_neg(facet_pair->up), touching, facet_pair->lowest, pair_slack(pair), &facing);
    clip_to_face(pair, &triangle, &facing, has_lowest ? &lowest : NULL, manifold);
}

// Reduces a triangle that is seen edge-on to its edge that is farthest along the normal.
static void keep_top_edge(vec_t normal, support_face_t *support) {
    uint32_t bottom = 0;
    for (uint32_t i = 1; i < 3; ++i) {
        if (vec_dot(normal, vec_sub(support->corners[i].position, support->corners[bottom].position)) < 0)
            bottom = i;
    }
    support->corners[bottom] = support->corners[2];
    support->normal = vec_splat(0);
    support->count = 2;
}

void facet_edge_contact(const facet_pair_t *facet_pair, const closest_t *closest, manifold_t *manifold) {
    const pair_t *pair = &facet_pair->pair;
    const vec_t normal = closest->normal;
    const placed_convex_t b = place_b(facet_pair);
    const uint32_t vertex =
        farthest_vertex(pair->b, basis_unapply(&b.basis, vec_neg(normal)), facet_pair->lowest_vertex);
    const witness_t witness = {normal,
                               vec_add_scaled(closest->point_b, normal, pair->b->radius),
                               closest->distance + pair->b->radius,
                               {0, 0},
                               {vertex, vertex}};
    if (is_ball(pair->b)) {
        set_one_point(
            manifold, normal,
            point_from_b(vec_splat(0), pair->b->radius, normal, closest->distance, vertex_feature(0)),
            pair->margin);
        return;
    }
    const float alignment = vec_dot(normal, facet_pair->up);
    support_face_t triangle;
    support_face_t facing;
    set_triangle(facet_pair, alignment < 0 ? vec_neg(facet_pair->up) : facet_pair->up, &triangle);
    find_support_face(&b, vec_neg(normal), witness.b, closest->point_a, pair_slack(pair), &facing);
    if (facing.count == 2 && fabsf(alignment) < MIN_ALIGNMENT) keep_top_edge(normal, &triangle);
    clip_support_faces(pair, &witness, &triangle, &facing, manifold);
}
