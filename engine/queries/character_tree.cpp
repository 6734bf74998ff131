#include "engine/queries/character_tree.h"

#include <algorithm>
#include <utility>

#include "engine/state/radix_sort.h"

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
    fits = unseen[block] == 0 || take_boxes(characters.block(block));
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

  std::size_t height = 0;
  for (std::size_t nodes = slot_at_.size(); nodes > 1; ++height) {
    nodes = (nodes + kWidth - 1) / kWidth;
    if (height == levels.size()) levels.emplace_back();
    levels[height].nodes.assign(nodes, Node::empty());
    levels[height].is_changed.assign(nodes, 0);
  }
  levels.resize(height);
  levels_ = std::move(levels);
  area_ = 0;
  for (std::size_t block = 0; block < characters.block_count(); ++block) take_boxes(characters.block(block));
  refit();
  sorted_area_ = area_;
}

// False if there is no room for a newcomer. One who has gone leaves its box behind.
bool CharacterTree::take_boxes(const Block& block) {
  Tier& lowest = levels_[0];
  for (std::size_t row = 0; row < block.count; ++row) {
    std::uint32_t& leaf = leaf_of_[block.handle[row].index];
    if (leaf == kNone) {
      if (leaves_ == slot_at_.size()) return false;
      leaf = static_cast<std::uint32_t>(leaves_++);
      slot_at_[leaf] = block.handle[row].index;
    }
    const Vec3f feet = narrow(block.feet[row]);
    const float radius = block.profile[row]->radius;
    lowest.nodes[leaf / kWidth].set(
        leaf % kWidth,
        {feet - Vec3f{radius, radius, 0}, feet + Vec3f{radius, radius, 2 * block.half_height[row]}});
    lowest.is_changed[leaf / kWidth] = 1;
  }
  return true;
}

void CharacterTree::refit() {
  for (std::size_t level = 0; level + 1 < levels_.size(); ++level) {
    Tier& above = levels_[level + 1];
    for (std::size_t index = 0; index < levels_[level].nodes.size(); ++index) {
      if (std::exchange(levels_[level].is_changed[index], 0) == 0) continue;
      const collision::Box box = levels_[level].nodes[index].bounds();
      Node& parent = above.nodes[index / kWidth];
      if (level == 0) area_ += area_from_above(box) - area_from_above(parent[index % kWidth]);
      parent.set(index % kWidth, box);
      above.is_changed[index / kWidth] = 1;
    }
  }
}

}  // namespace throng::engine
