// The API fuzzer's operations on shapes, hulls and meshes.
#include "support/api_fuzzer/operations.h"
#include "support/scenes/terrain.h"

#include <string.h>

static ed_response some_response(api_fuzzer_t *fuzzer) {
    return one_in(fuzzer, 2) ? ED_RESPONSE_COLLIDE_WITH_EVENTS : (ed_response)some_choice(fuzzer, 4);
}

// Picks one of the body's shapes, or null if it has none.
static edn_shape some_shape(api_fuzzer_t *fuzzer, edn_body body) {
    edn_shape shapes[4 * MOST_SHAPES] = {{0}};
    const size_t count = edn_body_get_shapes(fuzzer->world, body, shapes, COUNT_OF(shapes));
    return (edn_shape){some_handle(fuzzer, shapes[below(fuzzer, min_u32(count, COUNT_OF(shapes)))].id)};
}

static bool is_dynamic(const api_fuzzer_t *fuzzer, edn_body body) {
    return edn_body_get_type(fuzzer->world, body) == ED_DYNAMIC;
}

static op_result_t create_shape(api_fuzzer_t *fuzzer, edn_body body, edn_geometry geometry) {
    edn_shape_def def = make_shape_def(geometry);
    if (one_in(fuzzer, 2)) def.offset = some_vector(fuzzer, 0.5F, ED_MAX_SIZE);
    def.rotation = some_rotation(fuzzer);
    def.density = some_amount(fuzzer, 1000, ED_MIN_MASS, ED_MAX_MASS);
    def.material = some_material(fuzzer);
    def.response = some_response(fuzzer);
    def.calls_hook = one_in(fuzzer, 5);
    const edn_shape shape = edn_shape_create(fuzzer->world, body, some_def(fuzzer, &def));
    see_whole(fuzzer, shape.id);
    return made(shape.id);
}

// Gives the geometry to a new shape, or to an existing one.
static op_result_t give_geometry(api_fuzzer_t *fuzzer, edn_body body, edn_geometry geometry) {
    if (edn_body_get_shapes(fuzzer->world, body, NULL, 0) <= below(fuzzer, MOST_SHAPES))
        return create_shape(fuzzer, body, geometry);
    const edn_shape shape = some_shape(fuzzer, body);
    return did(edn_shape_set_geometry(fuzzer->world, shape, some_pointer(fuzzer, &geometry)));
}

static op_result_t give_solid(api_fuzzer_t *fuzzer, edn_body body) {
    const bool is_plane = (!is_dynamic(fuzzer, body) && one_in(fuzzer, 5)) || injects_fault(fuzzer);
    return give_geometry(fuzzer, body, is_plane ? edn_geometry_plane() : some_solid(fuzzer));
}

static op_result_t give_new_hull(api_fuzzer_t *fuzzer, edn_body body) {
    vec_t points[10];
    const uint32_t count = injects_fault(fuzzer) ? below(fuzzer, DIM + 1) : 6 + below(fuzzer, 5);
    for (uint32_t i = 0; i < count; ++i)
        points[i] = some_vector(fuzzer, 0.6F, ED_MAX_SIZE);
    const ed_allocator allocator = fuzzer_allocator(fuzzer);
    edn_hull *hull = edn_hull_create(some_pointer(fuzzer, points), count, &allocator, &fuzzer->error);
    const size_t corners = edn_hull_get_vertices(hull, points, COUNT_OF(points));
    see_floats(fuzzer, points, corners * sizeof *points);
    const op_result_t result = hull ? give_geometry(fuzzer, body, edn_geometry_hull(hull)) : OP_REFUSED;
    edn_hull_release(hull);
    return result;
}

// Returns a copy of `model` with one vertex moved, and takes over the caller's reference.
static edn_mesh *some_mesh_like(api_fuzzer_t *fuzzer, edn_mesh *model, bool level_only) {
    vec_t vertices[64];
    uint32_t indices[256];
    const edn_mesh_info info = edn_mesh_get_info(model);
    assert_true(info.vertex_count <= COUNT_OF(vertices) && info.index_count <= COUNT_OF(indices));
    memcpy(vertices, info.vertices, info.vertex_count * sizeof *vertices);
    memcpy(indices, info.indices, info.index_count * sizeof *indices);
    vertices[0] = vec_add(vertices[0], some_vector(fuzzer, 0.02F, 1e5F));
    if (injects_fault(fuzzer)) indices[1] = some_choice(fuzzer, info.vertex_count);

    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = some_pointer(fuzzer, vertices);
    def.vertex_count = info.vertex_count;
    def.indices = indices;
    def.index_count = info.index_count - (injects_fault(fuzzer) ? 1 + below(fuzzer, DIM) : 0);
    def.materials = info.materials;
    def.level_only = level_only;
    def.max_pieces = 1 + some_choice(fuzzer, 3);
    def.piece_tolerance = one_in(fuzzer, 2) ? some_amount(fuzzer, 0.05F, 0, ED_MAX_SIZE) : 0;
    def.allocator = fuzzer_allocator(fuzzer);
    edn_mesh *mesh = edn_mesh_create(some_def(fuzzer, &def), &fuzzer->error);
    edn_mesh_release(model);
    return mesh;
}

edn_mesh *some_closed_mesh(api_fuzzer_t *fuzzer) {
    return some_mesh_like(fuzzer, stripe_materials(blob_mesh(4), 0.5, 3), false);
}

static double bowl(double x, double z) {
    return 0.3 * (x * x + z * z) - 1;
}

