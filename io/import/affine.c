// Transforms that may scale, mirror and shear. They are in doubles, since a model may be far from its origin.
#include "io/import/import.h"

affine_t affine_from_scale(double x, double y, double z) {
    return (affine_t){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}}};
}

affine_t affine_from_parts(const double shift[3], const double unit_quaternion[4], const double scale[3]) {
    const double *q = unit_quaternion;
    affine_t affine;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        affine.rows[i][i] = (1 - 2 * (q[j] * q[j] + q[k] * q[k])) * scale[i];
        affine.rows[i][j] = 2 * (q[i] * q[j] - q[k] * q[3]) * scale[j];
        affine.rows[i][k] = 2 * (q[i] * q[k] + q[j] * q[3]) * scale[k];
        affine.rows[i][3] = shift[i];
    }
    return affine;
}

affine_t affine_multiply(const affine_t *second, const affine_t *first) {
    affine_t product;
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column) {
            double sum = column == 3 ? second->rows[row][3] : 0;
            for (int i = 0; i < 3; ++i)
                sum += second->rows[row][i] * first->rows[i][column];
            product.rows[row][column] = sum;
        }
    return product;
}

point_t affine_apply(const affine_t *affine, point_t point) {
    double parts[3];
    for (int i = 0; i < 3; ++i) {
        const double *row = affine->rows[i];
        parts[i] = row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
    }
    return point_load(parts);
}

double affine_determinant(const affine_t *affine) {
    const double *b = affine->rows[1];
    const double *c = affine->rows[2];
    double sum = 0;
    for (int i = 0; i < 3; ++i)
        sum += affine->rows[0][i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]);
    return sum;
}

double affine_column_length(const affine_t *affine, int column) {
    double sum = 0;
    for (int row = 0; row < 3; ++row)
        sum += affine->rows[row][column] * affine->rows[row][column];
    return sqrt(sum);
}

// The matrix gives 4 q qᵀ, each row of which is a multiple of the quaternion q. The row with the largest
// diagonal element is the most accurate.
rot_t affine_rotation(const affine_t *affine) {
    const double trace = affine->rows[0][0] + affine->rows[1][1] + affine->rows[2][2];
    double outer[4][4];
    outer[3][3] = 1 + trace;
    int best = 3;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        outer[i][i] = 1 + 2 * affine->rows[i][i] - trace;
        outer[i][j] = outer[j][i] = affine->rows[i][j] + affine->rows[j][i];
        outer[i][3] = outer[3][i] = affine->rows[k][j] - affine->rows[j][k];
        if (outer[i][i] > outer[best][best]) best = i;
    }
    const double *q = outer[best];
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return (rot_t){(float)(q[0] / length), (float)(q[1] / length), (float)(q[2] / length),
                   (float)(q[3] / length)};
}
