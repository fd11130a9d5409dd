#include "io/objects/water.h"

#include "features/water/fields.h"
#include "io/json/values.h"
#include "io/objects/fields.h"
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

#define AT(member) offsetof(parsed_water_t, member)

static const json_key_t water_keys[] = {
    {"name", read_text, AT(name), KEY_OPTIONAL},
    {"level", read_level, AT(def.position.y), KEY_OPTIONAL},
    {"waves", read_nothing, 0, KEY_OPTIONAL},
    IN_2D(KEY_OF_3D("heading"), ){0},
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
    parsed_water_t parsed = {.def = water_defaults};
    const object_keys_t keys = {water_fields(), &parsed.def, water_keys, .to = &parsed};
    if (!read_definition(reader, node, &keys) || !add_name(reader, node, &scope, parsed.name, record))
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

// Writes a position that is straight above or below the origin as "level", and takes it out of `def`.
static void write_level(writer_t *writer, json_object *to, edn_water_def *def) {
    for (int axis = 0; axis < DIM; axis += 2) // x, and in 3D z
        if (point_at(def->position, axis) != 0) return;
    if (def->position.y != 0) put_double(writer, to, "level", def->position.y);
    def->position.y = 0;
}

void write_water(writer_t *writer, json_object *list, const entry_t *water) {
    const edn_water handle = {water->id};
    edn_water_def def = water_defaults;
    edn_water_get_def(writer->world, handle, &def);
    json_object *to = put_object(writer, list, NULL);
    put_name(writer, to, water, "water");
    write_level(writer, to, &def);
    write_fields(writer, to, water_fields(), &def, NULL);
    json_object *waves = def.wave_count ? put_list(writer, to, "waves") : NULL;
    for (size_t i = 0; i < def.wave_count; ++i)
        write_wave(writer, put_object(writer, waves, NULL), water->name, &def.waves[i],
                   edn_water_get_wave_speed(writer->world, handle, i));
    warn_of_user_data(writer, water, writer->scene ? writer->scene->waters : NULL, def.user_data);
}
