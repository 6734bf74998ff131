// All that is around a world's characters, and the changes that the host makes to it. Callers have checked
// every argument.
#pragma once

#include "collision/sweeper.h"
#include "engine/level/fixed_level.h"
#include "engine/level/history.h"
#include "engine/level/moving_bodies.h"

namespace throng::engine {

class Surroundings {
 public:
  explicit Surroundings(std::shared_ptr<FixedLevel> fixed);
  ~Surroundings();
  Surroundings(const Surroundings&) = delete;
  Surroundings& operator=(const Surroundings&) = delete;

  [[nodiscard]] const collision::Scenery& scenery() const { return scenery_; }
  [[nodiscard]] FixedLevel& fixed() { return *fixed_; }
  [[nodiscard]] const FixedLevel& fixed() const { return *fixed_; }
  [[nodiscard]] const std::shared_ptr<FixedLevel>& shared() const { return fixed_; }
  [[nodiscard]] MovingBodies& moving() { return moving_; }
  [[nodiscard]] const MovingBodies& moving() const { return moving_; }
  [[nodiscard]] const Volumes& volumes() const { return fixed_->volumes; }
  [[nodiscard]] const Changes& changes() const { return changes_; }

  std::uint32_t add_body(std::shared_ptr<const collision::Shape> shape, const Vec3d& scale,
                         const collision::Pose& pose, const collision::BodyTraits& traits, bool moves);
  void remove_body(std::uint32_t id);
  void place_body(std::uint32_t id, const collision::Pose& pose);
  void set_surface(std::uint32_t id, const collision::BodySurface& surface);

  [[nodiscard]] bool has_had_surfaces() const {
    return fixed_->bodies.has_had_surfaces() || moving_.level().has_had_surfaces();
  }

  // Of the bodies and volumes, but not of where moving bodies are.
  [[nodiscard]] std::uint64_t fingerprint() const {
    return 1 + fixed_->fingerprint + moving_fingerprint_ + volumes().fingerprint();
  }
  // It counts up whenever a body comes, goes or moves.
  [[nodiscard]] std::uint64_t revision() const { return revision_ + moving_.revision(); }
  [[nodiscard]] LevelHistory& history() { return history_; }

  // Null if there is none.
  [[nodiscard]] const collision::Body* find(throng_body body) const;
  // All zero if there is none.
  [[nodiscard]] throng_body handle_of(std::uint32_t id) const;

  // Fills in the members by which a hit or an event says what was hit.
  template <class Report>
  void identify(const collision::Triangle& triangle, Report& report) const {
    const collision::Body& body = scenery_.body(triangle.body);
    report.body = {triangle.body, scenery_.level_of(triangle.body).generation(triangle.body)};
    report.triangle = body.source_of(triangle);
    report.material = body.material_of(report.triangle);
  }

  // Where the fixed level has changed, since the caller last cleared this.
  [[nodiscard]] std::vector<collision::Box>& fixed_changes() { return fixed_changes_; }

  void tidy_cells();
  void end_step();

  // For the next step, in place of those that it knew of.
  void set_changes(Changes changes) { changes_ = std::move(changes); }

 private:
  template <class Change>
  void change_within(std::initializer_list<collision::Box> boxes, bool moves, const Change& change);

  std::uint64_t& sum_with(std::uint32_t id) {
    return collision::is_moving_body(id) ? moving_fingerprint_ : fixed_->fingerprint;
  }

  std::shared_ptr<FixedLevel> fixed_;
  MovingBodies moving_;
  std::uint64_t moving_fingerprint_ = 0, revision_ = 0;
  LevelHistory history_;
  Changes changes_;
  std::vector<collision::Box> fixed_changes_;
  collision::Scenery scenery_;
};

}  // namespace throng::engine
