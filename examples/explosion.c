// Sets off a grenade among crates, one of them behind a wall, and deals damage from the hits.
#include <eider/eider.h>
#include <stdio.h>

enum { MAX_HITS = 16 };
static const float radius = 5;

static void add_box(ed2_world *world, const char *name, ed_body_type type, ed2_point position, ed2_vec size) {
    ed2_body_def body_def;
    ed2_body_def_init(&body_def);
    body_def.name = name;
    body_def.type = type;
    body_def.position = position;
    ed2_body body = ed2_body_create(world, &body_def);

    ed2_shape_def shape_def;
    ed2_shape_def_init(&shape_def);
    shape_def.geometry = ed2_geometry_box(size);
    shape_def.density = 20;
    ed2_shape_create(world, body, &shape_def);
}

int main(void) {
    ed2_world *world = ed2_world_create(NULL, NULL);
    if (!world) return 1;
    add_box(world, "near crate", ED_DYNAMIC, (ed2_point){1.5, 0}, (ed2_vec){1, 1});
    add_box(world, "far crate", ED_DYNAMIC, (ed2_point){0, 4.5}, (ed2_vec){1, 1});
    add_box(world, "hidden crate", ED_DYNAMIC, (ed2_point){-2.5, 0}, (ed2_vec){1, 1});
    add_box(world, "wall", ED_STATIC, (ed2_point){-1, 0}, (ed2_vec){0.2F, 4});

    ed2_explosion_def grenade;
    ed2_explosion_def_init(&grenade);
    grenade.force = 200;
    grenade.radius = radius;
    grenade.occlusion = true;

    ed2_explosion_hit hits[MAX_HITS];
    const size_t count = ed2_world_explode(world, &grenade, hits, MAX_HITS);
    for (size_t i = 0; i < count && i < MAX_HITS; ++i) {
        const float damage = 100 * hits[i].exposure * (1 - hits[i].distance / radius);
        printf("The %s is %.1f m away and takes %.0f damage.\n", ed2_body_get_name(world, hits[i].body),
               hits[i].distance, damage);
    }
    ed2_world_destroy(world);
    return 0;
}
