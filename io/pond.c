#include "io/pond.h"

#define MODEL_SIZE 1.0 // m, along its longest side
#define DENSITY 250    // so that a quarter of it is under water

// The height of the model's centre of mass, as a fraction of its own. A low centre rights it, as the weight
// in a bath toy does.
#define BALLAST_HEIGHT 0.12

static const char pond[] =
    "{\"dimensions\": 3,"
    " \"view\": {\"description\": \"This model has no physics of its own, so here it is in the pond.\","
    "  \"camera\": {\"eye\": [1.7, 1.35, 2.5], \"target\": [0, 0.3, 0], \"field_of_view\": 0.75}},"
    " \"water\": {\"name\": \"pond\", \"size\": [8, 1, 6], \"waves\": [{\"type\": \"duck_pond\", \"rate\": "
    "2}]},"
    " \"bodies\": ["
    "  {\"name\": \"model\", \"color\": \"#ffd21f\", \"position\": [0, 0.2, 0]},"
    "  {\"name\": \"pool\", \"color\": \"#d5e6ee\", \"type\": \"static\", \"shapes\": ["
    "   {\"type\": \"box\", \"size\": [8.6, 0.3, 6.6], \"offset\": [0, -1.15, 0]},"
    "   {\"type\": \"box\", \"size\": [0.3, 1.4, 6.6], \"offset\": [-4.15, -0.3, 0]},"
    "   {\"type\": \"box\", \"size\": [0.3, 1.4, 6.6], \"offset\": [4.15, -0.3, 0]},"
    "   {\"type\": \"box\", \"size\": [8, 1.4, 0.3], \"offset\": [0, -0.3, -3.15]},"
    "   {\"type\": \"box\", \"size\": [8, 1.4, 0.3], \"offset\": [0, -0.3, 3.15]}]}]}";

typedef struct bounds {
    double low[3], high[3];
} bounds_t;

// Returns the bounds of the transformed triangles, without loose points. `low` is above `high` if there are
// none.
static bounds_t measure(const soup_t *soup, const affine_t *affine) {
    bounds_t bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < 3 * soup->triangle_count; ++i) {
        const uint32_t *corners = soup->triangles[i / 3];
        if (corners[0] == corners[1] && corners[0] == corners[2]) continue;
        const point_t at = affine_apply(affine, soup->vertices[corners[i % 3]]);
        for (int axis = 0; axis < 3; ++axis) {
            bounds.low[axis] = fmin(bounds.low[axis], point_at(at, axis));
            bounds.high[axis] = fmax(bounds.high[axis], point_at(at, axis));
        }
    }
    return bounds;
}

// Stands the model upright at its new size, with the middle of its base at the origin.
static bool fit_model(const reader_t *reader, const soup_t *soup, affine_t *fit, double *height) {
    static const affine_t z_to_y = {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}};
    const affine_t upright = soup->is_z_up ? z_to_y : affine_from_scale(1, 1, 1);
    const bounds_t bounds = measure(soup, &upright);
    double longest = 0;
    for (int axis = 0; axis < 3; ++axis)
        longest = fmax(longest, bounds.high[axis] - bounds.low[axis]);
    const double scale = MODEL_SIZE / fmax(longest, DBL_MIN);
    if (!(scale < 1e30 && scale > 1e-30))
        return refuse(reader, NULL, "has no physics, and no triangles with any size");

    affine_t resize = affine_from_scale(scale, scale, scale);
    for (int axis = 0; axis < 3; ++axis)
        resize.rows[axis][3] =
            -scale * (axis == 1 ? bounds.low[1] : (bounds.low[axis] + bounds.high[axis]) / 2);
    *fit = affine_multiply(&resize, &upright);
    *height = scale * (bounds.high[1] - bounds.low[1]);
    return add_warning(reader, NULL, "has no physics, so it is dropped in a pond, at %.3g times its size",
                       scale);
}

static bool add_model(const reader_t *reader, const ed3_geometry *geometry, double height) {
    ed3_world *world = reader->scene->world;
    const ed3_body body = body_handle(&reader->scene->bodies[0]);
    ed3_shape_def def;
    ed3_shape_def_init(&def);
    def.geometry = *geometry;
    def.density = DENSITY;
    def.user_data = 1;
    ed3_shape_create(world, body, &def);
    if (!world_accepted(reader, NULL)) return false;
    vec_t center = ed3_body_get_center_of_mass(world, body);
    center.y = fminf(center.y, (float)(BALLAST_HEIGHT * height));
    ed3_body_set_center_of_mass(world, body, center);
    return world_accepted(reader, NULL);
}

bool drop_in_pond(const reader_t *reader, const soup_t *soup) {
    cook_key_t key = {.origin = soup, .type = COOK_MESH};
    double height = 0;
    if (!fit_model(reader, soup, &key.affine, &height) || !build_builtin_scene(reader, pond)) return false;
    if (soup->color) reader->scene->bodies[0].color = soup->color;
    const cooked_t *cooked = cook_geometry(reader, NULL, &key, soup);
    if (!cooked) return false;
    ed3_geometry geometry = ed3_geometry_mesh(cooked->mesh);
    return close_geometry(reader, NULL, false, &geometry) && add_model(reader, &geometry, height);
}
