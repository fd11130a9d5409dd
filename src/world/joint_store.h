// The storage of joints and their axes.
#pragma once

#include "solver/solver.h"

typedef struct joint_info {
    uint64_t user_data;
    vec_t anchors[2]; // in the bodies' frames
    float break_force, break_torque;
    uint8_t type;
    uint8_t kind; // its link's, while it holds
    bool collide_connected;
} joint_info_t;

typedef struct joint_store {
    graph_t graph;
    ARRAY(joint_t) records;
    ARRAY(joint_info_t) infos;
    ARRAY(joint_axis_t) axes;
    link_list_t spare_axes;
    bitset_t active;  // those that hold an awake body, and perhaps more
    bitset_t watched; // those that can break, or are driven at some speed
} joint_store_t;
