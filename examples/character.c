// A character runs up a kerb, and jumps onto the wall that stops it.
#include <eider/eider.h>
#include <stdio.h>

static ed3_body add_body(ed3_world *world, const char *name, ed_body_type type, ed3_point position) {
    ed3_body_def def;
    ed3_body_def_init(&def);
    def.name = name;
    def.type = type;
    def.position = position;
    return ed3_body_create(world, &def);
}

// It starts at x, and its top is at y.
static void add_block(ed3_world *world, const char *name, double x, double y) {
    ed3_shape_def def;
    ed3_shape_def_init(&def);
    def.geometry = ed3_geometry_box((ed3_vec){20, 2, 4});
    ed3_shape_create(world, add_body(world, name, ED_STATIC, (ed3_point){x + 10, y - 1, 0}), &def);
}

static void jump_if_blocked(ed3_world *world, ed3_body player) {
    ed3_character_hit hit;
    if (!ed3_character_get_hits(world, player, &hit, 1) || hit.normal.y > 0.5F) return;
    printf("It runs into the %s at %.0f m/s, and jumps.\n", ed3_body_get_name(world, hit.collider.body),
           (double)hit.speed);
    ed3_character_jump(world, player, 5);
}

int main(void) {
    ed3_world *world = ed3_world_create(NULL, NULL);
    if (!world) return 1;
    add_block(world, "road", -2, 0);
    add_block(world, "kerb", 2, 0.2);
    add_block(world, "wall", 5, 1.2);

    ed3_body player = add_body(world, "player", ED_KINEMATIC, (ed3_point){0, 0, 0});
    ed3_character_def def;
    ed3_character_def_init(&def);
    ed3_body_set_character(world, player, &def);
    ed3_character_move(world, player, (ed3_vec){4, 0, 0});

    ed3_body ground = {0};
    for (int step = 0; step < 180; ++step) {
        ed3_world_step(world, 1.0F / 60);
        const ed3_character_state state = ed3_character_get_state(world, player);
        if (!state.is_grounded) continue;
        if (state.ground.body.id != ground.id)
            printf("It is on the %s.\n", ed3_body_get_name(world, state.ground.body));
        ground = state.ground.body;
        jump_if_blocked(world, player);
    }
    ed3_world_destroy(world);
    return 0;
}
