// The engine's saves and the file calls of libeider-io mean the same file by a path, in any script.
#include "base/file.h"

#include <eider/eider2d.h>
#include <stdlib.h>

static void require(bool holds, const char *what) {
    if (holds) return;
    (void)fprintf(stderr, "%s failed\n", what);
    exit(EXIT_FAILURE);
}

int main(void) {
    const char *first = "오리.eider";
    const char *second = "утка.eider";
    static char bytes[1 << 16];
    ed2_world *world = ed2_world_create(NULL, NULL);
    file_info_t info;
    require(ed2_world_save_file(world, first) == ED_OK, "saving");
    require(file_get_info(first, &info) == 0 && info.kind == FILE_IS_REGULAR, "finding");
    require(info.size == ed2_world_save_bytes(world, NULL, 0), "measuring");

    FILE *file = file_open_to_read(first);
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    require(size == info.size && fclose(file) == 0, "reading");
    require(file_write(second, "old", 3) == 0 && file_write(second, bytes, size) == 0, "replacing");
    require(ed2_world_load_file(world, second) == ED_OK, "loading");
    ed2_world_destroy(world);
    return EXIT_SUCCESS;
}
