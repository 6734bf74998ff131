// Convex shapes that have an inside.
#pragma once

#include "collision/shapes/mesh.h"

namespace throng::collision {

// Its triangles face outward: two each for the top, the sides at low Y, high X, high Y and low X, and the
// bottom. One with no thickness is a sheet.
std::shared_ptr<Shape> make_box(const BoxOf<double>& box, TreeBuilder& trees);

// Null if the points lie in one plane.
std::shared_ptr<Shape> make_convex(std::vector<Vec3d> points, TreeBuilder& trees);

// The rings of vertices from a pole to the equator that a radius (cm) needs.
int rings_for(double radius);

// Null if it is too thin for its length.
std::shared_ptr<Shape> make_round(const Round& round, int rings, TreeBuilder& trees);

// Gives a mesh its inside. False if its triangles are not the surface of their hull.
bool fill(Shape& mesh);

}  // namespace throng::collision
