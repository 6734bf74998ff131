// A scenario in progress. It drives the engine through the public API, as any host would.
//
// In a cluster each rank has one, which holds the characters of its region. Making it, ticking, hashing and
// saving are then collective. Its measures are of the whole run, and its lists of characters are of its own.
#pragma once

#include <throng/throng.hpp>

#include "tools/measure/measures.h"
#include "tools/measure/people.h"
#include "tools/simulation/cluster.h"
#include "tools/simulation/controller.h"
#include "tools/simulation/journeys.h"
#include "tools/simulation/live_level.h"
#include "tools/simulation/live_navigation.h"
#include "tools/simulation/parties.h"
#include "tools/simulation/roster.h"
#include "tools/simulation/saved_run.h"
#include "tools/simulation/spawner.h"

namespace throng::tools {

// Each living character's state, in order of id.
struct Poses {
  std::vector<Vec3d> positions;
  std::vector<Vec3f> velocities;
  std::vector<float> yaws;
  std::vector<std::uint8_t> modes;
};

std::uint64_t tick_count(const Scenario& scenario);

class Simulation {
 public:
  // `scenario` and `cluster` must outlive this. With a `saved_file`, the run goes on from there and no crowd
  // is spawned.
  Simulation(const Scenario& scenario, const throng_world_def& def,
             const std::optional<std::string>& saved_file = {}, Cluster* cluster = nullptr);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  // Gives the commands that are due, steps, and respawns whoever fell off. Returns the seconds spent in the
  // step.
  double tick();

  // Gives rank 0 the bytes of a file from which a run of the same scenario can go on, bit for bit.
  void save(const WriteBytes& write);
  // Frees what only save() needs, which must not be called afterward.
  void forgo_saving();
  // Keeps a record of each person from now on. False if it is too late: ticks have passed with none kept.
  bool record_people();
  // Drops any that a saved file had.
  void forgo_people() { roster_.keep_people(false); }

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] std::uint64_t ticks_done() const { return ticks_done_; }
  [[nodiscard]] double time() const { return static_cast<double>(ticks_done_) / scenario_.tick_rate; }
  [[nodiscard]] const std::vector<throng_character>& characters() const { return roster_.characters; }
  [[nodiscard]] const std::vector<std::uint32_t>& ids() const { return roster_.ids; }
  // Of the first of characters(): those who did not enter from a source.
  [[nodiscard]] std::vector<const Group*> groups_of_starters() const;
  // At its last goal, at any time so far.
  [[nodiscard]] bool has_arrived(std::size_t row) const { return roster_.has_mark(row, Member::kArrived); }
  [[nodiscard]] const Measures& measures() const { return measures_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  [[nodiscard]] const Journeys& journeys() const { return journeys_; }
  [[nodiscard]] std::uint64_t character_steps() const { return character_steps_; }
  [[nodiscard]] const std::vector<Vec3d>& spawn_places() const { return roster_.spawn_places; }
  // Including those who have left.
  [[nodiscard]] std::uint64_t entered() const { return roster_.entered; }
  [[nodiscard]] jobs::Peers& peers() const { return peers_; }
  // Null in one process.
  [[nodiscard]] Regions* regions() const { return regions_.get(); }
  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] throng_world_info info() const;
  [[nodiscard]] std::uint64_t state_hash() const;
  // One of a field's numbers, for each character in order of id.
  [[nodiscard]] std::vector<double> numbers(throng_field field, std::size_t part = 0) const;

  // Valid until the next call, or the next tick.
  const Poses& poses();

 private:
  // A group that has a script, or wanders.
  struct Driven {
    Controller controller;
    std::size_t first_id, count;
  };

  // In spawning.cpp.
  void add_groups(bool spawns);
  void place_crowds();
  void add_members(const Group& group, throng_profile profile, std::size_t first_id);
  [[nodiscard]] std::vector<double> draws(const Group& group, const Distribution& from, std::uint64_t seed,
                                          std::span<const std::uint32_t> numbers) const;
  void write_draws(const Group& group, std::size_t first_id, PartyNumbers& parties);
  Journeys::Quarries find_quarries(throng_profile profile, std::vector<throng_character>& stand_ins);
  void add_source(const Group& source, throng_profile profile, throng_route route);

  // In resuming.cpp.
  void resume(const std::string& file);
  std::vector<throng_character> restore_world(SavedRunFile& saved, const std::string& file);
  void restore_roster(SavedRunFile& saved, const std::string& file, World::Characters saved_handles);
  void infer_arrivals();

  // In sharing.cpp.
  void send_places_to_regions();
  void migrate();

  void hear_events(double tick_start, Measures::Tally& tally);
  void count_arrival(const throng_event& event, double tick_start, Measures::Tally& tally);
  void enrol_newcomers(std::span<const throng_event> events);
  void measure(Measures::Tally& tally);
  std::size_t respawn_the_fallen(double kill_z);

  const Scenario& scenario_;
  jobs::Peers nobody_else_;
  jobs::Peers& peers_;
  World world_;
  std::unique_ptr<Regions> regions_;
  LiveLevel level_;
  LiveNavigation navigation_;
  Measures measures_;
  Roster roster_{measures_.lines.size()};
  Journeys journeys_;
  People people_{scenario_, roster_};
  std::vector<Driven> driven_;
  std::map<std::uint32_t, const Group*> sources_;        // by the number of an emitter
  std::map<std::size_t, const Group*> lone_travellers_;  // by id
  // The handles of those who have arrived, and whom a host put in the world by itself.
  std::set<std::pair<std::uint32_t, std::uint32_t>> arrived_guests_;
  Poses poses_;
  std::uint64_t ticks_done_ = 0;
  std::size_t departed_at_home_ = 0;  // the first so many of the roster's are this rank's to keep
  std::uint64_t character_steps_ = 0;
};

}  // namespace throng::tools
