// One character, as the movement rules see it.
#pragma once

#include "engine/events/reports.h"
#include "engine/level/surroundings.h"
#include "engine/movement/kernels.h"
#include "engine/movement/probes.h"
#include "engine/movement/stride_rules.h"
#include "engine/movement/task.h"
#include "engine/state/character.h"
#include "engine/state/characters.h"

namespace throng::engine {

// A move stops this much short again, so that the slide that follows misses the edges that lie flush in a
// wall.
inline constexpr float kHair = 0.003F;

// The error of a sweep grows with its length. Over this many cm it is still far inside the skin.
inline constexpr float kLongestLeg = 2000;

// Heights that differ by less than this (cm) are the same.
inline constexpr float kSameHeight = 0.01F;

// What the characters that one thread is moving have in common.
struct Workspace {
  Probes probes;
  const Surroundings* surroundings;
  const Characters* characters;  // only to name them
  Reports* reports = nullptr;    // null if nobody is listening
  float seconds = 0;             // of the step
  TickState tick{};
};

class Mover {
 public:
  Mover() = default;
  Mover(CharacterRef ref, Workspace& workspace)
      : ref_(ref), profile_(ref[&Block::profile]), workspace_(&workspace), asker_(&ref[&Block::asker]) {}

  // The same character, making a move of its own. Only then do others hold it back.
  [[nodiscard]] Mover making(OwnMoves& moves) const {
    Mover other = *this;
    other.moves_ = &moves;
    return other;
  }
  // The same character, with queries that see what `asker` does.
  [[nodiscard]] Mover seeing(collision::Asker& asker) const {
    Mover other = *this;
    other.asker_ = &asker;
    return other;
  }
  [[nodiscard]] collision::Asker asker_for(std::uint32_t bodies) const {
    return {{asker_->filter.ignored_layers, bodies}, asker_->recent};
  }

  [[nodiscard]] const collision::Filter& filter() const { return asker_->filter; }

  [[nodiscard]] CharacterRef ref() const { return ref_; }
  [[nodiscard]] std::size_t row() const { return ref_.row; }
  [[nodiscard]] const Profile& profile() const { return *profile_; }
  [[nodiscard]] Workspace& workspace() const { return *workspace_; }
  [[nodiscard]] Probes& probes() const { return workspace_->probes; }
  [[nodiscard]] TickState& tick() const { return workspace_->tick; }
  [[nodiscard]] const Surroundings& surroundings() const { return *workspace_->surroundings; }

  [[nodiscard]] float radius() const { return profile_->radius; }
  [[nodiscard]] float half_height() const { return ref_[&Block::half_height]; }
  [[nodiscard]] collision::Capsule capsule() const { return {radius(), axis_of(half_height(), radius())}; }
  [[nodiscard]] float hover() const { return profile_->stride.hover; }
  [[nodiscard]] float most_hover() const { return profile_->band.most_hover; }

  [[nodiscard]] Vec3d feet() const { return ref_[&Block::feet]; }
  // The centre of the lower cap, from which the capsule's queries start.
  [[nodiscard]] Vec3d origin() const { return feet() + Vec3d{0, 0, radius()}; }
  [[nodiscard]] Vec3d centre() const { return feet() + Vec3d{0, 0, half_height()}; }
  void put_feet(const Vec3d& feet) const { ref_.set(&Block::feet, feet); }
  void move_by(const Vec3f& delta) const { put_feet(feet() + widen(delta)); }

  [[nodiscard]] Vec3f velocity() const { return ref_[&Block::velocity]; }
  void set_velocity(const Vec3f& velocity) const { ref_.set(&Block::velocity, velocity); }

  [[nodiscard]] Mode mode() const { return ref_[&Block::mode]; }
  [[nodiscard]] Floor& floor() const { return ref_[&Block::floor]; }
  [[nodiscard]] Placement& placement() const { return ref_[&Block::placement]; }

  [[nodiscard]] Extras* extras() const {
    return ref_.block->may_have_extras ? ref_[&Block::extras].get() : nullptr;
  }

  void start_walking() const {
    ref_[&Block::mode] = Mode::kWalking;
    ref_[&Block::jumps_used] = 0;
    ref_[&Block::jump_hold_left] = 0;
  }
  void start_falling() const { leave_ground(ref_, Mode::kFalling); }

  [[nodiscard]] Query query(const Vec3d& from, collision::Capsule shape, const Vec3f& delta) const {
    return {from, shape, delta, asker_};
  }
  [[nodiscard]] Query capsule_query(const Vec3d& from, const Vec3f& delta) const {
    return query(from, capsule(), delta).with_skin(kSkin);
  }
  [[nodiscard]] Query capsule_query(const Vec3f& delta) const { return capsule_query(origin(), delta); }
  [[nodiscard]] Query sphere_query(const Vec3d& from, const Vec3f& delta) const {
    return query(from, {radius(), 0}, delta);
  }
  [[nodiscard]] Probes::Awaiter ask(const Query& query) const { return probes().ask(query); }
  // Of its capsule. A query made here stays out of the coroutine's frame, which spares a slow copy.
  [[nodiscard]] Probes::Awaiter sweep(const auto&... path) const { return ask(capsule_query(path...)); }

