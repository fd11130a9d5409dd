#include "tools/trace/paint.h"

#define KEY_BRIGHTENING 0.25F

// The scene's own colour, or else one by the body's place in the file, so that neighbours differ.
static rgb_t daylight_color(const ed_scene *scene, const edn_collider *collider, bool is_static,
                            bool is_trigger) {
    static const uint32_t colors[] = {0xF2C14E, 0xE8604C, 0x3FA7D6, 0x59B36B, 0xF2913D,
                                      0x8E6FD1, 0x2FB5A8, 0xE87EA8, 0x4C6FD9, 0xA8C64A};
    const uint32_t own = ed_scene_get_color(scene, (size_t)collider->body_user_data - 1,
                                            (size_t)collider->shape_user_data - 1);
    if (own) return rgb_from_srgb(own >> 8);
    if (is_static && !is_trigger) return rgb_from_srgb(0xBDB8AC);
    return rgb_from_srgb(colors[collider->body_user_data % COUNT_OF(colors)]);
}

static rgb_t brighten(const job_t *job, rgb_t color) {
    return job->options.alternate_keys ? rgb_saturate(rgb_add(color, rgb_grey(KEY_BRIGHTENING))) : color;
}

static paint_t mix_paint(const job_t *job, const edn_collider *collider) {
    const edn_world *world = edn_scene_get_world(job->scene);
    const ed_body_type type = edn_body_get_type(world, collider->body);
    const ed_geometry_type geometry_type = edn_shape_get_geometry(world, collider->shape).type;
    paint_t paint = {.shape = collider->shape,
                     .color = type == ED_STATIC ? rgb_grey(0.5F) : (rgb_t){1, 1, 0},
                     .is_trigger = edn_shape_get_response(world, collider->shape) == ED_RESPONSE_TRIGGER,
                     .is_plane = geometry_type == ED_GEOMETRY_PLANE,
                     .has_children = geometry_type >= ED_GEOMETRY_MESH && type != ED_DYNAMIC};
    if (job->options.look == TRACE_DAYLIGHT)
        paint.color = daylight_color(job->scene, collider, type == ED_STATIC, paint.is_trigger);
    // A scene gives each shape its place in its body, plus one, as its user data.
    const bool is_in_compound = edn_body_get_shapes(world, collider->body, NULL, 0) > 1;
    if (is_in_compound && !paint.has_children && collider->shape_user_data % 2 == 1)
        paint.color = brighten(job, paint.color);
    return paint;
}

paint_t paint_of(paint_cache_t *paint_cache, const edn_collider *collider) {
    paint_t *known = &paint_cache->known[collider->shape.id % COUNT_OF(paint_cache->known)];
    if (known->shape.id != collider->shape.id) *known = mix_paint(paint_cache->job, collider);
    paint_t paint = *known;
    if (paint.has_children && collider->child % 2 == 0) paint.color = brighten(paint_cache->job, paint.color);
    return paint;
}
