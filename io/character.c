// The key "character", and the actions "walk", "jump", "crouch", "stand" and "drop".
#include "io/action.h"

#define DEF_AT(member) offsetof(edn_character_def, member)

static const field_t character_fields[] = {
    {"radius", read_size, DEF_AT(radius), KEY_OPTIONAL},
    {"height", read_size, DEF_AT(height), KEY_OPTIONAL},
    {"crouch_height", read_size, DEF_AT(crouch_height), KEY_OPTIONAL},
    {"slope_limit", read_not_negative, DEF_AT(slope_limit), KEY_OPTIONAL},
    {"step_height", read_not_negative, DEF_AT(step_height), KEY_OPTIONAL},
    {"snap_distance", read_not_negative, DEF_AT(snap_distance), KEY_OPTIONAL},
    {"acceleration", read_acceleration, DEF_AT(acceleration), KEY_OPTIONAL},
    {"air_acceleration", read_not_negative, DEF_AT(air_acceleration), KEY_OPTIONAL},
    {"mass", read_mass, DEF_AT(mass), KEY_OPTIONAL},
    {"push_force", read_not_negative, DEF_AT(push_force), KEY_OPTIONAL},
    {"swim_depth", read_size, DEF_AT(swim_depth), KEY_OPTIONAL},
    {"belongs_to", read_layers, DEF_AT(filter.belongs_to), KEY_OPTIONAL},
    {"collides_with", read_layers, DEF_AT(filter.collides_with), KEY_OPTIONAL},
    {"group", read_group, DEF_AT(filter.group), KEY_OPTIONAL},
    {0},
};

bool read_character(const reader_t *reader, const node_t *node, void *to) {
    edn_character_def def;
    edn_character_def_init(&def);
    if (!read_object(reader, node, character_fields, NULL, &def)) return false;
    edn_body_set_character(reader->scene->world, *(const edn_body *)to, &def);
    return world_accepted(reader, node);
}

static bool read_speed(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0, ED_MAX_SPEED, to);
}

#define AT(member) offsetof(action_t, member)

const field_t walk_fields[] = {BODY_FIELD, {"velocity", read_velocity, AT(vector), KEY_REQUIRED}, {0}};
const field_t jump_fields[] = {BODY_FIELD, {"speed", read_speed, AT(speed), KEY_REQUIRED}, {0}};

bool settle_character(const reader_t *reader, const node_t *node, action_t *action) {
    const node_t body = node_member(node, "body");
    return edn_body_get_character(reader->scene->world, body_handle(action->body), NULL) ||
           refuse(reader, &body, "\"%.100s\" has no \"character\"", action->body->name);
}

void play_walk(ed_scene *scene, const action_t *action) {
    edn_character_move(scene->world, body_handle(action->body), action->vector);
}

// In the air it does nothing, like a press of the key.
void play_jump(ed_scene *scene, const action_t *action) {
    const edn_character_state state = edn_character_get_state(scene->world, body_handle(action->body));
    if (state.is_grounded || state.is_swimming)
        edn_character_jump(scene->world, body_handle(action->body), action->speed);
}

void play_crouch(ed_scene *scene, const action_t *action) {
    edn_character_crouch(scene->world, body_handle(action->body), true);
}

void play_stand(ed_scene *scene, const action_t *action) {
    edn_character_crouch(scene->world, body_handle(action->body), false);
}

void play_drop(ed_scene *scene, const action_t *action) {
    edn_character_drop(scene->world, body_handle(action->body));
}
