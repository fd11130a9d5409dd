#include "io/scene/export_warnings.h"

#include <stdio.h>

static const char *const texts[EXPORT_WARNING_COUNT] = {
    [WARN_USER_DATA] = "user data is left out",
    [WARN_HOOK] = "shapes will not call the contact hook",
    [WARN_NAME] = "a name that is repeated, or is not UTF-8, is changed",
    [WARN_TAG] = "what is not UTF-8 in a tag becomes question marks",
    [WARN_RANGE] = "a place or a speed beyond the limits of a file is brought within them",
    [WARN_MIX_TIE] = "mixing modes of equal priority are put in order",
    [WARN_IDLE_FIELD] = "the field of a shape that is no trigger is left out",
    [WARN_IDLE_MATERIALS] = "the list of materials of a shape that has no facets is left out",
    [WARN_CAPSULE] = "changes to a character's capsule, but for its filter, are left out",
    [WARN_PATCH] = "changes to single shapes of a tile map are left out",
    [WARN_TILE_KINDS] = "a tile map has more kinds of tile than a legend has letters, so some get material 0",
    [WARN_IDLE_TILE_MAP] = "the empty tile map of a dynamic body is left out",
    [WARN_TURNS] = "a joint's whole turns are taken off its angle, and off its limits and target",
    [WARN_GRAB_TARGET] = "the grabs on one body all get the target of the last",
    [WARN_ACTION] = "an action to come is left out, since what it acts on is gone or has changed",
    [WARN_RESTORE] = "a \"restore\" to come is left out, since its \"save\" is past",
    [WARN_FOLLOW] = "the camera follows nothing, since its body is gone",
};

void add_export_warning(writer_t *writer, export_warning_t warning, const char *name) {
    if (writer->warnings[warning].count++ == 0) writer->warnings[warning].first = name;
}

void warn_of_user_data(writer_t *writer, const entry_t *entry, const scene_item_t *items,
                       uint64_t user_data) {
    const bool is_from_loading = entry->item && user_data == (uint64_t)(entry->item - items) + 1;
    if (user_data && user_data != entry->index + 1 && !is_from_loading)
        add_export_warning(writer, WARN_USER_DATA, entry->name);
}

void report_export_warnings(const writer_t *writer, const char *path) {
    for (size_t warning = 0; warning < EXPORT_WARNING_COUNT && writer->def.warn; ++warning) {
        const size_t count = writer->warnings[warning].count;
        const char *first = writer->warnings[warning].first;
        if (!count) continue;
        char rest[48] = "";
        if (count > 1) (void)snprintf(rest, sizeof rest, " and %zu more", count - 1);
        ed_error line;
        const source_t file = {.name = path, .error = &line};
        if (first)
            fail_at(&file, ED_OK, NULL, "%s: \"%.100s\"%s", texts[warning], first, rest);
        else
            fail_at(&file, ED_OK, NULL, "%s", texts[warning]);
        writer->def.warn(writer->def.warn_context, line.message);
    }
}
