#include "tools/command_line.h"

#include <throng/throng.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <mutex>

#include "tools/bake.h"
#include "tools/bench.h"
#include "tools/inspect.h"
#include "tools/messages.h"
#include "tools/output/output_file.h"
#include "tools/run.h"

namespace throng::tools {
namespace {

constexpr const char* kExamples = R"(Examples:
  throng run --out demo.html                    the demo, in which a festival lets out, and its replay
  throng inspect level.glb                      how a level is read
  throng run level.glb --count 5000             a wandering crowd on it
  throng bake scenario.json --out level.nav     its navigation meshes, for runs to load
  throng bench scenario.json                    scalar, SIMD and threads on this machine

Each command has its own --help.)";

constexpr const char* kRunExamples = R"(Examples:
  throng run                                        the demo, in which a festival lets out
  throng run --count 100000                         that many, wandering a generated town
  throng run scenario.json --out replay.html        a page to watch it in
  throng run scenario.json --out tracks.csv --every 6 --summary totals.json
  throng run building.json --runs 20 --people people.csv --exits exits.csv
  throng run level.obj --count 5000 --units cm --up z
  throng run hills.png --count 5000 --spacing 50 --height 3000
  throng run scenario.json --resume half.snap --duration 60 --save whole.snap

Ctrl-C stops after the current tick, and leaves whole files.
Exit status: 0 for success, 2 for bad input, 1 for anything else.)";

constexpr const char* kInspectExamples = R"(Examples:
  throng inspect level.glb
  throng inspect scan.ply --units mm --up z
  throng inspect plan.wkt --json
  throng inspect scenario.json --islands        which spawns and goals are joined
  throng inspect level.glb --nav-mesh mesh.obj  the navigation mesh, to lay over the level)";

constexpr const char* kBakeExamples = R"(Examples:
  throng bake scenario.json --out level.nav
  throng run scenario.json --navigation level.nav

A run needs no bake: without one it bakes the tiles that trips touch, and ends in the same state.
Ctrl-C cancels, and leaves an earlier file as it was.)";

constexpr const char* kBenchExamples = R"(Examples:
  throng bench                                  10,000 characters in a generated town
  throng bench level.glb --count 2000 --repeats 5
  throng bench scenario.json --json

Each rung adds to the one before: the scalar reference, the cell cache, SIMD, threads.
The exit status is 1 unless all end in the same state.)";

// CLI11's own reading would take 010 as octal, and lets NaN through a range.
template <class Number, class Target>
void add_number(CLI::App& command, const std::string& flag, Target& target, Number least, Number most,
                const std::string& help, const char* type = "N") {
  constexpr bool kWhole = std::is_integral_v<Number>;
  const auto read = [=, &target](const std::string& text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || *end != '\0' || !(value >= least && value <= most)) {
      const auto shown = [](Number bound) {
        return kWhole ? std::to_string(bound) : number_text(static_cast<double>(bound));
      };
      throw BadInput(flag, std::string("must be a ") + (kWhole ? "whole " : "") + "number from " +
                               shown(least) + " to " + shown(most) + ", but is " + in_quotes(text));
    }
    target = value;
  };
  command.add_option_function<std::string>(flag, read, help)->type_name(type);
}

void add_import_options(CLI::App& command, ImportOptions& options) {
  command.add_option("--units", options.units, "Of a level file: m (default), cm, mm, in or ft")
      ->type_name("UNIT");
  command.add_option("--up", options.up, "Of a mesh: y (default) or z")->type_name("AXIS");
  add_number(command, "--spacing", options.spacing, kLeastLength, THRONG_MAX_COORDINATE,
             "Between the pixels of a .png (default 100)", "CM");
  add_number(command, "--height", options.height, kLeastLength, THRONG_MAX_COORDINATE,
             "Of white in a .png (default 1000), or of a plan's walls (250)", "CM");
  for (const LayerRole role : {kWallRole, kFloorRole}) {
    const std::string name = kLayerRoleNames[role];
    command.add_option("--" + name, options.layers[role], "The layers of a .dxf that are its " + name)
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
  }
}

