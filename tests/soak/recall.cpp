#include "tests/soak/recall.h"

#include <cmath>
#include <numbers>

namespace throng::soak {
namespace {

constexpr double kFootprintSpacing = 0.5;  // radii
// Of the way back, or of the radius if that is less.
constexpr double kEscapeShare = 0.9;
constexpr int kHeadings = 8;
constexpr int kTicksEachWay = 60;
constexpr double kTick = 1.0 / 30;

std::vector<Recalled> line_up(Worlds& worlds, const Cast& cast) {
  std::vector<Recalled> recalled;
  const std::vector<Sighting> seen = worlds.look_at(cast.characters);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const throng_character who = cast.characters[i];
    const std::optional<Vec3d>& way_back = cast.actors[who.index].way_back;
    const throng_profile_def& def = cast.profile_of(seen[i]);
    const bool is_on_foot = seen[i].mode == THRONG_MODE_WALKING || seen[i].mode == THRONG_MODE_FALLING;
    if (!way_back || !is_on_foot || length(flat(*way_back - seen[i].feet)) < kFootprintSpacing * def.radius)
      continue;
    worlds.set(THRONG_PROFILE, who, seen[i].profile + 1);
    worlds.set(THRONG_ROUTE, who, 0);
    // It goes back in the stance in which it came.
    if (worlds.get(THRONG_CROUCHED, who) != 0) worlds.set(THRONG_CROUCH, who, 1);
    if (def.locomotion) worlds.set(THRONG_RAGDOLL, who, 0);
    recalled.push_back({who, seen[i], Verdict::kTrapped});
  }
  return recalled;
}

}  // namespace

void leave_footprint(Actor& actor, const Sighting& seen, double radius) {
  if (seen.mode != THRONG_MODE_WALKING) {
    actor.prints_on_foot = 0;
    return;
  }
  if (actor.footprint && length(flat(seen.feet - *actor.footprint)) < kFootprintSpacing * radius) return;
  actor.way_back = actor.footprint;
  actor.footprint = seen.feet;
  ++actor.prints_on_foot;
}

std::vector<Recalled> recall(Worlds& worlds, const Cast& cast, std::span<const Obstacle> level) {
  std::vector<Recalled> recalled = line_up(worlds, cast);
  const auto way_back = [&](const Recalled& one) { return *cast.actors[one.character.index].way_back; };
  std::vector<Recalled*> held;
  held.reserve(recalled.size());
  for (Recalled& one : recalled) held.push_back(&one);

  for (int tick = 0; tick < (kHeadings + 1) * kTicksEachWay && !held.empty(); ++tick) {
    const int heading = tick / kTicksEachWay;
    const double angle = 2 * std::numbers::pi * heading / kHeadings;
    std::vector<throng_character> characters;
    for (const Recalled* one : held) {
      const Vec3d back = unit(flat(way_back(*one) - one->start.feet));
      worlds.set(THRONG_MOVE_INPUT, characters.emplace_back(one->character),
                 heading == 0 ? back : Vec3d{std::cos(angle), std::sin(angle), 0});
    }
    worlds.call(throng_step_some, kTick, characters.data(), characters.size());
    worlds.compare_twins();
    const std::vector<Sighting> seen = worlds.look_at(characters);
    for (std::size_t i = 0; i < seen.size(); ++i) {
      const Vec3d& start = held[i]->start.feet;
      const double far_enough =
          min(length(flat(way_back(*held[i]) - start)), double{cast.profile_of(seen[i]).radius});
      if (length(seen[i].feet - start) > kEscapeShare * far_enough) held[i]->verdict = Verdict::kSound;
    }
    std::erase_if(held, [](const Recalled* one) { return one->verdict == Verdict::kSound; });
  }
  for (Recalled* one : held) {
    const bool came_on_foot = cast.actors[one->character.index].prints_on_foot >= 2;
    if (!came_on_foot ||
        !Judge(level, cast.profile_of(one->start)).could_walk_back(one->start, way_back(*one)))
      one->verdict = Verdict::kNoWayBack;
  }
  return recalled;
}

}  // namespace throng::soak
