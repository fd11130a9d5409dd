// Shapes, and the hulls and meshes that they have.
#include "support/monkey/tricks.h"
#include "support/scenery.h"

#include <string.h>

static ed_response some_response(monkey_t *monkey) {
    return one_in(monkey, 2) ? ED_RESPONSE_COLLIDE_WITH_EVENTS : (ed_response)some_choice(monkey, 4);
}

// Null if the body has none.
static edn_shape some_shape(monkey_t *monkey, edn_body body) {
    edn_shape shapes[4 * MOST_SHAPES] = {{0}};
    const size_t count = edn_body_get_shapes(monkey->world, body, shapes, COUNT_OF(shapes));
    return (edn_shape){some_handle(monkey, shapes[below(monkey, min_u32(count, COUNT_OF(shapes)))].id)};
}

static bool is_dynamic(const monkey_t *monkey, edn_body body) {
    return edn_body_get_type(monkey->world, body) == ED_DYNAMIC;
}

static deed_t create_shape(monkey_t *monkey, edn_body body, edn_geometry geometry) {
    edn_shape_def def = rig_shape_def(geometry);
    if (one_in(monkey, 2)) def.offset = some_vector(monkey, 0.5F, ED_MAX_SIZE);
    def.rotation = some_rotation(monkey);
    def.density = some_amount(monkey, 1000, ED_MIN_MASS, ED_MAX_MASS);
    def.material = some_material(monkey);
    def.response = some_response(monkey);
    def.calls_hook = one_in(monkey, 5);
    const edn_shape shape = edn_shape_create(monkey->world, body, some_def(monkey, &def));
    see_whole(monkey, shape.id);
    return made(shape.id);
}

// To a new shape, or to one that is there.
static deed_t give_geometry(monkey_t *monkey, edn_body body, edn_geometry geometry) {
    if (edn_body_get_shapes(monkey->world, body, NULL, 0) <= below(monkey, MOST_SHAPES))
        return create_shape(monkey, body, geometry);
    const edn_shape shape = some_shape(monkey, body);
    return did(edn_shape_set_geometry(monkey->world, shape, some_pointer(monkey, &geometry)));
}

static deed_t give_solid(monkey_t *monkey, edn_body body) {
    const bool is_plane = (!is_dynamic(monkey, body) && one_in(monkey, 5)) || slips(monkey);
    return give_geometry(monkey, body, is_plane ? edn_geometry_plane() : some_solid(monkey));
}

static deed_t give_new_hull(monkey_t *monkey, edn_body body) {
    vec_t points[10];
    const uint32_t count = slips(monkey) ? below(monkey, DIM + 1) : 6 + below(monkey, 5);
    for (uint32_t i = 0; i < count; ++i)
        points[i] = some_vector(monkey, 0.6F, ED_MAX_SIZE);
    const ed_allocator allocator = monkey_allocator(monkey);
    edn_hull *hull = edn_hull_create(some_pointer(monkey, points), count, &allocator, &monkey->error);
    const size_t corners = edn_hull_get_vertices(hull, points, COUNT_OF(points));
    see_floats(monkey, points, corners * sizeof *points);
    const deed_t deed = hull ? give_geometry(monkey, body, edn_geometry_hull(hull)) : DEED_REFUSED;
    edn_hull_release(hull);
    return deed;
}

// Like `model`, but for a vertex that is moved. It takes over the caller's reference.
static edn_mesh *some_mesh_like(monkey_t *monkey, edn_mesh *model, bool level_only) {
    vec_t vertices[64];
    uint32_t indices[256];
    const edn_mesh_info info = edn_mesh_get_info(model);
    assert_true(info.vertex_count <= COUNT_OF(vertices) && info.index_count <= COUNT_OF(indices));
    memcpy(vertices, info.vertices, info.vertex_count * sizeof *vertices);
    memcpy(indices, info.indices, info.index_count * sizeof *indices);
    vertices[0] = vec_add(vertices[0], some_vector(monkey, 0.02F, 1e5F));
    if (slips(monkey)) indices[1] = some_choice(monkey, info.vertex_count);

    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = some_pointer(monkey, vertices);
    def.vertex_count = info.vertex_count;
    def.indices = indices;
    def.index_count = info.index_count - (slips(monkey) ? 1 + below(monkey, DIM) : 0);
    def.materials = info.materials;
    def.level_only = level_only;
    def.max_pieces = 1 + some_choice(monkey, 3);
    def.piece_tolerance = one_in(monkey, 2) ? some_amount(monkey, 0.05F, 0, ED_MAX_SIZE) : 0;
    def.allocator = monkey_allocator(monkey);
    edn_mesh *mesh = edn_mesh_create(some_def(monkey, &def), &monkey->error);
    edn_mesh_release(model);
    return mesh;
}

edn_mesh *some_closed_mesh(monkey_t *monkey) {
    return some_mesh_like(monkey, scenery_stripe(model_concave(4), 0.5, 3), false);
}

static double bowl(double x, double z) {
    return 0.3 * (x * x + z * z) - 1;
}

