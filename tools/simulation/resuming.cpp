// Simulation::save and Simulation::resume.
#include <algorithm>

#include "tools/limits.h"
#include "tools/simulation/engine_calls.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {
namespace {

// A --count and the contents of a spawn file are no part of the scenario's digests, so they are compared.
// Places that were picked at random are not, since another version may pick others.
class Starters {
 public:
  explicit Starters(const Scenario& scenario) : groups_(scenario.groups) {
    for (const Group& group : groups_) {
      if (!group.rate) ends_.push_back((ends_.empty() ? 0 : ends_.back()) + group.count);
    }
  }

  [[nodiscard]] bool could_grow_to(std::uint64_t entered) const {
    const std::size_t count = ends_.empty() ? 0 : ends_.back();
    return entered == count || (entered > count && ends_.size() < groups_.size());
  }
  [[nodiscard]] bool could_include(const Member& member) const {
    const auto end = std::ranges::upper_bound(ends_, member.id);
    if (end == ends_.end() || member.has_left()) return true;
    const Group& group = groups_[static_cast<std::size_t>(end - ends_.begin())];
    return group.places.empty() || group.places[member.id - (*end - group.count)] == member.spawn_place;
  }

 private:
  const std::vector<Group>& groups_;
  std::vector<std::size_t> ends_;  // of each one's ids
};

bool has_same_measures(const Measures& saved, const Measures& fresh) {
  return saved.lines.size() == fresh.lines.size() && saved.areas.size() == fresh.areas.size() &&
         (saved.exits.empty() || saved.exits.size() == fresh.exits.size());
}

std::pair<std::uint32_t, std::uint32_t> key_of(throng_character handle) {
  return {handle.index, handle.generation};
}

}  // namespace

void Simulation::save(const WriteBytes& write) {
  World::Bytes snapshot;
  must(world_.save(snapshot));
  const std::vector<throng_character> handles =
      regions_ ? regions_->saved_handles(characters()) : characters();
  const MemberFormat format = roster_.format();
  jobs::Bytes members;
  members.reserve((handles.size() + roster_.departed.size()) * format.size());
  for (std::size_t row = 0; row < handles.size(); ++row) {
    Member member = roster_.member(row);
    member.character = handles[row];
    format.append(std::move(member), members);
  }
  for (const auto& [id, person] : roster_.departed) format.append({.id = id, .person = person}, members);
  write_saved_run(
      {scenario_.digests, ticks_done_, entered(), measures_, scenario_.seed, roster_.has_people()}, members,
      snapshot, peers_, write);
}

// For a file that has only the number of arrivals. Those that leaving or an ended route does not account for
// are taken to be of the lone travellers who are nearest to their goals.
void Simulation::infer_arrivals() {
  struct Lone {
    double distance;
    std::uint32_t id;
  };
  const std::vector<double> routes = numbers(THRONG_ROUTE);
  const std::vector<const Group*> groups = groups_of_starters();
  const std::vector<Vec3d>& feet = poses().positions;
  const bool sources_have_goals = std::ranges::any_of(
      scenario_.groups, [](const Group& group) { return group.rate && !group.stages.empty(); });
  std::uint64_t unexplained = routes.size();
  std::vector<Lone> lones;
  for (std::size_t row = 0; row < routes.size(); ++row) {
    const Group* group = row < groups.size() ? groups[row] : nullptr;
    if (group != nullptr && is_lone_traveller(*group)) {
      lones.push_back({length(vector_of(group->stages[0][0].corner) - feet[row]), ids()[row]});
    } else if (routes[row] == 0 && (group != nullptr ? !group->stages.empty() : sources_have_goals)) {
      --unexplained;
    }
  }
  const std::uint64_t explained = entered() - peers_.total(unexplained);
  peers_.pool(lones);
  std::ranges::sort(lones, {}, [](const Lone& lone) { return std::pair(lone.distance, lone.id); });
  for (std::size_t i = 0; i < lones.size() && explained + i < measures_.arrivals; ++i) {
    if (const auto [row, count] = roster_.rows_of(lones[i].id, 1); count > 0)
      roster_.set_mark(row, Member::kArrived);
  }
}

