// Drops a ball beside a heap of crates. It does no arithmetic that its own compiler flags could change.
#include <eider/eider.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static ed3_body add(ed3_world *world, ed_body_type type, ed3_geometry geometry, ed3_point position) {
    ed3_body_def body_def;
    ed3_body_def_init(&body_def);
    body_def.type = type;
    body_def.position = position;
    const ed3_body body = ed3_body_create(world, &body_def);

    ed3_shape_def shape_def;
    ed3_shape_def_init(&shape_def);
    shape_def.geometry = geometry;
    ed3_shape_create(world, body, &shape_def);
    return body;
}

// An engine that is compiled to assume finite numbers would take it.
static ed_status offer_nan(ed3_world *world, ed3_body body) {
    const uint32_t bits = 0x7FC00000;
    ed3_vec velocity = {0, 0, 0};
    memcpy(&velocity.x, &bits, sizeof bits);
    return ed3_body_set_velocity(world, body, velocity);
}

int main(void) {
    ed3_world_def def;
    ed3_world_def_init(&def);
    def.thread_count = 2;
    def.diagnostic = NULL;
    ed3_world *world = ed3_world_create(&def, NULL);
    add(world, ED_STATIC, ed3_geometry_plane(), (ed3_point){0, 0, 0});
    const ed3_body ball = add(world, ED_DYNAMIC, ed3_geometry_sphere(0.5F), (ed3_point){-20, 5.5, 0});
    for (int i = 0; i < 12; ++i)
        add(world, ED_DYNAMIC, ed3_geometry_box((ed3_vec){1, 1, 1}),
            (ed3_point){i * 0.25, 1 + i * 1.5, i * 0.125});

    int landing = 0;
    for (int step = 1; step <= 256; ++step) {
        ed3_world_step(world, 1.0F / 64);
        if (!landing && ed3_body_get_contacts(world, ball, NULL, 0)) landing = step;
    }
    printf("{\"version\": \"%s\", \"landing\": %d, \"height\": %f, \"nan\": \"%s\", \"hash\": \"%" PRIx64
           "\"}\n",
           ed_version(), landing, ed3_body_get_position(world, ball).y,
           ed_status_name(offer_nan(world, ball)), ed3_world_hash(world));
    ed3_world_destroy(world);
    return 0;
}
