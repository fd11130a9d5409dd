// From buffers, through views, to the numbers of an accessor. Every range is checked before it is read.
#include "io/import/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

// Items at a constant stride in a buffer.
typedef struct run {
    const uint8_t *start;
    size_t stride, count;
    size_t width; // the numbers in each
    size_t type;  // of a number
    bool is_normalized;
} run_t;

static size_t size_of_type(size_t type) {
    switch (type) {
    case BYTE:
    case UNSIGNED_BYTE: return 1;
    case SHORT:
    case UNSIGNED_SHORT: return 2;
    case UNSIGNED_INT:
    case FLOAT: return 4;
    default: return 0;
    }
}

static double load_number(const run_t *run, size_t item, size_t part) {
    const size_t size = size_of_type(run->type);
    const uint8_t *at = run->start + item * run->stride + part * size;
    if (run->type == FLOAT) return load_float(at);
    if (run->type == UNSIGNED_INT) return load_u32(at);
    const double range = size == 1 ? 0x100 : 0x10000;
    const double bits = size == 1 ? at[0] : at[0] | at[1] << 8;
    if (run->type == UNSIGNED_BYTE || run->type == UNSIGNED_SHORT)
        return run->is_normalized ? bits / (range - 1) : bits;
    const double value = bits < range / 2 ? bits : bits - range;
    return run->is_normalized ? fmax(value / (range / 2 - 1), -1) : value;
}

static bool read_buffer(gltf_t *gltf, uint32_t index, span_t *to) {
    const node_t buffer = node_item(&gltf->buffers, index);
    const node_t uri = node_member(&buffer, "uri");
    bytes_t *content = &gltf->buffer_contents[index];
    if (!uri.json && index == 0 && gltf->binary_chunk.data) {
        *to = gltf->binary_chunk;
        return true;
    }
    if (!content->data) {
        reference_t reference = {0};
        const bool done = need_key(gltf, &buffer, "uri") &&
                          reference_find(gltf->reader, &uri, true, &reference) &&
                          reference_read(gltf->reader, &uri, &reference, content);
        reference_release(&reference);
        if (!done) return false;
    }
    *to = (span_t){content->data, content->size};
    return true;
}

static bool read_view_span(gltf_t *gltf, uint32_t index, span_t *to, size_t *stride) {
    const node_t view = node_item(&gltf->views, index);
    uint32_t buffer = 0;
    size_t offset = 0;
    size_t length = 0;
    if (!need_index(gltf, &view, "buffer", &gltf->buffers, &buffer) || !need_key(gltf, &view, "byteLength") ||
        !get_size(gltf, &view, "byteLength", &length) || !get_size(gltf, &view, "byteOffset", &offset) ||
        !get_size(gltf, &view, "byteStride", stride) || !read_buffer(gltf, buffer, to))
        return false;
    if (offset + length > to->size)
        return refuse(gltf->reader, &view, "ends at byte %zu, but buffer %lu has only %zu", offset + length,
                      (unsigned long)buffer, to->size);
    *to = (span_t){to->data + offset, length};
    return true;
}

// Sets the start and the stride from an object's "bufferView" and "byteOffset".
static bool locate_run(gltf_t *gltf, const node_t *object, run_t *run) {
    const size_t item_size = run->width * size_of_type(run->type);
    uint32_t index = 0;
    size_t offset = 0;
    span_t view = {0};
    run->stride = 0;
    if (!need_index(gltf, object, "bufferView", &gltf->views, &index) ||
        !get_size(gltf, object, "byteOffset", &offset) || !read_view_span(gltf, index, &view, &run->stride))
        return false;
    if (run->stride == 0) run->stride = item_size;
    if (run->stride < item_size)
        return refuse(gltf->reader, object, "has items of %zu bytes, but its view's \"byteStride\" is %zu",
                      item_size, run->stride);
    const uint64_t end = offset + (run->count ? (uint64_t)(run->count - 1) * run->stride + item_size : 0);
    if (end > view.size)
        return refuse(gltf->reader, object, "ends at byte %llu, but its view has only %zu",
                      (unsigned long long)end, view.size);
    run->start = view.data + offset;
    return true;
}

