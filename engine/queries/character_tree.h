// A hierarchy of boxes over every character, for the host's queries. It only nominates, so its shape decides
// no result.
//
// Characters are its leaves, in order along a Morton curve, and each level packs the one below eight to a
// node. A query refits the boxes of those who have changed since the last. They are sorted again only once
// the boxes have grown loose.
#pragma once

#include <array>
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

  // Calls `visit(ref)` for each character whose box scores no more than `limit`, which it may lower.
  // `score(node)` gives no box a higher score than one inside it. Low scores tend to come first.
  template <class Score, class Visit>
  void search(const Characters& characters, const Score& score, const float& limit,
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
        if (slot < characters.slots().size() && characters.slots()[slot].generation % 2 == 1)
          visit(characters.ref_at(characters.slots()[slot].place));
        continue;
      }
      const Node& node = levels_[next.level - 1].nodes[next.index];
      const Scores scores = score(node);
      const std::size_t first = count;
      for (std::uint32_t lane = 0; lane < kWidth; ++lane) {
        if (scores[lane] > limit || node.low[0][lane] > node.high[0][lane]) continue;
        std::size_t at = count++;
        for (; at > first && stack[at - 1].score < scores[lane]; --at) stack[at] = stack[at - 1];
        stack[at] = {next.level - 1, static_cast<std::uint32_t>(next.index * kWidth + lane), scores[lane]};
      }
    }
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Tier {
    std::vector<Node> nodes;
    std::vector<std::uint8_t> is_changed;
  };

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
