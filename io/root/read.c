#include "io/root/read.h"

#include "io/actions/idle_keys.h"
#include "io/actions/list.h"
#include "io/json/values.h"
#include "io/objects/air.h"
#include "io/objects/body.h"
#include "io/objects/coupling.h"
#include "io/objects/joint.h"
#include "io/objects/mesh.h"
#include "io/objects/view.h"
#include "io/objects/water.h"
#include "io/objects/world.h"
#include "io/scene/storage.h"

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
    return scene->joints && read_each(reader, node, read_joint, scene->joints, sizeof *scene->joints) &&
           read_gears(reader, node, NULL);
}

// The sections that need the world. They are read in this order whatever the file's, since each may refer to
// earlier ones.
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

bool read_root(ed_scene *scene, const source_t *source, const node_t *root) {
    const reader_t reader = {.source = source,
                             .scene = scene,
                             .dimensions = DIM,
                             .bodies = lh_kchar_table_new(16, NULL),
                             .waters = lh_kchar_table_new(16, NULL),
                             .joints = lh_kchar_table_new(16, NULL),
                             .meshes = lh_kchar_table_new(16, NULL),
                             .mesh_cache = mesh_cache_create()};
    const bool built = reader.bodies && reader.waters && reader.joints && reader.meshes && reader.mesh_cache
                           ? read_world(&reader, root) && read_sections(&reader, root)
                           : fail_memory(source);
    struct lh_table *const tables[] = {reader.bodies, reader.waters, reader.joints, reader.meshes,
                                       reader.mesh_cache};
    for (size_t i = 0; i < COUNT_OF(tables); ++i)
        if (tables[i]) lh_table_free(tables[i]);
    return built;
}
