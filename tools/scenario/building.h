// Lets a level's stairs into its floor plans, whose floors and walls would otherwise block them.
#pragma once

#include "tools/scenario/level_file.h"
#include "tools/scenario/stairs.h"

namespace throng::tools {

// Bodies are given by their place in the level. Those that move take no part.
class Building {
 public:
  // `level` must outlive this.
  explicit Building(std::vector<Body>& level) : level_(level) {}

  // The body has the plan's shape already.
  void add_storey(std::size_t body, std::shared_ptr<const Plan> plan);
  // Gives the body its shape. `stairs` is in the body's frame.
  void add_stairs(std::size_t body, Stairs stairs);

  // Of the storeys that a body's mouth would open onto, whatever its own height: rising, in the body's frame.
  [[nodiscard]] std::vector<double> elevations_at(const Body& body, const Mouth& mouth) const;

  // Once every body has a shape. Refuses stairs that lead nowhere, if the level has any plan.
  void join();

 private:
  struct Storey {
    std::size_t body;
    std::shared_ptr<const Plan> plan;
  };
  // In the level's frame.
  struct Stairway {
    std::size_t body;
    std::vector<Vec3d> footprint;
    std::vector<Mouth> mouths;
  };

  void require_floor(const Stairway& stairway, const Mouth& mouth) const;
  [[nodiscard]] PlanChanges changes_to(const Storey& storey) const;

  std::vector<Body>& level_;
  std::vector<Storey> storeys_;
  std::vector<Stairway> stairways_;
};

}  // namespace throng::tools
