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

size_t ed_scene_get_body_count(const ed_scene *scene) {
    return scene ? scene->body_count : 0;
}

const char *ed_scene_get_body_name(const ed_scene *scene, size_t index) {
    return index < ed_scene_get_body_count(scene) ? scene->bodies[index].name : NULL;
}

static uint64_t body_id_in(const ed_scene *scene, int dimensions, size_t index) {
    return world_in(scene, dimensions) && index < scene->body_count ? scene->bodies[index].id : 0;
}

ed2_body ed2_scene_get_body(const ed_scene *scene, size_t index) {
    return (ed2_body){body_id_in(scene, 2, index)};
}

ed3_body ed3_scene_get_body(const ed_scene *scene, size_t index) {
    return (ed3_body){body_id_in(scene, 3, index)};
}

size_t ed_scene_get_water_count(const ed_scene *scene) {
    return scene ? scene->water_count : 0;
}

const char *ed_scene_get_water_name(const ed_scene *scene, size_t index) {
    return index < ed_scene_get_water_count(scene) ? scene->waters[index].name : NULL;
}

static uint64_t water_id_in(const ed_scene *scene, int dimensions, size_t index) {
    return world_in(scene, dimensions) && index < scene->water_count ? scene->waters[index].id : 0;
}

ed2_water ed2_scene_get_water(const ed_scene *scene, size_t index) {
    return (ed2_water){water_id_in(scene, 2, index)};
}

ed3_water ed3_scene_get_water(const ed_scene *scene, size_t index) {
    return (ed3_water){water_id_in(scene, 3, index)};
}

size_t ed_scene_get_joint_count(const ed_scene *scene) {
    return scene ? scene->joint_count : 0;
}

const char *ed_scene_get_joint_name(const ed_scene *scene, size_t index) {
    return index < ed_scene_get_joint_count(scene) ? scene->joints[index].name : NULL;
}

static uint64_t joint_id_in(const ed_scene *scene, int dimensions, size_t index) {
    return world_in(scene, dimensions) && index < scene->joint_count ? scene->joints[index].id : 0;
}

ed2_joint ed2_scene_get_joint(const ed_scene *scene, size_t index) {
    return (ed2_joint){joint_id_in(scene, 2, index)};
}

ed3_joint ed3_scene_get_joint(const ed_scene *scene, size_t index) {
    return (ed3_joint){joint_id_in(scene, 3, index)};
}

size_t ed_scene_get_ragdoll_count(const ed_scene *scene) {
    return scene ? scene->ragdoll_count : 0;
}

const char *ed_scene_get_ragdoll_name(const ed_scene *scene, size_t index) {
    return index < ed_scene_get_ragdoll_count(scene) ? scene->ragdolls[index].name : NULL;
}

static uint64_t ragdoll_id_in(const ed_scene *scene, int dimensions, size_t index) {
    return world_in(scene, dimensions) && index < scene->ragdoll_count ? scene->ragdolls[index].id : 0;
}

ed2_ragdoll ed2_scene_get_ragdoll(const ed_scene *scene, size_t index) {
    return (ed2_ragdoll){ragdoll_id_in(scene, 2, index)};
}

ed3_ragdoll ed3_scene_get_ragdoll(const ed_scene *scene, size_t index) {
    return (ed3_ragdoll){ragdoll_id_in(scene, 3, index)};
}

ed_scene_view ed_scene_get_view(const ed_scene *scene) {
    return scene ? scene->view : (ed_scene_view){0};
}

uint32_t ed_scene_get_color(const ed_scene *scene, size_t body, size_t shape) {
    if (body >= ed_scene_get_body_count(scene)) return 0;
    const scene_item_t *item = &scene->bodies[body];
    return shape < item->shape_color_count && item->shape_colors[shape] ? item->shape_colors[shape]
                                                                        : item->color;
}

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