static deed_t give_closed_mesh(monkey_t *monkey, edn_body body) {
    edn_mesh *mesh = some_closed_mesh(monkey);
    if (mesh && one_in(monkey, 4)) see_whole(monkey, edn_mesh_get_pieces(mesh, &monkey->error).count);
    const deed_t deed =
        monkey->error.status == ED_OK ? give_geometry(monkey, body, edn_geometry_mesh(mesh)) : DEED_REFUSED;
    edn_mesh_release(mesh);
    return deed;
}

static deed_t give_mesh(monkey_t *monkey, edn_body body) {
    if ((is_dynamic(monkey, body) && !slips(monkey)) || one_in(monkey, 4))
        return give_closed_mesh(monkey, body);
    edn_mesh *mesh = NULL;
    switch (below(monkey, 4)) {
    case 0: mesh = some_closed_mesh(monkey); break;
    case 1: mesh = some_mesh_like(monkey, scenery_ground(4, 0.8, bowl), one_in(monkey, 2)); break;
    default: mesh = some_level_mesh(monkey);
    }
    vec_t scale = vec_splat(some_amount(monkey, 1.5F, 0.01F, 1000));
    if (one_in(monkey, 2)) scale.x *= -0.7F;
    const deed_t deed =
        mesh ? give_geometry(monkey, body, edn_geometry_scaled_mesh(mesh, scale)) : DEED_REFUSED;
    edn_mesh_release(mesh);
    return deed;
}

// Tiles on one body lie flush, whatever their number.
static deed_t add_tile(monkey_t *monkey, edn_body body) {
    const size_t count = edn_body_get_shapes(monkey->world, body, NULL, 0);
    if (count >= MOST_SHAPES) return DEED_LOOKED;
    edn_shape_def def = rig_shape_def(rig_cube(1));
    def.offset = xyz((double)count - 1, -1, 0);
    return made(edn_shape_create(monkey->world, body, &def).id);
}

static deed_t set_materials(monkey_t *monkey, edn_shape shape) {
    ed_material materials[2];
    for (size_t i = 0; i < COUNT_OF(materials); ++i)
        materials[i] = some_material(monkey);
    const size_t count = slips(monkey) ? SIZE_MAX : below(monkey, COUNT_OF(materials) + 1);
    return did(edn_shape_set_materials(monkey->world, shape, some_pointer(monkey, materials), count));
}

static deed_t change_shape(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    const edn_shape shape = some_shape(monkey, body);
    if (!shape.id && !slips(monkey)) return give_solid(monkey, body);
    switch (below(monkey, 9)) {
    case 0: return did(edn_shape_destroy(world, shape));
    case 1: return set_materials(monkey, shape);
    case 2: return did(edn_shape_set_transform(world, shape, some_transform(monkey)));
    case 3:
        return did(edn_shape_set_density(world, shape, some_amount(monkey, 1000, ED_MIN_MASS, ED_MAX_MASS)));
    case 4: return did(edn_shape_set_material(world, shape, some_material(monkey)));
    case 5: return did(edn_shape_set_filter(world, shape, some_filter(monkey)));
    case 6: return did(edn_shape_set_response(world, shape, some_response(monkey)));
    case 7: return did(edn_shape_set_calls_hook(world, shape, one_in(monkey, 2)));
    default: return did(edn_shape_set_user_data(world, shape, below(monkey, 100)));
    }
}

static deed_t read_shape(monkey_t *monkey, edn_body body) {
    const edn_world *world = monkey->world;
    const edn_shape shape = some_shape(monkey, body);
    if (!shape.id && !slips(monkey)) return DEED_LOOKED;
    const edn_geometry geometry = edn_shape_get_geometry(world, shape);
    ed_material material;
    see_whole(monkey, edn_shape_is_valid(world, shape));
    see_whole(monkey, edn_shape_get_body(world, shape).id);
    see_whole(monkey, geometry.type);
    see_whole(monkey, edn_mesh_get_info(geometry.mesh).hash);
    SEE(monkey, transform_t, edn_shape_get_transform(world, shape));
    see_pose(monkey, edn_shape_get_pose(world, shape));
    SEE(monkey, float, edn_shape_get_density(world, shape));
    SEE(monkey, float, edn_shape_get_material(world, shape).dynamic_friction);
    see_whole(monkey, edn_shape_get_materials(world, shape, some_pointer(monkey, &material), 1));
    see_whole(monkey, edn_shape_get_calls_hook(world, shape));
    see_whole(monkey, edn_shape_get_filter(world, shape).belongs_to);
    see_whole(monkey, edn_shape_get_response(world, shape));
    see_whole(monkey, edn_shape_get_user_data(world, shape));
    return DEED_LOOKED;
}

deed_t monkey_use_shapes(monkey_t *monkey, edn_body body) {
    DO_ONE_OF(monkey, body, give_solid, give_solid, give_solid, give_solid, give_new_hull, give_mesh,
              give_mesh, add_tile, change_shape, change_shape, change_shape, change_shape, read_shape);
}
