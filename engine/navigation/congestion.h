// Where pedestrians are held up, as whole numbers, so that their sums have no order.
#pragma once

#include "engine/navigation/nav_mesh.h"
#include "engine/navigation/node_values.h"
#include "engine/state/population.h"

namespace throng::engine {

// Of one node, in 1024ths of a person a square metre, and averaged over the last few counts.
struct Load {
  std::int32_t held = 0;             // each is weighted by the share of its speed that it has lost
  std::int32_t east = 0, north = 0;  // each by its heading
  bool is_occupied = false;          // at the last count

  // What a cm counts for, and what it adds to go against the stream along each axis.
  [[nodiscard]] float slowness() const;
  [[nodiscard]] Vec2f stream() const;

  void add(const Load& more);

  friend bool operator==(const Load&, const Load&) = default;
  static auto members(auto& l) { return std::tie(l.held, l.east, l.north, l.is_occupied); }
};

using Congestion = NodeValues<Load>;

// Before each count.
void fade_congestion(std::size_t characters, Congestion& congestion);

// Of those whose ids leave `part` when divided by `parts`, a power of two. Without `weighs`, it only marks
// where they stand.
void count_congestion(const NavMesh& mesh, const Population& everyone, std::uint32_t part,
                      std::uint32_t parts, bool weighs, Congestion& congestion);

}  // namespace throng::engine
