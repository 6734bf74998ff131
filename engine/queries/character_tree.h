// A hierarchy of boxes over every character, for the host's queries. It only nominates, so its shape decides
// no result.
//
// Characters are its leaves, in order along a Hilbert curve, and each level packs the one below eight to a
// node. A query refits the boxes of those who have changed since the last. They are sorted again only once
// the boxes have grown loose.
#pragma once

#include <array>
#include <bit>
#include <cfloat>
#include <vector>

#include "collision/geometry.h"
#include "engine/state/characters.h"

namespace throng::engine {

// By halves, so that the compiler can use lanes.
template <class Pick>
THRONG_INLINE float fold_eight(const float* all, Pick pick) {
  std::array<float, 4> half;
#pragma GCC unroll 1
  for (std::size_t i = 0; i < 4; ++i) half[i] = pick(all[i], all[i + 4]);
  return pick(pick(half[0], half[2]), pick(half[1], half[3]));
}

class CharacterTree {
 public:
  static constexpr std::size_t kWidth = 8;
  struct alignas(64) Node : collision::BoxColumns<kWidth> {};

  // A character's box. Every tick rewrites them all, so it is as small as can be.
  struct Leaf {
    Vec3f feet{0, 0, FLT_MAX};
    std::uint32_t sizes = 0xFF80FF80;  // the upper halves of two floats: radius and height. Blank: -infinity

    [[nodiscard]] float radius() const { return std::bit_cast<float>(sizes & 0xFFFF0000); }
    [[nodiscard]] float height() const { return std::bit_cast<float>(sizes << 16); }
  };
  struct alignas(64) Twig {
    std::array<Leaf, kWidth> leaves;

    [[nodiscard]] THRONG_INLINE Node boxes() const {
      Node node;
#pragma GCC unroll 1
      for (std::size_t i = 0; i < kWidth; ++i) {
        const Vec3f& feet = leaves[i].feet;
        const float radius = leaves[i].radius();
        node.set(i, {{feet.x - radius, feet.y - radius, feet.z},
                     {feet.x + radius, feet.y + radius, feet.z + leaves[i].height()}});
      }
      return node;
    }
  };

  void renew(Characters& characters);

  // The levels of nodes over the twigs. It is 0 only if there are no characters.
  [[nodiscard]] std::uint32_t height() const { return static_cast<std::uint32_t>(levels_.size()); }
  [[nodiscard]] const Node& node(std::uint32_t level, std::size_t index) const {
    return levels_[level].nodes[index];
  }
  [[nodiscard]] const Twig& twig(std::size_t index) const { return twigs_[index]; }
  // Its character may have gone, or the slot with it.
  [[nodiscard]] const std::uint32_t& slot_at(std::size_t leaf) const { return slot_at_[leaf]; }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Tier {
    std::vector<Node> nodes;
    std::vector<std::uint8_t> is_stale;  // for each box in them
  };

  void sort(const Characters& characters);
  bool take_boxes(const Characters& characters, std::size_t number);
  void refit();

  std::vector<Twig> twigs_;
  std::vector<Tier> levels_;            // the root's last
  std::vector<std::uint32_t> slot_at_;  // by leaf, with room for newcomers
  std::vector<std::uint32_t> leaf_of_;  // by slot
  std::size_t leaves_ = 0;
  double area_ = 0, sorted_area_ = 0;  // of the twigs, seen from above
};

}  // namespace throng::engine
