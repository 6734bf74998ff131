#include "engine/level/surroundings.h"

namespace throng::engine {

using collision::is_moving_body;

Surroundings::Surroundings(std::shared_ptr<FixedLevel> fixed)
    : fixed_(std::move(fixed)),
      scenery_{&fixed_->bodies, &moving_.level(), fixed_->cells ? &*fixed_->cells : nullptr} {
  const std::scoped_lock lock(fixed_->in_use);
  fixed_->worlds.push_back(this);
}

Surroundings::~Surroundings() {
  const std::scoped_lock lock(fixed_->in_use);
  std::erase(fixed_->worlds, this);
}

std::uint32_t Surroundings::add_body(std::shared_ptr<const collision::Shape> shape, const Vec3d& scale,
                                     const collision::Pose& pose, const collision::BodyTraits& traits,
                                     bool moves) {
  note_change(moves ? collision::kFirstMovingBody : 0, collision::bounds_of(*shape, scale, pose));
  return moves ? moving_.add(std::move(shape), scale, pose, traits)
               : fixed_->bodies.add(std::move(shape), scale, pose, traits);
}

void Surroundings::remove_body(std::uint32_t id) {
  note_change(id, scenery_.body(id).bounds());
  if (is_moving_body(id)) {
    moving_.remove(id);
  } else {
    fixed_->bodies.remove(id);
    fixed_->bodies.recycle();
  }
}

void Surroundings::place_body(std::uint32_t id, const collision::Pose& pose) {
  const collision::Body& body = scenery_.body(id);
  note_change(id, body.bounds());
  note_change(id, body.bounds_at(pose));
  if (is_moving_body(id)) {
    moving_.place(id, pose);
  } else {
    fixed_->bodies.place(id, pose, body.bounds_at(pose));
  }
}

void Surroundings::note_change(std::uint32_t id, const collision::Box& box) {
  if (is_moving_body(id)) return changes_.add(box);
  for (Surroundings* world : fixed_->worlds) {
    world->changes_.add(box);
    world->fixed_changes_.push_back(box);
  }
  if (fixed_->cells) fixed_->cells->forget(box);
}

const collision::Body* Surroundings::find(throng_body body) const {
  const collision::Level& level = scenery_.level_of(body.index);
  const collision::Body* found = level.find(body.index);
  return found != nullptr && level.generation(body.index) == body.generation ? found : nullptr;
}

throng_body Surroundings::handle_of(std::uint32_t id) const {
  const collision::Level& level = scenery_.level_of(id);
  return level.find(id) == nullptr ? throng_body{} : throng_body{id, level.generation(id)};
}

void Surroundings::begin_step(double seconds) {
  if (const std::unique_lock alone(fixed_->in_use, std::try_to_lock); alone && fixed_->cells)
    fixed_->cells->tidy();
  moving_.begin_step(seconds);
}

void Surroundings::end_step() {
  moving_.end_step();
  changes_.clear();
}

}  // namespace throng::engine
