#include "io/objects/water.h"

#include "io/json/keys.h"
#include "io/json/values.h"
#include "io/objects/rotation.h"
#include "io/objects/vectors.h"
#include "io/objects/waves.h"
#include "io/scene/export_warnings.h"
#include "io/scene/item_names.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"
#include "io/scene/storage.h"

// ---- Reading

typedef struct parsed_water {
    edn_water_def def;
    const char *name;
    edn_water handle;
    wave_list_t waves;
} parsed_water_t;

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

#define AT(member) offsetof(parsed_water_t, member)

static const json_key_t water_keys[] = {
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

// The water is updated after each item, so that an error is reported at the one that the engine refuses.
static bool add_wave(const reader_t *reader, const node_t *node, void *to) {
    parsed_water_t *parsed = to;
    if (!read_wave(reader, node, &parsed->waves)) return false;
    parsed->def.waves = parsed->waves.waves;
    parsed->def.wave_count = parsed->waves.count;
    edn_water_set_def(reader->scene->world, parsed->handle, &parsed->def);
    return world_accepted(reader, node);
}

static bool read_water(const reader_t *reader, const node_t *node, void *to) {
    scene_item_t *record = to;
    const name_scope_t scope = {reader->waters, reader->scene->waters, "water", "water"};
    parsed_water_t parsed = {0};
    edn_water_def_init(&parsed.def);
    if (!read_object(reader, node, water_keys, NULL, &parsed) ||
        !add_name(reader, node, &scope, parsed.name, record))
        return false;
    if (node_has(node, "level") && node_has(node, "position"))
        return refuse(reader, node, "takes the key \"level\" or \"position\", not both");
    parsed.def.user_data = node->index + 1;

    parsed.handle = edn_water_create(reader->scene->world, &parsed.def);
    if (!world_accepted(reader, node)) return false;
    record->id = parsed.handle.id;
    const node_t waves = node_member(node, "waves");
    return !node_has(node, "waves") || read_each(reader, &waves, add_wave, &parsed, 0);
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

// ---- Writing

static void write_position(writer_t *writer, json_object *to, point_t position) {
    bool is_off_center = false;
    for (int axis = 0; axis < DIM; axis += 2) // x, and in 3D z
        is_off_center |= point_at(position, axis) != 0;
    if (is_off_center)
        put_point(writer, to, "position", position, 0);
    else if (position.y != 0)
        put_double(writer, to, "level", position.y);
}

void write_water(writer_t *writer, json_object *list, const entry_t *water) {
    const edn_water handle = {water->id};
    edn_water_def defaults;
    edn_water_def_init(&defaults);
    edn_water_def def = defaults;
    edn_water_get_def(writer->world, handle, &def);
    json_object *to = put_object(writer, list, NULL);
    put_name(writer, to, water, "water");
    write_position(writer, to, def.position);
    put_optional_vec(writer, to, "size", def.size);
    write_heading(writer, to, &def);
    put_optional_float(writer, to, "density", def.density, defaults.density);
    put_optional_vec(writer, to, "flow", def.flow);
    put_optional_float(writer, to, "drag", def.drag, defaults.drag);
    put_optional_filter(writer, to, def.filter, defaults.filter);
    json_object *waves = def.wave_count ? put_list(writer, to, "waves") : NULL;
    for (size_t i = 0; i < def.wave_count; ++i)
        write_wave(writer, put_object(writer, waves, NULL), water->name, &def.waves[i],
                   edn_water_get_wave_speed(writer->world, handle, i));
    warn_of_user_data(writer, water, writer->scene ? writer->scene->waters : NULL, def.user_data);
}
