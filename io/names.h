// The linker names of this folder.
#pragma once

#define is_model ed3__io_is_model
#define model_read ed3__io_model_read
#define build_from_model ed3__io_build_from_model
#define drop_in_pond ed3__io_drop_in_pond
