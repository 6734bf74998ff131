#include "tests/soak/episode.h"

#include <cstdio>
#include <iomanip>
#include <sstream>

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
  Episode(std::uint64_t seed, const EpisodeOptions& options, Tally& tally, int& tick)
      : options_(options),
        tally_(tally),
        tick_(tick),
        dice_(seed),
        plan_(random_plan(dice_, seed % 2 == 0)),
        worlds_(random_world(dice_), options.has_twin),
        level_(worlds_, dice_, room_for(dice_, plan_), plan_.is_plain),
        director_(worlds_, level_, cast_, dice_, plan_),
        usual_seconds_(dice_.one_of({1.0 / 30, 1.0 / 60, 1.0 / 60, dice_.spread(1.0 / 240, 0.1)})),
        change_chance_(dice_.one_of({0, 0.01, plan_.navigates ? 0.01 : 0.1})) {}

  void run() {
    for (tick_ = 1; tick_ <= kTicks; ++tick_) {
      upset_world();
      director_.give_commands();
      step();
      if (tick_ % kTicksBetweenFieldChecks == 0) worlds_.require_finite_fields(cast_.characters);
      if (tick_ % kTicksBetweenRecalls == 0) look_for_traps();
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

  // Yields who was stepped.
  std::vector<throng_character> pass_time(double seconds) {
    level_.advance(seconds);
    if (!dice_.chance(0.06)) {
      worlds_.call(throng_step, seconds);
      return cast_.characters;
    }
    std::vector<throng_character> some;
    const double share = dice_.between(0, 1);
    for (const throng_character character : cast_.characters) {
      if (dice_.chance(share)) some.insert(dice_.chance(0.5) ? some.begin() : some.end(), character);
    }
    worlds_.call(throng_step_some, seconds, some.data(), some.size());
    return some;
  }

  void move_by_hand(std::vector<Journey>& journeys) {
    const throng_character who = director_.anyone();
    const Vec3d displacement = dice_.within(dice_.spread(1, 3000));
    worlds_.call(throng_move_characters, &who, std::size_t{1}, source(&displacement.x, 0), dice_.chance(0.7),
                 nullptr);
    journeys[who.index].is_straight = false;
    if (worlds_.get(THRONG_STUCK, who) != 0) journeys[who.index].before.stuck = 1;
  }

  void hear_events(std::vector<Journey>& journeys) {
    for (const throng_event& event : worlds_.events()) {
      const Vec3d sum = vector_of(event.point) + widen(vector_of(event.velocity) + vector_of(event.normal) +
                                                       vector_of(event.impact_normal) +
                                                       vector_of(event.motion) + vector_of(event.impulse));
      if (!std::isfinite(length_squared(sum)))
        throw Failure(Verdict::kNotFinite,
                      "in an event of character " + std::to_string(event.character.index));
      if (event.character.index >= journeys.size()) continue;
      Journey& journey = journeys[event.character.index];
      const bool is_of_volume =
          event.kind == THRONG_EVENT_VOLUME_ENTERED || event.kind == THRONG_EVENT_VOLUME_LEFT;
      journey.is_straight = journey.is_straight && is_of_volume;
      journey.was_crushed = journey.was_crushed || event.kind == THRONG_EVENT_CRUSHED;
      if (event.kind == THRONG_EVENT_LANDED) cast_.actors[event.character.index].prints_on_foot = 0;
      if (event.character.index == options_.traced) std::printf("  event %d\n", event.kind);
    }
  }

  void step() {
    const double seconds = random_seconds();
    std::vector<Journey> journeys(cast_.actors.size());  // by the handle's index
    const std::vector<Sighting> before = worlds_.look_at(cast_.characters);
    for (std::size_t i = 0; i < before.size(); ++i) {
      journeys[cast_.characters[i].index] = {.before = before[i],
                                             .after = {},
                                             .is_straight = seconds <= cast_.profile_of(before[i]).max_slice,
                                             .was_crushed = before[i].crushed != 0};
    }
    if (dice_.chance(plan_.is_plain ? 0.05 : 0.3)) move_by_hand(journeys);
    const std::vector<throng_character> stepped = pass_time(seconds);
    for (const throng_character character : stepped) cast_.actors[character.index].is_settled = true;
    tally_.steps += stepped.size();
    if (worlds_.has_twin()) tally_.twin_steps += stepped.size();
    worlds_.compare_twins();
    hear_events(journeys);

    const std::vector<Actor> old_actors = cast_.actors;
    cast_.call_roll(worlds_);
    const std::vector<Sighting> after = worlds_.look_at(cast_.characters);
    for (std::size_t i = 0; i < after.size(); ++i) {
      const auto [index, generation] = cast_.characters[i];
      const bool is_new = index >= old_actors.size() || old_actors[index].generation != generation;
      if (!is_new) judge(index, journeys[index], after[i], seconds);
    }
  }

  void judge(std::uint32_t index, Journey journey, const Sighting& after, double seconds) {
    Actor& actor = cast_.actors[index];
    journey.after = after;
    journey.is_settled = actor.is_settled;
    const throng_profile_def& profile = cast_.profile_of(after);
    if (index == options_.traced) {
      std::printf("tick %d, %g s, %s: %s\n    to %s\n", tick_, seconds,
                  actor.is_settled ? "settled" : "placed", describe(journey.before).c_str(),
                  describe(after).c_str());
    }
    record(index, Judge(level_.obstacles(), profile).of(journey), after);
    leave_footprint(actor, after, profile.radius);
  }

  void look_for_traps() {
    const Memento memento = remember();
    for (const Recalled& one : recall(worlds_, cast_, level_.obstacles())) {
      ++tally_.recalls;
      record(one.character.index, {one.verdict, "though its way back is open"}, one.start);
    }
    go_back_to(memento);
  }

  void record(std::uint32_t index, const Finding& finding, const Sighting& seen) {
    if (is_fault(finding.verdict))
      throw Failure(finding.verdict,
                    finding.detail + ": character " + std::to_string(index) + ", " + describe(seen));
    ++tally_.verdicts[static_cast<std::size_t>(finding.verdict)];
  }

  [[nodiscard]] std::string describe(const Sighting& seen) const {
    const Vec3d feet = seen.feet - level_.origin();
    std::ostringstream text;
    text << std::fixed << std::setprecision(3) << "feet " << feet.x << ' ' << feet.y << ' ' << feet.z
         << " in the room, speed " << length(seen.velocity) << ", mode " << seen.mode << ", capsule "
         << cast_.profile_of(seen).radius << " by " << seen.half_height << (seen.stuck != 0 ? ", stuck" : "")
         << (seen.crushed != 0 ? ", crushed" : "");
    return text.str();
  }

  const EpisodeOptions& options_;
  Tally& tally_;
  int& tick_;
  Dice dice_;
  Director::Plan plan_;
  Worlds worlds_;
  Level level_;
  Cast cast_;
  Director director_;
  double usual_seconds_;
  double change_chance_;  // in each tick
  std::optional<Memento> memento_;
};

}  // namespace

Tally run_episode(std::uint64_t seed, const EpisodeOptions& options) {
  Tally tally;
  tally.seeds = 1;
  int tick = 0;
  try {
    Episode(seed, options, tally, tick).run();
  } catch (const Failure& failure) {
    const auto kind = static_cast<std::size_t>(failure.verdict);
    ++tally.verdicts[kind];
    tally.faults.push_back("seed " + std::to_string(seed) + ", tick " + std::to_string(tick) + ": " +
                           kVerdictNames[kind] + ", " + failure.what());
  }
  return tally;
}

}  // namespace throng::soak
