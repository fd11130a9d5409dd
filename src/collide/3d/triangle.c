// The points at which a form touches a triangle.
#include "collide/3d/steep.h"
#include "collide/facet.h"

// What a patch needs of the triangle's form: it has no radius, and its corners are in the patch.
static const geometry_t sheet = {.type = ED_GEOMETRY_BOX};
static const form_t sheet_form = {.geometry = &sheet};

static form_t form_of_b(const facet_pair_t *own) {
    return (form_t){own->pair.b, rot_to_basis(own->pair.b_in_a.rotation), {0, 0, 0}};
}

void facet_find_lowest(facet_pair_t *own) {
    const geometry_t *b = own->pair.b;
    const vec_t down = rot_unapply(own->pair.b_in_a.rotation, vec_neg(own->up));
    own->lowest_vertex = farthest_vertex(b, down, 0);
    uint32_t hint = 0;
    own->lowest = rot_apply(own->pair.b_in_a.rotation,
                            is_smooth(b) ? dvec_round(core_support(b, dvec_from(down), &hint))
                                         : core_vertex(b, own->lowest_vertex));
}

// Its parts are named by the mesh's vertices, so that triangles agree on those that they share.
static void set_triangle(const facet_pair_t *own, vec_t normal, patch_t *patch) {
    const vec_t *corners = own->facet.corners;
    const uint32_t *vertices = &own->pair.a->mesh->indices[(size_t)3 * own->facet.index];
    const bool is_anticlockwise =
        vec_dot(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])), normal) > 0;
    const uint32_t stride = is_anticlockwise ? 1 : 2;
    patch->form = &sheet_form;
    patch->is_sole = false;
    patch->normal = normal;
    patch->offset = vec_dot(normal, corners[0]);
    patch->count = 3;
    for (uint32_t i = 0; i < 3; ++i) {
        const uint32_t from = i * stride % 3;
        patch->corners[i] = (patch_corner_t){corners[from], vertex_part(vertices[from]),
                                             edge_between(vertices[from], vertices[(from + stride) % 3])};
    }
}

static bool is_over_triangle(const facet_pair_t *own, vec_t point, float slack) {
    for (int k = 0; k < 3; ++k) {
        const trimesh_edge_t ridge = trimesh_edge(&own->facet, k);
        if (vec_dot(ridge.out, vec_sub(point, ridge.point)) > slack) return false;
    }
    return true;
}

void facet_touch_face(const facet_pair_t *own, bool has_lowest, manifold_t *manifold) {
    const pair_t *pair = &own->pair;
    const form_t b = form_of_b(own);
    const vertex_set_t touching = {own->lowest_vertex, own->lowest_vertex};
    const manifold_point_t lowest =
        point_from_b(own->lowest, pair->b->radius, own->up, facet_pair_height(own),
                     feature_of(FACE_PART, vertex_part(own->lowest_vertex)));
    if (is_ball(pair->b) ||
        (has_lowest && pair->spread == 0 && touches_with_tip(&b, vec_neg(own->up), touching))) {
        if (has_lowest || is_over_triangle(own, own->lowest, pair_slack(pair)))
            add_if_near(manifold, lowest, pair->margin);
        return;
    }
    patch_t triangle;
    patch_t facing;
    set_triangle(own, own->up, &triangle);
    patch_facing(&b, vec_neg(own->up), touching, own->lowest, pair_slack(pair), &facing);
    clip_to_face(pair, &triangle, &facing, has_lowest ? &lowest : NULL, manifold);
}

// Seen edge-on, it is the edge that is farthest along the normal.
static void keep_top_edge(vec_t normal, patch_t *patch) {
    uint32_t bottom = 0;
    for (uint32_t i = 1; i < 3; ++i) {
        if (vec_dot(normal, vec_sub(patch->corners[i].position, patch->corners[bottom].position)) < 0)
            bottom = i;
    }
    patch->corners[bottom] = patch->corners[2];
    patch->normal = vec_splat(0);
    patch->count = 2;
}

void facet_touch_ridge(const facet_pair_t *own, const closest_t *closest, manifold_t *manifold) {
    const pair_t *pair = &own->pair;
    const vec_t normal = closest->normal;
    const form_t b = form_of_b(own);
    const uint32_t vertex =
        farthest_vertex(pair->b, basis_unapply(&b.basis, vec_neg(normal)), own->lowest_vertex);
    const witness_t witness = {normal,
                               vec_add_scaled(closest->point_b, normal, pair->b->radius),
                               closest->distance + pair->b->radius,
                               {0, 0},
                               {vertex, vertex}};
    if (is_ball(pair->b)) {
        set_one_point(manifold, normal,
                      point_from_b(vec_splat(0), pair->b->radius, normal, closest->distance, vertex_part(0)),
                      pair->margin);
        return;
    }
    const float alignment = vec_dot(normal, own->up);
    patch_t triangle;
    patch_t facing;
    set_triangle(own, alignment < 0 ? vec_neg(own->up) : own->up, &triangle);
    patch_facing(&b, vec_neg(normal), witness.b, closest->point_a, pair_slack(pair), &facing);
    if (facing.count == 2 && fabsf(alignment) < LEAST_ALIGNMENT) keep_top_edge(normal, &triangle);
    clip_patches(pair, &witness, &triangle, &facing, manifold);
}
