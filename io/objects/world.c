#include "io/objects/world.h"

#include "io/json/keys.h"
#include "io/json/values.h"
#include "io/objects/air.h"
#include "io/objects/vectors.h"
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

static bool read_sub_steps(const reader_t *reader, const node_t *node, void *to) {
    int64_t count = 0;
    if (!read_whole(reader, node, 1, 64, &count)) return false;
    *(int *)to = (int)count;
    return true;
}

#define AT(member) offsetof(parsed_world_t, member)

static const json_key_t scene_keys[] = {
    {"$schema", read_text, AT(schema), KEY_OPTIONAL},
    {"version", read_nothing, 0, KEY_OPTIONAL},
    {"dimensions", read_nothing, 0, KEY_REQUIRED},
    {"gravity", read_velocity, AT(def.gravity), KEY_OPTIONAL},
    {"time_step", read_time_step, AT(time_step), KEY_OPTIONAL},
    {"sub_steps", read_sub_steps, AT(def.sub_steps), KEY_OPTIONAL},
    {"bounce_threshold", read_not_negative, AT(def.bounce_threshold), KEY_OPTIONAL},
    {"sleep", read_bool, AT(def.allow_sleep), KEY_OPTIONAL},
    {"sleep_speed", read_not_negative, AT(def.sleep_speed), KEY_OPTIONAL},
    {"mix_priority", read_mix_priority, AT(def.mix_priority), KEY_OPTIONAL},
    {"wind", read_nothing, 0, KEY_OPTIONAL},
    {"air_density", read_nothing, 0, KEY_OPTIONAL},
    {"view", read_nothing, 0, KEY_OPTIONAL},
    {"water", read_nothing, 0, KEY_OPTIONAL},
    {"water_time", read_nothing, 0, KEY_OPTIONAL},
    {"meshes", read_nothing, 0, KEY_OPTIONAL},
    {"bodies", read_nothing, 0, KEY_OPTIONAL},
    {"joints", read_nothing, 0, KEY_OPTIONAL},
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
    if (!read_object(reader, root, scene_keys, NULL, &parsed)) return false;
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
    edn_world_def defaults;
    edn_world_def_init(&defaults);
    edn_world_def def = defaults;
    edn_world_get_def(writer->world, &def);
    if (!same_vec(def.gravity, defaults.gravity)) put_vec(writer, root, "gravity", def.gravity);
    put_optional_float(writer, root, "time_step", time_step_of(writer), DEFAULT_TIME_STEP);
    if (def.sub_steps != defaults.sub_steps) put_whole(writer, root, "sub_steps", def.sub_steps);
    put_optional_float(writer, root, "bounce_threshold", def.bounce_threshold, defaults.bounce_threshold);
    put_optional_bool(writer, root, "sleep", def.allow_sleep, defaults.allow_sleep);
    put_optional_float(writer, root, "sleep_speed", def.sleep_speed, defaults.sleep_speed);
    write_mix_priority(writer, root, def.mix_priority, defaults.mix_priority);
    write_air(writer, root);
}
