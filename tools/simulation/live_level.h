// A scenario's level in a world: its bodies come, move and go as the scenario says.
#pragma once

#include <map>
#include <throng/throng.hpp>

#include "tools/scenario/scenario.h"

namespace throng::tools {

// It points into `mesh`.
throng_mesh_def mesh_def_of(const Mesh& mesh);

class LiveLevel {
 public:
  // Both must outlive this.
  LiveLevel(World& world, const Scenario& scenario);

  // Readies the bodies for the tick between two times.
  void advance(double start, double end);
  // The part of that which adds and removes bodies. True if it did either.
  bool come_and_go(double time);

  // Of a body that is in the world.
  [[nodiscard]] const Body& body(throng_body handle) const { return *entries_.at(handle.index); }

 private:
  struct Changing {
    const Body* body;
    std::optional<throng_body> handle;
  };

  throng_body add(const Body& body, double time);
  throng_shape shape_of(const Body& body);

  World& world_;
  std::map<const Shape*, throng_shape> shapes_;
  std::map<std::uint32_t, const Body*> entries_;
  std::vector<Changing> changing_;
};

}  // namespace throng::tools
