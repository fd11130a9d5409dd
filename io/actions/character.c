#include "io/actions/character.h"

#include "io/objects/shape_settings.h"
#include "io/objects/vectors.h"
#include "io/scene/handles.h"

static bool read_speed(const reader_t *reader, const node_t *node, void *to) {
    return read_float(reader, node, 0, ED_MAX_SPEED, to);
}

#define AT(member) offsetof(action_t, member)

const json_key_t walk_keys[] = {BODY_KEY, {"velocity", read_velocity, AT(vector), KEY_REQUIRED}, {0}};
const json_key_t jump_keys[] = {BODY_KEY, {"speed", read_speed, AT(speed), KEY_REQUIRED}, {0}};

bool finish_character_action(const reader_t *reader, const node_t *node, action_t *action) {
    const node_t body = node_member(node, "body");
    return edn_body_get_character(reader->scene->world, body_handle(action->body), NULL) ||
           refuse(reader, &body, "\"%.100s\" has no \"character\"", action->body->name);
}

void play_walk(ed_scene *scene, const action_t *action) {
    edn_character_move(scene->world, body_handle(action->body), action->vector);
}

// A jump in the air does nothing, like a press of the key.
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

// A character that is crouching only for lack of room is crouched and then told to stand.
void write_character_input(writer_t *writer, json_object *list, const entry_t *body) {
    if (!edn_body_get_character(writer->world, body_of(body), NULL)) return;
    const edn_character_state state = edn_character_get_state(writer->world, body_of(body));
    if (!same_vec(state.move_velocity, vec_splat(0)))
        put_vec(writer, put_initial_action(writer, list, "walk", body->name), "velocity",
                state.move_velocity);
    if (state.is_crouching) put_initial_action(writer, list, "crouch", body->name);
    if (state.is_crouching && !state.wants_to_crouch) put_initial_action(writer, list, "stand", body->name);
}
