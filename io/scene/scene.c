// The public calls on a loaded scene.
#include "io/scene/scene.h"

int ed_scene_get_dimensions(const ed_scene *scene) {
    return scene ? scene->dimension->count : 0;
}

float ed_scene_get_time_step(const ed_scene *scene) {
    return scene ? scene->time_step : 0;
}

static void *world_in(const ed_scene *scene, int dimensions) {
    return ed_scene_get_dimensions(scene) == dimensions ? scene->world : NULL;
}

ed2_world *ed2_scene_get_world(const ed_scene *scene) {
    return world_in(scene, 2);
}

ed3_world *ed3_scene_get_world(const ed_scene *scene) {
    return world_in(scene, 3);
}

// ---- Bodies, waters, joints and ragdolls

typedef enum item_kind { ITEM_BODY, ITEM_WATER, ITEM_JOINT, ITEM_RAGDOLL } item_kind_t;

// Returns a blank item if there is no such one.
static scene_item_t item_at(const ed_scene *scene, item_kind_t kind, size_t index) {
    if (!scene) return (scene_item_t){0};
    const struct {
        const scene_item_t *items;
        size_t count;
    } lists[] = {
        [ITEM_BODY] = {scene->bodies, scene->body_count},
        [ITEM_WATER] = {scene->waters, scene->water_count},
        [ITEM_JOINT] = {scene->joints, scene->joint_count},
        [ITEM_RAGDOLL] = {scene->ragdolls, scene->ragdoll_count},
    };
    return index < lists[kind].count ? lists[kind].items[index] : (scene_item_t){0};
}

static uint64_t id_in(const ed_scene *scene, int dimensions, item_kind_t kind, size_t index) {
    return world_in(scene, dimensions) ? item_at(scene, kind, index).id : 0;
}

size_t ed_scene_get_body_count(const ed_scene *scene) {
    return scene ? scene->body_count : 0;
}

const char *ed_scene_get_body_name(const ed_scene *scene, size_t index) {
    return item_at(scene, ITEM_BODY, index).name;
}

ed2_body ed2_scene_get_body(const ed_scene *scene, size_t index) {
    return (ed2_body){id_in(scene, 2, ITEM_BODY, index)};
}

ed3_body ed3_scene_get_body(const ed_scene *scene, size_t index) {
    return (ed3_body){id_in(scene, 3, ITEM_BODY, index)};
}

size_t ed_scene_get_water_count(const ed_scene *scene) {
    return scene ? scene->water_count : 0;
}

const char *ed_scene_get_water_name(const ed_scene *scene, size_t index) {
    return item_at(scene, ITEM_WATER, index).name;
}

ed2_water ed2_scene_get_water(const ed_scene *scene, size_t index) {
    return (ed2_water){id_in(scene, 2, ITEM_WATER, index)};
}

ed3_water ed3_scene_get_water(const ed_scene *scene, size_t index) {
    return (ed3_water){id_in(scene, 3, ITEM_WATER, index)};
}

size_t ed_scene_get_joint_count(const ed_scene *scene) {
    return scene ? scene->joint_count : 0;
}

const char *ed_scene_get_joint_name(const ed_scene *scene, size_t index) {
    return item_at(scene, ITEM_JOINT, index).name;
}

ed2_joint ed2_scene_get_joint(const ed_scene *scene, size_t index) {
    return (ed2_joint){id_in(scene, 2, ITEM_JOINT, index)};
}

ed3_joint ed3_scene_get_joint(const ed_scene *scene, size_t index) {
    return (ed3_joint){id_in(scene, 3, ITEM_JOINT, index)};
}

size_t ed_scene_get_ragdoll_count(const ed_scene *scene) {
    return scene ? scene->ragdoll_count : 0;
}

const char *ed_scene_get_ragdoll_name(const ed_scene *scene, size_t index) {
    return item_at(scene, ITEM_RAGDOLL, index).name;
}

ed2_ragdoll ed2_scene_get_ragdoll(const ed_scene *scene, size_t index) {
    return (ed2_ragdoll){id_in(scene, 2, ITEM_RAGDOLL, index)};
}

ed3_ragdoll ed3_scene_get_ragdoll(const ed_scene *scene, size_t index) {
    return (ed3_ragdoll){id_in(scene, 3, ITEM_RAGDOLL, index)};
}

// ---- The view

ed_scene_view ed_scene_get_view(const ed_scene *scene) {
    return scene ? scene->view : (ed_scene_view){0};
}

uint32_t ed_scene_get_color(const ed_scene *scene, size_t body, size_t shape) {
    const scene_item_t item = item_at(scene, ITEM_BODY, body);
    return shape < item.shape_color_count && item.shape_colors[shape] ? item.shape_colors[shape] : item.color;
}

// ---- Actions

static void play_step(ed_scene *scene, const source_t *source, uint64_t step) {
    schedule_cursor_t cursor = schedule_start(&scene->schedule, step);
    scene->query_count = 0;
    scene->played_step = step;
    scene->engine_error.status = ED_OK;
    scene->is_calling = true;
    const scheduled_action_t *entry = schedule_next(&scene->schedule, &cursor);
    while (entry && scene->dimension->play(scene, source, entry->action, step))
        entry = schedule_next(&scene->schedule, &cursor);
    scene->is_calling = false;
}

ed_status ed_scene_play(ed_scene *scene, uint64_t step, ed_error *error) {
    ed_error unwanted;
    if (!error) error = &unwanted;
    *error = (ed_error){.status = ED_OK};
    if (!scene)
        report_error(error, ED_ERROR_NULL, "%s: scene is null", __func__);
    else if (step == 0)
        report_error(error, ED_ERROR_OUT_OF_RANGE, "%s: step is 0, but the first is 1", __func__);
    else
        play_step(scene, &(source_t){.name = scene->name, .error = error}, step);
    return error->status;
}

const ed_scene_query *ed_scene_get_queries(const ed_scene *scene, size_t *count) {
    if (count) *count = scene ? scene->query_count : 0;
    return scene ? scene->queries : NULL;
}
