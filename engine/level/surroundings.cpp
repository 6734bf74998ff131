#include "engine/level/surroundings.h"

#include "engine/level/fingerprints.h"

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

// Tells each world that sees the body where it changes. If anything fails, none has heard.
template <class Change>
void Surroundings::change_within(std::initializer_list<collision::Box> boxes, bool moves,
                                 const Change& change) {
  Surroundings* const self = this;
  const auto worlds = moves ? std::span(&self, 1) : std::span<Surroundings* const>(fixed_->worlds);
  std::vector<std::pair<std::uint32_t, std::size_t>> heard_before;
  try {
    for (Surroundings* world : worlds) {
      heard_before.emplace_back(world->changes_.count(), world->fixed_changes_.size());
      ++world->revision_;
      world->history_.make_room();
      for (const collision::Box& box : boxes) world->changes_.add(box);
      if (!moves) world->fixed_changes_.insert(world->fixed_changes_.end(), boxes);
    }
    change();
  } catch (...) {
    for (std::size_t i = 0; i < heard_before.size(); ++i) {
      worlds[i]->changes_.keep_first(heard_before[i].first);
      worlds[i]->fixed_changes_.resize(heard_before[i].second);
    }
    throw;
  }
  if (moves) return;
  for (const collision::Box& box : boxes) {
    for (Surroundings* world : worlds) world->history_.note_change({.changed = box});
    if (fixed_->cells) fixed_->cells->forget(box);
  }
}

std::uint32_t Surroundings::add_body(std::shared_ptr<const collision::Shape> shape, const Vec3d& scale,
                                     const collision::Pose& pose, const collision::BodyTraits& traits,
                                     bool moves) {
  std::uint32_t id = 0;
  change_within({collision::bounds_of(*shape, scale, pose)}, moves, [&] {
    id = moves ? moving_.add(std::move(shape), scale, pose, traits)
               : fixed_->bodies.add(std::move(shape), scale, pose, traits);
    if (!moves) fixed_->stamp += obstacle_stamp(fixed_->bodies[id], pose);
  });
  sum_with(id) += fingerprint_of(id, scenery_.body(id));
  return id;
}

void Surroundings::remove_body(std::uint32_t id) {
  const std::uint64_t gone = fingerprint_of(id, scenery_.body(id));
  change_within({scenery_.body(id).bounds()}, is_moving_body(id), [&] {
    if (is_moving_body(id)) return moving_.remove(id);
    const std::uint64_t stamp = obstacle_stamp(fixed_->bodies[id], fixed_->bodies[id].pose());
    fixed_->bodies.remove(id);
    fixed_->stamp -= stamp;
    fixed_->bodies.recycle();
  });
  sum_with(id) -= gone;
  if (is_moving_body(id)) history_.note_change({.removed = id});
}

void Surroundings::place_body(std::uint32_t id, const collision::Pose& pose) {
  const collision::Body& body = scenery_.body(id);
  const std::uint64_t before = fingerprint_of(id, body);
  change_within({body.bounds(), body.bounds_at(pose)}, is_moving_body(id), [&] {
    if (is_moving_body(id)) return moving_.place(id, pose);
    const std::uint64_t stamp = obstacle_stamp(body, body.pose());
    fixed_->bodies.place(id, pose, body.bounds_at(pose));
    fixed_->stamp += obstacle_stamp(body, pose) - stamp;
  });
  sum_with(id) += fingerprint_of(id, body) - before;
}

void Surroundings::set_surface(std::uint32_t id, const collision::BodySurface& surface) {
  sum_with(id) -= fingerprint_of(id, scenery_.body(id));
  if (is_moving_body(id)) {
    moving_.set_surface(id, surface);
  } else {
    fixed_->bodies.set_surface(id, surface);
  }
  sum_with(id) += fingerprint_of(id, scenery_.body(id));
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

void Surroundings::tidy_cells() {
  if (const std::unique_lock alone(fixed_->in_use, std::try_to_lock); alone && fixed_->cells)
    fixed_->cells->tidy();
}

void Surroundings::end_step() {
  moving_.end_step();
  changes_.keep_first(0);
}

}  // namespace throng::engine
