#include "tools/replay/film.h"

#include <algorithm>
#include <array>

namespace throng::tools {
namespace {

// What a frame adds to the manifest, at most.
constexpr std::size_t kEntryBytes = 32;

// Thinning early saves packing frames only to drop them. But a run may end long before its duration.
constexpr double kLookAhead = 20;  // s

// Frames are dropped while they stay this frequent, then characters while this many remain, and so on.
struct Floor {
  double frames_a_second;
  std::size_t characters;
};
constexpr std::array<Floor, 3> kFloors{{{7, 2000}, {0.9, 200}, {0, 0}}};
static_assert(Film::kAlwaysKept + Film::kMostPinned < kFloors[1].characters, "or thinning would never end");

std::size_t bytes_of(const Film::Frame& frame) {
  return frame.packed.bytes.size() + frame.totals.size() * sizeof(std::int32_t) + kEntryBytes;
}

}  // namespace

bool Film::samples(std::uint64_t id) const {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;  // its fraction, in units of 2^-64
  return id < kAlwaysKept || static_cast<double>(id * kGoldenRatio >> 11) * 0x1p-53 < share_;
}

void Film::pin(std::uint64_t id) {
  if (would_pin(id)) pinned_.insert(id);
}

void Film::expect_crowd_of(std::uint64_t characters) {
  constexpr double kMostInFrame = 120'000;
  const double sampled = share_ * static_cast<double>(characters);
  if (sampled > kMostInFrame) drop_characters(0.9 * kMostInFrame / sampled);
}

void Film::add(Frame frame) {
  bytes_ += bytes_of(frame);
  frames_.push_back(std::move(frame));
  for (double excess = 0; (excess = expected_bytes() / static_cast<double>(plan_.budget)) > 1;) {
    std::size_t characters = 0;
    for (const Frame& each : frames_) characters = std::max(characters, each.packed.rows);
    for (const Floor& floor : kFloors) {
      if (plan_.tick_rate / static_cast<double>(2 * stride_) >= floor.frames_a_second) {
        drop_frames();
        break;
      }
      if (characters > floor.characters) {
        drop_characters(std::clamp(0.95 / excess, 0.5, 0.9));
        break;
      }
    }
  }
}

double Film::expected_bytes() const {
  const std::uint64_t ticks_left = plan_.last_tick - std::min(frames_.back().tick, plan_.last_tick);
  const double ticks_ahead = std::min(static_cast<double>(ticks_left), kLookAhead * plan_.tick_rate);
  return static_cast<double>(bytes_) +
         static_cast<double>(bytes_of(frames_.back())) * ticks_ahead / static_cast<double>(stride_);
}

void Film::drop_frames() {
  stride_ *= 2;
  std::erase_if(frames_, [&, first = frames_.front().tick, latest = frames_.back().tick](const Frame& frame) {
    return frame.tick % stride_ != 0 && frame.tick != first && frame.tick != latest;
  });
  bytes_ = 0;
  for (const Frame& frame : frames_) bytes_ += bytes_of(frame);
}

void Film::drop_characters(double kept) {
  share_ *= kept;
  bytes_ = 0;
  for (Frame& frame : frames_) {
    const std::vector<Column> all = frame.packed.unpack();
    std::vector<Column> fewer(all.size());
    for (std::size_t row = 0; row < frame.packed.rows; ++row) {
      if (!wants_character(static_cast<std::uint64_t>(all[0][row]))) continue;
      for (std::size_t i = 0; i < all.size(); ++i) fewer[i].push_back(all[i][row]);
    }
    frame.packed = PackedFrame::of(fewer);
    bytes_ += bytes_of(frame);
  }
}

}  // namespace throng::tools
