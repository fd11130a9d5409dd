#include "io/objects/world.h"

#include "fields/shape.h"
#include "fields/world.h"
#include "io/json/values.h"
#include "io/objects/air.h"
#include "io/objects/fields.h"
#include "io/scene/export_warnings.h"
#include "io/scene/put.h"

#include <string.h>

// ---- Reading

typedef struct parsed_world {
    edn_world_def def;
    float time_step;
    const char *schema; // only for editors
} parsed_world_t;

static bool read_time_step(const reader_t *reader, const node_t *node, void *to) {
    double seconds = 0;
    if (!read_double(reader, node, 1e-6, 10, &seconds)) return false;
    *(float *)to = (float)seconds;
    return true;
}

static bool read_mix_rank(const reader_t *reader, const node_t *node, void *to) {
    uint8_t *ranks = to;
    ed_mix mix = ED_MIX_UNSET;
    if (!read_choice(reader, node, "mixing mode", mix_words, &mix)) return false;
    if (ranks[mix]) return refuse(reader, node, "this mode is listed twice");
    ranks[mix] = (uint8_t)(node_length(node->parent) - node->index);
    return true;
}

// A mode that is left out ranks below those listed, so that a later mode cannot break a file.
static bool read_mix_priority(const reader_t *reader, const node_t *node, void *to) {
    uint8_t listed[ED_MIX_TABLE_SIZE] = {0};
    if (node_length(node) >= COUNT_OF(mix_words))
        return refuse(reader, node, "lists more modes than there are");
    if (!read_each(reader, node, read_mix_rank, listed, 0)) return false;
    uint8_t *ranks = to;
    for (const choice_t *mix = mix_words; mix->name; ++mix)
        if (listed[mix->value]) ranks[mix->value] = (uint8_t)(listed[mix->value] + ED_MIX_TABLE_SIZE);
    return true;
}

#define AT(member) offsetof(parsed_world_t, member)

static const json_key_t scene_keys[] = {
    {"$schema", read_text, AT(schema), KEY_OPTIONAL},
    {"version", read_nothing, 0, KEY_OPTIONAL},
    {"dimensions", read_nothing, 0, KEY_REQUIRED},
    {"time_step", read_time_step, AT(time_step), KEY_OPTIONAL},
    {"mix_priority", read_mix_priority, AT(def.mix_priority), KEY_OPTIONAL},
    {"wind", read_nothing, 0, KEY_OPTIONAL},
    {"air_density", read_nothing, 0, KEY_OPTIONAL},
    {"view", read_nothing, 0, KEY_OPTIONAL},
    {"water", read_nothing, 0, KEY_OPTIONAL},
    {"water_time", read_nothing, 0, KEY_OPTIONAL},
    {"meshes", read_nothing, 0, KEY_OPTIONAL},
    {"bodies", read_nothing, 0, KEY_OPTIONAL},
    {"joints", read_nothing, 0, KEY_OPTIONAL},
    {"ragdolls", read_nothing, 0, KEY_OPTIONAL},
    {"actions", read_nothing, 0, KEY_OPTIONAL},
    {0},
};

static void route_diagnostic(void *context, const ed_error *error) {
    ed_scene *scene = context;
    if (scene->is_calling)
        scene->engine_error = *error;
    else if (scene->def.diagnostic)
        scene->def.diagnostic(scene->def.diagnostic_context, error);
}

static edn_world_def host_settings(ed_scene *scene) {
    edn_world_def def;
    edn_world_def_init(&def);
    def.id = scene->def.world_id;
    def.thread_count = scene->def.thread_count;
    def.simd = scene->def.simd;
    def.allocator = scene->def.allocator;
    def.job_system = scene->def.job_system;
    def.diagnostic = route_diagnostic;
    def.diagnostic_context = scene;
    return def;
}

// Reports a failure to make the world. It is the file's fault only if the host's settings alone make one.
static bool fail_world(const reader_t *reader, const node_t *root, const ed_error *engine_error) {
    const edn_world_def def = host_settings(reader->scene);
    edn_world *world = edn_world_create(&def, reader->source->error);
    if (!world) return false;
    edn_world_destroy(world);
    return engine_accepted(reader->source, root, engine_error);
}

bool read_world(const reader_t *reader, const node_t *root) {
    parsed_world_t parsed = {.def = host_settings(reader->scene), .time_step = DEFAULT_TIME_STEP};
    const object_keys_t keys = {world_fields(), &parsed.def, scene_keys, .to = &parsed};
    if (!read_definition(reader, root, &keys)) return false;
    ed_error engine_error;
    reader->scene->time_step = parsed.time_step;
    reader->scene->world = edn_world_create(&parsed.def, &engine_error);
    return reader->scene->world || fail_world(reader, root, &engine_error);
}

// ---- Writing

enum { MIX_COUNT = ED_MIX_MAXIMUM };

// Sorts the combine modes from the highest rank down.
static void rank_mixes(const uint8_t *ranks, uint8_t order[MIX_COUNT]) {
    for (int count = 0; count < MIX_COUNT; ++count) {
        const uint8_t mix = (uint8_t)(ED_MIX_MAXIMUM - count);
        int at = count;
        for (; at > 0 && ranks[order[at - 1]] < ranks[mix]; --at)
            order[at] = order[at - 1];
        order[at] = mix;
    }
}

static void write_mix_priority(writer_t *writer, json_object *root, const uint8_t *ranks,
                               const uint8_t *default_ranks) {
    uint8_t order[MIX_COUNT];
    uint8_t defaults[MIX_COUNT];
    rank_mixes(ranks, order);
    rank_mixes(default_ranks, defaults);
    for (int i = 1; i < MIX_COUNT; ++i)
        if (ranks[order[i]] == ranks[order[i - 1]]) add_export_warning(writer, WARN_MIX_TIE, NULL);
    if (memcmp(order, defaults, sizeof order) == 0) return;
    json_object *list = put_list(writer, root, "mix_priority");
    for (int i = 0; i < MIX_COUNT; ++i)
        put_optional_choice(writer, list, NULL, mix_words, order[i], ED_MIX_UNSET);
}

static float time_step_of(const writer_t *writer) {
    if (writer->def.time_step > 0) return writer->def.time_step;
    return writer->scene ? writer->scene->time_step : DEFAULT_TIME_STEP;
}

void write_world_settings(writer_t *writer, json_object *root) {
    edn_world_def def = world_defaults;
    edn_world_get_def(writer->world, &def);
    put_optional_float(writer, root, "time_step", time_step_of(writer), DEFAULT_TIME_STEP);
    write_fields(writer, root, world_fields(), &def, NULL);
    write_mix_priority(writer, root, def.mix_priority, world_defaults.mix_priority);
    write_air(writer, root);
}
