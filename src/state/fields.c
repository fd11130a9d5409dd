#include "state/fields.h"

static void serialize_word(stream_t *stream, const field_t *field, const char *label, void *value) {
    const bool is_byte = field->type == FIELD_CHOICE || field->type == FIELD_FLAGS;
    ASSERT(field->size == sizeof(uint32_t) && (!is_byte || field->max <= UINT8_MAX));
    serialize_small(stream, label, value, field->size, is_byte ? 1 : 4,
                    is_byte ? (uint32_t)field->max : UINT32_MAX);
    if (stream->is_digest) return;
    const int64_t integer = field_integer(field, value);
    const bool has_stray_bits = field->type == FIELD_FLAGS && (uint32_t)integer & ~(uint32_t)field->max;
    if (has_stray_bits || !field_is_in_range(field, (double)integer))
        stream_refuse_value(stream, label, (double)integer);
}

// A setting that does not apply was not checked, and so may hold anything.
FORCE_INLINE void serialize_value(stream_t *stream, const field_t *field, void *value, bool applies) {
    const char *label = field->label ? field->label : field->name;
    const range_t range = applies ? FROM_TO(field->min, field->max) : ANY_VALUE;
    switch (field->type) {
    case FIELD_FLOAT:
    case FIELD_VEC:
    case FIELD_DIRECTION: serialize_floats(stream, label, value, floats_in(field->size), range); break;
    case FIELD_POINT: serialize_point(stream, label, value, range); break;
    case FIELD_ROT: serialize_rot(stream, label, value); break;
    case FIELD_BOOL: serialize_small(stream, label, value, field->size, 1, 1); break;
    case FIELD_INT:
    case FIELD_UINT:
    case FIELD_CHOICE:
    case FIELD_FLAGS: serialize_word(stream, field, label, value); break;
    case FIELD_LAYERS:
    case FIELD_ID: serialize_u64(stream, label, value); break;
    case FIELD_BYTES: serialize_bytes(stream, label, value, field->size); break;
    case FIELD_RECORD: serialize_fields(stream, field->record(), value); break;
    }
}

void serialize_field(stream_t *stream, const field_t *field, void *value) {
    serialize_value(stream, field, value, true);
}

void serialize_field_span(stream_t *stream, const field_table_t *table, void *def, size_t first, size_t end) {
    const field_t *field = first == FIRST_FIELD ? table->fields : field_at(table, first);
    for (; field < table->fields + table->count && field->offset != end; ++field) {
        void *value = (char *)def + field->offset;
        if (field->flags & FIELD_NO_SAVE) continue;
        if (field->since <= stream->version || stream_has_field(stream, field->name, field->since)) {
            serialize_value(stream, field, value, field_applies(field, def));
        } else if (stream_reads(stream)) {
            memcpy(value, (const char *)table->defaults + field->offset, field->size);
        }
    }
    ASSERT(end == LAST_FIELD || field < table->fields + table->count);
}
