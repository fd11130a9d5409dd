#include "features/water/water.h"

#include <string.h>

void waters_install(waters_t *waters, world_t *world) {
    waters->kernels = water_kernels_for(world->simd);
    registry_add_pool(&world->state, &waters->pool);
    REGISTER(&world->state, waters->list);
    world_register_assets(world, &waters->waves);
    REGISTER(&world->state, waters->order);
    REGISTER_BLOCK(&world->state, waters->time);
}

// Where waters overlap, the higher takes precedence, then a bounded one, and then the lower index.
static bool takes_precedence(const waters_t *waters, uint32_t a, uint32_t b) {
    const water_t *first = &waters->list.data[a];
    const water_t *second = &waters->list.data[b];
    if (first->sea.level != second->sea.level) return first->sea.level > second->sea.level;
    const bool is_bounded = vec_largest(first->def.size) > 0;
    return is_bounded != (vec_largest(second->def.size) > 0) ? is_bounded : a < b;
}

static void remove_from_order(indices_t *order, uint32_t water) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < order->count; ++i) {
        if (order->data[i] != water) order->data[kept++] = order->data[i];
    }
    order->count = kept;
}

static void insert_in_order(waters_t *waters, uint32_t water) {
    ASSERT(waters->order.count < waters->order.capacity);
    uint32_t *order = waters->order.data;
    uint32_t at = waters->order.count++;
    for (; at && takes_precedence(waters, water, order[at - 1]); --at)
        order[at] = order[at - 1];
    order[at] = water;
}

static bool reserve_water(waters_t *waters, heap_t *heap) {
    const size_t count = (size_t)pool_next(&waters->pool) + 1;
    return pool_reserve(heap, &waters->pool) && EXTEND(heap, waters->list, count) &&
           EXTEND(heap, waters->waves, count) && RESERVE_MORE(heap, waters->order, 1);
}

uint32_t water_write(waters_t *waters, world_t *world, uint32_t water, const edn_water_def *def,
                     rot_t rotation) {
    if (water == NO_INDEX && !reserve_water(waters, &world->heap)) return NO_INDEX;
    const float gravity = max_float(-world->settings.gravity.y, 0);
    const waves_t *waves =
        waves_create(def->waves, (uint32_t)def->wave_count, gravity, &world->heap.allocator);
    if (!waves) return NO_INDEX;
    if (water == NO_INDEX) water = pool_take(&waters->pool);
    water_t *record = &waters->list.data[water];
    *record =
        (water_t){{def->position.y, waves, def->flow, def->density, def->drag}, *def, rotation, gravity};
    record->def.waves = waves->given;
    asset_set(&waters->waves.data[water], waves);
    shared_release(waves);
    remove_from_order(&waters->order, water);
    insert_in_order(waters, water);
    return water;
}

void water_remove(waters_t *waters, uint32_t water) {
    ASSERT(pool_is_live(&waters->pool, water));
    remove_from_order(&waters->order, water);
    asset_set(&waters->waves.data[water], NULL);
    pool_give(&waters->pool, water);
}

// ---- Queries

enum { CHUNK = 64 };

static uint32_t chunk_at(size_t first, size_t count) {
    return count - first < CHUNK ? (uint32_t)(count - first) : CHUNK;
}

void water_heights(const waters_t *waters, uint32_t water, const point_t *points, size_t count,
                   double *heights) {
    const sea_t *sea = &waters->list.data[water].sea;
    surface_sample_t found[CHUNK];
    for (size_t first = 0; first < count; first += CHUNK) {
        waters->kernels->sample(sea, waters->time, &points[first], chunk_at(first, count), true, found);
        for (uint32_t i = 0; i < chunk_at(first, count); ++i)
            heights[first + i] = sea->level + (double)found[i].elevation;
    }
}

