#include "check/common/call.h"

#include "base/definition.h"

#include <math.h>
#include <stdio.h>

void print_diagnostic(void *context, const ed_error *error) {
    (void)context;
    (void)fprintf(stderr, "eider: %s\n", error->message);
}

call_t call_begin(const char *name, ed_error *error) {
    if (error) {
        error->status = ED_OK;
        error->message[0] = '\0';
    }
    return (call_t){.name = name, .error = error, .float_mode = float_mode_enter()};
}

ed_status call_end(call_t *call) {
    float_mode_leave(call->float_mode);
    return call->status;
}

bool call_fail(call_t *call, ed_status status, const char *format, ...) {
    if (!call_ok(call)) return false;
    call->status = status;
    ed_error own = {0};
    ed_error *error = call->error ? call->error : &own;
    va_list values;
    va_start(values, format);
    error_set_list(error, status, call->name, format, values);
    va_end(values);
    if (call->diagnostic) {
        float_mode_leave(call->float_mode);
        call->diagnostic(call->diagnostic_context, error);
        call->float_mode = float_mode_enter();
    }
    return false;
}

bool check_pointer(call_t *call, const void *pointer, const char *what) {
    return pointer ? call_ok(call) : call_fail(call, ED_ERROR_NULL, "%s is null", what);
}

bool check_memory(call_t *call, bool allocated) {
    return allocated ? call_ok(call)
                     : call_fail(call, ED_ERROR_OUT_OF_MEMORY, "out of memory; nothing has changed");
}

bool check_range(call_t *call, double value, double low, double high, const char *what) {
    if (value >= low && value <= high) return call_ok(call);
    if (!isfinite(value))
        return call_fail(call, ED_ERROR_NOT_FINITE, "%s is %s", what, isnan(value) ? "NaN" : "infinite");
    return call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s must be from %g to %g, not %g", what, low, high, value);
}

bool check_positive(call_t *call, double value, double low, double high, const char *what) {
    if (isfinite(value) && value <= 0)
        return call_fail(call, ED_ERROR_NOT_POSITIVE, "%s must be positive, not %g", what, value);
    return check_range(call, value, low, high, what);
}

bool check_choice(call_t *call, uint32_t value, uint32_t first, uint32_t last, const char *what) {
    if (value >= first && value <= last) return call_ok(call);
    return call_fail(call, ED_ERROR_OUT_OF_RANGE, "%s is %d, which is none of its values", what, (int)value);
}

bool check_allocator(call_t *call, const ed_allocator *allocator) {
    if (!allocator || !allocator->allocate == !allocator->release) return call_ok(call);
    return call_fail(call, ED_ERROR_NULL, "the allocator needs both allocate and release, or neither");
}

void def_init(void *def, size_t size, const ed_def_header *defaults) {
    definition_init(def, size, defaults);
}

bool def_read(call_t *call, const void *def, ed_def_header *defaults, const char *type_name) {
    if (!check_pointer(call, def, "def")) return false;
    const ed_status status = definition_merge(def, defaults);
    if (status == ED_ERROR_DEF_NOT_INITIALIZED)
        return call_fail(call, status, "def must first be filled by %s_init", type_name);
    if (status != ED_OK) return call_fail(call, status, "def uses a field from a later version of Eider");
    return true;
}