static bool read_number_type(const gltf_t *gltf, const node_t *object, size_t *to) {
    const node_t node = node_member(object, "componentType");
    return need_key(gltf, object, node.key) && get_size(gltf, object, node.key, to) &&
           (size_of_type(*to) || refuse(gltf->reader, &node, "%zu is not a type of number", *to));
}

static bool read_layout(const gltf_t *gltf, const node_t *accessor, run_t *run) {
    const node_t type = node_member(accessor, "type");
    const char *wanted = run->width == 1 ? "SCALAR" : "VEC3";
    const char *name = "";
    if (!need_key(gltf, accessor, "type") || !read_text(gltf->reader, &type, &name)) return false;
    if (strcmp(name, wanted) != 0)
        return refuse(gltf->reader, &type, "must be %s for its use, not \"%.40s\"", wanted, name);
    return read_number_type(gltf, accessor, &run->type) && need_key(gltf, accessor, "count") &&
           get_size(gltf, accessor, "count", &run->count) &&
           get_flag(gltf, accessor, "normalized", &run->is_normalized);
}

static void copy_item(const run_t *run, size_t item, double *to) {
    for (size_t part = 0; part < run->width; ++part)
        to[part] = load_number(run, item, part);
}

static bool apply_sparse(gltf_t *gltf, const node_t *accessor, const run_t *dense, double *numbers) {
    const node_t sparse = node_member(accessor, "sparse");
    const node_t index_node = node_member(&sparse, "indices");
    const node_t value_node = node_member(&sparse, "values");
    run_t indices = {.width = 1};
    run_t values = *dense;
    if (!sparse.json) return true;
    if (!need_key(gltf, &sparse, "count") || !get_size(gltf, &sparse, "count", &indices.count)) return false;
    if (indices.count > dense->count)
        return refuse(gltf->reader, &sparse, "has more items than its accessor");
    values.count = indices.count;
    if (!read_number_type(gltf, &index_node, &indices.type) || !locate_run(gltf, &index_node, &indices) ||
        !locate_run(gltf, &value_node, &values))
        return false;
    for (size_t i = 0; i < indices.count; ++i) {
        const double index = load_number(&indices, i, 0);
        if (!(index >= 0 && index < (double)dense->count))
            return refuse(gltf->reader, &index_node, "names item %g, but there are %zu", index, dense->count);
        copy_item(&values, i, numbers + (size_t)index * dense->width);
    }
    return true;
}

static bool check_finite(const gltf_t *gltf, const node_t *accessor, const run_t *run,
                         const double *numbers) {
    for (size_t i = 0; i < run->count * run->width; ++i)
        if (!isfinite(numbers[i]))
            return refuse(gltf->reader, accessor, "item %zu is not a finite number", i / run->width);
    return true;
}

double *read_accessor(gltf_t *gltf, uint32_t index, size_t width, size_t *count) {
    const node_t accessor = node_item(&gltf->accessors, index);
    run_t run = {.width = width};
    const bool is_all_sparse = key_given(&accessor, "sparse") && !key_given(&accessor, "bufferView");
    if (!read_layout(gltf, &accessor, &run) || (!is_all_sparse && !locate_run(gltf, &accessor, &run)) ||
        !spend_items(gltf->reader, &accessor, (width == 3 ? run.count : run.count / 3) + 1))
        return NULL;
    double *numbers = calloc(run.count + 1, width * sizeof *numbers);
    if (!numbers) {
        fail_memory(gltf->reader->source);
        return NULL;
    }
    for (size_t i = 0; run.start && i < run.count; ++i)
        copy_item(&run, i, numbers + i * width);
    *count = run.count;
    if (apply_sparse(gltf, &accessor, &run, numbers) && check_finite(gltf, &accessor, &run, numbers))
        return numbers;
    free(numbers);
    return NULL;
}
