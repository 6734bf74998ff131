#include "tools/ladder/outcome.h"

#include <algorithm>
#include <map>

#include "tools/messages.h"
#include "tools/output/summary.h"

namespace throng::bench {
namespace {

// An entry in progress.
class Run {
 public:
  explicit Run(const Entry& entry)
      : entry_(entry), crowd_(entry.rung.start(entry.scenario)), spawn_(crowd_->poses().positions) {
    for (std::uint64_t tick = 0; tick < entry.warm_up_ticks; ++tick) tick_seconds_.push_back(crowd_->tick());
    last_ = crowd_->poses().positions;
  }

  void take_turn(std::uint64_t turns_left) {
    const std::uint64_t ticks = tools::tick_count(entry_.scenario);
    const std::uint64_t ticks_left = ticks - std::min(ticks, entry_.warm_up_ticks + ticks_measured_);
    for (std::uint64_t tick = 0; tick < ticks_left / turns_left; ++tick, ++ticks_measured_) {
      seconds_ += tick_seconds_.emplace_back(crowd_->tick());
      observe();
    }
  }

  [[nodiscard]] Outcome outcome() const {
    if (steps_ == 0)
      throw tools::BadInput(entry_.name, "moves no character for any tick, so there is nothing to time");
    return {entry_.name,
            entry_.rung.name,
            seconds_ * 1e9 / steps_,
            centimetres_ * entry_.scenario.tick_rate / steps_,
            grounded_ / steps_,
            crowd_->state_hash(),
            last_.size(),
            tick_seconds_};
  }

 private:
  void observe() {
    const tools::Poses& poses = crowd_->poses();
    for (std::size_t row = 0; row < poses.positions.size(); ++row) {
      const Vec3d& place = poses.positions[row];
      const std::size_t id = crowd_->id_of(row);
      if (id >= last_.size()) last_.resize(id + 1, place);
      if (id >= spawn_.size()) spawn_.resize(id + 1, place);
      const bool respawned = entry_.scenario.kill_z && place == spawn_[id];
      if (!respawned) centimetres_ += length(flat(place - last_[id]));
      last_[id] = place;
      ++steps_;
      if (poses.modes[row] == THRONG_MODE_WALKING || poses.modes[row] == THRONG_MODE_NAV_WALKING) ++grounded_;
    }
  }

  const Entry& entry_;
  std::unique_ptr<Crowd> crowd_;
  std::vector<Vec3d> spawn_, last_;  // by id
  std::vector<double> tick_seconds_;
  std::uint64_t ticks_measured_ = 0;
  double seconds_ = 0, steps_ = 0, centimetres_ = 0, grounded_ = 0;
};

}  // namespace

std::vector<Outcome> take_turns(const std::vector<Entry>& entries, std::uint64_t turns) {
  std::vector<Run> runs(entries.begin(), entries.end());
  for (; turns > 0; --turns) {
    for (Run& run : runs) run.take_turn(turns);
  }
  std::vector<Outcome> outcomes(runs.size());
  std::ranges::transform(runs, outcomes.begin(), &Run::outcome);
  return outcomes;
}

Outcome median_run(std::vector<Outcome> runs, const std::string& rung) {
  std::erase_if(runs, [&](const Outcome& run) { return run.rung != rung; });
  std::ranges::sort(runs, {}, &Outcome::nanoseconds);
  return runs.at(runs.size() / 2);
}

bool hashes_agree(const std::vector<Outcome>& outcomes, std::ostream& out) {
  std::map<std::string, std::pair<std::string, std::uint64_t>> first_of_scenario;
  bool agree = true;
  for (const Outcome& run : outcomes) {
    if (!run.state_hash) continue;
    const auto& [rung, hash] =
        first_of_scenario.try_emplace(run.scenario, run.rung, *run.state_hash).first->second;
    if (hash == *run.state_hash) continue;
    out << run.scenario << ": " << run.rung << " ends in state " << tools::hash_text(*run.state_hash)
        << ", but " << rung << " in " << tools::hash_text(hash) << '\n';
    agree = false;
  }
  return agree;
}

}  // namespace throng::bench
