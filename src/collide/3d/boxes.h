// The data shared by the two halves of box-box collision: boxes.c finds the axis, and box_face.c clips the
// faces.
#pragma once

#include "collide/pair.h"

// Two boxes, each as seen from the other. Index 0 is box a, and 1 is box b.
typedef struct boxes {
    float half[2][3];
    float other[2][3];       // the other's centre, in this one's frame
    float rotation[2][3][3]; // the other's axes, in this one's frame
    float gaps[2][3];        // the separations along this one's axes
} boxes_t;

// The axes that follow axis i are next_axis[i] and next_axis[i + 1].
static const uint8_t next_axis[4] = {1, 2, 0, 1};

static inline uint32_t largest_of(float x, float y, float z) {
    return z > max_float(x, y) ? 2 : (uint32_t)(y > x);
}

// A reference face, and the incident face that is most opposed to it. The vectors are in the reference face's
// axes: its two tangents, and then its normal.
typedef struct box_faces {
    uint32_t owner, axis; // of the reference face
    float sign;
    uint32_t features;   // the bits that all the points' feature ids share
    vec_t half;          // of the owner
    vec_t offset;        // from the owner's centre to the other's
    vec_t center;        // of the incident face, from the other's centre
    vec_t across, along; // from there to the middles of two edges
} box_faces_t;

// Clips the faces to make the manifold. Returns the least separation of any point over the reference face,
// even beyond the margin.
float clip_box_faces(const pair_t *pair, const boxes_t *boxes, const box_faces_t *faces,
                     manifold_t *manifold);
