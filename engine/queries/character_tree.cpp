#include "engine/queries/character_tree.h"

#include <algorithm>
#include <utility>

#include "engine/state/radix_sort.h"
#include "simd/prefetcher.h"

namespace throng::engine {
namespace {

// The nodes of a wandering crowd grow until a query meets this many times as many.
constexpr double kLoosest = 3;

// Three levels of a Hilbert curve at once. An index is a state, then three bits each of X and Y. An entry is
// the next state, then six bits of the way along. In a state, bit 0 swaps the axes and bit 1 reverses both.
constexpr std::array<std::uint8_t, 256> kHilbertSteps = [] {
  std::array<std::uint8_t, 256> steps{};
  for (unsigned index = 0; index < steps.size(); ++index) {
    unsigned state = index >> 6;
    unsigned along = 0;
    for (unsigned bit = 3; bit-- > 0;) {
      unsigned x = (index >> (3 + bit) ^ state >> 1) & 1U;
      unsigned y = (index >> bit ^ state >> 1) & 1U;
      if ((state & 1U) != 0) std::swap(x, y);
      along = along << 2 | ((3 * x) ^ y);
      if (y == 0) state ^= x == 0 ? 1U : 3U;
    }
    steps[index] = static_cast<std::uint8_t>(state << 6 | along);
  }
  return steps;
}();

// Along a Hilbert curve through squares of 1 m, which repeats after 2,000 km. It has no jumps, so any run of
// it is compact. Within each 8 m it takes a storey at a time.
std::uint64_t curve_code(const Vec3d& offset) {
  const auto x = static_cast<std::uint32_t>(offset.x * 0.01);
  const auto y = static_cast<std::uint32_t>(offset.y * 0.01);
  const auto storey = static_cast<std::uint32_t>(offset.z * 0.004) & 0x3FFU;
  std::uint64_t code = 0;
  unsigned step = 0;
  for (int shift = 18; shift >= 0; shift -= 3) {
    step = kHilbertSteps[(step & 0xC0U) | (x >> shift & 7U) << 3 | (y >> shift & 7U)];
    code = (shift == 0 ? code << 10 | storey : code) << 6 | (step & 0x3FU);
  }
  return code;
}

// The places of the characters.
std::vector<std::uint32_t> curve_order(const Characters& characters) {
  const auto feet_at = [&](std::size_t place) { return characters.ref_at(place)[&Block::feet]; };
  Vec3d low = feet_at(0);
  for (std::size_t place = 1; place < characters.size(); ++place) low = min(low, feet_at(place));
  std::vector<std::uint32_t> codes(characters.size()), far_codes(characters.size());
  for (std::size_t place = 0; place < codes.size(); ++place) {
    const std::uint64_t code = curve_code(feet_at(place) - low);
    codes[place] = static_cast<std::uint32_t>(code);
    far_codes[place] = static_cast<std::uint32_t>(code >> 32);
  }
  std::vector<std::uint32_t> near_order = radix_order(codes);
  if (std::ranges::max(far_codes) == 0) return near_order;
  for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = far_codes[near_order[i]];
  std::vector<std::uint32_t> order = radix_order(codes);
  for (std::uint32_t& place : order) place = near_order[place];
  return order;
}

// Rounded up.
std::uint32_t upper_half(float size) { return (std::bit_cast<std::uint32_t>(size) + 0xFFFF) >> 16; }

THRONG_INLINE collision::Box bounds_of(const CharacterTree::Node& node) {
  const auto low = [&](int k) { return fold_eight(node.low[k], [](float a, float b) { return min(a, b); }); };
  const auto high = [&](int k) {
    return fold_eight(node.high[k], [](float a, float b) { return max(a, b); });
  };
  return {{low(0), low(1), low(2)}, {high(0), high(1), high(2)}};
}

double area_from_above(const collision::Box& box) {
  return box.low.x > box.high.x ? 0 : double{box.high.x - box.low.x} * (box.high.y - box.low.y);
}

}  // namespace

void CharacterTree::renew(Characters& characters) {
  const std::span unseen = characters.unseen_by_queries().first(characters.block_count());
  if (!levels_.empty() && std::ranges::find(unseen, 1) == unseen.end()) return;
  bool fits = !levels_.empty() && characters.size() >= leaves_ / 2;
  if (fits) leaf_of_.resize(std::max(leaf_of_.size(), characters.slots().size()), kNone);
  for (std::size_t block = 0; fits && block < unseen.size(); ++block)
    fits = unseen[block] == 0 || take_boxes(characters, block);
  if (fits) refit();
  if (!fits || area_ > kLoosest * sorted_area_) sort(characters);
  std::ranges::fill(unseen, 0);
}

// If it runs out of memory, the tree is left empty.
void CharacterTree::sort(const Characters& characters) {
  std::vector<Tier> levels = std::exchange(levels_, {});
  if (characters.size() == 0) return;
  const std::vector<std::uint32_t> order = curve_order(characters);
  leaves_ = order.size();
  slot_at_.resize(leaves_ + leaves_ / 16 + kWidth);
  leaf_of_.assign(characters.slots().size(), kNone);
  for (std::uint32_t leaf = 0; leaf < leaves_; ++leaf)
    leaf_of_[slot_at_[leaf] = characters.ref_at(order[leaf])[&Block::handle].index] = leaf;

  twigs_.assign((slot_at_.size() + kWidth - 1) / kWidth, {});
  std::size_t height = 0;
  for (std::size_t nodes = twigs_.size(); nodes > 1; ++height) {
    if (height == levels.size()) levels.emplace_back();
    levels[height].is_stale.assign(nodes, 0);
    nodes = (nodes + kWidth - 1) / kWidth;
    levels[height].nodes.assign(nodes, {Node::empty()});
  }
  levels.resize(height);
  levels_ = std::move(levels);
  area_ = 0;
  for (std::size_t block = 0; block < characters.block_count(); ++block) take_boxes(characters, block);
  refit();
  sorted_area_ = area_;
}

// False if there is no room for a newcomer. One who has gone leaves its box behind.
bool CharacterTree::take_boxes(const Characters& characters, std::size_t number) {
  const Block& block = characters.block(number);
  const Block& next = characters.block(std::min(number + 1, characters.block_count() - 1));
  const std::size_t count = block.count;
  Column<std::uint32_t> leaves;
  for (std::size_t row = 0; row < count; ++row) {
    std::uint32_t& leaf = leaf_of_[block.handle[row].index];
    if (leaf == kNone) {
      if (leaves_ == slot_at_.size()) return false;
      leaf = static_cast<std::uint32_t>(leaves_++);
      slot_at_[leaf] = block.handle[row].index;
    }
    leaves[row] = leaf;
    simd::prefetch_whole(twigs_[leaf / kWidth].leaves[leaf % kWidth]);
  }
  Twig* const twigs = twigs_.data();
  std::uint8_t* const is_stale = levels_[0].is_stale.data();
  for (std::size_t row = 0; row < count; ++row) {
    if (row % 8 == 0)
      simd::prefetch_whole(next.feet.x[row], next.feet.y[row], next.feet.z[row], next.half_height[row],
                           next.profile[row], next.handle[row]);
    twigs[leaves[row] / kWidth].leaves[leaves[row] % kWidth] = {
        narrow(block.feet[row]),
        upper_half(block.profile[row]->radius) << 16 | upper_half(2 * block.half_height[row])};
    is_stale[leaves[row] / kWidth] = 1;
  }
  return true;
}

void CharacterTree::refit() {
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    Tier& tier = levels_[level];
    for (std::size_t index = 0; index < tier.is_stale.size(); ++index) {
      if (std::exchange(tier.is_stale[index], 0) == 0) continue;
      const collision::Box box =
          bounds_of(level == 0 ? twigs_[index].boxes() : levels_[level - 1].nodes[index]);
      Node& node = tier.nodes[index / kWidth];
      if (level == 0) area_ += area_from_above(box) - area_from_above(node[index % kWidth]);
      node.set(index % kWidth, box);
      if (level + 1 < levels_.size()) levels_[level + 1].is_stale[index / kWidth] = 1;
    }
  }
}

}  // namespace throng::engine
