// Reading and checking public definitions by their tables of fields.
#pragma once

#include "check/check.h"
#include "fields/field.h"

// Overwrites `own`, which holds the defaults, with the caller's definition. It checks only the header.
bool def_take(call_t *call, const field_table_t *table, const void *given, void *own);

// def_take, and then check_fields.
bool def_accept(call_t *call, const field_table_t *table, const void *given, void *own);

// Copies `own` to the caller's definition, as far as that has room. `given` is null, or def_take has accepted
// it.
void def_give(const field_table_t *table, void *given, const void *own);

// Checks every field's range, and normalises rotations. Messages put `prefix`, if not null, before a name.
bool check_fields(call_t *call, const field_table_t *table, void *def, const char *prefix);

// Checks one value against a row, for a setter. `what` names the argument.
bool check_field(call_t *call, const field_t *field, void *value, const char *what);

#define CHECK_SETTING(call, prefix, member, value)                                                           \
    check_field(call,                                                                                        \
                field_at(prefix##_fields(), (size_t)((const char *)&prefix##_defaults.member -               \
                                                     (const char *)&prefix##_defaults)),                     \
                &(value), #value)

bool check_material(call_t *call, const ed_material *material);

// The rest of check_material, for a material that check_fields has met inside its definition.
bool check_material_reserved(call_t *call, const ed_material *material);
