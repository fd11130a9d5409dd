// step_save FILE STEPS: loads a save with the native library, steps it, and prints its hash. Compiled once
// for each dimension.
#include "math/dim.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    if (count != 3) return 2;
    edn_world *world = edn_world_create(NULL, NULL);
    ed_status status = edn_world_load_file(world, words[1]);
    for (long steps = strtol(words[2], NULL, 10); status == ED_OK && steps > 0; --steps)
        status = edn_world_step(world, 1.0F / 60);
    const uint64_t hash = status == ED_OK ? edn_world_hash(world) : 0;
    edn_world_destroy(world);
    printf("%016" PRIx64, hash);
    return hash == 0;
}
