// Finds what comes with the running program, wherever it has been installed, moved or linked to.
#pragma once

#include <stdbool.h>

enum { PATH_SIZE = 4096 };

#define FIRST_DEMO "hello-world"
#define DEMO_ENDING ".json"

// Each of these writes a path with no links in it, and is false if there is nothing there.
bool find_near_program(const char *relative_path, char path[PATH_SIZE]);
bool find_demo_folder(char path[PATH_SIZE]);
bool find_demo_scene(const char *name, char path[PATH_SIZE]);
