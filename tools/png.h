// Writing a picture to a PNG file. A build without stb_image_write can only say that it cannot.
#pragma once

#include "tools/command.h"
#include "tools/trace/trace.h"

// Each complains if it fails.

// Checks that a PNG file could be written at a path, so that no work is wasted. It makes no file.
exit_status_t png_check_path(const char *path);
exit_status_t png_write(const char *path, const trace_image_t *image);
