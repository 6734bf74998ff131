// A fixture for tests of scenarios in which characters have somewhere to go.
#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "simd/vector.h"
#include "tests/support/command.h"

namespace throng::test {

class JourneyTest : public CommandTest {
 protected:
  static constexpr const char* kField = R"({"box": [[-1000, -1000, -10], [1000, 1000, 0]]})";
  // With a gap from x = 0 to 250.
  static constexpr const char* kBanks =
      R"({"box": [[-900, -300, -20], [0, 300, 0]]}, {"box": [[250, -300, -20], [900, 300, 0]]})";

  static std::string scene(double duration, const std::string& bodies, const std::string& members) {
    return R"({"duration": )" + std::to_string(duration) + R"(, "level": [)" + bodies + "], " + members + "}";
  }

  // The summary of s.json, without the timings and what ran it. The rows are left in t.csv.
  nlohmann::json outcome(const std::string& flags = "") {
    const Result result = command("run s.json --out t.csv --summary sum.json " + flags);
    if (result.status != 0) throw std::runtime_error(result.err);
    closing_text = result.out;
    nlohmann::json summary = nlohmann::json::parse(read("sum.json"));
    for (const char* key : {"ns_per_character_step", "worst_tick_ms", "threads", "backend"})
      summary.erase(key);
    return summary;
  }

  nlohmann::json play(double duration, const std::string& bodies, const std::string& members) {
    write("s.json", scene(duration, bodies, members));
    return outcome();
  }

  // A character's feet in each tick of the last run.
  [[nodiscard]] std::vector<Vec3d> track(int wanted) const {
    std::vector<Vec3d> feet;
    for (std::string row : lines("t.csv")) {
      std::ranges::replace(row, ',', ' ');
      double tick = 0;
      double time = 0;
      int id = 0;
      Vec3d at{};
      if (std::istringstream(row) >> tick >> time >> id >> at.x >> at.y >> at.z && id == wanted)
        feet.push_back(at);
    }
    if (feet.empty()) throw std::runtime_error("no rows");
    return feet;
  }

  // A run that is saved and resumed at each of these times ends as an unbroken one.
  void expect_same_in_legs(std::initializer_list<const char*> times) {
    const nlohmann::json whole = outcome();
    outcome("--duration 0 --save s.snap");
    for (const std::string time : times) outcome("--resume s.snap --save s.snap --duration " + time);
    EXPECT_EQ(outcome("--resume s.snap"), whole);
  }

  testing::AssertionResult refuses_members(const std::string& members, const std::string& words) {
    return refuses_scenario(scene(1, kField, members), words);
  }

  std::string closing_text;
};

}  // namespace throng::test
