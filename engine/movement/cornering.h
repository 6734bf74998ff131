// The shortcut for walkers who keep pushing into a corner. It changes no bit of the result.
//
// To find that there is no way on takes more queries than any other move. If nothing that the rules read has
// changed by the next slice, they would find the same again.
#pragma once

#include "engine/movement/ground_move.h"

namespace throng::engine {

class Cornering {
 public:
  Cornering(Workspace& workspace, const OwnMoves& moves) : workspace_(workspace), moves_(moves) {}

  // Around a slice of walking.
  void begin(const Block& block);
  void end(Block& block);

  // Whether it has taken the walker's stride as that went last time.
  bool repeats(Walker& walker) const {
    return known_ != nullptr && known_->rows.has(walker.row()) && replay(walker);
  }
  // After the rules or `repeats`, and before the walker's velocity is changed.
  void note(const Walker& walker) {
    if (is_learning_ && walker.hindered && walker.feet() == walker.start) add(walker);
  }

 private:
  [[nodiscard]] bool is_on_its_own(const Walker& walker) const;
  bool replay(Walker& walker) const;
  void add(const Walker& walker);

  Workspace& workspace_;
  const OwnMoves& moves_;
  bool is_learning_ = false;
  const DeadEnds* known_ = nullptr;
  jobs::List<DeadEnd> found_;
  RowSet found_rows_;
  std::size_t events_before_ = 0;
};

}  // namespace throng::engine
