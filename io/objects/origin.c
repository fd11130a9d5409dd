// The engine stores a body's centre of mass. The origin is a rotated float vector away from that, and such a
// vector is rounded by up to 2 FLT_EPSILON of its length. Each shape that is added moves the centre by
// another such vector, so the origin is rounded by the length of the centre's path, and not only by where
// that ends. The path stays among the shapes' own centres: it goes out as far as they do, and comes back.
#include "io/objects/origin.h"

#include "io/objects/shape_settings.h"

static float farthest_point(const vec_t *points, size_t count, vec_t scale) {
    float farthest = 0;
    for (size_t i = 0; i < count; ++i)
        farthest = max_float(farthest, vec_length(vec_mul(points[i], scale)));
    return farthest;
}

// Returns a bound on the distance from a geometry's origin to its centroid.
static float centroid_reach(writer_t *writer, const edn_geometry *geometry) {
    if (geometry->type == ED_GEOMETRY_MESH) {
        const edn_mesh_info mesh = edn_mesh_get_info(geometry->mesh);
        const bool is_scaled = vec_length_sq(geometry->scale) > 0;
        return farthest_point(mesh.vertices, mesh.vertex_count, is_scaled ? geometry->scale : vec_splat(1));
    }
    if (geometry->type != ED_GEOMETRY_HULL) return geometry->type == ED_GEOMETRY_CONE ? geometry->height : 0;
    const size_t count = edn_hull_get_vertices(geometry->hull, NULL, 0);
    vec_t *points = writer_allocate(writer, count, sizeof *points);
    return points ? farthest_point(points, edn_hull_get_vertices(geometry->hull, points, count), vec_splat(1))
                  : 0;
}

// Returns how far from the origin the centre of mass may go before it comes to its place.
static float detour_of_center(writer_t *writer, edn_body body) {
    if (edn_body_get_type(writer->world, body) != ED_DYNAMIC) return 0;
    size_t count = 0;
    const edn_shape *shapes = list_shapes(writer, body, &count);
    if (count < 2 && !edn_body_get_mass_overrides(writer->world, body).has_center) return 0;
    float reach = 0;
    for (size_t i = 0; i < count; ++i) {
        const edn_shape_def def = get_shape_def(writer->world, shapes[i]);
        reach = max_float(reach, vec_length(def.offset) + centroid_reach(writer, &def.geometry));
    }
    return reach;
}

// A centre that has left the origin has also been rounded as a double, both ways.
double measure_origin_rounding(writer_t *writer, edn_body body) {
    const double path = (double)vec_length(edn_body_get_center_of_mass(writer->world, body)) +
                        2 * (double)detour_of_center(writer, body);
    const float distance = vec_length(point_to_vec(edn_body_get_position(writer->world, body)));
    return path > 0 ? 2 * (double)FLT_EPSILON * path + 2 * DBL_EPSILON * (double)distance : 0;
}
