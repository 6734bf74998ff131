#include "tests/soak/episode.h"

#include <optional>

#include "tests/soak/crowd_episode.h"
#include "tests/soak/director.h"
#include "tests/soak/recall.h"

namespace throng::soak {
namespace {

constexpr int kTicks = 400;
constexpr int kTicksBetweenRecalls = 100;
constexpr int kTicksBetweenFieldChecks = 16;
// Enough for the engine to sort them by place.
constexpr int kLargeCrowd = 4200;

throng_world_def random_world(Dice& dice) {
  throng_world_def def = throng_default_world_def();
  def.threads = dice.chance(0.1) ? 2 : 1;
  const auto backend = static_cast<throng_backend>(dice.whole(THRONG_BACKEND_SCALAR, THRONG_BACKEND_NEON));
  if (dice.chance(0.5) && throng_backend_is_available(backend)) def.backend = backend;
  if (dice.chance(0.1)) def.cache_bytes = static_cast<std::uint64_t>(dice.spread(1e4, 1e6));
  return def;
}

Director::Plan random_plan(Dice& dice, bool is_plain) {
  if (is_plain && dice.chance(0.003)) return {kLargeCrowd, true, false};
  return {static_cast<int>(dice.spread(20, is_plain ? 400 : 150)), is_plain, dice.chance(0.08)};
}

double room_for(Dice& dice, const Director::Plan& plan) {
  return max(500.0, sqrt(static_cast<double>(plan.characters)) * dice.between(70, plan.is_plain ? 250 : 130));
}

class Episode {
 public:
  Episode(std::uint64_t seed, Sitting& sitting)
      : sitting_(sitting),
        dice_(seed),
        plan_(random_plan(dice_, seed % 2 == 0)),
        worlds_(random_world(dice_), sitting.options.has_twin),
        level_(worlds_, dice_, room_for(dice_, plan_), plan_.is_plain),
        director_(worlds_, level_, cast_, dice_, plan_),
        umpire_(worlds_, level_, cast_, sitting),
        usual_seconds_(dice_.one_of({1.0 / 30, 1.0 / 60, 1.0 / 60, dice_.spread(1.0 / 240, 0.1)})),
        change_chance_(dice_.one_of({0, 0.01, plan_.navigates ? 0.01 : 0.1})) {}

  void run() {
    for (int tick = 1; tick <= kTicks; ++tick) {
      sitting_.tick = tick;
      upset_world();
      director_.give_commands();
      step();
      if (tick % kTicksBetweenFieldChecks == 0) worlds_.require_finite_fields(cast_.characters);
      if (tick % kTicksBetweenRecalls == 0) look_for_traps();
    }
  }

 private:
  struct Memento {
    std::vector<std::byte> bytes;
    Cast cast;
    double clock;
    std::uint64_t changes;
  };

  Memento remember() { return {worlds_.save(), cast_, level_.clock(), level_.changes()}; }

  void go_back_to(const Memento& memento) {
    worlds_.call(throng_restore_world, memento.bytes.data(), memento.bytes.size());
    cast_ = memento.cast;
    level_.rewind(memento.clock);
  }

  void upset_world() {
    if (dice_.chance(0.02)) memento_ = remember();
    if (dice_.chance(0.01) && memento_ && memento_->changes == level_.changes()) go_back_to(*memento_);
    if (dice_.chance(change_chance_)) {
      const throng_character witness = director_.anyone();
      level_.change_near(worlds_.look_at({&witness, 1})[0].feet);
    }
  }

  double random_seconds() {
    if (!dice_.chance(plan_.is_plain ? 0.02 : 0.1)) return usual_seconds_;
    return dice_.chance(0.1) ? dice_.one_of({0, 1e-7, 2e-6}) : dice_.spread(1e-3, plan_.is_plain ? 0.2 : 2);
  }

  void step() {
    const double seconds = random_seconds();
    umpire_.before_step(seconds);
    if (dice_.chance(plan_.is_plain ? 0.05 : 0.3)) {
      const throng_character who = director_.anyone();
      const Vec3d displacement = dice_.within(dice_.spread(1, 3000));
      umpire_.move_by_hand(who, displacement, dice_.chance(0.7));
    }
    level_.advance(seconds);
    umpire_.after_step(step_all_or_some(worlds_, dice_, cast_.characters, seconds, 0.06));
  }

  void look_for_traps() {
    const Memento memento = remember();
    for (const Recalled& one : recall(worlds_, cast_, level_.obstacles())) {
      ++sitting_.tally.recalls;
      umpire_.record(one.character.index, {one.verdict, "though its way back is open"}, one.start);
    }
    go_back_to(memento);
  }

  Sitting& sitting_;
  Dice dice_;
  Director::Plan plan_;
  Worlds worlds_;
  Level level_;
  Cast cast_;
  Director director_;
  Umpire umpire_;
  double usual_seconds_;
  double change_chance_;  // in each tick
  std::optional<Memento> memento_;
};

}  // namespace

Tally run_episode(std::uint64_t seed, const EpisodeOptions& options) {
  Sitting sitting{options};
  Tally& tally = sitting.tally;
  tally.seeds = 1;
  try {
    if (seed % kCrowdEvery == 0) {
      Dice dice(seed);
      Worlds worlds(random_world(dice), options.has_twin);
      run_crowd_episode(dice, worlds, sitting);
    } else {
      Episode(seed, sitting).run();
    }
  } catch (const Failure& failure) {
    const auto kind = static_cast<std::size_t>(failure.verdict);
    ++tally.verdicts[kind];
    tally.faults.push_back("seed " + std::to_string(seed) + ", tick " + std::to_string(sitting.tick) + ": " +
                           kVerdictNames[kind] + ", " + failure.what());
  }
  return tally;
}

}  // namespace throng::soak
