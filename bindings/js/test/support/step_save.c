// step_save DIMENSIONS FILE STEPS: loads a save with the native library, steps it, and prints its hash.
#include <eider/eider.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t hash_2d(const char *path, long steps) {
    ed2_world *world = ed2_world_create(NULL, NULL);
    ed_status status = ed2_world_load_file(world, path);
    while (status == ED_OK && steps-- > 0)
        status = ed2_world_step(world, 1.0F / 60);
    const uint64_t hash = status == ED_OK ? ed2_world_hash(world) : 0;
    ed2_world_destroy(world);
    return hash;
}

static uint64_t hash_3d(const char *path, long steps) {
    ed3_world *world = ed3_world_create(NULL, NULL);
    ed_status status = ed3_world_load_file(world, path);
    while (status == ED_OK && steps-- > 0)
        status = ed3_world_step(world, 1.0F / 60);
    const uint64_t hash = status == ED_OK ? ed3_world_hash(world) : 0;
    ed3_world_destroy(world);
    return hash;
}

int main(int count, char **words) {
    if (count != 4) return 2;
    const uint64_t hash = (words[1][0] == '2' ? hash_2d : hash_3d)(words[2], strtol(words[3], NULL, 10));
    printf("%016" PRIx64, hash);
    return hash == 0;
}