// Those that `run` and `bench` share.
template <class Options>
void add_simulation_options(CLI::App& command, Options& options) {
  command
      .add_option("input", options.input.file,
                  "A scenario (.json) or a level (.obj .gltf .glb .stl .ply .png .wkt); without one, a town")
      ->type_name("FILE");
  add_number<std::size_t>(command, "--count", options.input.count, 1, THRONG_MAX_CHARACTERS,
                          "Characters, on a level or in the town");
  add_import_options(command, options.input.import);
  add_number<double>(command, "--duration", options.duration, 0, kMaxDuration, "Overrides the scenario's",
                     "SECONDS");
  add_number<std::uint32_t>(command, "--threads", options.threads, 1, THRONG_MAX_THREADS,
                            "Default: every core");
}

CLI::App& add_run(CLI::App& app, RunOptions& options) {
  constexpr std::uint64_t kMaxEvery = 1'000'000'000;
  constexpr std::uint32_t kMostRuns = 10'000;
  CLI::App& run = *app.add_subcommand("run", "Runs a scenario, a crowd on a level, or the demo");
  add_simulation_options(run, options);
  run.add_option("--backend", options.backend,
                 "auto (default), scalar (the reference), sse4, avx2, avx512 or neon")
      ->type_name("NAME");
  run.add_option("--out", options.out,
                 "Writes a replay (.html), a table (.csv) or PedPy's text (.txt); may be repeated")
      ->type_name("FILE")
      ->allow_extra_args(false);
  run.add_option("--columns", options.columns, "Of a CSV: basic (default) or all")->type_name("SET");
  add_number<std::uint64_t>(run, "--every", options.every, 1, kMaxEvery, "Writes every Nth tick");
  run.add_option("--summary", options.summary, "Writes the counts, times and state hash")
      ->type_name("FILE.json");
  run.add_option("--people", options.people, "Writes a row for each person: exit, times, distance, queueing")
      ->type_name("FILE.csv");
  run.add_option("--exits", options.exits, "Writes a row for each exit: count, times, flow")
      ->type_name("FILE.csv");
  add_number<std::uint64_t>(run, "--seed", options.seed, 0, UINT64_MAX,
                            "Varies every random draw (default 0)");
  add_number<std::uint32_t>(run, "--runs", options.runs, 1, kMostRuns,
                            "Runs N seeds from --seed on, and gives the spread of each measure");
  run.add_option("--save", options.save, "Writes a snapshot when the run ends or is interrupted")
      ->type_name("FILE");
  run.add_option("--resume", options.resume,
                 "Goes on from a snapshot of the same scenario, until the duration")
      ->type_name("FILE");
  run.add_option("--navigation", options.navigation,
                 "Loads what throng bake wrote, in place of the scenario's")
      ->type_name("FILE");
  return *run.footer(kRunExamples);
}

CLI::App& add_inspect(CLI::App& app, InspectOptions& options) {
  CLI::App& inspect = *app.add_subcommand("inspect", "Says how a level is read, and what looks wrong");
  inspect
      .add_option("level", options.file, "A .obj, .gltf, .glb, .stl, .ply, .png or .wkt file, or a scenario")
      ->type_name("FILE")
      ->required();
  add_import_options(inspect, options.import);
  inspect.add_flag("--json", options.as_json, "Prints JSON");
  inspect.add_flag("--islands", options.islands, "Bakes the navigation mesh, and lists its islands");
  inspect.add_option("--nav-mesh", options.nav_mesh, "Also writes that mesh, with a group for each island")
      ->type_name("FILE.obj");
  inspect.add_option("--profile", options.profile, "Whose mesh; by default the first that navigates")
      ->type_name("NAME");
  return *inspect.footer(kInspectExamples);
}

CLI::App& add_bake(CLI::App& app, BakeOptions& options) {
  CLI::App& bake = *app.add_subcommand("bake", "Saves every tile of a scenario's navigation meshes");
  bake.add_option("input", options.file, "A scenario (.json), or a level for the default profile")
      ->type_name("FILE")
      ->required();
  bake.add_option("--out", options.out, "The file to write")->type_name("FILE")->required();
  add_import_options(bake, options.import);
  add_number<std::uint32_t>(bake, "--threads", options.threads, 1, THRONG_MAX_THREADS, "Default: every core");
  return *bake.footer(kBakeExamples);
}

