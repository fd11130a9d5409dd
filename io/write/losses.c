// What a file cannot say. Each kind is told once, with the first thing that it befell.
#include "io/write/writer.h"

#include <stdio.h>

static const char *const texts[LOSS_COUNT] = {
    [LOSS_USER_DATA] = "user data is left out",
    [LOSS_HOOK] = "shapes will not call the contact hook",
    [LOSS_NAME] = "a name that is repeated, or is not UTF-8, is changed",
    [LOSS_TAG] = "what is not UTF-8 in a tag becomes question marks",
    [LOSS_RANGE] = "a place or a speed beyond the limits of a file is brought within them",
    [LOSS_MIX_TIE] = "mixing modes of equal priority are put in order",
    [LOSS_IDLE_FIELD] = "the field of a shape that is no trigger is left out",
    [LOSS_IDLE_MATERIALS] = "the list of materials of a shape that has no facets is left out",
    [LOSS_CAPSULE] = "changes to a character's capsule, but for its filter, are left out",
    [LOSS_PATCH] = "changes to single shapes of a tile map are left out",
    [LOSS_TILE_KINDS] = "a tile map has more kinds of tile than a legend has letters, so some get material 0",
    [LOSS_IDLE_TILE_MAP] = "the empty tile map of a dynamic body is left out",
    [LOSS_TURNS] = "a joint's whole turns are taken off its angle, and off its limits and target",
    [LOSS_GRAB_TARGET] = "the grabs on one body all get the target of the last",
    [LOSS_ACTION] = "an action to come is left out, since what it acts on is gone or has changed",
    [LOSS_RESTORE] = "a \"restore\" to come is left out, since its \"save\" is past",
    [LOSS_FOLLOW] = "the camera follows nothing, since its body is gone",
};

void note_loss(writer_t *writer, loss_t loss, const char *name) {
    if (writer->losses[loss].count++ == 0) writer->losses[loss].first = name;
}

void note_user_data(writer_t *writer, const entry_t *entry, const scene_item_t *items, uint64_t user_data) {
    const bool is_from_loading = entry->item && user_data == (uint64_t)(entry->item - items) + 1;
    if (user_data && user_data != entry->place + 1 && !is_from_loading)
        note_loss(writer, LOSS_USER_DATA, entry->name);
}

void report_losses(const writer_t *writer, const char *path) {
    for (size_t loss = 0; loss < LOSS_COUNT && writer->def.warn; ++loss) {
        const size_t count = writer->losses[loss].count;
        const char *first = writer->losses[loss].first;
        if (!count) continue;
        char rest[48] = "";
        if (count > 1) (void)snprintf(rest, sizeof rest, " and %zu more", count - 1);
        ed_error line;
        const source_t file = {.name = path, .error = &line};
        if (first)
            fail_at(&file, ED_OK, NULL, "%s: \"%.100s\"%s", texts[loss], first, rest);
        else
            fail_at(&file, ED_OK, NULL, "%s", texts[loss]);
        writer->def.warn(writer->def.warn_context, line.message);
    }
}
