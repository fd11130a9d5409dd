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

typedef struct trace_state {
    const job_t *job;
    const ed3_world *world;
    paint_cache_t paint_cache;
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
} trace_state_t;

static bool is_daylight(const trace_state_t *state) {
    return state->job->options.look == TRACE_DAYLIGHT;
}

static void add_ray(const trace_state_t *state, layer_t *layer, size_t sample, point_t origin,
                    vec_t direction) {
    layer->samples[layer->count] = (uint32_t)sample;
    layer->rays[layer->count++] = (ed3_ray){origin, vec_scale(direction, state->reach)};
}

static void cast_rays(const trace_state_t *state, layer_t *layer, const ed3_query_def *def) {
    ed3_world_raycast_batch(state->world, layer->rays, layer->count, def, layer->hits);
}

static void cast_sight(trace_state_t *state, const ed3_query_def *def) {
    layer_t *sight = &state->sight;
    const ed3_geometry sphere = ed3_geometry_sphere(PROBE_RADIUS);
    if (state->job->options.sphere_casts) {
        ed3_world_shape_cast_batch(state->world, &sphere, rot_identity(), sight->rays, sight->count, def,
                                   sight->hits);
    } else {
        cast_rays(state, sight, def);
    }
}

static spot_t spot_of(const ed3_hit *hit, vec_t view) {
    return (spot_t){hit->point, hit->normal, view, 1, false};
}

// Floats are coarser on a longer ray.
static point_t lift(const trace_state_t *state, size_t sample) {
    const spot_t *spot = &state->spots[sample];
    return point_add(spot->point, vec_scale(spot->normal, max_float(LIFT, 1e-5F * state->depths[sample])));
}

// ---- Shadows

// In daylight each of a pixel's samples looks at another part of the sun, which softens a shadow's edge.
static void seek_sun(trace_state_t *state, size_t i) {
    if (!state->job->options.shadows) return;
    const sample_t *sample = &state->samples[i];
    const vec_t across = vec_normalize_or(vec_perp(SUN), SUN);
    const float radius = is_daylight(state) ? SUN_RADIUS * sqrtf(sample->share) : 0;
    const vec_t aside =
        vec_add_scaled(vec_scale(across, cosf(sample->angle)), vec_cross(SUN, across), sinf(sample->angle));
    add_ray(state, &state->second, i, lift(state, i), vec_add_scaled(SUN, aside, radius));
}

static void find_shadows(trace_state_t *state) {
    layer_t *layer = &state->second;
    cast_rays(state, layer, &state->opaque);
    for (size_t i = 0; i < layer->count; ++i)
        state->spots[layer->samples[i]].is_shadowed = layer->hits[i].collider.shape.id;
    layer->count = 0;
}

// A point at some height over an open surface has nothing nearer than that height. Each sample tries another.
static float find_openness(const trace_state_t *state, size_t i) {
    const spot_t *spot = &state->spots[i];
    const float height = NOOK_SIZE * state->distance * (0.1F + 0.9F * state->samples[i].share);
    const ed3_probe probe =
        ed3_probe_closest_point(point_add(spot->point, vec_scale(spot->normal, height)), height);
    ed3_hit hit;
    if (!ed3_world_query_closest(state->world, &probe, &state->opaque, &hit)) return 1;
    return 0.3F + 0.7F * saturate(hit.distance / height);
}

// ---- The passes

static void aim(trace_state_t *state, size_t count) {
    state->sight.count = 0;
    for (size_t i = 0; i < count; ++i) {
        const vec_t aside =
            vec_add_scaled(vec_scale(state->right, state->samples[i].x), state->up, state->samples[i].y);
        state->spots[i].view = vec_normalize_or(vec_add(state->forward, aside), state->forward);
        add_ray(state, &state->sight, i, point_load(state->job->camera.eye), state->spots[i].view);
    }
}

static void shade_solids(trace_state_t *state, rgb_t *colors) {
    const trace_options_t *options = &state->job->options;
    const ed3_hit *hits = state->sight.hits;
    cast_sight(state, &state->opaque);
    for (size_t i = 0; i < state->sight.count; ++i) {
        state->depths[i] = hits[i].fraction * state->reach;
        if (!hits[i].collider.shape.id) continue;
        state->spots[i] = spot_of(&hits[i], state->spots[i].view);
        if (is_daylight(state) && options->shadows) state->spots[i].openness = find_openness(state, i);
        seek_sun(state, i);
    }
    find_shadows(state);
    for (size_t i = 0; i < state->sight.count; ++i) {
        colors[i] = light_sky(options, state->spots[i].view);
        if (!hits[i].collider.shape.id) continue;
        const paint_t paint = paint_of(&state->paint_cache, &hits[i].collider);
        colors[i] = light_surface(options, &paint, &state->spots[i]);
    }
}

