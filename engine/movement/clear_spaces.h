// For each character of a block, a box that one moving body at most reaches into during the step. It only
// saves time.
#pragma once

#include "collision/sweeper.h"
#include "engine/state/block.h"

namespace throng::engine {

inline bool is_crushed(const Block& block, std::size_t row) {
  return block.asker[row].filter.bodies != collision::Filter::kAll;
}

class ClearSpaces {
 public:
  void forget() { are_known_ = false; }
  void find(const Block& block, const collision::Level& moving);

  // Those whom a body is near, or has crushed.
  [[nodiscard]] const RowSet& doubtful() const { return doubtful_; }
  [[nodiscard]] const collision::Clearing* clearings() const { return clearings_; }

  // Those for whom a stride by `delta`, or the floor probe after it, may come near a body.
  [[nodiscard]] RowSet leavers(const Block& block, const Column3<float>& delta) const;

 private:
  // For each row: kNoBody, the only body that is near, or kSeveral.
  void find_bodies_near(std::size_t count, const collision::Level& moving, Column<std::uint32_t>& near) const;

  bool are_known_ = false;
  RowSet doubtful_;
  Column3<double> feet_{};  // from which the boxes were measured
  Column<float> half_height_{}, leeway_{};
  collision::BoxColumns<kBlockRows> columns_{};
  Column<collision::Clearing> clearings_{};
};

}  // namespace throng::engine
