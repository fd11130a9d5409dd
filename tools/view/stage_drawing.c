// Turns a world's shapes into instances of models, and collects its debug drawing. Compiled for each
// dimension.
#include "tools/view/lift.h"

#include <stdlib.h>
#include <string.h>

#define edn_scene_get_body DIM_PUBLIC(scene_get_body)

#define STATIC_COLOR 0xB9B6AFFFU
#define TRIGGER_COLOR 0x35B36F40U
#define PAINTED_TRIGGER_MASK 0xFFFFFFA8U
#define TILE_PERIOD 2.0F // m, of the pattern on static shapes

static const uint32_t palette[] = {0xE5484DFF, 0x2F96E8FF, 0xF7B32BFF, 0x35B36FFF, 0x9259DDFF,
                                   0xF2762EFF, 0x1FB5B0FF, 0xE055A8FF, 0x9CC93AFF};

static void add_point(void *sketch, vec_t at, uint32_t color) {
    sketch_add(&((sketch_t *)sketch)->points, lift_vec(at), color);
}

static void add_line(void *sketch, vec_t a, vec_t b, uint32_t color) {
    sketch_line(sketch, lift_vec(a), lift_vec(b), color);
}

static void add_triangle(void *sketch, vec_t a, vec_t b, vec_t c, uint32_t color) {
    const vec_t corners[] = {a, b, c};
    for (size_t i = 0; i < COUNT_OF(corners); ++i)
        sketch_add(&((sketch_t *)sketch)->triangles, lift_vec(corners[i]), color);
}

static edn_draw_def draw_def_for(sketch_t *sketch, uint32_t switches, float range) {
    edn_draw_def def;
    edn_draw_def_init(&def);
    def.switches = switches;
    def.range = range;
    def.point = add_point;
    def.line = add_line;
    def.triangle = add_triangle;
    def.context = sketch;
    return def;
}

static void sketch_world(const draw_view_t *view, uint32_t switches, sketch_t *sketch) {
    edn_draw_def def = draw_def_for(sketch, switches, view->range);
    def.origin = lower_point(view->origin);
    edn_world_draw(edn_scene_get_world(view->scene), &def);
}

// Shapes that differ only in size share a geometry of unit size. This returns it, and scales the instance to
// suit.
static edn_geometry to_unit_geometry(edn_geometry geometry, float range, instance_t *instance) {
    const float radius = geometry.radius;
    instance->scale = (ed3_vec){radius, radius, radius};
    switch (geometry.type) {
    case ED_GEOMETRY_SPHERE: geometry.radius = 1; break;
    case ED_GEOMETRY_CAPSULE:
        instance->stretch = geometry.height / 2 - 2 * radius;
        return (edn_geometry){.type = geometry.type, .radius = 1, .height = 4};
    case ED_GEOMETRY_CYLINDER:
    case ED_GEOMETRY_CONE:
        instance->scale.y = geometry.height;
        return (edn_geometry){.type = geometry.type, .radius = 1, .height = 1};
    case ED_GEOMETRY_BOX:
        instance->scale = (ed3_vec){geometry.size.x, geometry.size.y, vec_at(geometry.size, DIM - 1)};
        geometry.size = vec_splat(1);
        break;
    case ED_GEOMETRY_PLANE: instance->scale = (ed3_vec){range, range, range}; break;
    default: instance->scale = (ed3_vec){1, 1, 1}; break;
    }
    return geometry;
}

// A mesh goes by its hash, since an edit to a tile map frees meshes and their addresses come back.
static geometry_key_t geometry_key(const edn_geometry *geometry) {
    _Static_assert(sizeof *geometry == 10 * sizeof(float) + 2 * sizeof(vec_t) + 2 * sizeof(void *),
                   "a geometry has no padding");
    _Static_assert(sizeof *geometry + sizeof(uint64_t) <= sizeof(geometry_key_t), "a key holds any geometry");
    geometry_key_t key = {0};
    memcpy(&key, geometry, sizeof *geometry);
    memset((char *)&key + offsetof(edn_geometry, mesh), 0, sizeof(void *));
    key.words[COUNT_OF(key.words) - 1] = edn_mesh_get_info(geometry->mesh).hash;
    return key;
}

