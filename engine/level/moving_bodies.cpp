#include "engine/level/moving_bodies.h"

#include <algorithm>
#include <utility>

#include "engine/level/body_limits.h"

namespace throng::engine {
namespace {

using collision::Pose;

// A shorter step (s) gives no velocity worth handing on.
constexpr double kLeastStep = 1e-6;

// Any less is rounding.
constexpr double kLeastTilt = 1e-12;

// A body is parked if it takes this long (s) to go this far (cm).
constexpr double kParkingTime = 0.3;
constexpr double kParkingRoom = 8;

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
  make_room_to_park();
  const std::uint32_t id = level_.add(std::move(shape), scale, pose, traits);
  if (id - collision::kFirstMovingBody == states_.size()) states_.emplace_back();
  state(id) = {{pose, pose}, pose};
  park(id, {pose, 0, true});
  return id;
}

void MovingBodies::remove(std::uint32_t id) {
  park(id, {});
  level_.remove(id);
  state(id) = {};
}

void MovingBodies::place(std::uint32_t id, const Pose& pose) {
  make_room_to_park();
  level_.place(id, pose, level_[id].bounds_at(pose));
  state(id).passage = {pose, pose};
  state(id).next = pose;
  ++revision_;
  park(id, {pose, 0, true});
}

void MovingBodies::make_room_to_park() {
  if (parking_changes_.size() + 2 > parking_changes_.capacity())
    parking_changes_.reserve(2 * parking_changes_.size() + 16);
}

void MovingBodies::park(std::uint32_t id, const Parking& parking) {
  State& body = state(id);
  const bool is_same = body.parking.is_parked == parking.is_parked && body.parking.pose == parking.pose;
  make_room_to_park();
  if (body.parking.is_parked && !is_same) {
    parking_changes_.push_back(body.parked_bounds);
    parked_stamp_ -= obstacle_stamp(level_[id], body.parking.pose);
  }
  if (parking.is_parked && !is_same) {
    parking_changes_.push_back(body.parked_bounds = level_[id].bounds_at(parking.pose));
    parked_stamp_ += obstacle_stamp(level_[id], parking.pose);
  }
  body.parking = parking;
}

// One that has come to rest is parked exactly where it is.
void MovingBodies::update_parking(std::uint32_t id, double seconds) {
  const Passage& passage = state(id).passage;
  Parking parking = state(id).parking;
  if (parking.is_parked && parking.seconds == kParkingTime && parking.pose == passage.to) return;
  const bool has_lingered = parking.seconds == kParkingTime;
  parking.seconds = min(parking.seconds + seconds, kParkingTime);
  if (passage.moves && farthest_travel(level_[id], parking.pose, passage.to) > kParkingRoom) {
    parking = {
        passage.to, 0,
        has_lingered && parking.is_parked &&
            farthest_travel(level_[id], passage.from, passage.to) * kParkingTime < kParkingRoom * seconds};
  } else if (parking.seconds == kParkingTime && (!parking.is_parked || !passage.moves)) {
    parking = {passage.to, passage.moves ? 0 : kParkingTime, true};
  }
  park(id, parking);
}

void MovingBodies::pass(std::uint32_t id, const Pose& from, const Pose& to, double seconds) {
  const collision::Body& body = level_[id];
  level_.place(id, to, body.bounds_at(from).with(body.bounds_at(to)));
  state(id).passage = passage_between(from, to, seconds);
  ++revision_;
  are_held_ = false;
}

void MovingBodies::hold() {
  for (State& body : states_) revision_ += std::exchange(body.passage.moves, false) ? 1U : 0U;
  are_held_ = true;
}

void MovingBodies::begin_step(double seconds, bool is_partial) {
  are_held_ = false;
  if (is_partial &&
      std::ranges::all_of(states_, [](const State& body) { return body.passage.to == body.next; }))
    hold();
  std::uint32_t id = collision::kFirstMovingBody;
  any_moves_ = false;
  for (auto& [passage, next, parking, parked_bounds] : states_) {
    if (!are_held_ && !(passage.from == passage.to && passage.to == next))
      pass(id, Pose(passage.to), next, seconds);
    any_moves_ = any_moves_ || passage.moves;
    if (level_.find(id) != nullptr) update_parking(id, seconds);
    ++id;
  }
}

}  // namespace throng::engine
