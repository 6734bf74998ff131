#include "engine/snapshot/bodies.h"

#include <algorithm>

#include "engine/level/body_limits.h"
#include "engine/movement/crushing.h"
#include "engine/snapshot/archive.h"
#include "engine/snapshot/fingerprint.h"

namespace throng::engine {
namespace {

bool is_sound_body(const BodyState& state, const collision::Body* body) {
  const auto is_near = [&](const collision::Pose& pose) {
    return is_sound_pose(pose) && farthest_coordinate(body->bounds_at(pose)) <= kFarthestBound &&
           farthest_travel(*body, state.pose, pose) <= THRONG_MAX_SWEEP;
  };
  return body != nullptr && is_near(state.pose) && is_near(state.last) && is_near(state.next) &&
         state.seconds >= 0 && state.seconds <= THRONG_MAX_STEP;
}

}  // namespace

bool is_sound_pose(const collision::Pose& pose) {
  return largest_of(magnitudes(pose.position)) <= THRONG_MAX_COORDINATE &&
         abs(length_squared(pose.rotation.axis) + square(pose.rotation.cosine) - 1) < 1e-6;
}

BodyState state_of(const MovingBodies& moving, std::uint32_t id) {
  const Passage& passage = moving.passage(id);
  return {id, passage.from, passage.to, moving.next_pose(id), passage.seconds};
}

void follow_base(CharacterRef ref, const collision::Pose& then, const collision::Pose& now) {
  if (then == now) return;
  const Passage passage{.from = then, .to = now, .moves = true};
  for (const auto column : {&Block::feet, &Block::previous_feet}) ref.set(column, passage.carry(ref[column]));
  ref[&Block::floor].point = passage.carry(ref[&Block::floor].point);
  const auto turn = static_cast<float>(now.rotation.after(then.rotation.inverse()).yaw());
  for (const auto column : {&Block::yaw, &Block::previous_yaw})
    ref[column] = wrap_degrees(ref[column] + turn);
  disturb(ref);
}

LevelSince::LevelSince(Surroundings& surroundings, std::uint32_t version, std::uint64_t fingerprint,
                       std::span<const BodyState> bodies)
    : surroundings_(surroundings),
      fingerprint_(fingerprint),
      is_same_(fingerprint ==
               (version < 2 ? first_level_fingerprint(surroundings) : surroundings.fingerprint())) {
  if (!is_same_) {
    const auto history = surroundings.history().since(fingerprint);
    if (!history) refuse_snapshot("was made in another level");
    trace(*history, bodies);
  }
  for (const BodyState& body : bodies)
    Reader::require(is_lost(body.id) || is_sound_body(body, surroundings.moving().level().find(body.id)));
}

bool LevelSince::is_lost(std::uint32_t id) const { return std::ranges::binary_search(lost_, id); }

void LevelSince::trace(std::span<const LevelHistory::Entry> history, std::span<const BodyState> bodies) {
  for (const LevelHistory::Entry& entry : history) {
    if (entry.removed != collision::kNoBody) lost_.push_back(entry.removed);
    if (entry.changed.overlaps(entry.changed)) changes_.add(entry.changed);
  }
  std::ranges::sort(lost_);
  std::vector<std::uint32_t> saved;
  for (const BodyState& body : bodies) saved.push_back(body.id);
  std::ranges::sort(saved);
  const collision::Level& moving = surroundings_.moving().level();
  moving.for_each([&](std::uint32_t id) {
    if (is_lost(id) || !std::ranges::binary_search(saved, id)) changes_.add(moving[id].bounds());
  });
}

void LevelSince::take_off_lost_bodies(Characters& characters) const {
  for (std::size_t place = 0; !lost_.empty() && place < characters.size(); ++place) {
    const CharacterRef ref = characters.ref_at(place);
    if (is_lost(ref.get(&Ride::crusher))) end_crush(ref);
    if (is_lost(ref.get(&Ride::base))) ref[&Ride::base] = 0;
    if (!is_lost(ref[&Block::floor].body)) continue;
    ref[&Block::floor].body = 0;
    disturb(ref);
  }
}

void LevelSince::restore(std::span<const BodyState> bodies, std::span<const Parking> parkings,
                         bool are_held) {
  MovingBodies& moving = surroundings_.moving();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const BodyState& body = bodies[i];
    if (is_lost(body.id)) continue;
    moving.pass(body.id, body.last, body.pose, body.seconds);
    moving.park(body.id, parkings[i]);
    moving.aim(body.id, body.next);
  }
  if (are_held) moving.hold();
  if (is_same_) surroundings_.history().note_use(fingerprint_);
  surroundings_.set_changes(std::move(changes_));
}

}  // namespace throng::engine
