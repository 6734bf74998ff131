// All that is around a world's characters, and the changes that the host makes to it. Callers have checked
// every argument.
#pragma once

#include "collision/sweeper.h"
#include "engine/level/fixed_level.h"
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
  void forget_changes() { changes_.keep_first(0); }

 private:
  template <class Change>
  void change_within(std::initializer_list<collision::Box> boxes, bool moves, const Change& change);

  std::shared_ptr<FixedLevel> fixed_;
  MovingBodies moving_;
  Changes changes_;
  std::vector<collision::Box> fixed_changes_;
  collision::Scenery scenery_;
};

}  // namespace throng::engine
