// The linker names of this folder.
#pragma once

#define read_root DIM_SYMBOL(io_read_root)
#define write_root DIM_SYMBOL(io_write_root)
