// A hierarchy of boxes over every character, for the host's queries. It only nominates, so its shape decides
// no result.
//
// Characters are its leaves, in order along a Hilbert curve, and each level packs the one below eight to a
// node. A query refits the boxes of those who have changed since the last. They are sorted again only once
// the boxes have grown loose.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "collision/geometry.h"
#include "engine/state/characters.h"

namespace throng::engine {

class CharacterTree {
 public:
  static constexpr std::size_t kWidth = 8;
  using Node = collision::BoxColumns<kWidth>;
  using Scores = std::array<float, kWidth>;

  void renew(Characters& characters);

  // Calls `visit(ref)` for each character but `ignored` whose box scores no more than `limit`, which it may
  // lower. `score(node)` gives no box a higher score than one inside it. Low scores tend to come first.
  template <class Score, class Visit>
  void search(const Characters& characters, throng_character ignored, const Score& score, const float& limit,
              const Visit& visit) const {
    struct Pending {
      std::uint32_t level, index;  // a node of the level below, or under level 0, a leaf
      float score;
    };
    constexpr std::size_t kMostLevels = 12;
    std::array<Pending, kMostLevels * kWidth> stack;
    std::size_t count = 0;
    if (!levels_.empty()) stack[count++] = {static_cast<std::uint32_t>(levels_.size()), 0, 0};
    while (count > 0) {
      const Pending next = stack[--count];
      if (next.score > limit) continue;
      if (next.level == 0) {
        const std::uint32_t slot = slot_at_[next.index];
        if (slot >= characters.slots().size()) continue;
        const auto [generation, place] = characters.slots()[slot];
        if (generation % 2 == 1 && (slot != ignored.index || generation != ignored.generation))
          visit(characters.ref_at(place));
        continue;
      }
      const Node& node = levels_[next.level - 1].nodes[next.index];
      if (next.level == 1) __builtin_prefetch(&slot_at_[next.index * kWidth]);
      const Scores scores = score(node);
      // Which lanes pass cannot be predicted, so all are written. The lowest score then goes on top.
      const std::size_t first = count;
      std::size_t lowest = first;
      float least = HUGE_VALF;
      for (std::uint32_t lane = 0; lane < kWidth; ++lane) {
        const float value = node.low[0][lane] <= node.high[0][lane] ? scores[lane] : HUGE_VALF;
        stack[count] = {next.level - 1, static_cast<std::uint32_t>(next.index * kWidth + lane), value};
        lowest = value < least ? count : lowest;
        least = min(value, least);
        count += value <= limit ? 1U : 0U;
      }
      if (count > first) std::swap(stack[lowest], stack[count - 1]);
      for (std::size_t i = first; i < count; ++i) prefetch(characters, stack[i].level, stack[i].index);
    }
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Tier {
    std::vector<Node> nodes;
    std::vector<std::uint8_t> is_changed;
  };

  void prefetch(const Characters& characters, std::uint32_t level, std::uint32_t index) const {
    if (level == 0) {
      if (slot_at_[index] < characters.slots().size())
        __builtin_prefetch(&characters.slots()[slot_at_[index]]);
      return;
    }
    const Node& node = levels_[level - 1].nodes[index];
    for (const float* line : {node.low[0], node.low[2], node.high[1], &node.high[2][kWidth - 1]})
      __builtin_prefetch(line);
  }
  void sort(const Characters& characters);
  bool take_boxes(const Block& block);
  void refit();

  std::vector<Tier> levels_;            // the leaves' first, and the root's last
  std::vector<std::uint32_t> slot_at_;  // by leaf, with room for newcomers
  std::vector<std::uint32_t> leaf_of_;  // by slot
  std::size_t leaves_ = 0;
  double area_ = 0, sorted_area_ = 0;  // of the lowest nodes, seen from above
};

}  // namespace throng::engine
