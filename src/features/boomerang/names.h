// The linker names of this folder.
#pragma once

#define boomerang_throw DIM_SYMBOL(boomerang_throw)
#define boomerang_describe DIM_SYMBOL(boomerang_describe)
#define boomerang_phase DIM_SYMBOL(boomerang_phase)
#define way_out_make DIM_SYMBOL(way_out_make)
#define flight_steer DIM_SYMBOL(flight_steer)
#define way_home DIM_SYMBOL(way_home)
#define flight_touches_thrower DIM_SYMBOL(flight_touches_thrower)
#define boomerang_feature DIM_SYMBOL(boomerang_feature)
#define boomerang_sections DIM_SYMBOL(boomerang_sections)