// Returns the handle that each of the world's characters has in the file, in order of index.
std::vector<throng_character> Simulation::restore_world(SavedRunFile& saved, const std::string& file) {
  if (regions_) {
    return regions_->restore(file, saved.world_size(), [&](std::uint64_t offset, std::span<std::byte> to) {
      saved.read_world(offset, to);
    });
  }
  std::vector<std::byte> bytes(static_cast<std::size_t>(saved.world_size()));
  saved.read_world(0, bytes);
  const Status restored = world_.restore(bytes);
  if (restored.code() == THRONG_BAD_SNAPSHOT) throw BadInput(file, restored.reason());
  must(restored);
  World::Characters living;
  must(world_.get_characters(living));
  return {living.begin(), living.end()};
}

// Each peer takes the members whose characters it has, and a share of those who have left.
void Simulation::restore_roster(SavedRunFile& saved, const std::string& file,
                                World::Characters saved_handles) {
  constexpr std::size_t kLeastBatch = 32768;
  World::Characters living;
  must(world_.get_characters(living));
  std::vector<std::pair<throng_character, throng_character>> renamed;
  for (std::size_t i = 0; i < living.size(); ++i) renamed.emplace_back(saved_handles[i], living[i]);
  const auto saved_key = [](const auto& pair) { return key_of(pair.first); };
  std::ranges::sort(renamed, {}, saved_key);

  const Starters starters(scenario_);
  const auto require = [&](bool holds, const char* fault = "is malformed") {
    if (!holds) throw BadInput(file, fault);
  };
  constexpr const char* kOtherCrowds =
      "was saved from a run with another count of characters, or other spawn places";
  require(starters.could_grow_to(entered()), kOtherCrowds);
  std::uint64_t listed = 0, left = 0;
  std::vector<Member> batch;
  saved.for_each_member([&](Member member) {
    require(starters.could_include(member), kOtherCrowds);
    require(member.id < entered() && is_within_coordinates(member.spawn_place) &&
            (!roster_.has_people() || people_.fits(member.person)));
    ++(member.has_left() ? left : listed);
    const auto found = std::ranges::lower_bound(renamed, key_of(member.character), {}, saved_key);
    if (found != renamed.end() && saved_key(*found) == key_of(member.character)) {
      member.character = std::exchange(found->second, {});
      require(!member.has_left());
    } else if (!member.has_left() || member.id % peers_.size() != peers_.rank()) {
      return;
    }
    batch.push_back(std::move(member));
    if (batch.size() > std::max(kLeastBatch, ids().size() / 8)) roster_.admit(std::exchange(batch, {}));
  });
  roster_.admit(std::move(batch));
  require(peers_.total(renamed.size()) == listed && ids().size() == renamed.size() &&
          std::ranges::adjacent_find(ids()) == ids().end() && entered() <= UINT32_MAX &&
          left == (roster_.has_people() ? entered() - listed : 0));
}

void Simulation::resume(const std::string& file) {
  SavedRunFile saved(file, scenario_);
  const SavedRun& run = saved.run();
  if (run.ticks > tick_count(scenario_)) {
    throw BadInput(file, "was saved at " + number_text(static_cast<double>(run.ticks) / scenario_.tick_rate) +
                             " s, after this run ends; give a longer --duration");
  }
  // Bodies come and go as they did, with a step after each change, so that they get the same handles.
  for (; ticks_done_ < run.ticks; ++ticks_done_) {
    for (Driven& driven : driven_) driven.controller.pass_over(time());
    navigation_.pass_over(time());
    if (level_.come_and_go(time())) must(world_.step(0));
  }
  if (ticks_done_ > 0)
    journeys_.timetable.set_routes(world_, static_cast<double>(ticks_done_ - 1) / scenario_.tick_rate);
  const std::vector<throng_character> handles = restore_world(saved, file);
  if (!has_same_measures(run.measures, measures_)) throw BadInput(file, "is malformed");
  measures_ = run.measures;
  roster_.entered = run.entered;
  roster_.keep_people(run.has_people != 0);
  restore_roster(saved, file, handles);
  if (run.version == 1) infer_arrivals();
}

}  // namespace throng::tools
