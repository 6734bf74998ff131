// The jumps that were under way before the tick. Those who collide take each one at a time, since one who met
// another in the air would fall short.
#pragma once

#include "engine/state/population.h"

namespace throng::engine {

class Jumps {
 public:
  void count(const Characters& characters);
  // Adds those that the peers have counted.
  void pool(jobs::Peers& peers);
  [[nodiscard]] bool empty() const { return ends_.empty(); }
  void clear() { ends_.clear(); }
  [[nodiscard]] bool is_taken(const Vec3d& end) const;

 private:
  jobs::List<std::array<double, 3>> ends_;  // in order
};

}  // namespace throng::engine
