// The storage of joints and their axes.
#pragma once

#include "solver/solver.h"

typedef struct joint_info {
    uint64_t user_data;
    vec_t anchors[2]; // in the bodies' frames
    float break_force, break_torque;
    uint8_t type;
    uint8_t kind; // the kind of its graph edge while the joint is simulated
    bool collide_connected;
} joint_info_t;

typedef struct joint_store {
    graph_t graph;
    ARRAY(joint_t) records;
    ARRAY(joint_info_t) infos;
    ARRAY(joint_axis_t) axes;
    edge_list_t spare_axes; // the free list of `axes`
    bitset_t active;        // the joints on an awake body, and perhaps others
    bitset_t monitored;     // the joints that can break, or have a target speed
} joint_store_t;
