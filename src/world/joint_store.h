// The storage of joints, their axes and their drives.
#pragma once

#include "fields/joint.h"
#include "solver/solver.h"

typedef struct joint_info {
    vec_t anchors[2];  // in the bodies' frames
    uint32_t coupling; // of a gear or a pulley, or else NO_INDEX
    bool is_geared;    // a gear holds it, so a mechanism solves its axis and its drives
    joint_traits_t traits;
    uint8_t type;
    uint8_t kind;                   // the kind of its graph edge while the joint is simulated
    JOINT_KEPT_FIELDS(FIELD_MEMBER) // such as break_force and user_data
} joint_info_t;

typedef struct joint_store {
    graph_t graph;
    ARRAY(joint_t) records;
    ARRAY(joint_info_t) infos;
    ARRAY(joint_axis_t) axes;
    edge_list_t spare_axes; // the free list of `axes`
    ARRAY(joint_drive_t) drives;
    edge_list_t spare_drives;
    bitset_t active;    // the joints on an awake body, and perhaps others
    bitset_t monitored; // the joints that can break, or have a target speed
    coupling_store_t couplings;
} joint_store_t;
