// Reads the top of a scene: makes the world, and then what is in it.
#include "io/action.h"

typedef struct scene_keys {
    edn_world_def def;
    float time_step;
    const char *schema; // only for editors
} scene_keys_t;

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

#define AT(member) offsetof(scene_keys_t, member)

static const field_t scene_fields[] = {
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
        scene->verdict = *error;
    else if (scene->def.diagnostic)
        scene->def.diagnostic(scene->def.diagnostic_context, error);
}

static edn_world_def host_choices(ed_scene *scene) {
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

// A refusal is the file's fault only if the host's choices alone make a world.
static bool fail_world(const reader_t *reader, const node_t *root, const ed_error *verdict) {
    const edn_world_def def = host_choices(reader->scene);
    edn_world *world = edn_world_create(&def, reader->source->error);
    if (!world) return false;
    edn_world_destroy(world);
    return engine_accepted(reader->source, root, verdict);
}

static bool read_world(const reader_t *reader, const node_t *root) {
    scene_keys_t keys = {.def = host_choices(reader->scene), .time_step = DEFAULT_TIME_STEP};
    if (!read_object(reader, root, scene_fields, NULL, &keys)) return false;
    ed_error verdict;
    reader->scene->time_step = keys.time_step;
    reader->scene->world = edn_world_create(&keys.def, &verdict);
    return reader->scene->world || fail_world(reader, root, &verdict);
}

static bool read_bodies(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    ed_scene *scene = reader->scene;
    scene->body_count = node_length(node);
    scene->bodies = scene_allocate(scene, reader->source, scene->body_count, sizeof *scene->bodies);
    return scene->bodies && read_each(reader, node, read_body, scene->bodies, sizeof *scene->bodies);
}

static bool read_joints(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    ed_scene *scene = reader->scene;
    scene->joint_count = node_length(node);
    scene->joints = scene_allocate(scene, reader->source, scene->joint_count, sizeof *scene->joints);
    return scene->joints && read_each(reader, node, read_joint, scene->joints, sizeof *scene->joints);
}

// These need the world. They are read in this order whatever the file's, since each may name those before it.
static const struct {
    const char *key;
    read_fn *read;
} sections[] = {
    {"wind", read_wind},           {"air_density", read_air_density},
    {"water", read_waters},        {"water_time", read_water_time},
    {"meshes", read_meshes},       {"bodies", read_bodies},
    {"joints", read_joints},       {"bodies", read_sleepers},
    {"actions", read_actions},     {"view", read_view},
    {"bodies", warn_of_idle_keys},
};

static bool read_sections(const reader_t *reader, const node_t *root) {
    for (size_t i = 0; i < COUNT_OF(sections); ++i) {
        const node_t node = node_member(root, sections[i].key);
        if (node_has(root, node.key) && !sections[i].read(reader, &node, NULL)) return false;
    }
    return true;
}

static bool build(ed_scene *scene, const source_t *source, const node_t *root) {
    const reader_t reader = {.source = source,
                             .scene = scene,
                             .bodies = lh_kchar_table_new(16, NULL),
                             .waters = lh_kchar_table_new(16, NULL),
                             .joints = lh_kchar_table_new(16, NULL),
                             .meshes = lh_kchar_table_new(16, NULL),
                             .models = model_table_create()};
    const bool built = reader.bodies && reader.waters && reader.joints && reader.meshes && reader.models
                           ? read_world(&reader, root) && read_sections(&reader, root)
                           : fail_memory(source);
    struct lh_table *const tables[] = {reader.bodies, reader.waters, reader.joints, reader.meshes,
                                       reader.models};
    for (size_t i = 0; i < COUNT_OF(tables); ++i)
        if (tables[i]) lh_table_free(tables[i]);
    return built;
}

static void release(ed_scene *scene) {
    edn_snapshot_destroy(scene->snapshot);
    edn_world_destroy(scene->world);
}

const dimension_t scene_dimension = {DIM, build, play_action, release};
