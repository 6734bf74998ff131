// Runs throng-mpi beside throng, on this machine alone.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/command.h"

namespace throng::test {

class Ranks : public CommandTest {
 protected:
  // What a run leaves, but for its timings and what ran it.
  struct Outcome {
    nlohmann::json summary;
    std::map<std::string, std::string> files;
    std::string text;
  };

  // Each rank is `wrapper`, if there is one, with the command as its arguments.
  static std::string launcher(int ranks, const std::string& wrapper = "") {
    return "timeout 300 '" THRONG_SOURCE_DIR "/scripts/mpirun_here' " + std::to_string(ranks) + " " +
           wrapper + " '" THRONG_MPI_COMMAND "'";
  }
  // With no ranks it is throng's.
  Result command_on(int ranks, const std::string& arguments) {
    return ranks == 0 ? command(arguments) : command_through(launcher(ranks), arguments);
  }

  // `outputs` are flags, each followed by a file's name.
  Outcome outcome_on(int ranks, const std::string& arguments, const std::vector<std::string>& outputs = {}) {
    std::string line = "run " + arguments + " --summary summary.json";
    for (const std::string& word : outputs) line += " " + word;
    const Result result = command_on(ranks, line);
    if (result.status != 0)
      throw std::runtime_error(line + " on " + std::to_string(ranks) + ": " + result.err);
    Outcome outcome{nlohmann::json::parse(read("summary.json")), {}, result.out};
    forget_how_it_ran(outcome.summary);
    for (std::size_t i = 1; i < outputs.size(); i += 2) outcome.files[outputs[i]] = read(outputs[i]);
    return outcome;
  }

  static void expect_same(const Outcome& outcome, const Outcome& right) {
    EXPECT_EQ(nlohmann::json::diff(right.summary, outcome.summary).dump(), "[]");
    for (const auto& [name, bytes] : right.files)
      EXPECT_TRUE(outcome.files.at(name) == bytes) << name << " differs";
  }

  // Returns what throng gives.
  Outcome expect_same_on(std::initializer_list<int> counts, const std::string& arguments,
                         const std::vector<std::string>& outputs = {"--out", "tracks.csv"}) {
    Outcome right = outcome_on(0, arguments, outputs);
    for (const int ranks : counts) {
      SCOPED_TRACE(std::to_string(ranks) + " ranks");
      expect_same(outcome_on(ranks, arguments, outputs), right);
    }
    return right;
  }

  static std::string example(const std::string& name) {
    return "'" THRONG_SOURCE_DIR "/examples/" + name + "'";
  }

 private:
  static void forget_how_it_ran(nlohmann::json& summary) {
    const auto forget = [](nlohmann::json& run) {
      for (const char* key : {"ns_per_character_step", "worst_tick_ms", "threads", "backend"}) run.erase(key);
    };
    forget(summary);
    if (summary.contains("runs")) std::ranges::for_each(summary["runs"], forget);
  }
};

}  // namespace throng::test
