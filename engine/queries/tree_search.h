// One query's way down the CharacterTree. Nearly every move of it misses the cache, so each ends by asking
// for what the next will read, and the caller can give several searches a move in turn.
//
// By its end it has visited each character but the ignored whose box scores no more than the limit, which a
// visit may lower. No score is negative, and no box may score more than one inside it. Low scores come first.
#pragma once

#include <cmath>

#include "engine/queries/character_tree.h"
#include "simd/prefetcher.h"

namespace throng::engine {

using Scores = std::array<float, CharacterTree::kWidth>;

class TreeSearch {
 public:
  // What it does next.
  enum Move : std::uint8_t { kOpenNode, kOpenTwig, kFindPlace, kVisit, kOver };

  Move begin(const CharacterTree& tree, const Characters& characters, throng_character ignored, float limit) {
    tree_ = &tree;
    characters_ = &characters;
    ignored_ = ignored;
    lower_limit(limit);
    level_ = tree.height();
    index_ = 0;
    return level_ == 0 ? kOver : kOpenNode;
  }

  void lower_limit(float limit) { limit_ = std::bit_cast<std::uint32_t>(max(limit, FLT_MIN)) | kLaneBits; }

  // `score(node)` gives Scores, and `visit(ref)` nothing.
  template <class Score, class Visit>
  THRONG_INLINE Move make(Move move, const Score& score, const Visit& visit) {
    switch (move) {
      case kOpenNode: open(tree_->node(level_ - 1, index_), score); break;
      case kOpenTwig: open(tree_->twig(index_).boxes(), score); break;
      case kFindPlace:
        if (find_place()) return kVisit;
        break;
      default: visit(found_);
    }
    return choose_next();
  }

 private:
  static constexpr std::uint32_t kWidth = CharacterTree::kWidth, kLaneBits = kWidth - 1, kMostLevels = 12;

  // The boxes of an open node or twig. Each score has its lane in its last bits, and is FLT_MAX once taken.
  struct Choice {
    Scores scores;
    std::uint32_t best;  // the bits of the lowest, which as a whole number keep its order
    std::uint32_t index;

    THRONG_INLINE void find_best() {
      best =
          std::bit_cast<std::uint32_t>(fold_eight(scores.data(), [](float a, float b) { return min(a, b); }));
    }
    THRONG_INLINE std::uint32_t take_best() {
      const std::uint32_t taken = best;
#pragma GCC unroll 1
      for (float& score : scores) score = score == std::bit_cast<float>(taken) ? FLT_MAX : score;
      find_best();
      return index * kWidth + (taken & kLaneBits);
    }
  };

  template <class Score>
  THRONG_INLINE void open(const CharacterTree::Node& node, const Score& score) {
    Scores scores = score(node);
#pragma GCC unroll 1
    for (std::uint32_t lane = 0; lane < kWidth; ++lane) {
      const float plain = node.low[0][lane] <= node.high[0][lane] ? max(scores[lane], FLT_MIN) : FLT_MAX;
      scores[lane] = std::bit_cast<float>((std::bit_cast<std::uint32_t>(plain) & ~kLaneBits) | lane);
    }
    Choice& choice = choices_[level_];
    choice.scores = scores;
    choice.index = index_;
    choice.find_best();
  }

  bool find_place() {
    const std::uint32_t slot = tree_->slot_at(index_);
    if (slot >= characters_->slots().size()) return false;
    const auto [generation, place] = characters_->slots()[slot];
    if (generation % 2 == 0 || (slot == ignored_.index && generation == ignored_.generation)) return false;
    found_ = characters_->ref_at(place);
    const auto [block, row] = found_;
    simd::prefetch_whole(block->feet.x[row], block->feet.y[row], block->feet.z[row], block->half_height[row],
                         block->profile[row], block->id[row]);
    return true;
  }

  THRONG_INLINE Move choose_next() {
    while (choices_[level_].best > limit_) {
      if (++level_ > tree_->height()) return kOver;
    }
    index_ = choices_[level_].take_best();
    if (level_ == 0) {
      if (const std::uint32_t slot = tree_->slot_at(index_); slot < characters_->slots().size())
        simd::prefetch_whole(characters_->slots()[slot]);
      return kFindPlace;
    }
    if (--level_ == 0) {
      simd::prefetch_whole(tree_->twig(index_), tree_->slot_at(std::size_t{index_} * kWidth));
      return kOpenTwig;
    }
    simd::prefetch_whole(tree_->node(level_ - 1, index_));
    return kOpenNode;
  }

  const CharacterTree* tree_;
  const Characters* characters_;
  throng_character ignored_;
  std::uint32_t limit_;          // as bits
  std::uint32_t level_, index_;  // twigs and their leaves are at level 0
  CharacterRef found_;
  std::array<Choice, kMostLevels> choices_;
};

}  // namespace throng::engine
