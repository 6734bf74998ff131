#include "engine/queries/character_tree.h"

#include <algorithm>
#include <utility>

#include "engine/state/radix_sort.h"

namespace throng::engine {
namespace {

// The nodes of a wandering crowd grow until a query meets this many times as many.
constexpr double kLoosest = 3;

// Ten bits, each with two zeros before it.
std::uint32_t spread_bits(std::uint32_t bits) {
  bits = (bits | bits << 16) & 0x030000FFU;
  bits = (bits | bits << 8) & 0x0300F00FU;
  bits = (bits | bits << 4) & 0x030C30C3U;
  return (bits | bits << 2) & 0x09249249U;
}

// Ten bits of each axis, from bit `first` on. Cells are 1 m across and a storey high, and repeat after 1,000
// km.
std::uint32_t morton_code(const Vec3d& offset, int first) {
  const auto part = [&](double cells) {
    return spread_bits(static_cast<std::uint32_t>(cells) >> first & 0x3FFU);
  };
  return part(offset.x * 0.01) | part(offset.y * 0.01) << 1 | part(offset.z * 0.004) << 2;
}

// The places of the characters.
std::vector<std::uint32_t> morton_order(const Characters& characters) {
  const auto feet_at = [&](std::size_t place) { return characters.ref_at(place)[&Block::feet]; };
  Vec3d low = feet_at(0);
  for (std::size_t place = 1; place < characters.size(); ++place) low = min(low, feet_at(place));
  std::vector<std::uint32_t> codes(characters.size());
  for (std::size_t place = 0; place < codes.size(); ++place)
    codes[place] = morton_code(feet_at(place) - low, 0);
  const std::vector<std::uint32_t> near_order = radix_order(codes);
  for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = morton_code(feet_at(near_order[i]) - low, 10);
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
  const std::vector<std::uint32_t> order = morton_order(characters);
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
