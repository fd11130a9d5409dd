// What the subcommands share. Each has one file, and one row in main.c.
#pragma once

#include "base/compiler.h"

#include <eider/io.h>

typedef enum exit_status { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_BAD_INPUT = 2 } exit_status_t;

typedef struct command {
    const char *name;
    const char *purpose;
    const char *help;
    exit_status_t (*run)(int count, char **arguments); // those after the name
} command_t;

extern const command_t run_command;
extern const command_t check_command;
extern const command_t convert_command;
extern const command_t render_command;
extern const command_t view_command;
extern const command_t demos_command;

// Each of these two prints to standard error, and returns the status to exit with.
exit_status_t complain_of_usage(const char *format, ...) PRINTF_LIKE(1, 2);
exit_status_t complain(const ed_error *error);

// Prints a scene's warnings to standard error. Null is ignored.
void print_warnings(const ed_scene *scene);
