#include "io/root/write.h"

#include "io/actions/pending.h"
#include "io/actions/remaining.h"
#include "io/objects/body.h"
#include "io/objects/joint.h"
#include "io/objects/mesh.h"
#include "io/objects/origin.h"
#include "io/objects/ragdoll.h"
#include "io/objects/shape_settings.h"
#include "io/objects/vectors.h"
#include "io/objects/view.h"
#include "io/objects/water.h"
#include "io/objects/world.h"
#include "io/scene/name_table.h"
#include "io/scene/put.h"

static void list_bodies(writer_t *writer, const ed_scene *scene) {
    name_table_t *table = &writer->tables[BODIES];
    const size_t count = edn_world_get_bodies(writer->world, NULL, 0);
    edn_body *bodies = writer_allocate(writer, count, sizeof *bodies);
    if (bodies) edn_world_get_bodies(writer->world, bodies, count);
    name_table_fill(writer, table, bodies, count, scene->bodies, scene->body_count);
    for (size_t i = 0; i < table->count; ++i) {
        table->entries[i].name = edn_body_get_name(writer->world, body_of(&table->entries[i]));
        table->entries[i].origin_rounding = measure_origin_rounding(writer, body_of(&table->entries[i]));
        count_mesh_uses(writer, &table->entries[i]);
    }
    name_table_make_unique(writer, table, "body");
}

static void list_joints(writer_t *writer, const ed_scene *scene) {
    const size_t count = edn_world_get_joints(writer->world, NULL, 0);
    edn_joint *joints = writer_allocate(writer, count, sizeof *joints);
    if (joints) edn_world_get_joints(writer->world, joints, count);
    size_t kept = 0;
    for (size_t i = 0; joints && i < count; ++i)
        if (!is_root_drive(writer->world, joints[i])) joints[kept++] = joints[i];
    name_table_fill(writer, &writer->tables[JOINTS], joints, kept, scene->joints, scene->joint_count);
    name_table_make_unique(writer, &writer->tables[JOINTS], "joint");
}

static void list_ragdolls(writer_t *writer, const ed_scene *scene) {
    const size_t count = edn_world_get_ragdolls(writer->world, NULL, 0);
    edn_ragdoll *ragdolls = writer_allocate(writer, count, sizeof *ragdolls);
    if (ragdolls) edn_world_get_ragdolls(writer->world, ragdolls, count);
    name_table_fill(writer, &writer->tables[RAGDOLLS], ragdolls, count, scene->ragdolls,
                    scene->ragdoll_count);
    name_table_make_unique(writer, &writer->tables[RAGDOLLS], "ragdoll");
}

static void list_waters(writer_t *writer, const ed_scene *scene) {
    const size_t count = edn_world_get_waters(writer->world, NULL, 0);
    edn_water *waters = writer_allocate(writer, count, sizeof *waters);
    if (waters) edn_world_get_waters(writer->world, waters, count);
    name_table_fill(writer, &writer->tables[WATERS], waters, count, scene->waters, scene->water_count);
    name_table_make_unique(writer, &writer->tables[WATERS], "water");
}

typedef void write_item_fn(writer_t *writer, json_object *list, const entry_t *entry);

static void write_list(writer_t *writer, json_object *root, const char *key, const name_table_t *table,
                       write_item_fn *put) {
    json_object *list = table->count ? put_list(writer, root, key) : NULL;
    for (size_t i = 0; i < table->count && !writer->out_of_memory; ++i)
        put(writer, list, &table->entries[i]);
}

#define MAX_WATER_TIME 1e10 // s

// The clock matters only to water, which a game may add later; a file without any starts it again.
static void write_waters(writer_t *writer, json_object *root) {
    const double time = edn_world_get_water_time(writer->world);
    write_list(writer, root, "water", &writer->tables[WATERS], write_water);
    if (writer->tables[WATERS].count && time != 0)
        put_double(writer, root, "water_time", clamp_for_export(writer, "water_time", time, MAX_WATER_TIME));
}

static void write_actions(writer_t *writer, json_object *root) {
    json_object *list = put_list(writer, root, "actions");
    if (writer->out_of_memory) return;
    write_pending_actions(writer, list);
    if (writer->scene) write_remaining_actions(writer, list);
    drop_if_empty(root, "actions");
}

void write_root(writer_t *writer, json_object *root) {
    static const ed_scene no_scene = {0};
    const ed_scene *scene = writer->scene ? writer->scene : &no_scene;
    list_bodies(writer, scene);
    list_joints(writer, scene);
    list_ragdolls(writer, scene);
    list_waters(writer, scene);

    put_whole(writer, root, "version", FORMAT_VERSION);
    put_whole(writer, root, "dimensions", DIM);
    write_view(writer, root, scene);
    write_world_settings(writer, root);
    write_waters(writer, root);
    writer->meshes = json_object_new_object();
    write_list(writer, root, "bodies", &writer->tables[BODIES], write_body);
    write_list(writer, root, "joints", &writer->tables[JOINTS], write_joint);
    write_list(writer, root, "ragdolls", &writer->tables[RAGDOLLS], write_ragdoll);
    write_actions(writer, root);
    // The meshes come last, as they are long and seldom read.
    put_json(writer, root, "meshes", writer->meshes);
    drop_if_empty(root, "meshes");
}
