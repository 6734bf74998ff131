#include "engine/level/moving_bodies.h"

namespace throng::engine {
namespace {

using collision::Pose;

// A shorter step (s) gives no velocity worth handing on.
constexpr double kLeastStep = 1e-6;

// Any less is rounding.
constexpr double kLeastTilt = 1e-12;

Passage passage_between(const Pose& from, const Pose& to, double seconds) {
  if (from == to) return {from, to};
  const double per_second = seconds < kLeastStep ? 0 : 1 / seconds;
  const collision::Rotation turn = to.rotation.after(from.rotation.inverse());
  return {from,    to,   (to.position - from.position) * per_second, turn.turn() * per_second, turn.yaw(),
          seconds, true, length(flat(turn.axis)) > kLeastTilt};
}

}  // namespace

std::uint32_t MovingBodies::add(std::shared_ptr<const collision::Shape> shape, const Vec3d& scale,
                                const Pose& pose, const collision::BodyTraits& traits) {
  if (states_.size() == states_.capacity()) states_.reserve(2 * states_.size() + 1);
  const std::uint32_t id = level_.add(std::move(shape), scale, pose, traits);
  if (id - collision::kFirstMovingBody == states_.size()) states_.emplace_back();
  state(id) = {{pose, pose}, pose};
  return id;
}

void MovingBodies::remove(std::uint32_t id) {
  level_.remove(id);
  state(id) = {};
}

void MovingBodies::place(std::uint32_t id, const Pose& pose) {
  level_.place(id, pose, level_[id].bounds_at(pose));
  state(id) = {{pose, pose}, pose};
}

void MovingBodies::pass(std::uint32_t id, const Pose& from, const Pose& to, double seconds) {
  const collision::Body& body = level_[id];
  level_.place(id, to, body.bounds_at(from).with(body.bounds_at(to)));
  state(id).passage = passage_between(from, to, seconds);
}

void MovingBodies::begin_step(double seconds) {
  std::uint32_t id = collision::kFirstMovingBody;
  any_moves_ = false;
  for (auto& [passage, next] : states_) {
    if (passage.moves || !(passage.to == next)) pass(id, Pose(passage.to), next, seconds);
    any_moves_ = any_moves_ || passage.moves;
    ++id;
  }
}

}  // namespace throng::engine
