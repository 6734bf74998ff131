// The command line.
#include <throng/throng.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>

#include "tools/messages.h"
#include "tools/run.h"
#include "tools/scenario/scenario.h"

namespace {

using throng::tools::RunOptions;

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

constexpr const char* kExamples = R"(Examples:
  throng run                                    100,000 characters in a generated town
  throng run level.obj --count 5000             a wandering crowd on a mesh
  throng run scenario.json --out tracks.csv     a scenario, with its trajectories)";

// CLI11's own reading would take 010 as octal, and lets NaN through a range.
template <class Number, class Target>
void add_number(CLI::App& command, const std::string& flag, Target& target, Number least, Number most,
                const std::string& help) {
  constexpr bool kWhole = std::is_integral_v<Number>;
  const auto read = [=, &target](const std::string& text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || *end != '\0' || !(value >= least && value <= most)) {
      using throng::tools::number_text;
      throw throng::tools::BadInput(flag, std::string("must be a ") + (kWhole ? "whole " : "") +
                                              "number from " + number_text(static_cast<double>(least)) +
                                              " to " + number_text(static_cast<double>(most)) + ", but is " +
                                              throng::tools::in_quotes(text));
    }
    target = value;
  };
  command.add_option_function<std::string>(flag, read, help)->type_name(kWhole ? "N" : "SECONDS");
}

void add_run_options(CLI::App& run, RunOptions& options) {
  constexpr std::uint64_t kMaxEvery = 1'000'000'000;
  run.add_option("input", options.input, "A scenario (.json) or a mesh (.obj); without one, the demo town")
      ->type_name("FILE");
  add_number<std::size_t>(run, "--count", options.count, 1, THRONG_MAX_CHARACTERS,
                          "Characters, on a mesh or in the town");
  run.add_option("--units", options.units, "Of a mesh: m (default), cm, mm, in or ft")->type_name("UNIT");
  run.add_option("--up", options.up, "Of a mesh: y (default) or z")->type_name("AXIS");
  add_number<double>(run, "--duration", options.duration, 0, throng::tools::kMaxDuration,
                     "Overrides the scenario's");
  run.add_option("--out", options.out, "Writes the trajectories")->type_name("FILE.csv");
  run.add_option("--columns", options.columns, "Of a CSV: basic (default) or all")->type_name("SET");
  add_number<std::uint64_t>(run, "--every", options.every, 1, kMaxEvery, "Writes every Nth tick");
  run.add_option("--summary", options.summary, "Writes the counts, times and state hash")
      ->type_name("FILE.json");
  add_number<std::uint32_t>(run, "--threads", options.threads, 1, THRONG_MAX_THREADS, "Default: every core");
  run.add_option("--backend", options.backend,
                 "auto (default), scalar (the reference), sse4, avx2, avx512 or neon")
      ->type_name("NAME");
  run.footer(kExamples);
}

int fail(int status, const char* message) {
  std::cerr << "throng: " << message << '\n';
  return status;
}

int dispatch(int argc, char** argv) {
  CLI::App app("Moves very many characters through a level.", "throng");
  app.set_version_flag("--version", throng_version());
  app.footer(kExamples);
  RunOptions options;
  CLI::App* run = app.add_subcommand("run", "Runs a scenario, a crowd on a mesh, or the demo");
  add_run_options(*run, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& fault) {
    return fail(kBadInput, (std::string(fault.what()) + "; see throng run --help").c_str());
  }
  if (!run->parsed()) return fail(kBadInput, "a command is needed, such as throng run; see throng --help");
  std::cout << throng::tools::run(options).text();
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const throng::tools::BadInput& fault) {
    return fail(kBadInput, fault.what());
  } catch (const std::bad_alloc&) {
    return fail(kFailure, "out of memory");
  } catch (const std::exception& fault) {
    return fail(kFailure, fault.what());
  }
}