static model_t *model_of(models_t *models, const edn_geometry *geometry) {
    const geometry_key_t key = geometry_key(geometry);
    bool is_new = false;
    model_t *model = models_get(models, &key, &is_new);
    if (!is_new) return model;
    sketch_t drawing = {0};
    const edn_draw_def def =
        draw_def_for(&drawing, MODEL_DRAW_FLAGS, geometry->type == ED_GEOMETRY_PLANE ? 1 : 2 * ED_MAX_SIZE);
    edn_geometry_draw(geometry, (pose_t){.rotation = rot_identity()}, UINT32_MAX, &def, NULL);
    model_from_drawing(model, geometry, &drawing);
    sketch_release(&drawing);
    return model;
}

// A plane's model slides along it by whole tiles, to stay under the camera.
static point_t place_plane(pose_t pose, point_t origin) {
    float parts[DIM];
    vec_store(parts, pose_unapply(pose, origin));
    for (int axis = 0; axis < DIM; ++axis)
        parts[axis] = axis == 1 ? 0 : TILE_PERIOD * roundf(parts[axis] / TILE_PERIOD);
    return pose_apply(pose, vec_load(parts));
}

static uint32_t color_of(const ed_scene *scene, size_t body, edn_shape shape, bool is_static,
                         bool is_trigger) {
    const size_t index = (size_t)edn_shape_get_user_data(edn_scene_get_world(scene), shape) - 1;
    const uint32_t given = ed_scene_get_color(scene, body, index);
    if (is_trigger) return given ? given & PAINTED_TRIGGER_MASK : TRIGGER_COLOR;
    if (given) return given;
    return is_static ? STATIC_COLOR : palette[body % COUNT_OF(palette)];
}

static void place_shape(const draw_view_t *view, size_t body_index, pose_t body_pose, edn_shape shape,
                        models_t *models) {
    const edn_world *world = edn_scene_get_world(view->scene);
    const edn_body body = edn_scene_get_body(view->scene, body_index);
    const bool is_static = edn_body_get_type(world, body) == ED_STATIC;
    const bool is_trigger = edn_shape_get_response(world, shape) == ED_RESPONSE_TRIGGER;
    instance_t instance = {.is_tiled = is_static && !is_trigger, .is_picked = body.id == view->picked_body};
    color_to_bytes(color_of(view->scene, body_index, shape, is_static, is_trigger), instance.color);

    const edn_geometry unit = to_unit_geometry(edn_shape_get_geometry(world, shape), view->range, &instance);
    const point_t origin = lower_point(view->origin);
    pose_t pose = pose_mul(body_pose, edn_shape_get_transform(world, shape));
    if (unit.type == ED_GEOMETRY_PLANE) pose.position = place_plane(pose, origin);
    instance.position = lift_vec(point_sub(pose.position, origin));
    instance.rotation = lift_rot(pose.rotation);
    model_t *model = model_of(models, &unit);
    const layer_t layer = is_trigger ? LAYER_SEE_THROUGH : LAYER_SOLID;
    *list_add(&model->instances[layer]) = instance;
}

static void place_shapes(const draw_view_t *view, models_t *models) {
    const edn_world *world = edn_scene_get_world(view->scene);
    const size_t capacity = edn_world_get_stats(world).shape_count;
    edn_shape *shapes = allocate(capacity, sizeof *shapes);
    for (size_t index = 0; index < ed_scene_get_body_count(view->scene); ++index) {
        const edn_body body = edn_scene_get_body(view->scene, index);
        if (!edn_body_is_valid(world, body) || !edn_body_is_enabled(world, body)) continue;
        const pose_t pose = edn_body_get_interpolated_pose(world, body, view->blend);
        const size_t count = edn_body_get_shapes(world, body, shapes, capacity);
        for (size_t i = 0; i < count; ++i)
            place_shape(view, index, pose, shapes[i], models);
    }
    free(shapes);
}

const drawing_calls_t DIM_SYMBOL(view_drawing_calls) = {place_shapes, sketch_world};
