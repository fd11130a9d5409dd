#include "tools/png.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static exit_status_t complain_of_file(const char *path, const char *cause) {
    fprintf(stderr, "eider: cannot write \"%s\": %s\n", path, cause);
    return STATUS_FAILED;
}

#ifdef EIDER_HAS_STB
#include <stb_image_write.h>

exit_status_t png_check_path(const char *path) {
    if (access(path, W_OK) == 0) return STATUS_DONE;
    if (errno != ENOENT) return complain_of_file(path, strerror(errno));
    const char *slash = strrchr(path, '/');
    char *folder = slash ? strndup(path, (size_t)(slash + 1 - path)) : strdup(".");
    const int cause = folder && access(folder, W_OK) == 0 ? 0 : errno;
    free(folder);
    return cause ? complain_of_file(path, strerror(cause)) : STATUS_DONE;
}

// stb's own writing would not notice a full disk.
static void write_bytes(void *file, void *bytes, int count) {
    fwrite(bytes, 1, (size_t)count, file);
}

exit_status_t png_write(const char *path, const trace_image_t *image) {
    FILE *file = fopen(path, "wb");
    if (!file) return complain_of_file(path, strerror(errno));
    const bool is_encoded = stbi_write_png_to_func(write_bytes, file, image->width, image->height, 4,
                                                   image->pixels, 4 * image->width);
    const bool has_failed = ferror(file);
    if (fclose(file) != 0 || has_failed) return complain_of_file(path, strerror(errno));
    return is_encoded ? STATUS_DONE : complain_of_file(path, "out of memory");
}

#else

exit_status_t png_check_path(const char *path) {
    return complain_of_file(path, "this build has no PNG writer; install libstb-dev, and build again");
}

exit_status_t png_write(const char *path, const trace_image_t *image) {
    (void)image;
    return png_check_path(path);
}

#endif
