// libeider-io and the engine's saves mean the same file by a path, in any script.
#include "io/json/paths.h"

#include <eider/eider2d.h>
#include <stdlib.h>

static void require(bool holds, const char *what) {
    if (holds) return;
    perror(what);
    exit(EXIT_FAILURE);
}

int main(void) {
    const char *first = "오리.eider";
    const char *second = "утка.eider";
    ed2_world *world = ed2_world_create(NULL, NULL);
    struct stat facts;
    require(ed2_world_save_file(world, first) == ED_OK, "saving");
    require(path_get_facts(first, &facts) && S_ISREG(facts.st_mode), "finding");
    require((size_t)facts.st_size == ed2_world_save_bytes(world, NULL, 0), "measuring");

    FILE *file = path_open(second, "wb");
    require(file && fclose(file) == 0, "making");
    char *target = path_follow(second);
    require(target && path_rename(first, target), "replacing");
    require(ed2_world_load_file(world, second) == ED_OK && !path_get_facts(first, &facts), "loading");
    require(path_remove(second) && !path_open(second, "rb"), "removing");
    free(target);
    ed2_world_destroy(world);
    return EXIT_SUCCESS;
}
