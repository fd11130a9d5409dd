// A 3D picture. A batch of samples goes through each kind of ray together: from the eye, to the sun, off the
// water, and through triggers.
#include "tools/trace/3d/light.h"
#include "tools/trace/3d/sea.h"

#include <stdlib.h>

#define LIFT 0.001F      // m off a surface, at which a second ray starts
#define SUN_RADIUS 0.03F // radians
#define NOOK_SIZE 0.05F  // of the camera's distance: how far away a shape can hide the sky

// Rays, and what has been found along them.
typedef struct layer {
    size_t count;
    uint32_t samples[BATCH_SIZE]; // that each is for
    ed3_ray rays[BATCH_SIZE];
    ed3_hit hits[BATCH_SIZE];
} layer_t;

typedef struct studio {
    const job_t *job;
    const ed3_world *world;
    palette_t palette;
    ed3_query_def opaque;     // in daylight, triggers are not
    vec_t forward, right, up; // the last two reach half the picture's height
    float distance, reach;    // to the target, and of every ray

    // By sample
    const sample_t *samples;
    spot_t spots[BATCH_SIZE];
    float depths[BATCH_SIZE]; // to the nearest thing so far
    dive_t dives[BATCH_SIZE];

    layer_t sight, second;
    size_t sea_count;
    sea_t seas[];
} studio_t;

static bool is_daylight(const studio_t *studio) {
    return studio->job->options.look == TRACE_DAYLIGHT;
}

static void add_ray(const studio_t *studio, layer_t *layer, size_t sample, point_t origin, vec_t direction) {
    layer->samples[layer->count] = (uint32_t)sample;
    layer->rays[layer->count++] = (ed3_ray){origin, vec_scale(direction, studio->reach)};
}

static void cast_rays(const studio_t *studio, layer_t *layer, const ed3_query_def *def) {
    ed3_world_raycast_batch(studio->world, layer->rays, layer->count, def, layer->hits);
}

static void cast_sight(studio_t *studio, const ed3_query_def *def) {
    layer_t *sight = &studio->sight;
    const ed3_geometry sphere = ed3_geometry_sphere(PROBE_RADIUS);
    if (studio->job->options.sphere_casts) {
        ed3_world_shape_cast_batch(studio->world, &sphere, rot_identity(), sight->rays, sight->count, def,
                                   sight->hits);
    } else {
        cast_rays(studio, sight, def);
    }
}

static spot_t spot_of(const ed3_hit *hit, vec_t view) {
    return (spot_t){hit->point, hit->normal, view, 1, false};
}

// Floats are coarser on a longer ray.
static point_t lift(const studio_t *studio, size_t sample) {
    const spot_t *spot = &studio->spots[sample];
    return point_add(spot->point, vec_scale(spot->normal, max_float(LIFT, 1e-5F * studio->depths[sample])));
}

// ---- Shadows

// In daylight each of a pixel's samples looks at another part of the sun, which softens a shadow's edge.
static void seek_sun(studio_t *studio, size_t i) {
    if (!studio->job->options.shadows) return;
    const sample_t *sample = &studio->samples[i];
    const vec_t across = vec_normalize_or(vec_perp(SUN), SUN);
    const float radius = is_daylight(studio) ? SUN_RADIUS * sqrtf(sample->share) : 0;
    const vec_t aside =
        vec_add_scaled(vec_scale(across, cosf(sample->turn)), vec_cross(SUN, across), sinf(sample->turn));
    add_ray(studio, &studio->second, i, lift(studio, i), vec_add_scaled(SUN, aside, radius));
}

static void find_shadows(studio_t *studio) {
    layer_t *layer = &studio->second;
    cast_rays(studio, layer, &studio->opaque);
    for (size_t i = 0; i < layer->count; ++i)
        studio->spots[layer->samples[i]].is_shadowed = layer->hits[i].collider.shape.id;
    layer->count = 0;
}

