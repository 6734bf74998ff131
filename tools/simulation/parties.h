// Who keeps together.
#pragma once

#include <span>

#include "tools/scenario/scenario.h"

namespace throng::tools {

// Of each party of a crowd, whose members have consecutive ids. The last has whoever is left over. Empty
// unless the crowd has a `party_size`.
std::vector<std::uint32_t> party_sizes(const Scenario& scenario, const Group& crowd);

// Gives each member of a party the value of its first.
void share_within_parties(std::span<const std::uint32_t> sizes, std::span<double> values);

class PartyNumbers {
 public:
  // For THRONG_PARTY, of each member; empty if the group has no parties. Groups must come in order.
  std::vector<std::uint32_t> of(const Group& group, std::span<const std::uint32_t> sizes);

 private:
  std::uint32_t take_next(const Group& group);

  std::uint32_t taken_ = 0;
  std::map<std::size_t, std::uint32_t> named_;  // by Group::party
};

}  // namespace throng::tools
