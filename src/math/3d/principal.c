// The principal axes of an inertia tensor, by Jacobi's eigenvalue method. Each step rotates about one axis,
// by the angle that clears the product of inertia of the other two.
#include "math/math.h"

enum { SWEEPS = 8 };

// Applies a Jacobi rotation to the rows and columns p and q of a symmetric matrix.
static void rotate_matrix(double m[3][3], int p, int q, sine_cosine_t rotation) {
    for (int k = 0; k < 3; ++k) {
        const double old = m[k][p];
        m[k][p] = rotation.cosine * old + rotation.sine * m[k][q];
        m[k][q] = rotation.cosine * m[k][q] - rotation.sine * old;
    }
    for (int k = 0; k < 3; ++k) {
        const double old = m[p][k];
        m[p][k] = rotation.cosine * old + rotation.sine * m[q][k];
        m[q][k] = rotation.cosine * m[q][k] - rotation.sine * old;
    }
}

static bool is_between(float value, float a, float b) {
    return value >= min_float(a, b) && value <= max_float(a, b);
}

// Permutes the axes until y has the middle moment. A rotation of 120 degrees about (1, 1, 1) takes each axis
// to the next.
static vec_t put_middle_on_y(vec_t moments, rot_t *axes) {
    for (int tries = 0; tries < 2 && !is_between(moments.y, moments.x, moments.z); ++tries) {
        *axes = rot_mul(*axes, (rot_t){0.5F, 0.5F, 0.5F, 0.5F});
        moments = (vec_t){moments.y, moments.z, moments.x};
    }
    return moments;
}

angular_t inertia_to_principal(inertia_t i, rot_t *axes) {
    double m[3][3] = {{(double)i.xx, (double)i.xy, (double)i.xz},
                      {(double)i.xy, (double)i.yy, (double)i.yz},
                      {(double)i.xz, (double)i.yz, (double)i.zz}};
    *axes = rot_identity();
    for (int step = 0; step < 3 * SWEEPS; ++step) {
        const int p = (step + 1) % 3;
        const int q = (step + 2) % 3;
        const double spread = m[p][p] - m[q][q];
        if (fabs(m[p][q]) <= 1e-9 * (fabs(m[p][p]) + fabs(m[q][q]))) continue;
        // tan 2a = 2 m_pq / (m_pp - m_qq), with |a| <= pi / 4.
        const double angle = arc_tangent(spread < 0 ? -2 * m[p][q] : 2 * m[p][q], fabs(spread)) / 2;
        rotate_matrix(m, p, q, sine_cosine(angle));
        *axes = rot_normalize(rot_mul(*axes, rot_from_angular(vec_scale(vec_axis(step % 3), (float)angle))));
    }
    return put_middle_on_y((vec_t){(float)m[0][0], (float)m[1][1], (float)m[2][2]}, axes);
}
