// Warnings of what a scene file cannot express. Each kind is reported once, with the first object affected.
#pragma once

#include "io/scene/names.h"
#include "io/scene/writer.h"

void add_export_warning(writer_t *writer, export_warning_t warning, const char *name);

// Warns of user data that loading the file would not restore. `items` is the scene's list of such objects.
void warn_of_user_data(writer_t *writer, const entry_t *entry, const scene_item_t *items, uint64_t user_data);

void report_export_warnings(const writer_t *writer, const char *path);
