#include "common/sim/geometry.hpp"

#include <algorithm>
#include <cstdlib>

namespace stampede::sim {
namespace {

std::int64_t product(Pixels left, Pixels right) {
    return std::int64_t{left.raw()} * right.raw();
}

std::int64_t dot(Point left, Point right) {
    return product(left.x, right.x) + product(left.y, right.y);
}

std::int64_t cross(Point left, Point right) {
    return product(left.x, right.y) - product(left.y, right.x);
}

/// Whether the path from the origin to `end` enters the box.
bool pathEnters(Point end, const Box& box) {
    const Box path{std::min(end.x, 0_px), std::min(end.y, 0_px), std::max(end.x, 0_px), std::max(end.y, 0_px)};
    if (!path.overlaps(box)) {
        return false;
    }
    // It still misses if the whole box lies to one side of it.
    const Point twiceCentre{box.left + box.right, box.top + box.bottom};
    const std::int64_t reach = product(box.width(), abs(end.y)) + product(box.height(), abs(end.x));
    return end == Point{} || std::abs(cross(end, twiceCentre)) < reach;
}

/// Whether the path from the origin to `end` enters the circle.
bool pathEnters(Point end, Point centre, Pixels radius) {
    // This also keeps the squares below within 64 bits.
    if (!pathEnters(end, Box::around(centre, {radius, radius}))) {
        return false;
    }
    const std::int64_t along = dot(centre, end);
    const std::int64_t lengthSquared = dot(end, end);
    if (along <= 0 || along >= lengthSquared) {
        const Point gap = along <= 0 ? centre : centre - end;
        return dot(gap, gap) < product(radius, radius);
    }
    const std::int64_t aside = cross(end, centre);
    return aside * aside < product(radius, radius) * lengthSquared;
}

} // namespace

bool sweepHits(const Shape& mover, Point move, const Shape& still) {
    // Growing one shape by the other leaves a point that moves against a box with round corners.
    const Box core{still.core.left - mover.core.right, still.core.top - mover.core.bottom,
                   still.core.right - mover.core.left, still.core.bottom - mover.core.top};
    const Pixels radius = mover.radius + still.radius;
    if (!pathEnters(move, core.shrunkBy(-radius))) {
        return false;
    }
    return pathEnters(move, {core.left - radius, core.top, core.right + radius, core.bottom}) ||
           pathEnters(move, {core.left, core.top - radius, core.right, core.bottom + radius}) ||
           pathEnters(move, {core.left, core.top}, radius) || pathEnters(move, {core.right, core.top}, radius) ||
           pathEnters(move, {core.left, core.bottom}, radius) || pathEnters(move, {core.right, core.bottom}, radius);
}

} // namespace stampede::sim
