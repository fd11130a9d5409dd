// A 2D picture: each sample asks which shapes it is in, and how deep.
#include "tools/trace/paint.h"

#include <stdlib.h>

enum { MAX_LAYERS = 8 };

// Widths, as shares of the view's height.
#define OUTLINE 0.0025F
#define LINE_REACH 0.004F
#define BEVEL 0.009F
#define SHADOW 0.012F

typedef struct canvas {
    const job_t *job;
    const ed2_world *world;
    paint_cache_t paint_cache;
    ed2_query_def solids, non_dynamic;
} canvas_t;

// Towards the light.
static const vec_t light = {-0.6F, 0.8F};

static float view_share(const canvas_t *canvas, float length) {
    return length / canvas->job->camera.view_height;
}

static rgb_t shade_backdrop(const canvas_t *canvas, sample_t sample, point_t point) {
    const rgb_t sky = rgb_mix((rgb_t){0.87F, 0.90F, 0.92F}, (rgb_t){0.42F, 0.62F, 0.88F}, (sample.y + 1) / 2);
    if (!canvas->job->options.shadows) return sky;
    const float blur = SHADOW * canvas->job->camera.view_height;
    const ed2_probe probe = ed2_probe_closest_point(point_add(point, vec_scale(light, blur)), blur);
    ed2_hit hit;
    if (!ed2_world_query_closest(canvas->world, &probe, &canvas->solids, &hit)) return sky;
    const float cover = saturate(0.5F - hit.distance / (2 * blur));
    return rgb_scale(sky, 1 - 0.4F * cover * cover * (3 - 2 * cover));
}

// The surface nearest to a sample may only be where two patches of one tile map meet. It is then measured
// from a point clear of there.
static ed2_hit true_surface(const canvas_t *canvas, const ed2_hit *hit) {
    const float reach = (OUTLINE + BEVEL) * canvas->job->camera.view_height;
    const ed2_probe outside = ed2_probe_point(point_add(hit->point, vec_scale(hit->normal, reach / 32)));
    const ed2_probe inside = ed2_probe_point(point_add(hit->point, vec_scale(hit->normal, -reach)));
    ed2_hit other;
    const bool is_border = hit->distance > -reach &&
                           ed2_world_query_closest(canvas->world, &outside, NULL, &other) &&
                           other.collider.shape.id != hit->collider.shape.id &&
                           other.collider.body.id == hit->collider.body.id &&
                           other.collider.shape_user_data == hit->collider.shape_user_data;
    return is_border && ed2_world_query_closest(canvas->world, &inside, &canvas->non_dynamic, &other) ? other
                                                                                                      : *hit;
}

// A dark outline, and inside it a bevel that catches the light.
static rgb_t shade_shape(canvas_t *canvas, const ed2_hit *hit, rgb_t under) {
    const paint_t paint = paint_of(&canvas->paint_cache, &hit->collider);
    if (canvas->job->options.look == TRACE_REFERENCE) return paint.color;
    const ed2_hit surface = paint.has_children ? true_surface(canvas, hit) : *hit;
    const float depth = view_share(canvas, -surface.distance);
    if (depth < OUTLINE) return rgb_scale(paint.color, paint.is_trigger ? 0.7F : 0.25F);
    if (paint.is_trigger) return rgb_mix(under, paint.color, 0.65F);
    const float slope = saturate(1 - (depth - OUTLINE) / BEVEL) * vec_dot(surface.normal, light);
    const float level = max_float(0.88F + 0.4F * slope, canvas->job->options.ambient);
    return rgb_scale(paint.color, paint.is_plane ? level * (0.55F + 0.3F * expf(-6 * depth)) : level);
}

// No sample is inside a segment, a chain or a room, so each is drawn as a line of some width.
static rgb_t shade_lines(canvas_t *canvas, point_t point, rgb_t under) {
    const ed2_probe probe = ed2_probe_closest_point(point, LINE_REACH * canvas->job->camera.view_height);
    ed2_hit hits[MAX_LAYERS];
    const size_t count = ed2_world_query_all(canvas->world, &probe, &canvas->non_dynamic, hits, MAX_LAYERS);
    for (size_t i = 0; i < count && i < MAX_LAYERS; ++i) {
        const ed2_mesh *mesh = ed2_shape_get_geometry(canvas->world, hits[i].collider.shape).mesh;
        if (!mesh || ed2_mesh_get_info(mesh).is_solid) continue;
        const rgb_t color = paint_of(&canvas->paint_cache, &hits[i].collider).color;
        return canvas->job->options.look == TRACE_REFERENCE ? color : rgb_scale(color, 0.5F);
    }
    return under;
}

static rgb_t shade_water(const canvas_t *canvas, point_t point, rgb_t under, bool is_over_shape) {
    const ed2_water water = ed2_world_find_water(canvas->world, point, ED_ALL_LAYERS);
    if (!water.id) return under;
    if (canvas->job->options.look == TRACE_REFERENCE) return rgb_mix(under, REFERENCE_WATER, 0.5F);
    const float depth =
        view_share(canvas, (float)(ed2_water_get_height(canvas->world, water, point) - point.y));
    if (depth < OUTLINE) return rgb_mix(under, (rgb_t){0.85F, 0.96F, 1}, is_over_shape ? 0.5F : 0.9F);
    const rgb_t tint = rgb_mix((rgb_t){0.01F, 0.12F, 0.32F}, (rgb_t){0.05F, 0.45F, 0.65F}, expf(-5 * depth));
    return rgb_mix(under, tint, is_over_shape ? 0.35F : 0.94F);
}

// The deepest shape comes first, so a small one shows over a large one that it overlaps.
static rgb_t shade_sample(canvas_t *canvas, sample_t sample) {
    const job_t *job = canvas->job;
    const point_t point = point_add(point_load(job->camera.target),
                                    vec_scale((vec_t){sample.x, sample.y}, job->camera.view_height / 2));
    const ed2_probe probe =
        job->options.sphere_casts ? ed2_probe_closest_point(point, PROBE_RADIUS) : ed2_probe_point(point);
    ed2_hit hits[MAX_LAYERS];
    const size_t count = ed2_world_query_all(canvas->world, &probe, NULL, hits, MAX_LAYERS);
    rgb_t color = job->options.look == TRACE_DAYLIGHT ? shade_backdrop(canvas, sample, point) : rgb_grey(0);
    for (size_t i = 0; i < count && i < MAX_LAYERS; ++i)
        color = shade_shape(canvas, &hits[i], color);
    color = shade_lines(canvas, point, color);
    return job->options.water ? shade_water(canvas, point, color, count > 0) : color;
}

static void shade(void *state, const sample_t *samples, size_t count, rgb_t *colors) {
    for (size_t i = 0; i < count; ++i)
        colors[i] = shade_sample(state, samples[i]);
}

static void *open_canvas(const job_t *job) {
    canvas_t *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return NULL;
    canvas->job = canvas->paint_cache.job = job;
    canvas->world = ed2_scene_get_world(job->scene);
    ed2_query_def_init(&canvas->solids);
    canvas->solids.hit_triggers = false;
    ed2_query_def_init(&canvas->non_dynamic);
    canvas->non_dynamic.hit_dynamic = false;
    return canvas;
}

const tracer_t ed2__tracer = {open_canvas, shade};
