// A walking player throws an arcade boomerang through a coin, and catches it.
#include <eider/eider.h>
#include <stdio.h>

static ed2_body add_trigger(ed2_world *world, const char *name, ed_body_type type, double x) {
    ed2_body_def body_def;
    ed2_body_def_init(&body_def);
    body_def.name = name;
    body_def.type = type;
    body_def.position.x = x;
    ed2_body body = ed2_body_create(world, &body_def);

    ed2_shape_def shape_def;
    ed2_shape_def_init(&shape_def);
    shape_def.geometry = ed2_geometry_circle(0.25F);
    shape_def.response = ED_RESPONSE_TRIGGER;
    ed2_shape_create(world, body, &shape_def);
    return body;
}

static void tell(const ed2_world *world, const ed2_boomerang_event *event) {
    switch (event->type) {
    case ED_BOOMERANG_PASS: printf("It passes the %s.\n", ed2_body_get_name(world, event->other.body)); break;
    case ED_BOOMERANG_TURN: printf("It turns %.0f m out.\n", event->position.x); break;
    case ED_BOOMERANG_CATCH: printf("The %s catches it.\n", ed2_body_get_name(world, event->thrower)); break;
    case ED_BOOMERANG_LOST: puts("It is lost."); break;
    }
}

int main(void) {
    ed2_world *world = ed2_world_create(NULL, NULL);
    if (!world) return 1;
    ed2_body player = add_trigger(world, "player", ED_KINEMATIC, 0);
    ed2_body boomerang = add_trigger(world, "boomerang", ED_DYNAMIC, 0);
    add_trigger(world, "coin", ED_STATIC, 3);
    ed2_body_set_velocity(world, player, (ed2_vec){0, 2});

    ed2_boomerang_def def;
    ed2_boomerang_def_init(&def);
    def.thrower = player;
    def.direction = (ed2_vec){1, 0};
    def.range = 8;
    def.disable_when_caught = true;
    ed2_boomerang_throw(world, boomerang, &def);

    while (ed2_boomerang_get_phase(world, boomerang) != ED_BOOMERANG_READY) {
        ed2_world_step(world, 1.0F / 60);
        size_t count = 0;
        const ed2_boomerang_event *events = ed2_world_get_boomerang_events(world, &count);
        for (size_t i = 0; i < count; ++i)
            tell(world, &events[i]);
    }
    ed2_world_destroy(world);
    return 0;
}
