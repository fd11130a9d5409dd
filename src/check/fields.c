#include "check/fields.h"

#include "fields/shape.h"

#include <stdio.h>
#include <string.h>

bool def_take(call_t *call, const field_table_t *table, const void *given, void *own) {
    const bool is_read = def_read(call, given, own, table->type_name);
    memcpy(own, table->defaults, sizeof(ed_def_header));
    return is_read;
}

bool def_accept(call_t *call, const field_table_t *table, const void *given, void *own) {
    return def_take(call, table, given, own) && check_fields(call, table, own, NULL);
}

void def_give(const field_table_t *table, void *given, const void *own) {
    const ed_def_header *header = table->defaults;
    ASSERT(memcmp(own, header, sizeof *header) == 0);
    if (given) def_init(given, ((const ed_def_header *)given)->size, own);
}

// A field's name for a message, such as "material.one_way.x". Only a failure pays for making it.
typedef struct field_name {
    char text[96];
} field_name_t;

static field_name_t join_names(const char *prefix, const char *name, const char *suffix) {
    field_name_t joined;
    (void)snprintf(joined.text, sizeof joined.text, "%.40s%s%.40s%s", prefix ? prefix : "", prefix ? "." : "",
                   name, suffix);
    return joined;
}

static bool check_number(call_t *call, const field_t *field, double value, const char *prefix,
                         const char *name, const char *suffix) {
    if (field_is_in_range(field, value)) return true;
    const bool is_positive = field->min > 0 && (field->type == FIELD_FLOAT || field->type == FIELD_VEC);
    return (is_positive ? check_positive : check_range)(call, value, field->min, field->max,
                                                        join_names(prefix, name, suffix).text);
}

static void check_components(call_t *call, const field_t *field, const void *value, const char *prefix,
                             const char *name) {
    static const char *const axes[] = {".x", ".y", ".z"};
    const bool is_point = field->type == FIELD_POINT;
    const size_t count = field->size / (is_point ? sizeof(double) : sizeof(float));
    ASSERT(count <= COUNT_OF(axes));
    for (size_t i = 0; i < count && i < COUNT_OF(axes); ++i) {
        const double component = is_point ? ((const double *)value)[i] : (double)((const float *)value)[i];
        check_number(call, field, component, prefix, name, count > 1 ? axes[i] : "");
    }
}

// The message lists the row's values, which may be only some of the enumeration's.
static void refuse_choice(call_t *call, const field_t *field, uint32_t value, const char *name) {
    char words[128] = "";
    for (const choice_t *choice = field->choices; choice && choice->name; ++choice) {
        const size_t length = strlen(words);
        (void)snprintf(words + length, sizeof words - length, "%s%s", length ? ", " : ": ", choice->name);
    }
    call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s is %d, which is none of its values%s", name, (int)value,
              words);
}

static void check_word(call_t *call, const field_t *field, const void *value, const char *prefix,
                       const char *name) {
    const int64_t integer = field_integer(field, value);
    const uint32_t word = (uint32_t)integer;
    if (field->type == FIELD_INT || field->type == FIELD_UINT) {
        check_number(call, field, (double)integer, prefix, name, "");
    } else if (field->type == FIELD_CHOICE && !field_is_in_range(field, word)) {
        refuse_choice(call, field, word, join_names(prefix, name, "").text);
    } else if (field->type == FIELD_FLAGS && word & ~(uint32_t)field->max) {
        call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s is %#x, which has bits that are no %s flag",
                  join_names(prefix, name, "").text, word, field->noun);
    }
}

// The trial's failure goes nowhere. Only after one is the name made, and the check repeated on `call`.
static void check_unit(call_t *call, const field_t *field, void *value, const char *prefix,
                       const char *name) {
    call_t trial = {.name = call->name};
    if (field->type == FIELD_ROT) {
        if (!check_rot(&trial, value, name)) check_rot(call, value, join_names(prefix, name, "").text);
        return;
    }
    vec_t direction = *(const vec_t *)value;
    if (!check_direction(&trial, &direction, name))
        check_direction(call, &direction, join_names(prefix, name, "").text);
}

static void check_value(call_t *call, const field_t *field, void *value, const char *prefix,
                        const char *name) {
    switch (field->type) {
    case FIELD_FLOAT:
    case FIELD_VEC:
    case FIELD_POINT: check_components(call, field, value, prefix, name); break;
    case FIELD_DIRECTION:
    case FIELD_ROT: check_unit(call, field, value, prefix, name); break;
    case FIELD_INT:
    case FIELD_UINT:
    case FIELD_CHOICE:
    case FIELD_FLAGS: check_word(call, field, value, prefix, name); break;
    case FIELD_RECORD: check_fields(call, field->record(), value, name); break;
    case FIELD_BOOL:
    case FIELD_LAYERS:
    case FIELD_ID:
    case FIELD_BYTES: break;
    }
}

bool check_field(call_t *call, const field_t *field, void *value, const char *what) {
    check_value(call, field, value, NULL, what);
    return call_ok(call);
}

// A bool, a mask of layers and an id have no range. A query has only those, and is checked for each ray.
static bool needs_check(const field_t *field, const void *def) {
    const uint32_t free_types = 1U << FIELD_BOOL | 1U << FIELD_LAYERS | 1U << FIELD_ID | 1U << FIELD_BYTES;
    return !(free_types >> field->type & 1U) && !(field->flags & FIELD_NO_CHECK) && field_applies(field, def);
}

bool check_fields(call_t *call, const field_table_t *table, void *def, const char *prefix) {
    FOR_EACH_FIELD(field, table) {
        if (needs_check(field, def))
            check_value(call, field, (char *)def + field->offset, prefix, field->name);
    }
    return call_ok(call);
}

bool check_material_reserved(call_t *call, const ed_material *material) {
    for (size_t i = 0; i < COUNT_OF(material->reserved); ++i) {
        if (material->reserved[i])
            call_fail(call, ED_ERROR_OUT_OF_RANGE,
                      "material.reserved is not zero; start from ed_material_make");
    }
    return call_ok(call);
}

bool check_material(call_t *call, const ed_material *material) {
    ed_material own = *material;
    check_fields(call, material_fields(), &own, "material");
    return check_material_reserved(call, material);
}
