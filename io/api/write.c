// The public calls that write a scene file.
#include "base/file.h"
#include "io/json/printer.h"
#include "io/root/dimension.h"
#include "io/scene/definition.h"
#include "io/scene/export_warnings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WRITE_DEF_KIND 0x45445752U

static void print_warning(void *context, const char *text) {
    (void)context;
    (void)fprintf(stderr, "eider: warning: %s\n", text);
}

static ed_scene_write_def default_def(void) {
    return (ed_scene_write_def){.header = {sizeof(ed_scene_write_def), WRITE_DEF_KIND},
                                .warn = print_warning};
}

void ed_scene_write_def_init_sized(ed_scene_write_def *def, size_t size) {
    const ed_scene_write_def defaults = default_def();
    definition_init(def, size, &defaults.header);
}

static bool complete_def(const char *call, const ed_scene_write_def *given, ed_scene_write_def *def,
                         ed_error *error) {
    *def = default_def();
    if (!definition_read(call, "ed_scene_write_def_init", (const ed_def_header *)given, &def->header, error))
        return false;
    return def->time_step == 0 ||
           (def->time_step >= ED_MIN_TIME_STEP && def->time_step <= ED_MAX_TIME_STEP) ||
           report_error(error, ED_ERROR_OUT_OF_RANGE, "%s: def.time_step must be 0, or from %g to %g, not %g",
                        call, (double)ED_MIN_TIME_STEP, (double)ED_MAX_TIME_STEP, (double)def->time_step);
}

// Returns the text of the scene, from malloc, or null when out of memory.
static char *make_text(writer_t *writer, const dimension_t *dimension, size_t *length) {
    json_object *root = json_object_new_object();
    if (root) dimension->write(writer, root);
    char *text = root && !writer->out_of_memory ? print_json(root, length) : NULL;
    json_object_put(root);
    return text;
}

// Loads the text as a check, so that no file is written that would not open.
static bool check_text(const source_t *file, const char *text, size_t length) {
    ed_error engine_error;
    ed_scene_destroy(ed_scene_load_memory(text, length, "the draft", NULL, &engine_error));
    if (engine_error.status == ED_OK) return true;
    if (engine_error.status == ED_ERROR_OUT_OF_MEMORY) return fail_memory(file);
    return fail_at(file, ED_ERROR_FORMAT, NULL, "is not written, since it would not load: %s",
                   engine_error.message);
}

static void write_file(writer_t *writer, const dimension_t *dimension, const source_t *file) {
    size_t length = 0;
    char *text = make_text(writer, dimension, &length);
    if (!text) {
        fail_memory(file);
    } else if (check_text(file, text, length)) {
        const int error = file_write(file->name, text, length);
        if (!error)
            report_export_warnings(writer, file->name);
        else
            fail_at(file, ED_ERROR_FILE, NULL, "cannot be written: %s", strerror(error));
    }
    free(text);
    writer_release(writer);
}

// `subject` names the first argument.
static ed_status write_world(const char *call, const char *subject, writer_t writer,
                             const dimension_t *dimension, const char *path, const ed_scene_write_def *def,
                             ed_error *error) {
    ed_error unwanted;
    if (!error) error = &unwanted;
    *error = (ed_error){.status = ED_OK};
    if (!writer.world || !path)
        report_error(error, ED_ERROR_NULL, "%s: %s is null", call, writer.world ? "path" : subject);
    else if (complete_def(call, def, &writer.def, error))
        write_file(&writer, dimension, &(source_t){.name = path, .error = error});
    return error->status;
}

ed_status ed_scene_write(const ed_scene *scene, const char *path, const ed_scene_write_def *def,
                         ed_error *error) {
    const writer_t writer = {.world = scene ? scene->world : NULL, .scene = scene};

    return write_world(__func__, "scene", writer, scene ? scene->dimension : NULL, path, def, error);
}

ed_status ed2_world_write_scene(const ed2_world *world, const char *path, const ed_scene_write_def *def,
                                ed_error *error) {
    return write_world(__func__, "world", (writer_t){.world = world}, &ed2__io_scene_dimension, path, def,
                       error);
}

ed_status ed3_world_write_scene(const ed3_world *world, const char *path, const ed_scene_write_def *def,
                                ed_error *error) {
    return write_world(__func__, "world", (writer_t){.world = world}, &ed3__io_scene_dimension, path, def,
                       error);
}
