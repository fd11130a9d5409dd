// The entry of the test programs. A program holds every test_*.c of one folder, and runs one of them:
//
//     api_state_3d test_soak [ARGUMENT]
//
// A file test_NAME.c, test_NAME_2d.c or test_NAME_3d.c defines `int test_NAME(void)`, which runs its cmocka
// group and returns the number of failures.
#pragma once

typedef struct test_file {
    const char *name;
    int (*run)(void);
} test_file_t;

// CMake generates this table for each program. Its last name is null.
extern const test_file_t test_files[];

// The argument after the file's name, or null.
extern const char *test_argument;
