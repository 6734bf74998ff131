#include "collision/level.h"

namespace throng::collision {

std::uint32_t Level::add(std::shared_ptr<const Shape> shape, const Vec3d& scale, const Pose& pose,
                         const BodyTraits& traits) {
  const std::uint32_t index = bodies_.next_index();
  auto body = std::make_unique<Body>(first_id_ + index, std::move(shape), scale, pose, traits);
  index_.set(index, body->bounds());
  has_had_solids_ = has_had_solids_ || body->is_solid();
  has_had_surfaces_ = has_had_surfaces_ || traits.surface != BodySurface{};
  try {
    return first_id_ + bodies_.add(std::move(body));
  } catch (...) {
    index_.erase(index);
    throw;
  }
}

void Level::remove(std::uint32_t id) {
  index_.erase(id - first_id_);
  bodies_.remove(id - first_id_);
}

void Level::place(std::uint32_t id, const Pose& pose, const Box& reach) {
  index_.set(id - first_id_, reach);
  Body& body = bodies_[id - first_id_];
  if (!(body.pose() == pose)) body.set_pose(pose);
}

void Level::set_surface(std::uint32_t id, const BodySurface& surface) {
  bodies_[id - first_id_].set_surface(surface);
  has_had_surfaces_ = has_had_surfaces_ || surface != BodySurface{};
}

bool Level::is_surely_empty(const Box& box) const {
  bool empty = true;
  for_each_near(box, [&](std::uint32_t id) { empty = empty && (*this)[id].is_surely_empty(box); });
  return empty;
}

}  // namespace throng::collision
