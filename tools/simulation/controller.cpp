#include "tools/simulation/controller.h"

#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

void give(World& world, World::Characters members, const Command& command) {
  if (command.knock_back)
    must(world.knock_back(members, for_all(command.knock_back->displacement), command.knock_back->seconds),
         command.origin);
  for (const Setting& setting : command.once)
    must(world.write(setting.field, members, for_all(*setting.value)), command.origin);
  if (command.stop_source) must(world.stop_motion(members, *command.stop_source));
  if (!command.source) return;
  throng_motion_def def = command.source->def;
  def.curve = command.source->curve.data();
  def.curve_keys = static_cast<std::uint32_t>(command.source->curve.size());
  must(world.start_motion(members, def), command.origin);
}

}  // namespace

Controller::Controller(const Scenario& scenario, const Group& group) : group_(&group) {
  if (const auto seed = wander_seed_of(scenario, group)) wander_.emplace(*seed, group.count);
}

void Controller::drive(World& world, World::Characters members, std::uint64_t tick, double time,
                       std::span<const std::uint32_t> ids, std::size_t first_id) {
  while (const Command* command = take_due(time)) give(world, members, *command);
  for (const Setting& setting : held_) must(world.write(setting.field, members, for_all(*setting.value)));
  if (!wander_) return;
  const auto& inputs = members.size() == group_->count ? wander_->at(tick) : wander_->at(tick, ids, first_id);
  must(world.write(THRONG_MOVE_INPUT, members, each_of<float>(inputs)));
}

void Controller::pass_over(double time) {
  while (take_due(time) != nullptr) continue;
}

const Command* Controller::take_due(double time) {
  const std::vector<Command>& script = group_->script;
  if (next_command_ == script.size() || script[next_command_].at - kSameTime > time) return nullptr;
  const Command& command = script[next_command_++];
  for (const Setting& setting : command.held) {
    std::erase_if(held_, [&](const Setting& other) { return other.field == setting.field; });
    if (setting.value) held_.push_back(setting);
  }
  return &command;
}

}  // namespace throng::tools
