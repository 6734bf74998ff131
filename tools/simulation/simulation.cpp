#include "tools/simulation/simulation.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

template <class Work>
double seconds_taken_by(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

std::uint64_t tick_count(const Scenario& scenario) {
  return static_cast<std::uint64_t>(std::ceil(max(scenario.duration - kSameTime, 0.0) * scenario.tick_rate));
}

Simulation::Simulation(const Scenario& scenario, const throng_world_def& def,
                       const std::optional<std::string>& saved_file, Cluster* cluster)
    : scenario_(scenario),
      peers_(cluster != nullptr ? *cluster : nobody_else_),
      world_(make_world(def)),
      regions_(peers_.is_alone() ? nullptr : cluster->share(world_)),
      level_(world_, scenario),
      navigation_(world_, scenario),
      measures_(scenario) {
  if (scenario.navigation) load_bake(world_, *scenario.navigation);
  add_groups(!saved_file);
  if (saved_file) resume(*saved_file);
}

void Simulation::forgo_saving() {
  if (!scenario_.kill_z) roster_.forget_spawn_places();
}

bool Simulation::record_people() {
  if (!roster_.has_people() && ticks_done_ == 0) people_.begin_records(world_);
  return roster_.has_people();
}

// Characters change hands after their commands, which may have sent them anywhere.
double Simulation::tick() {
  const double tick_start = time();
  const double seconds = 1 / scenario_.tick_rate;
  level_.advance(time(), static_cast<double>(ticks_done_ + 1) / scenario_.tick_rate);
  navigation_.advance(time());
  for (auto& [controller, first_id, count] : driven_) {
    const Roster::Rows rows = roster_.rows_of(first_id, count);
    controller.drive(world_, rows.of(characters()), ticks_done_, time(), rows.of(ids()), first_id);
  }
  journeys_.timetable.set_routes(world_, time());
  journeys_.timetable.hold(world_, characters(), time(), seconds);
  double taken = regions_ ? seconds_taken_by([&] { migrate(); }) : 0;
  people_.begin_tick(world_, time());
  character_steps_ += characters().size();
  taken += seconds_taken_by([&] { must(world_.step(seconds), "the level"); });
  ++ticks_done_;

  Measures::Tally tally(measures_);
  const bool has_events = measures_.travellers > 0 || !sources_.empty();
  if (has_events) {
    hear_events(tick_start, tally);
  } else {
    people_.end_tick(world_);
  }
  if (!scenario_.measures.empty()) measure(tally);
  if (scenario_.kill_z) tally.respawns() = respawn_the_fallen(*scenario_.kill_z);
  if (has_events || !scenario_.measures.empty() || scenario_.kill_z) peers_.sum(tally.all());
  measures_.add(tally, time(), seconds);
  return taken;
}

// A leaver's index may be given to a newcomer in the same step, so newcomers come last.
void Simulation::hear_events(double tick_start, Measures::Tally& tally) {
  std::span<const throng_event> events;
  must(world_.get_events(events));
  std::vector<std::size_t> leavers;
  for (const throng_event& event : events) {
    if (event.kind == THRONG_EVENT_UNREACHABLE) ++tally.unreachable();
    if (journeys_.ends_journey(event)) count_arrival(event, tick_start, tally);
    if (event.kind != THRONG_EVENT_REMOVED) continue;
    if (const auto row = roster_.row_of(event.character)) leavers.push_back(*row);
  }
  people_.end_tick(world_);
  roster_.drop(std::move(leavers), true);
  enrol_newcomers(events);
}

void Simulation::count_arrival(const throng_event& event, double tick_start, Measures::Tally& tally) {
  const std::optional<std::size_t> row = roster_.row_of(event.character);
  const bool is_first =
      row ? roster_.set_mark(*row, Member::kArrived)
          : arrived_guests_.emplace(event.character.index, event.character.generation).second;
  if (!is_first) return;
  ++tally.arrivals();
  const Group* group = journeys_.group_ending_at(event.id);
  if (group == nullptr && row && lone_travellers_.contains(ids()[*row]))
    group = lone_travellers_[ids()[*row]];
  // A goal that a host gave is no exit.
  const bool has_exit = group != nullptr && !group->exits.empty();
  const std::uint32_t exit =
      has_exit ? exit_taken(*group, vector_of(event.point), tick_start) : Person::kNoExit;
  if (has_exit && !measures_.exits.empty()) ++tally.arrivals_at(exit);
  if (row) people_.arrive(*row, exit, vector_of(event.point), time());
}

// Their ids are in the order in which they were emitted.
void Simulation::enrol_newcomers(std::span<const throng_event> events) {
  const auto order_of = [](const throng_event& event) {
    return std::uint64_t{event.id} << 32 | event.serial;
  };
  std::vector<std::uint64_t> order;
  for (const throng_event& event : events) {
    if (event.kind == THRONG_EVENT_EMITTED) order.push_back(order_of(event));
  }
  if (!sources_.empty()) peers_.pool(order);
  std::ranges::sort(order);
  std::vector<Member> newcomers;
  for (const throng_event& event : events) {
    if (event.kind != THRONG_EVENT_EMITTED) continue;
    const auto earlier =
        static_cast<std::uint64_t>(std::ranges::lower_bound(order, order_of(event)) - order.begin());
    Member& member = newcomers.emplace_back(
        Member{event.character, static_cast<std::uint32_t>(entered() + earlier), vector_of(event.point)});
    if (roster_.has_people())
      member.person = people_.newcomer(*sources_.at(event.id), member.spawn_place, time());
  }
  roster_.admit(std::move(newcomers));
  roster_.entered += order.size();
}

void Simulation::measure(Measures::Tally& tally) {
  in_batches(characters().size(), [&](std::size_t first, std::size_t count) {
    const auto some = std::span(characters()).subspan(first, count);
    std::vector<Stride> strides(count);
    must(world_.read(THRONG_PREVIOUS_POSITION, some, target(&strides[0].from.x, sizeof(Stride))));
    must(world_.read(THRONG_POSITION, some, target(&strides[0].to.x, sizeof(Stride))));
    for (std::size_t i = 0; i < count; ++i) strides[i].row = first + i;
    measures_.observe(strides, time(), roster_, tally);
  });
}

std::size_t Simulation::respawn_the_fallen(double kill_z) {
  std::vector<throng_character> fallen;
  std::vector<Vec3d> places;
  in_batches(characters().size(), [&](std::size_t first, std::size_t count) {
    poses_.positions.resize(count);
    must(world_.read(THRONG_POSITION, std::span(characters()).subspan(first, count),
                     into<double>(poses_.positions)));
    for (std::size_t i = 0; i < count; ++i) {
      if (poses_.positions[i].z >= kill_z) continue;
      fallen.push_back(characters()[first + i]);
      places.push_back(roster_.spawn_places[first + i]);
    }
  });
  must(world_.write(THRONG_POSITION, fallen, each_of<double>(places)));
  must(world_.write(THRONG_VELOCITY, fallen, for_all(Vec3d{})));
  return fallen.size();
}

std::vector<const Group*> Simulation::groups_of_starters() const {
  std::vector<const Group*> groups;
  std::size_t end_id = 0;
  for (const Group& group : scenario_.groups) {
    if (group.rate) break;
    end_id += group.count;
    while (groups.size() < ids().size() && ids()[groups.size()] < end_id) groups.push_back(&group);
  }
  return groups;
}

throng_world_info Simulation::info() const {
  throng_world_info info{};
  must(world_.get_info(info));
  return info;
}

std::uint64_t Simulation::state_hash() const {
  std::uint64_t hash = 0;
  must(world_.hash_state(hash));
  return hash;
}

std::vector<double> Simulation::numbers(throng_field field, std::size_t part) const {
  constexpr std::size_t kWidest = 3;
  std::vector<double> values(kWidest * characters().size());
  must(world_.read(field, characters(), target(values.data(), kWidest * sizeof(double))));
  for (std::size_t i = 0; i < characters().size(); ++i) values[i] = values[kWidest * i + part];
  values.resize(characters().size());
  return values;
}

const Poses& Simulation::poses() {
  poses_.positions.resize(characters().size());
  poses_.velocities.resize(characters().size());
  poses_.yaws.resize(characters().size());
  poses_.modes.resize(characters().size());
  must(world_.read(THRONG_POSITION, characters(), into<double>(poses_.positions)));
  must(world_.read(THRONG_VELOCITY, characters(), into<float>(poses_.velocities)));
  must(world_.read(THRONG_YAW, characters(), target(poses_.yaws.data(), sizeof(float))));
  must(world_.read(THRONG_MODE, characters(), target(poses_.modes.data(), 1)));
  return poses_;
}

}  // namespace throng::tools
