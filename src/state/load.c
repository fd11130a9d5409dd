// Reading a save. Sections are found by tag, so their order in the file does not matter.
#include "serial/envelope.h"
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

static bool is_cache(const section_format_t *format) {
    return format->role == SECTION_CACHE || format->role == SECTION_SOLVER_CACHE;
}

static void span_sections(const loader_t *loader) {
    stream_enter(loader->stream, "the save", NO_INDEX, NO_INDEX);
    loader->stream->at = loader->start;
    loader->stream->end = loader->end;
}

// Returns whether the file has the section. Having it twice is a failure.
static bool find_section(const loader_t *loader, const char *tag, section_span_t *found) {
    span_sections(loader);
    uint32_t count = 0;
    for (section_span_t span; section_skip(loader->stream, &span);) {
        if (strcmp(span.tag, tag) != 0) continue;
        *found = span;
        count += 1;
    }
    if (count > 1) stream_fail(loader->stream, ED_ERROR_FORMAT, NULL, "has the section %s twice", tag);
    return count && stream_ok(loader->stream);
}

static bool is_known(const world_t *world, const char *tag, uint32_t version) {
    for (uint32_t i = 0; i < world->sections.count; ++i) {
        const section_format_t *format = &world->sections.data[i]->format;
        if (strcmp(format->tag, tag) == 0 && format->since <= version) return true;
    }
    return false;
}

// An unknown cache is of another revision, and is skipped. Unknown state would be lost, and so is refused.
static void refuse_unknown_state(const loader_t *loader, const world_t *world) {
    stream_t *stream = loader->stream;
    span_sections(loader);
    for (section_span_t span; section_skip(stream, &span);) {
        if ((span.tag[0] >= 'a' && span.tag[0] <= 'z') || is_known(world, span.tag, stream->version))
            continue;
        for (int i = 0; i < TAG_SIZE; ++i)
            if (span.tag[i] < ' ' || span.tag[i] > '~') span.tag[i] = '?';
        stream_fail(stream, ED_ERROR_FORMAT, NULL, "has a section %s, which format %u does not", span.tag,
                    stream->version);
    }
}

static bool has_solver_caches(const loader_t *loader, const world_t *world) {
    for (uint32_t i = 0; i < world->sections.count; ++i) {
        const section_format_t *format = &world->sections.data[i]->format;
        section_span_t span;
        if (format->role == SECTION_SOLVER_CACHE && !find_section(loader, format->tag, &span)) return false;
    }
    return true;
}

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
    const bool is_there = find_section(loader, section->format.tag, &span);
    stream_enter(stream, section->format.tag, NO_INDEX, NO_INDEX);
    if (!stream_require(stream, is_there || is_cache(&section->format), "is missing") || !is_there) return;
    stream->at = span.start;
    stream->end = span.end;
    section->serialize(stream, world);
    stream_require(stream, stream->at == stream->end, "is followed by bytes that belong to nothing");
    if (is_cache(&section->format) && stream->status == ED_ERROR_FORMAT) stream->status = ED_ERROR_CORRUPT;
}

static void read_sections(stream_t *stream, world_t *world, bool uses_caches) {
    loader_t loader = {stream, stream->at, stream->end, .uses_caches = uses_caches};
    refuse_unknown_state(&loader, world);
    loader.uses_solver_caches = uses_caches && has_solver_caches(&loader, world);
    for (uint32_t i = 0; i < world->sections.count && stream_ok(stream); ++i) {
        const section_t *section = world->sections.data[i];
        if (is_wanted(&loader, &section->format)) read_section(&loader, world, section);
    }
    section_span_t span;
    const bool has_free_lists = find_section(&loader, FREE_SLOTS_TAG, &span) && uses_caches;
    if (!stream_ok(stream)) return;
    if (!has_free_lists) world_list_free_slots(world);
    const violation_t flaw = world_find_violation(world);
    if (flaw.what) stream_fail(stream, ED_ERROR_CORRUPT, NULL, "has %s %u", flaw.what, flaw.index);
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
    const bool uses_caches = envelope_open(&opened, DIM);
    if (!stream_ok(&opened)) return opened;
    stream_t stream = read_into(world, opened, uses_caches);
    if (stream.status == ED_ERROR_CORRUPT && uses_caches) stream = read_into(world, opened, false);
    if (stream.status == ED_ERROR_CORRUPT) stream.status = ED_ERROR_FORMAT;
    return stream;
}
