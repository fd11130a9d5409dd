// Saves, the state's hash, and comparisons.
#include "state/save.h"
#include "base/file.h"
#include "check/check.h"
#include "world/labels.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct phrase {
    char text[256];
} phrase_t;

// Returns a phrase such as: friction of shape 4 on body 2 "crate" is 2, which is out of range. `name` may be
// empty.
static phrase_t describe_failure(const stream_t *stream, const char *name) {
    char index[16] = "";
    char body[24] = "";
    char quoted[56] = "";
    if (stream->index != NO_INDEX) (void)snprintf(index, sizeof index, " %u", stream->index);
    if (stream->body != NO_INDEX && strcmp(stream->record, "body") != 0)
        (void)snprintf(body, sizeof body, " on body %u", stream->body);
    if (*name) (void)snprintf(quoted, sizeof quoted, " \"%.48s\"", name);
    phrase_t phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%.24s%s%.16s%s%s%s %.112s",
                   stream->field ? stream->field : "", stream->field ? " of " : "", stream->record, index,
                   body, quoted, stream->problem);
    return phrase;
}

static bool check_stream(call_t *call, const stream_t *stream) {
    if (stream_ok(stream) || stream->status == ED_ERROR_OUT_OF_MEMORY)
        return check_memory(call, stream_ok(stream));
    return call_fail(call, stream->status, "%s", describe_failure(stream, "").text);
}

// ---- Bytes

static size_t save(call_t *call, const world_t *world, void *bytes, size_t capacity) {
    const stream_t stream = save_write(world, bytes, capacity);
    return check_stream(call, &stream) ? stream.at : 0;
}

static void load(call_t *call, world_t *world, const void *bytes, size_t size) {
    const stream_t stream = save_read(world, bytes, size);
    check_stream(call, &stream);
}

size_t edn_world_save_bytes(const edn_world *world, void *bytes, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    const size_t size = check_between_steps(&call, world) && check_buffer(&call, bytes, capacity, "bytes")
                            ? save(&call, world, bytes, capacity)
                            : 0;
    call_end(&call);
    return size;
}

ed_status edn_world_load_bytes(edn_world *world, const void *bytes, size_t size) {
    call_t call = call_on_world(__func__, world);
    if (check_buffer(&call, bytes, size, "bytes")) load(&call, world, bytes, size);
    return call_end(&call);
}

// ---- Files

static bool check_file(call_t *call, int error, const char *action, const char *path) {
    if (!error || error == ENOMEM) return check_memory(call, !error);
    if (error == EFBIG && *action == 'r')
        return call_fail(call, ED_ERROR_LIMIT, "\"%.256s\" has 2 GiB or more, which no save has", path);
    return call_fail(call, ED_ERROR_FILE, "cannot %s \"%.256s\": %s", action, path,
                     error == EINVAL ? "it is not the name of an ordinary file" : strerror(error));
}

static void save_file(call_t *call, const world_t *world, const char *path) {
    heap_t heap;
    heap_init(&heap, &world->heap.allocator);
    bytes_t bytes = {0};
    const size_t size = save(call, world, NULL, 0);
    if (size && check_memory(call, RESERVE(&heap, bytes, size)) && save(call, world, bytes.data, size))
        check_file(call, file_replace(path, bytes.data, size), "write", path);
    RELEASE(&heap, bytes);
}

ed_status edn_world_save_file(const edn_world *world, const char *path) {
    call_t call = call_on_world(__func__, world);
    if (check_between_steps(&call, world) && check_pointer(&call, path, "path"))
        save_file(&call, world, path);
    return call_end(&call);
}

typedef struct file_buffer {
    heap_t heap;
    bytes_t bytes;
} file_buffer_t;

// An empty file gets a byte too, since null would mean that memory has run out.
static void *allocate_file_buffer(void *context, size_t size) {
    file_buffer_t *buffer = context;
    if (!RESERVE(&buffer->heap, buffer->bytes, size ? size : 1)) return NULL;
    buffer->bytes.count = (uint32_t)size;
    return buffer->bytes.data;
}

static void load_file(call_t *call, world_t *world, const char *path) {
    file_buffer_t buffer = {0};
    heap_init(&buffer.heap, &world->heap.allocator);
    if (check_file(call, file_read(path, MAX_SAVE_SIZE, allocate_file_buffer, &buffer), "read", path))
        load(call, world, buffer.bytes.data, buffer.bytes.count);
    RELEASE(&buffer.heap, buffer.bytes);
}

ed_status edn_world_load_file(edn_world *world, const char *path) {
    call_t call = call_on_world(__func__, world);
    if (check_pointer(&call, path, "path")) load_file(&call, world, path);
    return call_end(&call);
}

// ---- Desyncs

uint64_t edn_world_hash(const edn_world *world) {
    call_t call = call_on_world(__func__, world);
    const uint64_t hash = call_ok(&call) ? world_hash(world) : 0;
    call_end(&call);
    return hash;
}

static edn_difference describe_difference(stream_t *stream, const world_t *a, const world_t *b) {
    edn_difference difference = {.found = true};
    const uint32_t body = strcmp(stream->record, "body") == 0 ? stream->index : stream->body;
    const world_t *owner = pool_is_live(&a->bodies.pool, body) ? a : b;
    const bool has_body = pool_is_live(&owner->bodies.pool, body);
    if (has_body) difference.body = body_handle(owner, body);
    (void)snprintf(difference.field, sizeof difference.field, "%s.%s", stream->record, stream->field);
    if (strcmp(stream->field, "exists") == 0) {
        stream->field = NULL;
        (void)snprintf(stream->problem, sizeof stream->problem, "exists, or once did, in only one world");
    }
    const phrase_t phrase = describe_failure(stream, has_body ? body_label(owner, body, LABEL_NAME) : "");
    (void)snprintf(difference.text, sizeof difference.text, "%s", phrase.text);
    return difference;
}

ed_status edn_world_compare(const edn_world *a, const edn_world *b, edn_difference *difference) {
    call_t call = call_on_world(__func__, a);
    if (check_pointer(&call, b, "b") && check_pointer(&call, difference, "difference")) {
        stream_t stream = worlds_compare(a, b);
        if (stream.status == ED_ERROR_FORMAT) {
            *difference = describe_difference(&stream, a, b);
        } else if (check_stream(&call, &stream)) {
            *difference = (edn_difference){0};
        }
    }
    return call_end(&call);
}
