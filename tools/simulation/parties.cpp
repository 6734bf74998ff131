#include "tools/simulation/parties.h"

#include <algorithm>

#include "simd/splitmix.h"
#include "tools/limits.h"
#include "tools/messages.h"

namespace throng::tools {

std::vector<std::uint32_t> party_sizes(const Scenario& scenario, const Group& crowd) {
  std::vector<std::uint32_t> sizes;
  if (!crowd.party_size) return sizes;
  Random random(seed_of(scenario, crowd, Draw::kPartySize));
  const auto [least, most] = *crowd.party_size;
  for (std::size_t left = crowd.count; left > 0; left -= sizes.back()) {
    const auto size = static_cast<std::uint32_t>(random.between(least, most + 1));
    sizes.push_back(static_cast<std::uint32_t>(std::min<std::size_t>({size, most, left})));
  }
  return sizes;
}

void share_within_parties(std::span<const std::uint32_t> sizes, std::span<double> values) {
  for (const std::uint32_t size : sizes) {
    std::ranges::fill(values.subspan(1, size - 1), values[0]);
    values = values.subspan(size);
  }
}

std::vector<std::uint32_t> PartyNumbers::of(const Group& group, std::span<const std::uint32_t> sizes) {
  if (group.party) {
    std::uint32_t& number = named_[*group.party];
    if (number == 0) number = take_next(group);
    return {number};
  }
  std::vector<std::uint32_t> numbers;
  for (const std::uint32_t size : sizes) numbers.insert(numbers.end(), size, size > 1 ? take_next(group) : 0);
  return numbers;
}

std::uint32_t PartyNumbers::take_next(const Group& group) {
  if (taken_ == kPartyLimit.most) throw BadInput(group.origin, "takes the scenario " + past(kPartyLimit));
  return ++taken_;
}

}  // namespace throng::tools
