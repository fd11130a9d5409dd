// Reads a subcommand's arguments by a table.
#pragma once

#include "tools/command.h"

#include <eider/host.h>

// An option sets whichever one of its three pointers is not null.
typedef struct option {
    const char *name;
    bool *flag;
    ed_simd *simd;
    uint64_t *number;
    uint64_t low, high; // of the number
} option_t;

// Takes `--name value` or `--name=value`, and exactly one scene file. Complains of anything else.
exit_status_t read_options(int count, char **arguments, const option_t *options, size_t option_count,
                           const char **scene);
