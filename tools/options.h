// Reads a subcommand's arguments by a table.
#pragma once

#include "tools/command.h"

#include <eider/host.h>

// Numbers with commas between them. An option that was not given has none.
typedef struct reals {
    double parts[3];
    int count;
} reals_t;

// An option sets whichever one of its pointers is not null.
typedef struct option {
    const char *name;
    bool *flag;
    ed_simd *simd;
    uint64_t *number;
    uint64_t low, high; // of the number
    const char **text;
    reals_t *point;     // two or three numbers
    reals_t *real;      // one
    double least, most; // of that
} option_t;

// Takes `--name value` or `--name=value`, and exactly one scene file or demo. Complains of anything else.
exit_status_t read_options(int count, char **arguments, const option_t *options, size_t option_count,
                           const char **scene);

// Reads the arguments likewise, but the scene is null if none is named.
exit_status_t read_arguments(int count, char **arguments, const option_t *options, size_t option_count,
                             const char **scene);

// Reads the arguments for any number of files, which it moves to the start of `arguments` and counts.
exit_status_t gather_files(int *count, char **arguments, const option_t *options, size_t option_count);

// The value of --size.
exit_status_t read_picture_size(const char *text, int *width, int *height);