// A point at some height over an open surface has nothing nearer than that height. Each sample tries another.
static float find_openness(const studio_t *studio, size_t i) {
    const spot_t *spot = &studio->spots[i];
    const float height = NOOK_SIZE * studio->distance * (0.1F + 0.9F * studio->samples[i].share);
    const ed3_probe probe =
        ed3_probe_closest_point(point_add(spot->point, vec_scale(spot->normal, height)), height);
    ed3_hit hit;
    if (!ed3_world_query_closest(studio->world, &probe, &studio->opaque, &hit)) return 1;
    return 0.3F + 0.7F * saturate(hit.distance / height);
}

// ---- The passes

static void aim(studio_t *studio, size_t count) {
    studio->sight.count = 0;
    for (size_t i = 0; i < count; ++i) {
        const vec_t aside =
            vec_add_scaled(vec_scale(studio->right, studio->samples[i].x), studio->up, studio->samples[i].y);
        studio->spots[i].view = vec_normalize_or(vec_add(studio->forward, aside), studio->forward);
        add_ray(studio, &studio->sight, i, point_load(studio->job->camera.eye), studio->spots[i].view);
    }
}

static void shade_solids(studio_t *studio, rgb_t *colors) {
    const trace_options_t *options = &studio->job->options;
    const ed3_hit *hits = studio->sight.hits;
    cast_sight(studio, &studio->opaque);
    for (size_t i = 0; i < studio->sight.count; ++i) {
        studio->depths[i] = hits[i].fraction * studio->reach;
        if (!hits[i].collider.shape.id) continue;
        studio->spots[i] = spot_of(&hits[i], studio->spots[i].view);
        if (is_daylight(studio) && options->shadows) studio->spots[i].openness = find_openness(studio, i);
        seek_sun(studio, i);
    }
    find_shadows(studio);
    for (size_t i = 0; i < studio->sight.count; ++i) {
        colors[i] = light_sky(options, studio->spots[i].view);
        if (!hits[i].collider.shape.id) continue;
        const paint_t paint = paint_of(&studio->palette, &hits[i].collider);
        colors[i] = light_surface(options, &paint, &studio->spots[i]);
    }
}

// Moves the sample's spot to the nearest water in front of it. A dive has no length if there is none.
static void find_dive(studio_t *studio, size_t i) {
    const point_t eye = studio->sight.rays[i].origin;
    const vec_t view = studio->spots[i].view;
    const sea_t *nearest = NULL;
    studio->dives[i] = (dive_t){0};
    for (const sea_t *sea = studio->seas; sea < studio->seas + studio->sea_count; ++sea) {
        dive_t dive;
        if (!sea_find_dive(sea, eye, view, studio->depths[i], &dive)) continue;
        if (nearest && dive.start >= studio->dives[i].start) continue;
        nearest = sea;
        studio->dives[i] = dive;
    }
    if (!nearest || !studio->dives[i].is_through_waves || !is_daylight(studio)) return;
    const point_t point = point_add(eye, vec_scale(view, studio->dives[i].start));
    const vec_t normal = ed3_water_get_sample(studio->world, nearest->water, point).normal;
    studio->spots[i] = (spot_t){point, normal, view, 1, false};
    studio->depths[i] = studio->dives[i].start;
    seek_sun(studio, i);
}

// A ray that the waves would send downwards meets the next wave, and comes up again.
static vec_t mirror(const spot_t *spot) {
    const vec_t way = vec_add_scaled(spot->view, spot->normal, -2 * vec_dot(spot->view, spot->normal));
    return (vec_t){way.x, fabsf(way.y), way.z};
}

static void shade_reflections(studio_t *studio, rgb_t *colors) {
    const trace_options_t *options = &studio->job->options;
    layer_t *layer = &studio->second;
    cast_rays(studio, layer, &studio->opaque);
    for (size_t i = 0; i < layer->count; ++i) {
        const spot_t *spot = &studio->spots[layer->samples[i]];
        rgb_t mirrored = light_sky(options, mirror(spot));
        if (layer->hits[i].collider.shape.id) {
            const paint_t paint = paint_of(&studio->palette, &layer->hits[i].collider);
            const spot_t seen = spot_of(&layer->hits[i], mirror(spot));
            mirrored = light_surface(options, &paint, &seen);
        }
        colors[layer->samples[i]] = light_ripple(spot, colors[layer->samples[i]], mirrored);
    }
    layer->count = 0;
}