CLI::App& add_bench(CLI::App& app, BenchOptions& options) {
  constexpr std::uint32_t kMostRepeats = 1000;
  CLI::App& bench = *app.add_subcommand("bench", "Times a run from scalar to SIMD to threads");
  add_simulation_options(bench, options);
  add_number<std::uint32_t>(bench, "--repeats", options.repeats, 1, kMostRepeats,
                            "Gives the median of N runs of each rung");
  bench.add_flag("--json", options.as_json, "Prints JSON");
  return *bench.footer(kBenchExamples);
}

constexpr const char* kClusterExamples = R"(Examples:
  mpirun -n 8 throng-mpi run city.json --summary totals.json     one world over eight ranks
  mpirun -n 8 throng-mpi run building.json --runs 40             a seed on each rank at a time

It takes the flags of throng run, and gives the same results. --threads is for each rank.)";

void dispatch(int argc, char** argv, Cluster* cluster) {
  const std::string name = cluster != nullptr ? "throng-mpi" : "throng";
  CLI::App app("Moves very many characters through a level.", name);
  app.set_version_flag("--version", throng_version());
  app.footer(cluster != nullptr ? kClusterExamples : kExamples);
  app.require_subcommand(0, 1);
  RunOptions run_options;
  InspectOptions inspect_options;
  BakeOptions bake_options;
  BenchOptions bench_options;
  const CLI::App& run_command = add_run(app, run_options);
  if (cluster == nullptr) {
    add_inspect(app, inspect_options).callback([&] { std::cout << inspect(inspect_options); });
    add_bake(app, bake_options).callback([&] {
      (is_standard_output(bake_options.out) ? std::cerr : std::cout) << bake(bake_options);
    });
    add_bench(app, bench_options).callback([&] {
      if (!run_bench(bench_options, std::cout, std::cerr)) throw Failure(Failure::kOther, "");
    });
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return;
  } catch (const CLI::ParseError& fault) {
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    throw Failure(Failure::kBadInput, printable(fault.what()) + "; see " + name + " " + command + "--help");
  }
  if (app.get_subcommands().empty())
    throw Failure(Failure::kBadInput,
                  "a command is needed, such as " + name + " run; see " + name + " --help");
  if (!run_command.parsed()) return;
  std::ostream& closing_words = writes_to_standard_output(run_options) ? std::cerr : std::cout;
  const Summary summary = run(run_options, cluster);
  closing_words << summary.text << std::flush;
  if (summary.is_interrupted) throw Failure(Failure::kOther, "interrupted; the files hold the run so far");
}

// One with no message has been explained already.
int report(const Failure& failure) {
  if (*failure.what() != '\0') std::cerr << "throng: " << failure.what() << '\n';
  return failure.status;
}

// When memory runs out, libraries throw where nobody can catch it: nlohmann-json in a destructor, and oneTBB
// in a worker that starts another.
[[noreturn]] void end_without_unwinding() {
  static std::mutex first;
  first.lock();
  if (!std::current_exception()) std::abort();
  // In a cluster only rank 0 has std::cerr, and the others cannot tell it from here.
  const Failure failure = Failure::current();
  std::fprintf(stderr, "throng: %s\n", failure.what());
  std::_Exit(failure.status);
}

}  // namespace

int run_command_line(int argc, char** argv, Cluster* cluster) {
  std::set_terminate(end_without_unwinding);
  // A limit on the size of files, or a closed pipe, then fails a write as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  try {
    dispatch(argc, argv, cluster);
    if (!std::cout.flush()) throw Failure(Failure::kOther, "standard output cannot be written");
    // Another rank may yet have a failure to tell.
    if (cluster != nullptr) cluster->any(false);
    return 0;
  } catch (const std::exception&) {
    return report(cluster != nullptr ? cluster->fail(Failure::current()) : Failure::current());
  }
}

}  // namespace throng::tools
