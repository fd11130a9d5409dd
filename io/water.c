// The scene's "water" and "water_time", and the action "water_height".
#include "io/action.h"
#include "io/clock.h"

typedef struct water_keys {
    edn_water_def def;
    const char *name;
    edn_water handle;
    wave_list_t waves;
} water_keys_t;

static bool read_level(const reader_t *reader, const node_t *node, void *to) {
    return read_double(reader, node, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, to);
}

static bool read_extent(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0, ED_MAX_COORDINATE, to);
}

static bool read_bounds(const reader_t *reader, const node_t *node, void *to) {
    float parts[DIM];
    return read_vec(reader, node, to) && read_each(reader, node, read_extent, parts, sizeof *parts);
}

#define AT(member) offsetof(water_keys_t, member)

static const field_t water_fields[] = {
    {"name", read_text, AT(name), KEY_OPTIONAL},
    {"level", read_level, AT(def.position.y), KEY_OPTIONAL},
    {"position", read_point, AT(def.position), KEY_OPTIONAL},
    {"size", read_bounds, AT(def.size), KEY_OPTIONAL},
    {"heading", read_heading, AT(def), KEY_OPTIONAL},
    {"density", read_mass, AT(def.density), KEY_OPTIONAL},
    {"flow", read_velocity, AT(def.flow), KEY_OPTIONAL},
    {"drag", read_not_negative, AT(def.drag), KEY_OPTIONAL},
    {"belongs_to", read_layers, AT(def.filter.belongs_to), KEY_OPTIONAL},
    {"collides_with", read_layers, AT(def.filter.collides_with), KEY_OPTIONAL},
    {"group", read_group, AT(def.filter.group), KEY_OPTIONAL},
    {"waves", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

// The water is set after each item, so that the one which the engine refuses gets the blame.
static bool add_wave(const reader_t *reader, const node_t *node, void *to) {
    water_keys_t *keys = to;
    if (!read_wave(reader, node, &keys->waves)) return false;
    keys->def.waves = keys->waves.waves;
    keys->def.wave_count = keys->waves.count;
    edn_water_set_def(reader->scene->world, keys->handle, &keys->def);
    return world_accepted(reader, node);
}

static bool read_water(const reader_t *reader, const node_t *node, void *to) {
    scene_item_t *record = to;
    const roll_t roll = {reader->waters, reader->scene->waters, "water", "water"};
    water_keys_t keys = {0};
    edn_water_def_init(&keys.def);
    if (!read_object(reader, node, water_fields, NULL, &keys) ||
        !enrol(reader, node, &roll, keys.name, record))
        return false;
    if (node_has(node, "level") && node_has(node, "position"))
        return refuse(reader, node, "takes the key \"level\" or \"position\", not both");
    keys.def.user_data = node->index + 1;

    keys.handle = edn_water_create(reader->scene->world, &keys.def);
    if (!world_accepted(reader, node)) return false;
    record->id = keys.handle.id;
    const node_t waves = node_member(node, "waves");
    return !node_has(node, "waves") || read_each(reader, &waves, add_wave, &keys, 0);
}

bool read_waters(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    ed_scene *scene = reader->scene;
    const bool is_list = json_object_is_type(node->json, json_type_array);
    scene->water_count = is_list ? node_length(node) : 1;
    scene->waters = scene_allocate(scene, reader->source, scene->water_count, sizeof *scene->waters);
    if (!scene->waters) return false;
    return is_list ? read_each(reader, node, read_water, scene->waters, sizeof *scene->waters)
                   : read_water(reader, node, scene->waters);
}

bool read_water_time(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    double time = 0;
    if (!read_double(reader, node, -DBL_MAX, DBL_MAX, &time)) return false;
    edn_world_set_water_time(reader->scene->world, time);
    return world_accepted(reader, node);
}

// ---- "water_height"

static bool read_water_name(const reader_t *reader, const node_t *node, void *to) {
    return read_item_name(reader, node, reader->waters, "water", to);
}

static bool read_soundings(const reader_t *reader, const node_t *node, void *to) {
    soundings_t *batch = to;
    batch->count = node_length(node);
    batch->points = scene_allocate(reader->scene, reader->source, batch->count, sizeof *batch->points);
    batch->heights = scene_allocate(reader->scene, reader->source, batch->count, sizeof *batch->heights);
    return batch->points && batch->heights &&
           read_each(reader, node, read_level_point, batch->points, sizeof *batch->points);
}

const field_t water_height_fields[] = {
    {"points", read_soundings, offsetof(action_t, soundings), KEY_REQUIRED},
    {"water", read_water_name, offsetof(action_t, soundings.water), KEY_OPTIONAL},
    {0},
};

bool settle_water_height(const reader_t *reader, const node_t *node, action_t *action) {
    if (reader->scene->water_count == 0) return refuse(reader, node, "the scene has no \"water\"");
    if (!action->soundings.water) action->soundings.water = &reader->scene->waters[0];
    return true;
}

void play_water_height(ed_scene *scene, const action_t *action) {
    const soundings_t *batch = &action->soundings;
    const edn_water water = {batch->water->id};
    const double start = clock_seconds();
    if (edn_water_get_heights(scene->world, water, batch->points, batch->count, batch->heights) != ED_OK)
        return;
    scene->queries[scene->query_count++] = (ed_scene_query){.type = ED_SCENE_QUERY_WATER_HEIGHT,
                                                            .count = batch->count,
                                                            .heights = batch->heights,
                                                            .seconds = clock_seconds() - start};
}
