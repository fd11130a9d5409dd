// What a renderer takes from a glTF file: plain colours, and the camera.
#include "io/import/gltf/gltf.h"

// These three give an absent node where the file has no such thing.
static node_t item_or_absent(const node_t *list, size_t index) {
    return index < node_length(list) ? node_item(list, index) : (node_t){0};
}

static node_t follow_index(const node_t *index, const node_t *list) {
    const bool is_whole = json_object_is_type(index->json, json_type_int);
    return item_or_absent(list, is_whole ? (size_t)json_object_get_int(index->json) : SIZE_MAX);
}

static node_t follow_key(const gltf_t *gltf, const node_t *object, const char *key, const char *list_key) {
    const node_t index = node_member(object, key);
    const node_t list = node_member(&gltf->root, list_key);
    return (node_t){.json = follow_index(&index, &list).json};
}

static uint32_t to_srgb(double linear) {
    const double within = fmin(fmax(linear, 0), 1);
    return (uint32_t)lround(255 *
                            (within <= 0.0031308 ? 12.92 * within : 1.055 * pow(within, 1 / 2.4) - 0.055));
}

// Returns the base colour of a node's own mesh. A factor on a texture says nothing of the colour.
static uint32_t own_color(const gltf_t *gltf, const node_t *node) {
    const node_t mesh = follow_key(gltf, node, "mesh", "meshes");
    const node_t primitives = node_member(&mesh, "primitives");
    const node_t primitive = item_or_absent(&primitives, 0);
    const node_t material = follow_key(gltf, &primitive, "material", "materials");
    const node_t surface = node_member(&material, "pbrMetallicRoughness");
    const node_t factor = node_member(&surface, "baseColorFactor");
    if (node_length(&factor) < 3 || key_given(&surface, "baseColorTexture")) return 0;
    uint32_t color = 0;
    for (size_t i = 0; i < 3; ++i)
        color = (color | to_srgb(json_object_get_double(node_item(&factor, i).json))) << 8;
    return color | 0xFFU;
}

uint32_t gltf_node_color(const gltf_t *gltf, uint32_t node) {
    const gltf_node_t *own = &gltf->tree[node];
    const uint32_t child = own->rank + 1 < own->end_rank ? gltf->order[own->rank + 1] : NO_INDEX;
    const uint32_t candidates[] = {node, child, own->parent};
    uint32_t color = 0;
    for (size_t i = 0; !color && i < COUNT_OF(candidates); ++i) {
        const node_t candidate = item_or_absent(&gltf->nodes, candidates[i]);
        color = own_color(gltf, &candidate);
    }
    return color;
}

// Returns how far ahead of a camera the bodies are on average, which is where a viewer orbits.
static float mean_depth(const ed_scene *scene, point_t eye, vec_t ahead) {
    float sum = 0;
    for (size_t i = 0; i < scene->body_count; ++i)
        sum += vec_dot(point_sub(ed3_body_get_position(scene->world, body_handle(&scene->bodies[i])), eye),
                       ahead);
    return scene->body_count ? sum / (float)scene->body_count : 0;
}

void gltf_choose_camera(const gltf_t *gltf) {
    ed_scene *scene = gltf->reader->scene;
    for (uint32_t i = 0; i < gltf->node_count && !scene->view.has_camera; ++i) {
        const node_t node = node_item(&gltf->nodes, i);
        const node_t camera = follow_key(gltf, &node, "camera", "cameras");
        const node_t lens = node_member(&camera, "perspective");
        const double angle = json_object_get_double(node_member(&lens, "yfov").json);
        const placement_t *place = &gltf->tree[i].place;
        const point_t eye = placement_origin(place);
        const bool is_near = fabs(eye.x) + fabs(eye.y) + fabs(eye.z) < ED_MAX_COORDINATE / 2;
        if (!gltf->tree[i].is_in_scene || !is_near || !(angle >= 0.01 && angle <= 3)) continue;
        const vec_t ahead = rot_apply(place->rotation, (vec_t){0, 0, -place->signs.z});
        const float depth = fminf(fmaxf(mean_depth(scene, eye, ahead), 1), ED_MAX_SIZE);
        scene->view.has_camera = true;
        scene->view.eye = eye;
        scene->view.target = point_add(eye, vec_scale(ahead, depth));
        scene->view.field_of_view = (float)angle;
    }
}
