// The table of one SIMD path's solver kernels.
#include "solver/kernels/common.h"

static size_t no_batch(uint32_t kind) {
    (void)kind;
    return 0;
}

static const constraint_kernels_t no_kernels = {no_batch, {0}};

const solver_kernels_t PATH_SYMBOL(solver_kernels) = {
    .lanes = LANES,
    .bodies = &body_kernels_here,
    .constraints = {[1] = &contact_kernels_here,
                    [2] = &contact_kernels_here,
                    [3] = &contact_kernels_here,
                    [4] = &contact_kernels_here,
                    [KIND_BALL] = &joint_kernels_here,
                    [KIND_HINGE] = &joint_kernels_here,
                    [KIND_FIXED] = &joint_kernels_here,
                    [KIND_DRIVEN_BALL] = &driven_joint_kernels_here,
                    [KIND_DRIVEN_HINGE] = &driven_joint_kernels_here,
                    [KIND_DISTANCE] = &driven_joint_kernels_here,
                    [KIND_SLIDER] = &driven_joint_kernels_here,
                    [KIND_CONFIGURABLE] = &driven_joint_kernels_here,
                    [KIND_COUPLING] = &no_kernels,
                    [KIND_ROW] = &row_kernels_here},
    .trees = &forest_kernels_here,
    .find_stale_pairs = find_stale_pairs_here,
    .read_axis = read_axis_here,
};
