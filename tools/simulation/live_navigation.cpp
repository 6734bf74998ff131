#include "tools/simulation/live_navigation.h"

#include <algorithm>

#include "tools/import/input_file.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {

LiveNavigation::LiveNavigation(World& world, const Scenario& scenario) : world_(world) {
  for (const Link& link : scenario.links)
    must(Status::of(throng_add_link, world.get(), &link.def, nullptr), link.origin);
  for (const Gate& gate : scenario.gates) must(world.add_gate(gate.def), gate.origin);
  for (const Area& area : scenario.areas) {
    throng_area handle{};
    must(Status::of(throng_add_area, world.get(), &area.def, &handle), area.origin);
    for (const AreaChange& change : area.script) changes_.push_back({change, handle});
  }
  std::ranges::stable_sort(changes_, {}, &Change::at);
}

void LiveNavigation::advance(double time) {
  while (const Change* change = take_due(time))
    must(Status::of(throng_set_area, world_.get(), change->area, change->cost, change->closed));
}

void LiveNavigation::pass_over(double time) {
  while (take_due(time) != nullptr) continue;
}

const LiveNavigation::Change* LiveNavigation::take_due(double time) {
  if (next_change_ == changes_.size() || changes_[next_change_].at - kSameTime > time) return nullptr;
  return &changes_[next_change_++];
}

void load_bake(World& world, const SavedBake& bake) {
  const std::string name = printable(bake.file.string());
  std::error_code ignored;
  if (!std::filesystem::exists(bake.file, ignored))
    throw BadInput(bake.origin, "there is no file " + name + "; throng bake writes one");
  const std::string bytes = read_bytes(bake.file, kSavedBakeLimit);
  const Status loaded = Status::of(throng_load_navigation, world.get(), bytes.data(), bytes.size());
  if (loaded.code() == THRONG_BAD_BAKE) throw BadInput(name, loaded.reason());
  must(loaded, name);
}

}  // namespace throng::tools
