// Most of a level is far from any obstacle, rim or area. There a floor is walkable if it has headroom, so its
// heights at the nodes of the grid say all that a survey would.
#pragma once

#include "engine/baking/crossing.h"

namespace throng::engine::baking {

class OpenGround {
 public:
  static constexpr int kNodes = NavSize::kCells + 1;  // along a tile

  struct Storey {
    double z;
    const Face* floor;
  };

  OpenGround(std::span<const Face> faces, std::span<const AreaBox> areas, const NavSize& size);

  // These have a bit for each cell along a line of the grid. The lines of axis 0 run east.
  // A side is open if each storey at one of its ends leads to the same storey at the other.
  [[nodiscard]] std::uint32_t open_sides(int axis, int line) const {
    return bits_of(open_sides_, axis, line);
  }
  // A cell is open if all its sides are.
  [[nodiscard]] std::uint32_t open_cells(int row) const { return bits_of(open_cells_, 0, row); }
  // The sides between two open cells.
  [[nodiscard]] std::uint32_t inner_sides(int axis, int line) const {
    return line == 0 ? 0 : bits_of(open_cells_, axis, line - 1) & bits_of(open_cells_, axis, line);
  }

  // At an end of an open side, from the top down.
  [[nodiscard]] std::span<const Storey> storeys_at(int column, int row) const {
    const auto node = static_cast<std::size_t>(row) * kNodes + static_cast<std::size_t>(column);
    return {storeys_.data() + first_storey_[node], storeys_.data() + first_storey_[node + 1]};
  }

 private:
  // The floors through one node, from the top down.
  struct Pile {
    std::array<Storey, 32> floors;
    std::size_t count = 0;  // it may be more than fit

    void add(const Storey& floor);
  };
  using Piles = std::array<Pile, kNodes>;
  using Bits = std::array<std::array<std::uint32_t, kNodes>, 2>;  // by axis and line
  static_assert(NavSize::kCells == 32);

  static std::uint32_t bits_of(const Bits& bits, int axis, int line) {
    return bits[static_cast<std::size_t>(axis)][static_cast<std::size_t>(line)];
  }
  // The first node in an interval, and the one after the last.
  [[nodiscard]] std::pair<std::size_t, std::size_t> nodes_in(const Interval& interval) const;
  void close_near(std::span<const Vec3d> polygon);
  void pile_up(const Face& floor, double y, Piles& piles) const;
  void add_row(std::span<const Face* const> floors, std::size_t row, Piles& piles);
  bool add_storeys(const Pile& pile, double steepest);
  void find_open_sides();

  double cell_, per_cell_, height_;
  double reach_;  // whatever is within the radius of a cell's side is this near to one of its ends
  std::array<std::uint64_t, kNodes> closed_{};  // a bit for each node, by row
  Bits open_sides_{}, open_cells_{};
  jobs::List<std::uint32_t> first_storey_;  // of each node
  jobs::List<Storey> storeys_;
};

}  // namespace throng::engine::baking
