// The linker names of this folder.
#pragma once

#define boomerang_throw DIM_SYMBOL(boomerang_throw)
#define boomerang_describe DIM_SYMBOL(boomerang_describe)
#define boomerang_phase DIM_SYMBOL(boomerang_phase)
#define outbound_path_make DIM_SYMBOL(outbound_path_make)
#define flight_steer DIM_SYMBOL(flight_steer)
#define flight_to_thrower DIM_SYMBOL(flight_to_thrower)
#define flight_touches_thrower DIM_SYMBOL(flight_touches_thrower)
#define boomerang_feature DIM_SYMBOL(boomerang_feature)
#define boomerang_sections DIM_SYMBOL(boomerang_sections)
