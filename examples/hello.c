// Drops a ball on a floor, and says when it lands and where it rests.
#include <eider/eider.h>
#include <stdio.h>

static ed3_body add_body(ed3_world *world, ed_body_type type, double height, ed3_geometry geometry) {
    ed3_body_def body_def;
    ed3_body_def_init(&body_def);
    body_def.type = type;
    body_def.position.y = height;
    ed3_body body = ed3_body_create(world, &body_def);

    ed3_shape_def shape_def;
    ed3_shape_def_init(&shape_def);
    shape_def.geometry = geometry;
    ed3_shape_create(world, body, &shape_def);
    return body;
}

int main(void) {
    ed3_world *world = ed3_world_create(NULL, NULL);
    if (!world) return 1;
    add_body(world, ED_STATIC, 0, ed3_geometry_plane());
    ed3_body ball = add_body(world, ED_DYNAMIC, 5.4, ed3_geometry_sphere(0.5F));

    for (int step = 1; step <= 180; ++step) {
        ed3_world_step(world, 1.0F / 60);
        size_t count = 0;
        const ed3_collision_event *events = ed3_world_get_collision_events(world, &count);
        for (size_t i = 0; i < count; ++i)
            if (events[i].type == ED_EVENT_ENTER) printf("The ball lands after %.1f s.\n", step / 60.0);
    }
    printf("It rests at a height of %.2f m.\n", ed3_body_get_position(world, ball).y);
    ed3_world_destroy(world);
    return 0;
}
