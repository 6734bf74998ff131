// The Neighbours stage. One for each thread.
#pragma once

#include "engine/crowd/crowd.h"

namespace throng::engine {

class NeighbourSearch {
 public:
  explicit NeighbourSearch(const Crowd& crowd) : crowd_(crowd) {}

  // Renews the lists that need it. False if none did.
  bool renew(const Reach& reach, std::size_t count, KeptLists& kept);
  // After renew(), with the same arguments.
  void find(const Reach& reach, std::size_t count, const KeptLists& kept, Neighbours& neighbours,
            simd::Prefetcher& prefetcher);

 private:
  bool renew_list(const Reach& reach, std::size_t row, KeptLists& kept) const;
  // Returns how many.
  std::size_t nominate_afresh(const Reach& reach, std::size_t row, std::uint32_t* places,
                              Neighbours& neighbours) const;

  const Crowd& crowd_;
  RowSet unlisted_;
  // A block's nominations, when some are too many to keep.
  Column<std::uint16_t> counts_;
  Column<float> radii_;
  std::uint32_t places_[NeighbourList::kMost * kBlockRows];
};

}  // namespace throng::engine
