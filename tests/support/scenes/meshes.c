#include "support/scenes/meshes.h"

#include <stdlib.h>

void soup_free(soup_t *soup) {
    free(soup->corners);
    *soup = (soup_t){0};
}

void soup_add_facet(soup_t *soup, const vec_t corners[DIM]) {
    if (soup->count == soup->capacity) {
        soup->capacity = 2 * soup->capacity + DIM;
        vec_t *grown = realloc(soup->corners, soup->capacity * sizeof *grown);
        if (!grown) abort();
        soup->corners = grown;
    }
    for (int k = 0; k < DIM; ++k)
        soup->corners[soup->count++] = corners[k];
}

void soup_flip(soup_t *soup, uint32_t first, uint32_t end) {
    for (size_t facet = first; facet < end; ++facet) {
        vec_t *corners = &soup->corners[DIM * facet];
        const vec_t old = corners[0];
        corners[0] = corners[1];
        corners[1] = old;
    }
}

// Adds two triangles, or in 2D the first side.
static void add_quad(soup_t *soup, vec_t a, vec_t b, vec_t c, vec_t d) {
    soup_add_facet(soup, (vec_t[]){a, b, c});
    if (DIM == 3) soup_add_facet(soup, (vec_t[]){a, c, d});
}

void soup_add_box_face(soup_t *soup, vec_t center, vec_t size, int axis, bool is_high) {
    static const float ring[4][2] = {{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}};
    vec_t corners[4];
    for (int i = 0; i < 4; ++i) {
        float shares[DIM];
        shares[axis] = is_high ? 0.5F : -0.5F;
        for (int k = 1; k < DIM; ++k)
            shares[(axis + k) % DIM] = ring[i][k - 1];
        corners[i] = vec_add(center, vec_mul(size, vec_load(shares)));
    }
    const uint32_t first = soup_facet_count(soup);
    add_quad(soup, corners[0], corners[1], corners[2], corners[3]);
    const bool faces_high = DIM == 3 || axis == 0;
    if (faces_high != is_high) soup_flip(soup, first, soup_facet_count(soup));
}

void soup_add_box(soup_t *soup, vec_t center, vec_t size) {
    for (int face = 0; face < 2 * DIM; ++face)
        soup_add_box_face(soup, center, size, face / 2, face % 2);
}

// Rows run from the pole at -z to the other, and columns round z. 2D has only the equator.
static vec_t on_unit_ball(int row, int column, int detail) {
    const int columns = (DIM == 3 ? 2 : 4) * detail;
    if (DIM == 3 && row % detail == 0) return xyz(0, 0, row ? 1 : -1);
    const angular_t longitude = about_z(2 * (double)PI * (column % columns) / columns);
    const vec_t around = rot_apply(rot_from_angular(longitude), vec_axis(0));
    const vec_t meridian = rot_apply(
        rot_from_angular(about_z(DIM == 3 ? (double)PI * row / detail : (double)PI / 2)), vec_axis(0));
    return xyz(around.x * meridian.y, around.y * meridian.y, -meridian.x);
}

void soup_add_ball(soup_t *soup, vec_t center, double radius, int detail) {
    for (int row = 0; row < (DIM == 3 ? detail : 1); ++row) {
        for (int column = 0; column < (DIM == 3 ? 2 : 4) * detail; ++column) {
            vec_t quad[4];
            for (int i = 0; i < 4; ++i) {
                const vec_t direction = on_unit_ball(row + i / 2, column + (i == 1 || i == 2), detail);
                quad[i] = vec_add_scaled(center, direction, (float)radius);
            }
            if (DIM == 2 || row > 0) soup_add_facet(soup, quad);
            if (DIM == 3 && row + 1 < detail) soup_add_facet(soup, (vec_t[]){quad[0], quad[2], quad[3]});
        }
    }
}

edn_mesh *soup_try_mesh(const soup_t *soup, const ed_allocator *allocator, ed_error *error) {
    uint32_t *indices = calloc(soup->count + 1, sizeof *indices);
    if (!indices) abort();
    for (uint32_t i = 0; i < soup->count; ++i)
        indices[i] = i;
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = soup->corners;
    def.indices = indices;
    def.vertex_count = def.index_count = soup->count;
    if (allocator) def.allocator = *allocator;
    edn_mesh *mesh = edn_mesh_create(&def, error);
    free(indices);
    return mesh;
}

edn_mesh *soup_to_mesh(soup_t *soup) {
    ed_error error;
    edn_mesh *mesh = soup_try_mesh(soup, NULL, &error);
    soup_free(soup);
    if (!mesh) fail_msg("%s", error.message);
    return mesh;
}

edn_mesh *box_mesh(vec_t size) {
    soup_t soup = {0};
    soup_add_box(&soup, vec_splat(0), size);
    return soup_to_mesh(&soup);
}

// Returns 1 along the axis, falling smoothly to 0 about 40 degrees from it.
static float lobe(vec_t direction, vec_t axis) {
    float height = max_float(vec_dot(direction, vec_normalize_or(axis, axis)), 0);
    for (int i = 0; i < 4; ++i)
        height *= height;
    return height;
}

// A ball with three unequal arms and a dent. Each point only moves along its radius, so it cannot cross
// itself.
edn_mesh *blob_mesh(int detail) {
    soup_t soup = {0};
    soup_add_ball(&soup, vec_splat(0), 1, detail);
    for (uint32_t i = 0; i < soup.count; ++i) {
        const vec_t direction = soup.corners[i];
        const float radius =
            0.2F + 0.45F * lobe(direction, xyz(1, 0.2, 0.3)) + 0.4F * lobe(direction, xyz(-0.6, 1, -0.4)) +
            0.33F * lobe(direction, xyz(-0.7, -0.8, 0.6)) - 0.1F * lobe(direction, xyz(0.4, -1, -0.2));
        soup.corners[i] = vec_scale(direction, radius);
    }
    return soup_to_mesh(&soup);
}
