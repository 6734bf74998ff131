// The frames of a replay, thinned as they come so that they never outgrow a budget.
#pragma once

#include <set>

#include "tools/replay/packed_frame.h"

namespace throng::tools {

class Film {
 public:
  // Scripted characters have the first ids, and are the ones that people look for.
  static constexpr std::uint64_t kAlwaysKept = 64;
  static constexpr std::size_t kMostPinned = 100;

  struct Frame {
    std::uint64_t tick;
    PackedFrame packed;  // the first column is the ids
    Column totals{};     // over everyone, recorded or not
  };

  struct Plan {
    std::size_t budget;  // bytes
    double tick_rate;
    std::uint64_t every, last_tick;
  };

  explicit Film(const Plan& plan) : plan_(plan), stride_(plan.every) {}

  [[nodiscard]] bool wants_tick(std::uint64_t tick) const { return tick % stride_ == 0; }
  [[nodiscard]] bool wants_character(std::uint64_t id) const { return samples(id) || pinned_.contains(id); }
  // Once false for an id, it stays so. The sample is spread evenly through the ids.
  [[nodiscard]] bool samples(std::uint64_t id) const;
  // Keeps a character from now on, even outside the sample. Only the first kMostPinned are heeded.
  void pin(std::uint64_t id);
  [[nodiscard]] bool would_pin(std::uint64_t id) const {
    return id >= kAlwaysKept && pinned_.size() < kMostPinned && !pinned_.contains(id);
  }

  // Thins the sample, so that no frame of so many characters is large even before it is packed.
  void expect_crowd_of(std::uint64_t characters);

  // What decides which frames and characters are wanted, for a film that another process holds.
  struct Thinning {
    std::uint64_t stride;
    double share;
  };
  void thin_as(const Thinning& other) {
    stride_ = other.stride;
    share_ = other.share;
  }

  // The first frame and the latest always survive thinning.
  void add(Frame frame);

  [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }
  [[nodiscard]] std::uint64_t stride() const { return stride_; }
  [[nodiscard]] double share() const { return share_; }
  [[nodiscard]] const std::set<std::uint64_t>& pinned() const { return pinned_; }

 private:
  [[nodiscard]] double expected_bytes() const;
  void drop_frames();
  void drop_characters(double kept);

  Plan plan_;
  std::uint64_t stride_;  // ticks between frames
  double share_ = 1;      // of the characters
  std::set<std::uint64_t> pinned_;
  std::vector<Frame> frames_;
  std::size_t bytes_ = 0;
};

}  // namespace throng::tools
