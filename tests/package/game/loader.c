// Loads a scene, and prints how fast its one body falls after a second.
#include <eider/io.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *text = "{\"dimensions\": 2, \"gravity\": [0, -4], \"bodies\": [{\"name\": \"stone\"}]}";
    ed_error error;
    ed_scene *scene = ed_scene_load_memory(text, strlen(text), NULL, NULL, &error);
    if (!scene) {
        fputs(error.message, stderr);
        return 1;
    }
    ed2_world *world = ed2_scene_get_world(scene);
    for (int step = 0; step < 64; ++step)
        ed2_world_step(world, 1.0F / 64);
    printf("%f\n", (double)ed2_body_get_velocity(world, ed2_scene_get_body(scene, 0)).y);
    ed_scene_destroy(scene);
    return 0;
}
