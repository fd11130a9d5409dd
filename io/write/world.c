// Describes the top of a scene: the world's settings, its lists, and the view.
#include "io/write/describe.h"

#include <string.h>

#define edn__io_describe_world DIM_SYMBOL(io_describe_world)

enum { MIX_COUNT = ED_MIX_MAXIMUM };

// ---- Settings

// From the highest rank down.
static void rank_mixes(const uint8_t *ranks, uint8_t order[MIX_COUNT]) {
    for (int count = 0; count < MIX_COUNT; ++count) {
        const uint8_t mix = (uint8_t)(ED_MIX_MAXIMUM - count);
        int at = count;
        for (; at > 0 && ranks[order[at - 1]] < ranks[mix]; --at)
            order[at] = order[at - 1];
        order[at] = mix;
    }
}

static void offer_mix_priority(writer_t *writer, json_object *root, const uint8_t *ranks,
                               const uint8_t *usual_ranks) {
    uint8_t order[MIX_COUNT];
    uint8_t usual[MIX_COUNT];
    rank_mixes(ranks, order);
    rank_mixes(usual_ranks, usual);
    for (int i = 1; i < MIX_COUNT; ++i)
        if (ranks[order[i]] == ranks[order[i - 1]]) note_loss(writer, LOSS_MIX_TIE, NULL);
    if (memcmp(order, usual, sizeof order) == 0) return;
    json_object *list = put_list(writer, root, "mix_priority");
    for (int i = 0; i < MIX_COUNT; ++i)
        offer_choice(writer, list, NULL, mix_words, order[i], ED_MIX_UNSET);
}

static float time_step_of(const writer_t *writer) {
    if (writer->def.time_step > 0) return writer->def.time_step;
    return writer->scene ? writer->scene->time_step : DEFAULT_TIME_STEP;
}

static void put_settings(writer_t *writer, json_object *root) {
    edn_world_def usual;
    edn_world_def_init(&usual);
    edn_world_def def = usual;
    edn_world_get_def(writer->world, &def);
    if (!same_vec(def.gravity, usual.gravity)) put_vec(writer, root, "gravity", def.gravity);
    offer_float(writer, root, "time_step", time_step_of(writer), DEFAULT_TIME_STEP);
    if (def.sub_steps != usual.sub_steps) put_whole(writer, root, "sub_steps", def.sub_steps);
    offer_float(writer, root, "bounce_threshold", def.bounce_threshold, usual.bounce_threshold);
    offer_bool(writer, root, "sleep", def.allow_sleep, usual.allow_sleep);
    offer_float(writer, root, "sleep_speed", def.sleep_speed, usual.sleep_speed);
    offer_mix_priority(writer, root, def.mix_priority, usual.mix_priority);
    offer_air(writer, root);
}

// ---- The view

static void put_place(writer_t *writer, json_object *to, const char *key, ed3_point place) {
    const double parts[3] = {place.x, place.y, place.z};
    put_point(writer, to, key, point_load(parts), 0);
}

// By its handle, since the body may have been renamed.
static void put_followed_body(writer_t *writer, json_object *camera, const ed_scene *scene) {
    const char *name = NULL;
    for (size_t i = 0; i < scene->body_count && !name; ++i)
        if (strcmp(scene->bodies[i].name, scene->view.follow) == 0)
            name = body_name(writer, scene->bodies[i].id);
    put_text(writer, camera, "follow", name);
    if (!name) note_loss(writer, LOSS_FOLLOW, scene->view.follow);
}

static void put_camera(writer_t *writer, json_object *camera, const ed_scene *scene) {
    const ed_scene_view *view = &scene->view;
    if (DIM == 3) put_place(writer, camera, "eye", view->eye);
    put_place(writer, camera, "target", view->target);
    if (DIM == 3)
        offer_float(writer, camera, "field_of_view", view->field_of_view, DEFAULT_FIELD_OF_VIEW);
    else
        put_float(writer, camera, "view_height", view->view_height);
    if (view->follow) put_followed_body(writer, camera, scene);
}

