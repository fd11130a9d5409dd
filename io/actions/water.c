#include "io/actions/water.h"

#include "io/clock.h"
#include "io/objects/vectors.h"
#include "io/scene/storage.h"

static bool read_water_name(const reader_t *reader, const node_t *node, void *to) {
    return read_item_name(reader, node, reader->waters, "water", to);
}

static bool read_height_queries(const reader_t *reader, const node_t *node, void *to) {
    height_queries_t *batch = to;
    batch->count = node_length(node);
    batch->points = scene_allocate(reader->scene, reader->source, batch->count, sizeof *batch->points);
    batch->heights = scene_allocate(reader->scene, reader->source, batch->count, sizeof *batch->heights);
    return batch->points && batch->heights &&
           read_each(reader, node, read_horizontal_point, batch->points, sizeof *batch->points);
}

const json_key_t water_height_keys[] = {
    {"points", read_height_queries, offsetof(action_t, height_queries), KEY_REQUIRED},
    {"water", read_water_name, offsetof(action_t, height_queries.water), KEY_OPTIONAL},
    {0},
};

bool finish_water_height(const reader_t *reader, const node_t *node, action_t *action) {
    if (reader->scene->water_count == 0) return refuse(reader, node, "the scene has no \"water\"");
    if (!action->height_queries.water) action->height_queries.water = &reader->scene->waters[0];
    return true;
}

void play_water_height(ed_scene *scene, const action_t *action) {
    const height_queries_t *batch = &action->height_queries;
    const edn_water water = {batch->water->id};
    const double start = clock_seconds();
    if (edn_water_get_heights(scene->world, water, batch->points, batch->count, batch->heights) != ED_OK)
        return;
    ASSERT(scene->query_count < scene->schedule.count);
    scene->queries[scene->query_count++] = (ed_scene_query){.type = ED_SCENE_QUERY_WATER_HEIGHT,
                                                            .count = batch->count,
                                                            .heights = batch->heights,
                                                            .seconds = clock_seconds() - start};
}
