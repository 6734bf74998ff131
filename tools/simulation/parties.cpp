#include "tools/simulation/parties.h"

#include <algorithm>

#include "tools/limits.h"
#include "tools/messages.h"

namespace throng::tools {

PartySizes::PartySizes(const Scenario& scenario, const Group& crowd)
    : random_(seed_of(scenario, crowd, Draw::kPartySize)),
      range_(crowd.party_size.value_or(PartySize{})),
      left_(crowd.count) {
  advance();
}

void PartySizes::advance() {
  left_ -= current_;
  const auto size = static_cast<std::uint32_t>(random_.between(range_.least, range_.most + 1));
  current_ = static_cast<std::uint32_t>(std::min<std::size_t>(std::min(size, range_.most), left_));
}

std::vector<Membership> PartyNumbers::of(const Scenario& scenario, const Group& group,
                                         std::span<const std::uint32_t> numbers) {
  std::vector<Membership> memberships;
  if (group.party) {
    std::uint32_t& party = named_[*group.party];
    if (party == 0) party = take_next(group);
    memberships.assign(numbers.size(), {party, 0});
    return memberships;
  }
  std::uint32_t first = 0;
  for (PartySizes sizes(scenario, group); sizes.current() > 0; sizes.advance()) {
    const Membership membership{sizes.current() > 1 ? take_next(group) : 0, first};
    first += sizes.current();
    while (memberships.size() < numbers.size() && numbers[memberships.size()] < first)
      memberships.push_back(membership);
  }
  return memberships;
}

std::uint32_t PartyNumbers::take_next(const Group& group) {
  if (taken_ == kPartyLimit.most) throw BadInput(group.origin, "takes the scenario " + past(kPartyLimit));
  return ++taken_;
}

}  // namespace throng::tools