void water_samples(const waters_t *waters, uint32_t water, const point_t *points, size_t count,
                   edn_water_sample *samples) {
    const water_t *record = &waters->list.data[water];
    surface_sample_t found[CHUNK];
    for (size_t first = 0; first < count; first += CHUNK) {
        waters->kernels->sample(&record->sea, waters->time, &points[first], chunk_at(first, count), false,
                                found);
        for (uint32_t i = 0; i < chunk_at(first, count); ++i) {
            const point_t point = points[first + i];
            const double height = record->sea.level + (double)found[i].elevation;
            samples[first + i] =
                (edn_water_sample){.height = height,
                                   .normal = found[i].normal,
                                   .velocity = found[i].velocity,
                                   .depth = (float)(height - point.y),
                                   .is_inside = height > point.y && water_spans(record, point)};
        }
    }
}

uint32_t waters_find(const waters_t *waters, point_t point, uint64_t layers) {
    for (uint32_t i = 0; i < waters->order.count; ++i) {
        const uint32_t index = waters->order.data[i];
        const water_t *water = &waters->list.data[index];
        if ((layers != ED_ALL_LAYERS && !(water->def.filter.belongs_to & layers)) ||
            !water_spans(water, point))
            continue;
        double height = 0;
        water_heights(waters, index, &point, 1, &height);
        if (height > point.y) return index;
    }
    return NO_INDEX;
}

// ---- Drawing

static vec_t grid_offset(const edn_water_grid *grid, uint32_t rows, size_t vertex) {
    const size_t row = vertex / grid->columns;
    float fractions[3] = {(float)(vertex % grid->columns) / (float)(grid->columns - 1) - 0.5F};
    if (rows > 1) fractions[2] = (float)row / (float)(rows - 1) - 0.5F;
    return vec_mul(vec_load(fractions), grid->size);
}

void water_fill_grid(const waters_t *waters, uint32_t water, const edn_water_grid *grid, uint32_t rows,
                     vec_t *vertices, vec_t *normals) {
    const sea_t *sea = &waters->list.data[water].sea;
    const size_t count = (size_t)grid->columns * rows;
    for (size_t first = 0; first < count; first += CHUNK) {
        vec_t still[CHUNK];
        point_t points[CHUNK];
        for (uint32_t i = 0; i < chunk_at(first, count); ++i) {
            still[i] = grid_offset(grid, rows, first + i);
            points[i] = point_add(grid->origin, still[i]);
            still[i].y = (float)(sea->level - grid->origin.y);
        }
        waters->kernels->displace(sea->waves, waters->time + (double)grid->time_offset, points,
                                  chunk_at(first, count), &vertices[first], normals ? &normals[first] : NULL);
        for (uint32_t i = 0; i < chunk_at(first, count); ++i)
            vertices[first + i] = vec_add(vertices[first + i], still[i]);
    }
}

// common/shaders.c gives the layout of the uniforms.
void water_uniforms(const waters_t *waters, uint32_t water, point_t origin, float time_offset,
                    ed_water_uniforms *uniforms) {
    const sea_t *sea = &waters->list.data[water].sea;
    memset(uniforms, 0, sizeof *uniforms);
    uniforms->vectors[0][0] = (float)(sea->level - origin.y);
    uniforms->vectors[0][1] = (float)sea->waves->count;
    for (size_t w = 0; w < sea->waves->count; ++w) {
        const wave_t *wave = &sea->waves->list[w];
        for (int i = 0; i < HORIZONTAL_DIM; ++i) {
            uniforms->vectors[1 + 2 * w][i] = (float)(2 * (double)PI * wave->per_metre[i]);
            uniforms->vectors[2 + 2 * w][i] = wave->steepness * wave->amplitude * wave->direction[i];
        }
        uniforms->vectors[1 + 2 * w][2] =
            2 * PI * wave_phase(wave, origin, waters->time + (double)time_offset);
        uniforms->vectors[1 + 2 * w][3] = wave->amplitude;
    }
}
