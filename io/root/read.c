#include "io/root/read.h"

#include "io/actions/idle_keys.h"
#include "io/actions/list.h"
#include "io/json/values.h"
#include "io/objects/air.h"
#include "io/objects/body.h"
#include "io/objects/coupling.h"
#include "io/objects/joint.h"
#include "io/objects/mesh.h"
#include "io/objects/ragdoll.h"
#include "io/objects/view.h"
#include "io/objects/water.h"
#include "io/objects/world.h"
#include "io/scene/storage.h"

// The bodies and joints that ragdolls make follow the file's own.
static bool allocate_items(const reader_t *reader, const node_t *root) {
    ed_scene *scene = reader->scene;
    const node_t bodies = node_member(root, "bodies");
    const node_t joints = node_member(root, "joints");
    const node_t ragdolls = node_member(root, "ragdolls");
    const size_t bones = count_new_bones(&ragdolls);
    scene->body_count = node_length(&bodies);
    scene->joint_count = node_length(&joints);
    scene->bodies = scene_allocate(scene, reader->source, scene->body_count + bones, sizeof *scene->bodies);
    scene->joints = scene_allocate(scene, reader->source, scene->joint_count + bones, sizeof *scene->joints);
    return scene->bodies && scene->joints;
}

static bool read_bodies(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    return read_each(reader, node, read_body, reader->scene->bodies, sizeof(scene_item_t));
}

static bool read_joints(const reader_t *reader, const node_t *node, void *to) {
    (void)to;
    return read_each(reader, node, read_joint, reader->scene->joints, sizeof(scene_item_t)) &&
           read_gears(reader, node, NULL);
}

// The sections that need the world. They are read in this order whatever the file's, since each may refer to
// earlier ones.
static const struct {
    const char *key;
    read_fn *read;
} sections[] = {
    {"wind", read_wind},
    {"air_density", read_air_density},
    {"water", read_waters},
    {"water_time", read_water_time},
    {"meshes", read_meshes},
    {"bodies", read_bodies},
    {"ragdolls", read_new_ragdolls},
    {"joints", read_joints},
    {"ragdolls", read_ragdolls_of_bodies},
    {"bodies", read_sleepers},
    {"actions", read_actions},
    {"view", read_view},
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
                             .ragdolls = lh_kchar_table_new(16, NULL),
                             .meshes = lh_kchar_table_new(16, NULL),
                             .mesh_cache = mesh_cache_create()};
    const bool built =
        reader.bodies && reader.waters && reader.joints && reader.ragdolls && reader.meshes &&
                reader.mesh_cache
            ? read_world(&reader, root) && allocate_items(&reader, root) && read_sections(&reader, root)
            : fail_memory(source);
    struct lh_table *const tables[] = {reader.bodies,   reader.waters, reader.joints,
                                       reader.ragdolls, reader.meshes, reader.mesh_cache};
    for (size_t i = 0; i < COUNT_OF(tables); ++i)
        if (tables[i]) lh_table_free(tables[i]);
    return built;
}