static void offer_view(writer_t *writer, json_object *root, const ed_scene *scene) {
    json_object *view = put_object(writer, root, "view");
    put_text(writer, view, "title", scene->view.title);
    put_text(writer, view, "description", scene->view.description);
    put_text(writer, view, "demo", scene->view.demo);
    if (scene->view.has_camera) put_camera(writer, put_object(writer, view, "camera"), scene);
    drop_if_empty(root, "view");
}

// ---- The lists

static void list_bodies(writer_t *writer, const ed_scene *scene) {
    roster_t *roster = &writer->rosters[BODIES];
    const size_t count = edn_world_get_bodies(writer->world, NULL, 0);
    edn_body *bodies = writer_allocate(writer, count, sizeof *bodies);
    if (bodies) edn_world_get_bodies(writer->world, bodies, count);
    roster_fill(writer, roster, bodies, count, scene->bodies, scene->body_count);
    for (size_t i = 0; i < roster->count; ++i) {
        roster->entries[i].name = edn_body_get_name(writer->world, body_of(&roster->entries[i]));
        count_mesh_uses(writer, &roster->entries[i]);
    }
    roster_settle_names(writer, roster, "body");
}

static void list_joints(writer_t *writer, const ed_scene *scene) {
    const size_t count = edn_world_get_joints(writer->world, NULL, 0);
    edn_joint *joints = writer_allocate(writer, count, sizeof *joints);
    if (joints) edn_world_get_joints(writer->world, joints, count);
    roster_fill(writer, &writer->rosters[JOINTS], joints, count, scene->joints, scene->joint_count);
    roster_settle_names(writer, &writer->rosters[JOINTS], "joint");
}

static void list_waters(writer_t *writer, const ed_scene *scene) {
    const size_t count = edn_world_get_waters(writer->world, NULL, 0);
    edn_water *waters = writer_allocate(writer, count, sizeof *waters);
    if (waters) edn_world_get_waters(writer->world, waters, count);
    roster_fill(writer, &writer->rosters[WATERS], waters, count, scene->waters, scene->water_count);
    roster_settle_names(writer, &writer->rosters[WATERS], "water");
}

typedef void put_item_fn(writer_t *writer, json_object *list, const entry_t *entry);

static void offer_list(writer_t *writer, json_object *root, const char *key, const roster_t *roster,
                       put_item_fn *put) {
    json_object *list = roster->count ? put_list(writer, root, key) : NULL;
    for (size_t i = 0; i < roster->count && !writer->is_short_of_memory; ++i)
        put(writer, list, &roster->entries[i]);
}

#define MAX_WATER_TIME 1e10 // s

// The clock matters only to water, which a game may add later; a file without any starts it again.
static void offer_waters(writer_t *writer, json_object *root) {
    const double time = edn_world_get_water_time(writer->world);
    offer_list(writer, root, "water", &writer->rosters[WATERS], put_water);
    if (writer->rosters[WATERS].count && time != 0)
        put_double(writer, root, "water_time", within_limit(writer, "water_time", time, MAX_WATER_TIME));
}

static void offer_actions(writer_t *writer, json_object *root) {
    json_object *list = put_list(writer, root, "actions");
    if (writer->is_short_of_memory) return;
    put_orders(writer, list);
    if (writer->scene) put_script(writer, list);
    drop_if_empty(root, "actions");
}

void edn__io_describe_world(writer_t *writer, json_object *root) {
    static const ed_scene no_scene = {0};
    const ed_scene *scene = writer->scene ? writer->scene : &no_scene;
    list_bodies(writer, scene);
    list_joints(writer, scene);
    list_waters(writer, scene);

    put_whole(writer, root, "version", FORMAT_VERSION);
    put_whole(writer, root, "dimensions", DIM);
    offer_view(writer, root, scene);
    put_settings(writer, root);
    offer_waters(writer, root);
    writer->meshes = json_object_new_object();
    offer_list(writer, root, "bodies", &writer->rosters[BODIES], put_body);
    offer_list(writer, root, "joints", &writer->rosters[JOINTS], put_joint);
    offer_actions(writer, root);
    // They come last, as they are long and seldom read.
    put_json(writer, root, "meshes", writer->meshes);
    drop_if_empty(root, "meshes");
}
