// Scripted worlds, which can be played in ways that must not change their bits.
#pragma once

#include <memory>

#include "tests/navigation/course.h"

namespace throng::test {

struct Play : Course {
  using Course::Course;

  int ticks = 0;
  Party cast;
  // Both come before a tick's step. The first changes the set-up, so a world that takes over repeats it.
  std::function<void(int)> alter = [](int /*tick*/) {};
  std::function<void(int)> direct = [](int /*tick*/) {};

  // How many of the cast stand still.
  [[nodiscard]] std::size_t waiting() const;
};

using Script = std::unique_ptr<Play> (*)(const throng_world_def& def);

// Doors, mud, links, a drop, a chase and a patrol, in a level that changes at these ticks.
std::unique_ptr<Play> busy_yard(const throng_world_def& def);
inline constexpr std::array kYardChanges{30, 50, 70, 100, 130, 160, 190};

// In a maze: thousands who each ask for a path at once, a crowd on one route, and one with far to go.
std::unique_ptr<Play> rush(const throng_world_def& def);
std::unique_ptr<Play> exodus(const throng_world_def& def);
std::unique_ptr<Play> long_search(const throng_world_def& def);

// Pedestrians on travel-time fields, some in parties, cross game characters who gather at a point. Its door
// and its level change at those same ticks.
std::unique_ptr<Play> foyer(const throng_world_def& def);

struct Staging {
  throng_world_def def = one_thread();
  std::function<void(Play&, int)> meddle = [](Play& /*play*/, int /*tick*/) {};
  // Before the step of each, a fresh world takes over from a snapshot.
  std::vector<int> handovers{};
  bool steps_by_list = false;
};

// The hash after each tick.
std::vector<std::uint64_t> perform(Script script, const Staging& staging = {});

// It gives the hashes of a plain performance.
testing::AssertionResult keeps_its_bits(Script script, const Staging& staging);

}  // namespace throng::test
