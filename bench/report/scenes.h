// The scenes that the report measures.
#pragma once

#include "tools/scenario/scenario.h"

namespace throng::bench {

inline constexpr std::size_t kCrowd = 10'000, kMillion = 1'000'000;
inline constexpr float kRunSpeed = 600, kWalkSpeed = 140;  // cm/s

inline constexpr std::array kPlazaScenes{"collide-walk", "collide-run", "avoid", "everything", "pedestrians"};

// One of those scenes, or "pass-walk" for walkers who do not collide. It lasts six seconds, in a walled
// square with a square metre for each character.
tools::Scenario plaza(const std::string& scene, std::size_t count);
// The same, as the text of a scenario file.
std::string plaza_file(const std::string& scene, std::size_t count);

// Both are about 200 m across. The hills keep their shape, whatever the count of squares along a side.
tools::Body town();
tools::Body hills(int squares);

// Wanderers at `speed` cm/s, who pass through each other for five seconds.
tools::Scenario passing_crowd(tools::Body level, std::size_t count, float speed);

// One crowd of wanderers that pass through each other, on a level that stands still. That is what every peer
// can run, and only then does a part of the crowd move just as it does in the whole.
class Subject {
 public:
  // Refuses any other kind of scenario.
  Subject(std::string name, tools::Scenario scenario);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t count() const { return count_; }

  // The first `count` characters. Any beyond the scenario's own are scattered over its walkable ground, and
  // their places are kept for later calls. Those beyond 100,000 share places, but not headings.
  tools::Scenario with(std::size_t count);

 private:
  std::string name_;
  tools::Scenario scenario_;
  std::size_t count_ = 0;
};

// With no files, the generated town and hills, each at a run and at a walk.
std::vector<Subject> read_subjects(const std::vector<std::string>& files);

}  // namespace throng::bench
