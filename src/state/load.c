// Reading a save. Sections are found by tag, so their order in the file does not matter.
#include "serial/header.h"
#include "state/lifetime.h"
#include "state/save.h"
#include "state/sections.h"
#include "state/snapshot.h"
#include "state/validate.h"

#include <string.h>

typedef struct loader {
    stream_t *stream;
    size_t start, end; // of the sections
    bool uses_caches, uses_solver_caches;
} loader_t;

static void rewind_to_sections(const loader_t *loader) {
    stream_enter(loader->stream, "the save", NO_INDEX, NO_INDEX);
    loader->stream->at = loader->start;
    loader->stream->end = loader->end;
}

// Returns how many sections of the file have this tag. `found` gets the last of them.
static uint32_t find_sections(const loader_t *loader, const char *tag, section_span_t *found) {
    rewind_to_sections(loader);
    uint32_t count = 0;
    for (section_span_t span; section_skip(loader->stream, &span);) {
        if (strcmp(span.tag, tag) != 0) continue;
        *found = span;
        count += 1;
    }
    return count;
}

// ---- Which sections the file has

static bool is_known(const world_t *world, const char *tag, uint32_t version) {
    for (uint32_t i = 0; i < world->sections.count; ++i) {
        const section_format_t *format = &world->sections.data[i]->format;
        if (strcmp(format->tag, tag) == 0) return format->since <= version;
    }
    return false;
}

// An unknown cache is of another revision, and is skipped. Unknown state would be lost, and so is refused.
static void refuse_unknown_state(const loader_t *loader, const world_t *world) {
    stream_t *stream = loader->stream;
    rewind_to_sections(loader);
    for (section_span_t span; section_skip(stream, &span);) {
        if (tag_is_of_cache(span.tag) || is_known(world, span.tag, stream->version)) continue;
        for (int i = 0; i < TAG_SIZE; ++i)
            if (span.tag[i] < ' ' || span.tag[i] > '~') span.tag[i] = '?';
        stream_fail(stream, ED_ERROR_FORMAT, NULL, "has a section %s, which format %u does not", span.tag,
                    stream->version);
    }
}

// Checks that the file has each section of its version once, though it may lack a cache. Returns whether it
// has all the solver's caches.
static bool count_sections(const loader_t *loader, const world_t *world) {
    stream_t *stream = loader->stream;
    bool has_solver_caches = true;
    for (uint32_t i = 0; i < world->sections.count; ++i) {
        const section_format_t *format = &world->sections.data[i]->format;
        const bool is_due = format->since <= stream->version;
        section_span_t span;
        const uint32_t count = is_due ? find_sections(loader, format->tag, &span) : 0;
        if (count > 1) stream_fail(stream, ED_ERROR_FORMAT, NULL, "has the section %s twice", format->tag);
        if (!count && is_due && !section_is_cache(format))
            stream_fail(stream, ED_ERROR_FORMAT, NULL, "is missing the section %s", format->tag);
        if (!count && format->role == SECTION_SOLVER_CACHE) has_solver_caches = false;
    }
    return has_solver_caches;
}

// ---- Reading them

// A section that is not read leaves its part of the new world as it was made.
static bool is_wanted(const loader_t *loader, const section_format_t *format) {
    if (format->since > loader->stream->version) return false;
    if (format->role == SECTION_SOLVER_CACHE) return loader->uses_solver_caches;
    if (format->role == SECTION_FALLBACK) return !loader->uses_solver_caches;
    return format->role == SECTION_STATE || loader->uses_caches;
}

// A fault in a cache becomes ED_ERROR_CORRUPT, on which the caller tries again without the caches.
static void read_section(const loader_t *loader, world_t *world, const section_t *section) {
    stream_t *stream = loader->stream;
    section_span_t span;
    if (!find_sections(loader, section->format.tag, &span)) return;
    stream_enter(stream, section->format.tag, NO_INDEX, NO_INDEX);
    stream->at = span.start;
    stream->end = span.end;
    section->serialize(stream, world);
    stream_enter(stream, section->format.tag, NO_INDEX, NO_INDEX);
    stream_require(stream, stream->at == stream->end, "is followed by bytes that belong to nothing");
    if (section_is_cache(&section->format) && stream->status == ED_ERROR_FORMAT)
        stream->status = ED_ERROR_CORRUPT;
}

static void read_sections(stream_t *stream, world_t *world, bool uses_caches) {
    loader_t loader = {stream, stream->at, stream->end, .uses_caches = uses_caches};
    refuse_unknown_state(&loader, world);
    loader.uses_solver_caches = count_sections(&loader, world) && uses_caches;
    for (uint32_t i = 0; i < world->sections.count && stream_ok(stream); ++i) {
        const section_t *section = world->sections.data[i];
        if (is_wanted(&loader, &section->format)) read_section(&loader, world, section);
    }
    if (!stream_ok(stream)) return;
    section_span_t span;
    if (!find_sections(&loader, FREE_SLOTS_TAG, &span) || !uses_caches) world_list_free_slots(world);
    const violation_t violation = world_find_violation(world);
    if (violation.what)
        stream_fail(stream, ED_ERROR_CORRUPT, NULL, "has %s %u", violation.what, violation.index);
}

static bool take_state(world_t *world, const world_t *loaded) {
    snapshot_t *snapshot = snapshot_create(loaded);
    const bool allocated = snapshot && world_restore(world, snapshot);
    if (snapshot) snapshot_destroy(snapshot);
    return allocated;
}

// The save is read into a new world, so that a failure changes nothing.
static stream_t read_into(world_t *world, stream_t stream, bool uses_caches) {
    const edn_world_def def = {.thread_count = 1, .simd = world->simd, .allocator = world->heap.allocator};
    world_t *loaded = world_create(&def, world->feature_list);
    if (!stream_allocated(&stream, loaded) || !loaded) return stream;
    read_sections(&stream, loaded, uses_caches);
    if (stream_ok(&stream)) stream_allocated(&stream, take_state(world, loaded));
    world_destroy(loaded);
    stream_release(&stream);
    return stream;
}

// Caches that contradict the state, as after a fault in the version that saved them, are dropped, so that the
// player keeps the game.
stream_t save_read(world_t *world, const uint8_t *bytes, size_t size) {
    stream_t opened = stream_make(STREAM_READ, false, world->save_version, &world->heap.allocator);
    opened.in = bytes;
    opened.end = size;
    const bool uses_caches = header_read(&opened, DIM);
    if (!stream_ok(&opened)) return opened;
    stream_t stream = read_into(world, opened, uses_caches);
    if (stream.status == ED_ERROR_CORRUPT && uses_caches) stream = read_into(world, opened, false);
    if (stream.status == ED_ERROR_CORRUPT) stream.status = ED_ERROR_FORMAT;
    return stream;
}
