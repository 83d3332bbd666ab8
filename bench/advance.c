/* What the stock motion kernel is measured against: the same sums, at the same precision. */

#include <stddef.h>

void advance(double *restrict x, double *restrict y, const double *restrict vx,
             const double *restrict vy, double dt, size_t count) {
    for (size_t point = 0; point < count; point++) {
        x[point] += vx[point] * dt;
        y[point] += vy[point] * dt;
    }
}
