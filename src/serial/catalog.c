// The assets that a stream has met. A reference to one is 0 for none, its number, or NEW_ASSET and then its
// content. An asset gets the next number where its content ends.
#include "base/hash.h"
#include "serial/stream.h"

#define NEW_ASSET UINT32_MAX

// Returns the block's slot in the hash table, or the empty one for it. Addresses decide nothing that is
// written.
static known_asset_t *find_slot(known_asset_t *table, uint32_t size, const void *block) {
    ASSERT(size && !(size & (size - 1)));
    uint32_t at = (uint32_t)(hash_word(0, (uintptr_t)block) >> 32) & (size - 1);
    while (table[at].block && table[at].block != block)
        at = (at + 1) & (size - 1);
    return &table[at];
}

static bool reserve_slot(stream_t *stream) {
    if (2 * (stream->asset_count + 1) <= stream->assets.count) return true;
    ARRAY(known_asset_t) larger = {0};
    if (!EXTEND(&stream->heap, larger, max_u32(2 * stream->assets.count, 16))) return false;
    for (uint32_t i = 0; i < stream->assets.count; ++i) {
        const known_asset_t known = stream->assets.data[i];
        if (known.block) *find_slot(larger.data, larger.count, known.block) = known;
    }
    RELEASE(&stream->heap, stream->assets);
    stream->assets.raw = larger.raw;
    return true;
}

static void write_asset(stream_t *stream, const char *field, content_fn *content, const void *block) {
    const bool may_be_known = block && stream->asset_count;
    const uint32_t number =
        may_be_known ? find_slot(stream->assets.data, stream->assets.count, block)->number : 0;
    serialize_integer(stream, field, block && !number ? NEW_ASSET : number, 4, NEW_ASSET);
    if (!block || number) return;
    content(stream, block);
    if (stream_allocated(stream, reserve_slot(stream))) {
        *find_slot(stream->assets.data, stream->assets.count, block) =
            (known_asset_t){block, content, ++stream->asset_count};
    }
}

static const void *read_new_asset(stream_t *stream, content_fn *content) {
    const void *block = content(stream, NULL);
    if (!stream_allocated(stream, block && RESERVE_MORE(&stream->heap, stream->assets, 1))) {
        shared_release(block);
        return NULL;
    }
    PUSH(stream->assets) = (known_asset_t){block, content, ++stream->asset_count};
    return block;
}

static const void *read_asset(stream_t *stream, const char *field, content_fn *content) {
    const uint64_t number = serialize_integer(stream, field, 0, 4, NEW_ASSET);
    if (!number) return NULL;
    if (number == NEW_ASSET) return read_new_asset(stream, content);
    if (number <= stream->asset_count && stream->assets.data[number - 1].content == content)
        return stream->assets.data[number - 1].block;
    stream_fail(stream, ED_ERROR_FORMAT, field, "is none that the save has");
    return NULL;
}

const void *serialize_asset(stream_t *stream, const char *field, content_fn *content, const void *block) {
    if (stream_reads(stream)) return read_asset(stream, field, content);
    if (!stream->is_digest) {
        write_asset(stream, field, content, block);
    } else if (serialize_flag(stream, field, block)) {
        content(stream, block);
    }
    return block;
}
