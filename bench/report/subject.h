// The scenarios that the report measures, and crowds of other sizes in them.
#pragma once

#include <filesystem>

#include "tools/scenario/scenario.h"

namespace throng::bench {

// One crowd of wanderers that pass through each other, on a level that stands still. That is what every peer
// can run, and only then does a part of the crowd move just as it does in the whole.
class Subject {
 public:
  // Refuses any other kind of scenario.
  Subject(std::string name, tools::Scenario scenario);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::uint64_t ticks() const;

  // The first `count` characters. Any beyond the scenario's own are scattered over its walkable ground, and
  // their places are kept for later calls. Those beyond 100,000 share places, but not headings.
  tools::Scenario with(std::size_t count, std::uint64_t ticks);

 private:
  std::string name_;
  tools::Scenario scenario_;
  std::size_t count_ = 0;
};

// `count` wanderers at `speed` cm/s on a generated level.
Subject generated_subject(const std::string& name, tools::Body level, std::size_t count, float speed);

// With no files, the generated town at a run and at a walk.
std::vector<Subject> read_subjects(const std::vector<std::string>& files);

inline constexpr float kRunSpeed = 600, kWalkSpeed = 140;  // cm/s

}  // namespace throng::bench
