// Who keeps together.
#pragma once

#include <span>

#include "simd/splitmix.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// The size of each party of a crowd in turn. Members have consecutive ids, and the last party has whoever is
// left over. A crowd with no `party_size` has none.
class PartySizes {
 public:
  PartySizes(const Scenario& scenario, const Group& crowd);

  // 0 once there are no more.
  [[nodiscard]] std::uint32_t current() const { return current_; }
  void advance();

 private:
  Random random_;
  PartySize range_;
  std::size_t left_;
  std::uint32_t current_ = 0;
};

struct Membership {
  std::uint32_t party;  // for THRONG_PARTY
  std::uint32_t first;  // the number in the group of the party's first member
};

class PartyNumbers {
 public:
  // Of the members with these numbers in the group, which rise. Empty if it has no parties. Groups must come
  // in order.
  std::vector<Membership> of(const Scenario& scenario, const Group& group,
                             std::span<const std::uint32_t> numbers);

 private:
  std::uint32_t take_next(const Group& group);

  std::uint32_t taken_ = 0;
  std::map<std::size_t, std::uint32_t> named_;  // by Group::party
};

}  // namespace throng::tools
