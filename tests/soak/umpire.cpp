#include "tests/soak/umpire.h"

#include <algorithm>
#include <cstdio>
#include <iomanip>
#include <sstream>

#include "tests/soak/recall.h"

namespace throng::soak {

std::vector<throng_character> step_all_or_some(Worlds& worlds, Dice& dice, Characters everyone,
                                               double seconds, double chance_of_some) {
  if (!dice.chance(chance_of_some)) {
    worlds.call(throng_step, seconds);
    return {everyone.begin(), everyone.end()};
  }
  std::vector<throng_character> some;
  const double share = dice.between(0, 1);
  for (const throng_character character : everyone) {
    if (dice.chance(share)) some.insert(dice.chance(0.5) ? some.begin() : some.end(), character);
  }
  worlds.call(throng_step_some, seconds, some.data(), some.size());
  return some;
}

void Umpire::before_step(double seconds) {
  seconds_ = seconds;
  journeys_.assign(cast_.actors.size(), {});
  passages_.assign(cast_.actors.size(), {});
  const std::vector<Sighting> before = worlds_.look_at(cast_.characters);
  for (std::size_t i = 0; i < before.size(); ++i) {
    const std::uint32_t index = cast_.characters[i].index;
    const throng_profile_def& profile = cast_.profile_of(before[i]);
    journeys_[index] = {.before = before[i],
                        .after = {},
                        .is_straight = seconds <= profile.max_slice,
                        .was_crushed = before[i].crushed != 0,
                        .seconds = seconds};
    passages_[index] = {.index = index,
                        .profile = &profile,
                        .before = before[i],
                        .after = before[i],
                        .is_stepped = false,
                        .is_removed = true};
  }
}

void Umpire::move_by_hand(throng_character who, const Vec3d& displacement, bool slides) {
  worlds_.call(throng_move_characters, &who, std::size_t{1}, source(&displacement.x, 0), slides, nullptr);
  const Sighting seen = worlds_.look_at({&who, 1})[0];
  passages_[who.index].before = seen;
  journeys_[who.index].is_straight = false;
  if (seen.stuck != 0) journeys_[who.index].before.stuck = 1;
}

void Umpire::after_step(Characters stepped) {
  for (const throng_character character : stepped)
    cast_.actors[character.index].is_settled = passages_[character.index].is_stepped = true;
  sitting_.tally.steps += stepped.size();
  if (worlds_.has_twin()) sitting_.tally.twin_steps += stepped.size();
  worlds_.compare_twins();
  hear_events();

  const std::vector<Actor> old_actors = cast_.actors;
  cast_.call_roll(worlds_);
  const std::vector<Sighting> after = worlds_.look_at(cast_.characters);
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto [index, generation] = cast_.characters[i];
    if (index >= old_actors.size() || old_actors[index].generation != generation) continue;
    passages_[index].after = after[i];
    passages_[index].is_removed = false;
    std::optional<Vec3d>& on_mesh = cast_.actors[index].on_mesh;
    passages_[index].is_new_to_mesh = on_mesh != passages_[index].before.feet;
    if (passages_[index].is_stepped && seconds_ > 0)
      on_mesh = after[i].mode == THRONG_MODE_NAV_WALKING ? std::optional(after[i].feet) : std::nullopt;
    judge_alone(index, after[i]);
  }
  judge_pairs();
}

void Umpire::hear_events() {
  for (const throng_event& event : worlds_.events()) {
    const std::uint32_t index = event.character.index;
    const Vec3d sum = vector_of(event.point) + widen(vector_of(event.velocity) + vector_of(event.normal) +
                                                     vector_of(event.impact_normal) +
                                                     vector_of(event.motion) + vector_of(event.impulse));
    if (!std::isfinite(length_squared(sum)))
      throw Failure(Verdict::kNotFinite, "in an event of character " + std::to_string(index));
    if (index >= journeys_.size()) continue;
    Journey& journey = journeys_[index];
    const bool is_of_volume =
        event.kind == THRONG_EVENT_VOLUME_ENTERED || event.kind == THRONG_EVENT_VOLUME_LEFT;
    journey.is_straight = journey.is_straight && is_of_volume;
    journey.was_crushed = journey.was_crushed || event.kind == THRONG_EVENT_CRUSHED;
    if (event.kind == THRONG_EVENT_LANDED) cast_.actors[index].prints_on_foot = 0;
    if (event.kind == THRONG_EVENT_MODE_CHANGED && event.mode != THRONG_MODE_WALKING &&
        event.mode != THRONG_MODE_NAV_WALKING)
      passages_[index].left_the_ground = true;
    if (is_traced(index)) std::printf("  event %d of character %u\n", event.kind, index);
  }
}

void Umpire::judge_alone(std::uint32_t index, const Sighting& after) {
  Actor& actor = cast_.actors[index];
  Journey& journey = journeys_[index];
  journey.after = after;
  journey.is_settled = actor.is_settled;
  const throng_profile_def& profile = cast_.profile_of(after);
  if (is_traced(index)) {
    std::printf("tick %d, %g s, character %u, %s: %s\n    to %s\n", sitting_.tick, seconds_, index,
                actor.is_settled ? "settled" : "placed", describe(journey.before).c_str(),
                describe(after).c_str());
  }
  record(index, Judge(level_.obstacles(), profile).of(journey), after);
  leave_footprint(actor, after, profile.radius);
}

void Umpire::judge_pairs() {
  std::erase_if(passages_, [](const Passage& passage) { return passage.profile == nullptr; });
  const PairReport report = PairJudge(level_.obstacles(), passages_, seconds_).report();
  sitting_.tally.near_pairs += report.near;
  for (const auto& [one, other, verdict, depth] : report.overlaps) {
    const auto kind = static_cast<std::size_t>(verdict);
    if (is_fault(verdict)) {
      throw Failure(verdict, std::to_string(depth) + " cm deep after " + std::to_string(seconds_) + " s" +
                                 describe(*one) + describe(*other));
    }
    ++sitting_.tally.verdicts[kind];
    if (is_traced(one->index) || is_traced(other->index))
      std::printf("  %u and %u, %.3f cm deep: %s\n", one->index, other->index, depth, kVerdictNames[kind]);
  }
}

void Umpire::record(std::uint32_t index, const Finding& finding, const Sighting& seen) {
  if (is_fault(finding.verdict))
    throw Failure(finding.verdict,
                  finding.detail + ": character " + std::to_string(index) + ", " + describe(seen));
  ++sitting_.tally.verdicts[static_cast<std::size_t>(finding.verdict)];
}

bool Umpire::is_traced(std::uint32_t index) const {
  return std::ranges::count(sitting_.options.traced, index) > 0;
}

std::string Umpire::describe(const Sighting& seen) const {
  const Vec3d feet = seen.feet - level_.origin();
  std::ostringstream text;
  text << std::fixed << std::setprecision(3) << "feet " << feet.x << ' ' << feet.y << ' ' << feet.z
       << " in the room, speed " << length(seen.velocity) << ", mode " << seen.mode << ", capsule "
       << cast_.profile_of(seen).radius << " by " << seen.half_height << (seen.stuck != 0 ? ", stuck" : "")
       << (seen.crushed != 0 ? ", crushed" : "");
  return text.str();
}

std::string Umpire::describe(const Passage& passage) const {
  std::ostringstream text;
  text << "\n  character " << passage.index << ", " << passage.profile->mass << " kg"
       << (passage.is_stepped ? "" : ", not stepped") << ": " << describe(passage.before) << "\n    to "
       << describe(passage.after);
  return text.str();
}

}  // namespace throng::soak
