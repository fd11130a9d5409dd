// `eider convert`: loads a file, perhaps steps it, and writes its world as a scene file.
#include "tools/options.h"
#include "tools/report.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char help[] = "eider convert FILE -o OUT.json [OPTIONS]\n"
                           "  -o FILE       the scene file to write, or replace\n"
                           "  --steps N     how many steps to take first (0)\n"
                           "  --threads T   how many threads to use, from 1 to 64 (1)\n";

// Such a name would promise what the file is not, and may be that of the model itself.
static bool is_named_as_model(const char *path) {
    static const char *const endings[] = {".gltf", ".glb", ".obj", ".stl"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(endings); ++i)
        if (strcasecmp(dot, endings[i]) == 0) return true;
    return false;
}

static exit_status_t write_scene(const ed_scene *scene, const char *path) {
    ed_error error;
    if (ed_scene_write(scene, path, NULL, &error) == ED_OK) return STATUS_DONE;
    complain(&error);
    return STATUS_FAILED;
}

static exit_status_t start_convert(int count, char **arguments) {
    run_t run = {.options.threads = 1};
    const char *output = NULL;
    const option_t options[] = {
        {"-o", .text = &output},
        {"--steps", .number = &run.options.steps, .low = 0, .high = MAX_RUN_STEPS},
        {"--threads", .number = &run.options.threads, .low = 1, .high = ED_MAX_THREADS},
    };
    exit_status_t status = read_options(count, arguments, options, COUNT_OF(options), &run.options.path);
    if (status != STATUS_DONE) return status;
    if (!output || !*output) return complain_of_usage("a file to write is needed, as in: -o out.json");
    if (is_named_as_model(output))
        return complain_of_usage("only scene files can be written, so \"%s\" should end in .json", output);
    status = run_in_silence(&run);
    if (status == STATUS_DONE) status = write_scene(run.scene, output);
    ed_scene_destroy(run.scene);
    return status;
}

const command_t convert_command = {
    "convert", "write a scene or a model as a scene file, perhaps after some steps", help, start_convert};
