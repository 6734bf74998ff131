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
  void find(const Reach& reach, std::size_t count, const KeptLists& kept, Neighbours& neighbours) const;

 private:
  bool renew_list(const Reach& reach, std::size_t row, KeptLists& kept) const;
  void find_without_list(const Reach& reach, std::size_t row, Neighbours& neighbours) const;

  const Crowd& crowd_;
  RowSet unlisted_;
};

}  // namespace throng::engine
