#pragma once

// C libraries disagree in the last bit of these functions. Ours use only the operations that IEEE 754 fixes, so they
// are the same on every machine. Angles are radians.
namespace pmsim::math {

struct SinCos {
    double sin = 0;
    double cos = 1;
};

/// Within one unit in the last place up to 10^6 radians. Beyond that the result is repeatable but less accurate.
SinCos sin_cos(double angle);
double sin(double angle);
double cos(double angle);

/// Within two units in the last place, and correctly rounded on the axes and the diagonals.
double atan2(double y, double x);

/// NaN outside -1 to 1.
double acos(double cosine);

/// For a base of 0 or more.
double pow(double base, double exponent);

}  // namespace pmsim::math
