#include "tools/ladder/outcome.h"

#include "tools/messages.h"

namespace throng::bench {

Outcome measure(const std::string& name, const tools::Scenario& scenario, const Rung& rung) {
  const std::unique_ptr<Crowd> crowd = rung.start(scenario);
  std::vector<Vec3d> spawn = crowd->poses().positions;  // these two are by id
  std::vector<Vec3d> last = spawn;
  double seconds = 0;
  double steps = 0;
  double centimetres = 0;
  double grounded = 0;
  for (std::uint64_t tick = tools::tick_count(scenario); tick > 0; --tick) {
    seconds += crowd->tick();
    const tools::Poses& poses = crowd->poses();
    for (std::size_t row = 0; row < poses.positions.size(); ++row) {
      const Vec3d& place = poses.positions[row];
      const std::size_t id = crowd->id_of(row);
      if (id >= last.size()) {
        spawn.resize(id + 1, place);
        last.resize(id + 1, place);
      }
      const bool respawned = scenario.kill_z && place == spawn[id];
      if (!respawned) centimetres += length(flat(place - last[id]));
      last[id] = place;
      ++steps;
      if (poses.modes[row] == THRONG_MODE_WALKING || poses.modes[row] == THRONG_MODE_NAV_WALKING) ++grounded;
    }
  }
  if (steps == 0) throw tools::BadInput(name, "moves no character for any tick, so there is nothing to time");
  const double metres = centimetres / 100 / static_cast<double>(last.size());
  return {name,    rung.name,  seconds * 1e9 / steps, metres, grounded / steps, crowd->state_hash(),
          seconds, last.size()};
}

}  // namespace throng::bench