// Moves the sample's spot to the nearest water in front of it. A dive has no length if there is none.
static void find_dive(trace_state_t *state, size_t i) {
    const point_t eye = state->sight.rays[i].origin;
    const vec_t view = state->spots[i].view;
    const sea_t *nearest = NULL;
    state->dives[i] = (dive_t){0};
    for (const sea_t *sea = state->seas; sea < state->seas + state->sea_count; ++sea) {
        dive_t dive;
        if (!sea_find_dive(sea, eye, view, state->depths[i], &dive)) continue;
        if (nearest && dive.start >= state->dives[i].start) continue;
        nearest = sea;
        state->dives[i] = dive;
    }
    if (!nearest || !state->dives[i].is_through_waves || !is_daylight(state)) return;
    const point_t point = point_add(eye, vec_scale(view, state->dives[i].start));
    const vec_t normal = ed3_water_get_sample(state->world, nearest->water, point).normal;
    state->spots[i] = (spot_t){point, normal, view, 1, false};
    state->depths[i] = state->dives[i].start;
    seek_sun(state, i);
}

// A ray that the waves would send downwards meets the next wave, and comes up again.
static vec_t mirror(const spot_t *spot) {
    const vec_t way = vec_add_scaled(spot->view, spot->normal, -2 * vec_dot(spot->view, spot->normal));
    return (vec_t){way.x, fabsf(way.y), way.z};
}

static void shade_reflections(trace_state_t *state, rgb_t *colors) {
    const trace_options_t *options = &state->job->options;
    layer_t *layer = &state->second;
    cast_rays(state, layer, &state->opaque);
    for (size_t i = 0; i < layer->count; ++i) {
        const spot_t *spot = &state->spots[layer->samples[i]];
        rgb_t mirrored = light_sky(options, mirror(spot));
        if (layer->hits[i].collider.shape.id) {
            const paint_t paint = paint_of(&state->paint_cache, &layer->hits[i].collider);
            const spot_t seen = spot_of(&layer->hits[i], mirror(spot));
            mirrored = light_surface(options, &paint, &seen);
        }
        colors[layer->samples[i]] = light_ripple(spot, colors[layer->samples[i]], mirrored);
    }
    layer->count = 0;
}

static void shade_waters(trace_state_t *state, rgb_t *colors) {
    for (size_t i = 0; i < state->sight.count; ++i)
        find_dive(state, i);
    find_shadows(state);
    for (size_t i = 0; i < state->sight.count; ++i) {
        const dive_t *dive = &state->dives[i];
        if (dive->length <= 0) continue;
        const bool is_rippled = dive->is_through_waves && is_daylight(state);
        colors[i] = light_through_water(&state->job->options, colors[i], dive->length,
                                        is_rippled && state->spots[i].is_shadowed);
        if (is_rippled) add_ray(state, &state->second, i, lift(state, i), mirror(&state->spots[i]));
    }
    shade_reflections(state, colors);
}

// Casts the eye's rays again, with triggers included, and shades those.
static void shade_triggers(trace_state_t *state, rgb_t *colors) {
    cast_sight(state, NULL);
    for (size_t i = 0; i < state->sight.count; ++i) {
        const ed3_hit *hit = &state->sight.hits[i];
        if (!hit->collider.shape.id) continue;
        const paint_t paint = paint_of(&state->paint_cache, &hit->collider);
        const spot_t spot = spot_of(hit, state->spots[i].view);
        if (paint.is_trigger) colors[i] = light_glass(&state->job->options, &paint, &spot, colors[i]);
    }
}

static void shade(void *context, const sample_t *samples, size_t count, rgb_t *colors) {
    trace_state_t *state = context;
    state->samples = samples;
    aim(state, count);
    shade_solids(state, colors);
    if (state->sea_count) shade_waters(state, colors);
    for (size_t i = 0; i < count; ++i) {
        if (state->depths[i] < state->reach)
            colors[i] = light_haze(&state->job->options, colors[i], state->spots[i].view,
                                   state->depths[i] / state->reach);
    }
    if (is_daylight(state)) shade_triggers(state, colors);
}

// ---- Setting up

// A camera that looks straight up or down has x to the right.
static void place_camera(trace_state_t *state, const trace_camera_t *camera) {
    const vec_t ahead = point_sub(point_load(camera->target), point_load(camera->eye));
    const float slope = tanf(camera->field_of_view / 2);
    state->distance = vec_length(ahead);
    state->reach = 100 * max_float(state->distance, 1);
    state->forward = vec_scale(ahead, 1 / state->distance);
    state->right = vec_scale(vec_normalize_or(vec_cross(state->forward, vec_axis(1)), vec_axis(0)), slope);
    state->up = vec_cross(state->right, state->forward);
}

static void *open_trace(const job_t *job) {
    const ed3_world *world = ed3_scene_get_world(job->scene);
    const size_t sea_count = job->options.water ? ed3_world_get_waters(world, NULL, 0) : 0;
    ed3_water *waters = calloc(sea_count + 1, sizeof *waters);
    trace_state_t *state = waters ? calloc(1, sizeof *state + sea_count * sizeof(sea_t)) : NULL;
    if (state) {
        state->job = state->paint_cache.job = job;
        state->world = world;
        ed3_query_def_init(&state->opaque);
        state->opaque.hit_triggers = !is_daylight(state);
        place_camera(state, &job->camera);
        ed3_world_get_waters(world, waters, sea_count);
        for (; state->sea_count < sea_count; ++state->sea_count)
            state->seas[state->sea_count] = sea_read(world, waters[state->sea_count]);
    }
    free(waters);
    return state;
}

const tracer_t ed3__tracer = {open_trace, shade};