static op_result_t give_closed_mesh(api_fuzzer_t *fuzzer, edn_body body) {
    edn_mesh *mesh = some_closed_mesh(fuzzer);
    if (mesh && one_in(fuzzer, 4)) see_whole(fuzzer, edn_mesh_get_pieces(mesh, &fuzzer->error).count);
    const op_result_t result =
        fuzzer->error.status == ED_OK ? give_geometry(fuzzer, body, edn_geometry_mesh(mesh)) : OP_REFUSED;
    edn_mesh_release(mesh);
    return result;
}

static op_result_t give_mesh(api_fuzzer_t *fuzzer, edn_body body) {
    if ((is_dynamic(fuzzer, body) && !injects_fault(fuzzer)) || one_in(fuzzer, 4))
        return give_closed_mesh(fuzzer, body);
    edn_mesh *mesh = NULL;
    switch (below(fuzzer, 4)) {
    case 0: mesh = some_closed_mesh(fuzzer); break;
    case 1: mesh = some_mesh_like(fuzzer, terrain_mesh(4, 0.8, bowl), one_in(fuzzer, 2)); break;
    default: mesh = some_static_mesh(fuzzer);
    }
    vec_t scale = vec_splat(some_amount(fuzzer, 1.5F, 0.01F, 1000));
    if (one_in(fuzzer, 2)) scale.x *= -0.7F;
    const op_result_t result =
        mesh ? give_geometry(fuzzer, body, edn_geometry_scaled_mesh(mesh, scale)) : OP_REFUSED;
    edn_mesh_release(mesh);
    return result;
}

// Tiles on one body lie flush, whatever their number.
static op_result_t add_tile(api_fuzzer_t *fuzzer, edn_body body) {
    const size_t count = edn_body_get_shapes(fuzzer->world, body, NULL, 0);
    if (count >= MOST_SHAPES) return OP_READ;
    edn_shape_def def = make_shape_def(cube(1));
    def.offset = xyz((double)count - 1, -1, 0);
    return made(edn_shape_create(fuzzer->world, body, &def).id);
}

static op_result_t set_materials(api_fuzzer_t *fuzzer, edn_shape shape) {
    ed_material materials[2];
    for (size_t i = 0; i < COUNT_OF(materials); ++i)
        materials[i] = some_material(fuzzer);
    const size_t count = injects_fault(fuzzer) ? SIZE_MAX : below(fuzzer, COUNT_OF(materials) + 1);
    return did(edn_shape_set_materials(fuzzer->world, shape, some_pointer(fuzzer, materials), count));
}

static op_result_t change_shape(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world *world = fuzzer->world;
    const edn_shape shape = some_shape(fuzzer, body);
    if (!shape.id && !injects_fault(fuzzer)) return give_solid(fuzzer, body);
    switch (below(fuzzer, 9)) {
    case 0: return did(edn_shape_destroy(world, shape));
    case 1: return set_materials(fuzzer, shape);
    case 2: return did(edn_shape_set_transform(world, shape, some_transform(fuzzer)));
    case 3:
        return did(edn_shape_set_density(world, shape, some_amount(fuzzer, 1000, ED_MIN_MASS, ED_MAX_MASS)));
    case 4: return did(edn_shape_set_material(world, shape, some_material(fuzzer)));
    case 5: return did(edn_shape_set_filter(world, shape, some_filter(fuzzer)));
    case 6: return did(edn_shape_set_response(world, shape, some_response(fuzzer)));
    case 7: return did(edn_shape_set_calls_hook(world, shape, one_in(fuzzer, 2)));
    default: return did(edn_shape_set_user_data(world, shape, below(fuzzer, 100)));
    }
}

static op_result_t read_shape(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_world *world = fuzzer->world;
    const edn_shape shape = some_shape(fuzzer, body);
    if (!shape.id && !injects_fault(fuzzer)) return OP_READ;
    const edn_geometry geometry = edn_shape_get_geometry(world, shape);
    ed_material material;
    see_whole(fuzzer, edn_shape_is_valid(world, shape));
    see_whole(fuzzer, edn_shape_get_body(world, shape).id);
    see_whole(fuzzer, geometry.type);
    see_whole(fuzzer, edn_mesh_get_info(geometry.mesh).hash);
    SEE(fuzzer, transform_t, edn_shape_get_transform(world, shape));
    see_pose(fuzzer, edn_shape_get_pose(world, shape));
    edn_shape_def def;
    edn_shape_def_init(&def);
    edn_shape_get_def(world, shape, some_def(fuzzer, &def));
    see_whole(fuzzer, def.response);
    SEE(fuzzer, float, edn_shape_get_density(world, shape));
    SEE(fuzzer, float, edn_shape_get_material(world, shape).dynamic_friction);
    see_whole(fuzzer, edn_shape_get_materials(world, shape, some_pointer(fuzzer, &material), 1));
    see_whole(fuzzer, edn_shape_get_calls_hook(world, shape));
    see_whole(fuzzer, edn_shape_get_filter(world, shape).belongs_to);
    see_whole(fuzzer, edn_shape_get_response(world, shape));
    see_whole(fuzzer, edn_shape_get_user_data(world, shape));
    return OP_READ;
}

op_result_t fuzz_shapes(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, give_solid, give_solid, give_solid, give_solid, give_new_hull, give_mesh,
              give_mesh, add_tile, change_shape, change_shape, change_shape, change_shape, read_shape);
}
