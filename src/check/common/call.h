// A public call in progress. Every one goes the same way:
//
//     call_t call = call_begin(...);
//     check each argument;
//     if (call_ok(&call)) do the work;
//     return call_end(&call);
//
// The first failure sticks, and later checks do nothing.
#pragma once

#include "base/error.h"
#include "check/names.h"
#include "math/float_mode.h"

#include <eider/common.h>
#include <eider/host.h>

typedef struct call {
    const char *name;
    ed_status status;
    ed_error *error; // where the failure is written; may be null for a call with no world
    ed_diagnostic_fn *diagnostic;
    void *diagnostic_context;
    float_mode_t float_mode;
} call_t;

// Begins a call with no world, and sets the floating-point mode.
call_t call_begin(const char *name, ed_error *error);

// Puts the floating-point mode back.
ed_status call_end(call_t *call);

// Tells the diagnostic callback at once, so nothing may be half done. Returns false.
bool call_fail(call_t *call, ed_status status, const char *format, ...) PRINTF_LIKE(3, 4);

static inline bool call_ok(const call_t *call) {
    return call->status == ED_OK;
}

// Each of these returns call_ok. `what` names the argument.
bool check_pointer(call_t *call, const void *pointer, const char *what);
bool check_range(call_t *call, double value, double low, double high, const char *what);

// Zero or less has an error of its own.
bool check_positive(call_t *call, double value, double low, double high, const char *what);

// Checks an enumeration's value.
bool check_choice(call_t *call, uint32_t value, uint32_t first, uint32_t last, const char *what);
bool check_allocator(call_t *call, const ed_allocator *allocator);

// Checks the result of work that can only fail by running out of memory.
bool check_memory(call_t *call, bool allocated);

// A record's spare room must be zero, so that a later version can give it a meaning.
#define CHECK_RESERVED(call, record, what)                                                                   \
    check_zeros(call, (record)->reserved, sizeof(record)->reserved, what)
static inline bool check_zeros(call_t *call, const void *bytes, size_t size, const char *what) {
    uint8_t bits = 0;
    for (size_t i = 0; i < size; ++i)
        bits |= ((const uint8_t *)bytes)[i];
    return bits ? call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s.reserved is not zero", what) : call_ok(call);
}

// Checks a buffer of `capacity` records, which may be null if that is 0.
static inline bool check_buffer(call_t *call, const void *buffer, size_t capacity, const char *what) {
    return capacity ? check_pointer(call, buffer, what) : call_ok(call);
}

// ---- Definitions

// Fills the caller's definition, which is `size` long, from the defaults, which start with their header.
void def_init(void *def, size_t size, const ed_def_header *defaults);

// Overwrites the defaults with as much as the caller's definition has.
bool def_read(call_t *call, const void *def, ed_def_header *defaults, const char *type_name);

// Writes the error to standard error. It is the default diagnostic callback.
void print_diagnostic(void *context, const ed_error *error);
