// `eider demos`: lists the scenes that come with Eider.
#include "tools/command.h"
#include "tools/shipped.h"

#include <dirent.h>
#include <eider/io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] = "eider demos\n"
                           "  A demo's name may stand for any SCENE, as in: eider view duck-pond\n";

static int is_demo(const struct dirent *file) {
    const char *ending = strchr(file->d_name, '.');
    return ending && ending > file->d_name && strcmp(ending, DEMO_ENDING) == 0;
}

static exit_status_t print_demo(const char *folder, const char *file) {
    char path[2 * PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", folder, file);
    ed_error error;
    ed_scene *scene = ed_scene_load(path, NULL, &error);
    if (!scene) return complain(&error);
    const char *description = ed_scene_get_view(scene).description;
    printf("%-18.*s %dD  %s\n", (int)strcspn(file, "."), file, ed_scene_get_dimensions(scene),
           description ? description : "");
    ed_scene_destroy(scene);
    return STATUS_DONE;
}

static exit_status_t list_demos(int count, char **arguments) {
    if (count > 0) return complain_of_usage("demos takes no arguments, not \"%s\"", arguments[0]);
    char folder[PATH_SIZE];
    struct dirent **files = NULL;
    const int file_count = find_demo_folder(folder) ? scandir(folder, &files, is_demo, alphasort) : -1;
    if (file_count < 0) {
        fputs("eider: the demos were not found. They belong in share/eider/scenes, beside bin\n", stderr);
        return STATUS_FAILED;
    }
    exit_status_t status = STATUS_DONE;
    for (int i = 0; i < file_count; ++i) {
        if (print_demo(folder, files[i]->d_name) != STATUS_DONE) status = STATUS_FAILED;
        free(files[i]);
    }
    free(files);
    printf("\nTheir files are in %s\n", folder);
    return status;
}

const command_t demos_command = {"demos", "list the scenes that come with Eider", help, list_demos};