static void shade_waters(studio_t *studio, rgb_t *colors) {
    for (size_t i = 0; i < studio->sight.count; ++i)
        find_dive(studio, i);
    find_shadows(studio);
    for (size_t i = 0; i < studio->sight.count; ++i) {
        const dive_t *dive = &studio->dives[i];
        if (dive->length <= 0) continue;
        const bool is_rippled = dive->is_through_waves && is_daylight(studio);
        colors[i] = light_through_water(&studio->job->options, colors[i], dive->length,
                                        is_rippled && studio->spots[i].is_shadowed);
        if (is_rippled) add_ray(studio, &studio->second, i, lift(studio, i), mirror(&studio->spots[i]));
    }
    shade_reflections(studio, colors);
}

// It looks again, and now sees triggers too.
static void shade_triggers(studio_t *studio, rgb_t *colors) {
    cast_sight(studio, NULL);
    for (size_t i = 0; i < studio->sight.count; ++i) {
        const ed3_hit *hit = &studio->sight.hits[i];
        if (!hit->collider.shape.id) continue;
        const paint_t paint = paint_of(&studio->palette, &hit->collider);
        const spot_t spot = spot_of(hit, studio->spots[i].view);
        if (paint.is_trigger) colors[i] = light_glass(&studio->job->options, &paint, &spot, colors[i]);
    }
}

static void shade(void *state, const sample_t *samples, size_t count, rgb_t *colors) {
    studio_t *studio = state;
    studio->samples = samples;
    aim(studio, count);
    shade_solids(studio, colors);
    if (studio->sea_count) shade_waters(studio, colors);
    for (size_t i = 0; i < count; ++i) {
        if (studio->depths[i] < studio->reach)
            colors[i] = light_haze(&studio->job->options, colors[i], studio->spots[i].view,
                                   studio->depths[i] / studio->reach);
    }
    if (is_daylight(studio)) shade_triggers(studio, colors);
}

// ---- Setting up

// A camera that looks straight up or down has x to the right.
static void place_camera(studio_t *studio, const trace_camera_t *camera) {
    const vec_t ahead = point_sub(point_load(camera->target), point_load(camera->eye));
    const float slope = tanf(camera->field_of_view / 2);
    studio->distance = vec_length(ahead);
    studio->reach = 100 * max_float(studio->distance, 1);
    studio->forward = vec_scale(ahead, 1 / studio->distance);
    studio->right = vec_scale(vec_normalize_or(vec_cross(studio->forward, vec_axis(1)), vec_axis(0)), slope);
    studio->up = vec_cross(studio->right, studio->forward);
}

static void *open_studio(const job_t *job) {
    const ed3_world *world = ed3_scene_get_world(job->scene);
    const size_t sea_count = job->options.water ? ed3_world_get_waters(world, NULL, 0) : 0;
    ed3_water *waters = calloc(sea_count + 1, sizeof *waters);
    studio_t *studio = waters ? calloc(1, sizeof *studio + sea_count * sizeof(sea_t)) : NULL;
    if (studio) {
        studio->job = studio->palette.job = job;
        studio->world = world;
        ed3_query_def_init(&studio->opaque);
        studio->opaque.hit_triggers = !is_daylight(studio);
        place_camera(studio, &job->camera);
        ed3_world_get_waters(world, waters, sea_count);
        for (; studio->sea_count < sea_count; ++studio->sea_count)
            studio->seas[studio->sea_count] = sea_read(world, waters[studio->sea_count]);
    }
    free(waters);
    return studio;
}

const tracer_t ed3__tracer = {open_studio, shade};
