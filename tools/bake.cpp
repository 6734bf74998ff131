#include "tools/bake.h"

#include <iostream>
#include <numeric>

#include "jobs/own_threads.h"
#include "tools/input.h"
#include "tools/interruption.h"
#include "tools/navigation/baked_level.h"
#include "tools/output/output_file.h"
#include "tools/output/output_names.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {

std::string bake(const BakeOptions& options) {
  const Input input = load_input({options.file, std::nullopt, options.import}, {.level_count = 0});
  const Scenario& scenario = input.scenario;
  // The bake that the scenario names is not read, so it may be missing, stale, or the file to write.
  OutputNames names;
  names.protect(options.file);
  for (const std::filesystem::path& file : scenario.files) names.protect(file);
  names.claim("--out", options.out);
  for (const std::string& warning : input.warnings) std::cerr << "throng: warning: " << warning << '\n';

  std::vector<std::size_t> profiles = navigating_profiles(scenario);
  if (profiles.empty()) {
    profiles.resize(scenario.profiles.size());
    std::iota(profiles.begin(), profiles.end(), 0);
  }
  const auto thread_limit = jobs::allow_threads(options.threads);
  BakedLevel level(scenario, options.threads);

  catch_interruptions();
  OutputFile file(options.out);
  std::string baked;
  for (const std::size_t profile : profiles) {
    level.bake(profile, options.file);
    baked += (baked.empty() ? "" : ", ") + in_quotes(scenario.profile_names[profile]);
  }
  const void* bytes = nullptr;
  std::size_t size = 0;
  must(Status::of(throng_save_navigation, level.world().get(), &bytes, &size));
  file.write({static_cast<const char*>(bytes), size});
  file.finish(OutputFile::Sync::kToDisk);
  return "Baked " + counted(profiles.size(), "profile") + " (" + baked + ") into " + printable(options.out) +
         ", " + counted(size, "byte") + ".\n";
}

}  // namespace throng::tools
