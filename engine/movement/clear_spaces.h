// For each character of a block, a box that no moving body reaches into during the step. It only saves time.
#pragma once

#include "collision/level.h"
#include "engine/state/block.h"

namespace throng::engine {

inline bool is_crushed(const Block& block, std::size_t row) {
  return block.asker[row].filter.bodies != collision::Filter::kAll;
}

class ClearSpaces {
 public:
  void forget() { are_known_ = false; }
  void find(const Block& block, const collision::Level& moving);

  // Those who have none, since a body is near or has crushed them.
  [[nodiscard]] const RowSet& doubtful() const { return doubtful_; }
  [[nodiscard]] const collision::Box* boxes() const { return boxes_; }

  // Those for whom a stride by `delta`, or the floor probe after it, may not stay in one.
  [[nodiscard]] RowSet leavers(const Block& block, const Column3<float>& delta) const;

 private:
  void mark_those_near_bodies(std::size_t count, const collision::Level& moving);

  bool are_known_ = false;
  RowSet doubtful_;
  Column3<double> feet_{};  // from which the boxes were measured
  Column<float> half_height_{}, leeway_{};
  collision::BoxColumns<kBlockRows> columns_{};
  Column<collision::Box> boxes_{};
};

}  // namespace throng::engine
