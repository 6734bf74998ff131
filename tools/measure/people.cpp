#include "tools/measure/people.h"

#include <algorithm>

#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// Of one's own speed. It is below what stairs alone slow a pedestrian to.
constexpr double kQueueingShare = 1.0 / 3;
// s; the engine takes a shorter delay to be over.
constexpr double kSpentDelay = 1e-6;

}  // namespace

void People::begin_records(World& world) {
  roster_.keep_people(true);
  std::vector<std::uint32_t> parties(roster_.characters.size());
  must(world.read(THRONG_PARTY, roster_.characters, target(parties.data(), sizeof parties[0])));
  std::size_t first_id = 0;
  for (std::uint32_t group = 0; group < scenario_.groups.size() && !scenario_.groups[group].rate; ++group) {
    const auto [first, count] = roster_.rows_of(first_id, scenario_.groups[group].count);
    for (std::size_t row = first; row < first + count; ++row)
      roster_.people[row] = {.start = roster_.spawn_places[row], .group = group, .party = parties[row]};
    first_id += scenario_.groups[group].count;
  }
}

Person People::newcomer(const Group& source, const Vec3d& feet, double time) const {
  return {
      .start = feet, .entered = time, .group = static_cast<std::uint32_t>(&source - scenario_.groups.data())};
}

bool People::fits(const Person& person) const {
  return person.group < scenario_.groups.size() &&
         (person.exit == Person::kNoExit || person.exit < scenario_.exit_names.size());
}

void People::begin_tick(World& world, double time) {
  tick_start_ = time;
  outsets_.clear();
  handles_.clear();
  for (std::size_t row = 0; row < roster_.people.size(); ++row) {
    if (roster_.people[row].arrived != Person::kNotYet) continue;
    outsets_.push_back({{}, 0, 0, row});
    handles_.push_back(roster_.characters[row]);
  }
  if (outsets_.empty()) return;
  must(world.read(THRONG_POSITION, handles_, target(&outsets_[0].feet.x, sizeof(Outset))));
  must(world.read(THRONG_START_DELAY, handles_, target(&outsets_[0].start_delay, sizeof(Outset))));
  must(world.read(THRONG_WALK_SPEED, handles_, target(&outsets_[0].walk_speed, sizeof(Outset))));
}

// A leaver is gone before the tick ends, so its last stride is counted here.
void People::arrive(std::size_t row, std::uint32_t exit, const Vec3d& feet, double time) {
  const auto outset = std::ranges::lower_bound(outsets_, row, {}, &Outset::row);
  if (outset == outsets_.end() || outset->row != row) return;
  count_stride(*outset, feet);
  Person& person = roster_.people[row];
  if (person.set_off == Person::kNotYet) person.set_off = time;
  person.arrived = time;
  person.exit = exit;
}

void People::end_tick(World& world) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < outsets_.size(); ++i) {
    if (roster_.people[outsets_[i].row].arrived != Person::kNotYet) continue;
    outsets_[kept] = outsets_[i];
    handles_[kept++] = handles_[i];
  }
  std::vector<Vec3d> feet(kept);
  must(world.read(THRONG_POSITION, std::span(handles_).first(kept), into<double>(feet)));
  for (std::size_t i = 0; i < kept; ++i) count_stride(outsets_[i], feet[i]);
}

void People::count_stride(const Outset& outset, const Vec3d& feet) {
  Person& person = roster_.people[outset.row];
  const Group& group = scenario_.groups[person.group];
  const double seconds = 1 / scenario_.tick_rate;
  person.distance += length(flat(feet - outset.feet));
  if (group.stages.empty()) return;
  if (outset.start_delay > kSpentDelay) {
    if (person.set_off != Person::kNotYet) person.waiting += seconds;
    return;
  }
  if (person.set_off == Person::kNotYet) person.set_off = tick_start_;
  const double speed =
      outset.walk_speed > 0 ? outset.walk_speed : scenario_.profiles[group.profile].walk_speed;
  if (length(feet - outset.feet) < kQueueingShare * speed * seconds) person.queueing += seconds;
}

}  // namespace throng::tools