  [[nodiscard]] Vec3f nudge() const { return moves_ == nullptr ? Vec3f{} : moves_->nudge(row()); }
  // Of a move of its own.
  [[nodiscard]] ClippedStrides& clipped() const { return moves_->clipped; }
  [[nodiscard]] Vec3f ground_motion(float seconds) const {
    return moves_->constraints != nullptr ? clipped().stride[row()] : flat(velocity() * seconds);
  }
  [[nodiscard]] bool has_neighbours() const {
    return moves_ != nullptr && moves_->constraints != nullptr &&
           (moves_->constraints->count[row()] > 0 || is_outrunning());
  }
  [[nodiscard]] float allowed_climb(double feet_z) const { return moves_->allowed_climb(row(), feet_z); }
  // Half a step is too common to look round for, and two who each take that close by only one.
  [[nodiscard]] bool has_climbed_too_steeply() const {
    if (moves_->constraints == nullptr) return false;
    const auto climb = static_cast<float>(abs(feet().z - moves_->start.z[row()]));
    return 2 * climb > profile_->stride.reach &&
           moves_->constraints->strangers.forbid_steep_climb(row(), climb);
  }
  // Ends its tick. In the next, those who left it too little height (cm) split the ground with it instead.
  void await_climb(double height) const {
    ref_[&Block::awaited_climb] = clamp(static_cast<float>(abs(height)), kLeastClimb, float{THRONG_MAX_SIZE});
    tick().time_left[row()] = 0;
  }
  [[nodiscard]] bool awaits_climb() const { return ref_[&Block::awaited_climb] > 0; }
  [[nodiscard]] bool is_outrunning() const { return moves_->outrunning.has(row()); }
  // Its moves will also keep out of those beyond its reach.
  void mind_strangers() const { moves_->outrunning.add(row()); }

  [[nodiscard]] bool may_leave_ledges() const {
    const throng_profile_def& def = profile_->def;
    return !moves_->keeps_off_ledges.has(row()) && def.leave_ledges &&
           (def.leave_ledges_crouched || ref_[&Block::crouched] == 0);
  }
  [[nodiscard]] bool touches_neighbour() const {
    return has_neighbours() && moves_->has_plane_within(row(), radius() / 4);
  }

  // The level's contact for a move from here, or one with another character if that comes first.
  [[nodiscard]] Contact among_others(Contact first, const Vec3f& delta) const {
    meet_others(first, delta);
    return first;
  }
  void meet_others(Contact& first, const Vec3f& delta) const {
    if (has_neighbours()) moves_->meet_neighbours(row(), feet(), capsule(), delta, first);
  }
  // After a hindered move. A nudge adds no speed.
  void keep_velocity_of(const Vec3f& achieved) const {
    set_velocity(nudge() == Vec3f{} ? achieved : cap(achieved, length(velocity())));
  }
  void note_wall(const Vec3f& normal) const {
    if (moves_ == nullptr || normal == Vec3f{}) return;
    moves_->met_wall.add(row());
    moves_->wall.set(row(), normal);
  }

  void note_slide(const collision::Triangle& face) const {
    moves_->slid.add(row());
    moves_->slid_along[row()] = &face;
  }

  [[nodiscard]] Surface surface_of(const Vec3f& normal) const { return profile_->surface_of(normal); }
  [[nodiscard]] bool is_walkable(const Vec3f& normal) const { return surface_of(normal) == Surface::kFloor; }
  [[nodiscard]] bool may_step_onto(const Contact& hit) const {
    return !hit.is_with_character() &&
           surroundings().scenery().body(hit.triangle->body).traits().allows_step_up;
  }

 private:
  CharacterRef ref_{};
  const Profile* profile_ = nullptr;
  Workspace* workspace_ = nullptr;
  collision::Asker* asker_ = nullptr;
  OwnMoves* moves_ = nullptr;
};

// Each axis within the engine's limit.
inline Vec3f within_speed_limit(const Vec3f& velocity) {
  constexpr Vec3f kMost{THRONG_MAX_SPEED, THRONG_MAX_SPEED, THRONG_MAX_SPEED};
  return min(max(velocity, -kMost), kMost);
}

// How much of a swept `delta` to take.
inline float safe_fraction(const Contact& hit, const Vec3f& delta) {
  return hit.blocked() ? max(hit.t - kHair / max(-dot(hit.normal, delta), kTiny), 0.0F) : 1;
}

}  // namespace throng::engine
