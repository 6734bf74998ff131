// A scenario in progress. It drives the engine through the public API, as any host would.
#pragma once

#include <throng/throng.hpp>

#include "tools/measure/measures.h"
#include "tools/measure/people.h"
#include "tools/simulation/controller.h"
#include "tools/simulation/journeys.h"
#include "tools/simulation/live_level.h"
#include "tools/simulation/live_navigation.h"
#include "tools/simulation/parties.h"
#include "tools/simulation/roster.h"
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
  // `scenario` must outlive this. With a `saved_file`, the run goes on from there and no crowd is spawned.
  Simulation(const Scenario& scenario, const throng_world_def& def,
             const std::optional<std::string>& saved_file = {});
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  // Gives the commands that are due, steps, and respawns whoever fell off. Returns the seconds spent in the
  // step.
  double tick();

  // The bytes of a file from which a run of the same scenario can go on, bit for bit.
  std::string save();
  // Frees what only save() needs, which must not be called afterward.
  void forgo_saving();
  // Keeps a record of each person from now on. False if it is too late: ticks have passed with none kept.
  bool record_people();
  // Drops any that a saved file had.
  void forgo_people() { people_.reset(); }

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] std::uint64_t ticks_done() const { return ticks_done_; }
  [[nodiscard]] double time() const { return static_cast<double>(ticks_done_) / scenario_.tick_rate; }
  [[nodiscard]] const std::vector<throng_character>& characters() const { return roster_.characters; }
  [[nodiscard]] const std::vector<std::uint32_t>& ids() const { return roster_.ids; }
  // Of the first of characters(): those who did not enter from a source.
  [[nodiscard]] std::vector<const Group*> groups_of_starters() const;
  // At its last goal, at any time so far.
  [[nodiscard]] bool has_arrived(throng_character character) const {
    return journeys_.has_arrived(character);
  }
  [[nodiscard]] const Measures& measures() const { return measures_; }
  // By id, and empty unless they are being recorded.
  [[nodiscard]] std::span<const Person> people() const {
    return people_ ? std::span(people_->by_id()) : std::span<const Person>();
  }
  [[nodiscard]] const Journeys& journeys() const { return journeys_; }
  [[nodiscard]] std::uint64_t character_steps() const { return character_steps_; }
  [[nodiscard]] const SpawnPlaces& spawn_places() const { return roster_.spawn_places; }
  [[nodiscard]] std::uint64_t respawns() const { return respawns_; }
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

  void spawn_crowds();
  void add_members(const Group& group, throng_profile profile, std::size_t first_id);
  void write_draws(const Group& group, World::Characters members, PartyNumbers& parties);
  void add_stand_ins(std::span<const throng_profile> profiles);
  void add_source(const Group& source, throng_profile profile);
  void resume(const std::string& file);
  void infer_arrivals();
  void hear_events(double tick_start);
  void count_arrival(const throng_event& event, double tick_start);
  void measure();
  void respawn_the_fallen(double kill_z);

  const Scenario& scenario_;
  World world_;
  LiveLevel level_;
  LiveNavigation navigation_;
  Roster roster_;
  Measures measures_;
  Journeys journeys_;
  std::optional<People> people_;
  std::vector<Driven> driven_;
  std::map<std::uint32_t, const Group*> sources_;        // by the number of an emitter
  std::map<std::size_t, const Group*> lone_travellers_;  // by id
  Poses poses_;
  std::uint64_t ticks_done_ = 0;
  std::uint64_t respawns_ = 0;
  std::uint64_t character_steps_ = 0;
};

}  // namespace throng::tools
