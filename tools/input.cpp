#include "tools/input.h"

#include "tools/import/input_file.h"
#include "tools/messages.h"
#include "tools/scenario/demo.h"
#include "tools/scenario/level_survey.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"

namespace throng::tools {

bool is_scenario_file(const std::string& file) {
  const std::string extension = extension_of(file);
  return extension.empty() || extension == ".json" || extension == ".jsonc";
}

Input load_input(const InputOptions& options, const InputDefaults& defaults) {
  const std::string name = options.file ? std::filesystem::path(*options.file).filename().string() : "Town";
  if (options.file && !is_scenario_file(*options.file)) {
    LevelFile level = read_level_file(*options.file, options.import);
    const std::optional<std::size_t> count = options.count ? options.count : defaults.level_count;
    if (!count)
      throw BadInput(*options.file, "a mesh needs --count N, the number of characters to put on it");
    std::vector<std::string> warnings = doubts_about(level, survey(level.shape.mesh));
    return {name, wandering_crowd(Body(std::move(level.shape), *options.file), *count), std::move(warnings)};
  }
  if (const auto flag = options.import.any_given())
    throw BadInput(*flag, "applies only to a level file; a scenario gives it beside each \"mesh\"");
  if (!options.file) {
    const std::optional<std::size_t> count = options.count ? options.count : defaults.town_count;
    if (!count) return {"Festival", festival_demo(), {}};
    return {name, wandering_crowd(generate_town(defaults.town_blocks), *count), {}};
  }
  if (options.count)
    throw BadInput("--count", R"(does not apply to a scenario; set "count" in its "crowds")");
  return {name, read_scenario(*options.file), {}};
}

}  // namespace throng::tools
