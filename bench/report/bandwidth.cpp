// How far a tick of free walking is from the time that it takes just to stream its state through one core.
#include <chrono>

#include "bench/report/parts.h"

namespace throng::bench {
namespace {

// The columns of engine/store/block.h that a plain walker's step reads or writes, each counted once.
constexpr double kBytesTouchedPerStep = 252;

// In bytes a nanosecond, each read and written back in place, as a step does. The best of a few passes.
double streaming_bandwidth(std::size_t bytes) {
  constexpr int kPasses = 5;
  std::vector<std::uint64_t> words(bytes / sizeof(std::uint64_t) + 1, 1);
  double best = 0;
  for (int pass = 0; pass < kPasses; ++pass) {
    const auto start = std::chrono::steady_clock::now();
    for (std::uint64_t& word : words) ++word;
    // The compiler must not drop the pass, or merge it with the next.
    asm volatile("" : : "r"(words.data()) : "memory");
    const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    best = std::max(best, static_cast<double>(bytes) / taken.count());
  }
  return best;
}

// A square metre for each character.
tools::Body open_ground(std::size_t count) {
  const double side = 100 * std::sqrt(static_cast<double>(count));
  tools::Mesh mesh;
  mesh.add_quad({0, 0, 0}, {side, 0, 0}, {side, side, 0}, {0, side, 0});
  return {tools::Shape{std::move(mesh)}, "the open ground"};
}

}  // namespace

Section measure_bandwidth(Brief& brief) {
  constexpr std::size_t kCount = 500'000;
  constexpr std::uint64_t kWarmUpTicks = 10, kTicks = 10;
  const std::size_t count = brief.sized(kCount);
  Subject subject = generated_subject("open ground", open_ground(kCount), count, kWalkSpeed);
  const Outcome run = take_turns(
      {{subject.name(), subject.with(count, kWarmUpTicks + kTicks), tuned_rung(), kWarmUpTicks}}, 1)[0];
  const double bytes = kBytesTouchedPerStep * static_cast<double>(count);
  const double bandwidth = streaming_bandwidth(static_cast<std::size_t>(bytes));
  const double limit = kBytesTouchedPerStep / bandwidth;
  return {
      table({{"On " + crowd_text(subject, count), "Figure"},
             {"Bytes touched a character-step, counted from the source", figure_text(kBytesTouchedPerStep)},
             {"Streaming " + figure_text(bytes / 1e6) + " MB in place, GB/s", figure_text(bandwidth)},
             {"The limit, ns a character-step", figure_text(limit)},
             {"Measured, ns a character-step", time_text(run)},
             {"Measured / limit", "**" + figure_text(run.nanoseconds / limit) + "**"}})};
}

}  // namespace throng::bench
