#pragma once

#include <cmath>
#include <span>

#include "scoring/statistics.hpp"

namespace detent::scoring {

// A stick's place, with each axis from -1 to 1, or a mouse's travel. y is positive downwards.
struct Point {
  double x = 0;
  double y = 0;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

inline double distance(Point a, Point b = {}) { return std::hypot(a.x - b.x, a.y - b.y); }

// How far `place` lies in the direction of `way`, which must not be the centre.
inline double along(Point place, Point way) {
  return (place.x * way.x + place.y * way.y) / distance(way);
}

inline Point middle_of(std::span<const Point> points) {
  return {quantile_over(points, 0.5, &Point::x), quantile_over(points, 0.5, &Point::y)};
}

}  // namespace detent::scoring
