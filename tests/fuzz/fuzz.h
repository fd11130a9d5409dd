// Helpers of the libFuzzer targets: checks that stop the run, a bounded allocator, and readers of the input.
#pragma once

#include <eider/host.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void fuzz_require(bool holds, const char *text, const char *file, int line) {
    if (holds) return;
    (void)fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, text);
    abort();
}

#define REQUIRE(holds) fuzz_require(holds, #holds, __FILE__, __LINE__)

// A call gives a result or says why not, and never both.
static inline void fuzz_check_outcome(const void *result, const ed_error *error) {
    REQUIRE((result != NULL) == (error->status == ED_OK));
    REQUIRE(result || error->message[0]);
}

// It refuses to hold more than this, so an input that asks for much is soon over.
enum { FUZZ_HEAP_SIZE = 32 << 20 };

static inline void *fuzz_allocate(void *context, size_t size, size_t alignment) {
    size_t *held = context;
    if (size > FUZZ_HEAP_SIZE - *held) return NULL;
    *held += size;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static inline void fuzz_release(void *context, void *memory, size_t size) {
    *(size_t *)context -= size;
    free(memory);
}

// `held` counts its bytes, and should end at 0.
static inline ed_allocator fuzz_allocator(size_t *held) {
    *held = 0;
    return (ed_allocator){fuzz_allocate, fuzz_release, held};
}

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t size;
} fuzz_input_t;

// Zeros follow the end.
static inline uint8_t fuzz_byte(fuzz_input_t *input) {
    if (!input->size) return 0;
    --input->size;
    return *input->bytes++;
}

static inline float fuzz_float(fuzz_input_t *input) {
    uint32_t bits = 0;
    for (int i = 0; i < 4; ++i)
        bits = bits << 8 | fuzz_byte(input);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}
