#include "tools/simulation/spawner.h"

#include <algorithm>

#include "tools/messages.h"

namespace throng::tools {
namespace {

// One attempt to place a group.
struct Attempt {
  const Ground& ground;
  const throng_profile_def& profile;
  TakenSpace& taken;
  std::size_t count;
  bool trust_winding;
  std::size_t others = taken.size();
  std::vector<Vec3d> places{};

  void offer(std::vector<Vec3d> candidates) {
    std::erase_if(candidates, [&](const Vec3d& feet) { return !taken.has_room(feet, profile); });
    ground.keep_clear(candidates);
    for (const Vec3d& feet : candidates) {
      if (places.size() == count || !taken.has_room(feet, profile)) continue;
      // An enclosed place is taken too, which spares the tries that would land near it.
      taken.take(feet, profile);
      if (!ground.is_enclosed(feet, trust_winding)) places.push_back(feet);
    }
  }

  // Until so few tries succeed that the space has jammed.
  void scatter(Random& random) {
    constexpr std::size_t kTriesPerRound = 4096;
    constexpr std::size_t kMostBarrenRounds = 16;
    constexpr std::size_t kJammedSuccesses = 2;
    for (std::size_t barren = 0; places.size() < count && barren < kMostBarrenRounds;) {
      const std::size_t before = places.size();
      offer(ground.random_places(kTriesPerRound, random));
      barren = places.size() - before <= (profile.collide_characters ? kJammedSuccesses : 0) ? barren + 1 : 0;
    }
  }

  // The widest lattice that holds everyone.
  void pack(Random& random, const Vec3d& corner) {
    constexpr double kTighten = 0.97;
    const double tightest = 2 * profile.radius + 2 * kElbowRoom;

    const double roomiest = min(sqrt(ground.area() / static_cast<double>(count) / sqrt(0.75)), 2 * tightest);
    for (double spacing = roomiest / kTighten; places.size() < count && spacing > tightest;) {
      spacing = max(spacing * kTighten, tightest);
      taken.keep_first(others);
      places.clear();
      std::vector<Vec3d> lattice =
          ground.lattice_places(spacing, flat(corner) + Vec3d{1, 1, 0} * (tightest / 2));
      for (std::size_t i = lattice.size(); i > 1; --i)
        std::swap(lattice[i - 1],
                  lattice[static_cast<std::size_t>(random.between(0, static_cast<double>(i)))]);
      offer(std::move(lattice));
    }
  }
};

}  // namespace

std::vector<Vec3d> Spawner::place(const Group& group) {
  if (!group.places.empty() || group.count == 0) return group.places;
  if (!taken_) {
    taken_.emplace();
    for (const Group& other : scenario_.groups) {
      if (other.rate) continue;
      for (const Vec3d& feet : other.places) taken_->take(feet, scenario_.profiles[other.profile]);
    }
  }
  return pick(group, group.count, group.count, *taken_);
}

std::vector<Vec3d> Spawner::entrances(const Group& source) const {
  constexpr double kLeastEntrances = 64;
  constexpr double kMostEntrances = 1e5;
  TakenSpace taken;
  return source.places.empty()
             ? pick(source, 1,
                    static_cast<std::size_t>(clamp(10 * *source.rate, kLeastEntrances, kMostEntrances)),
                    taken)
             : source.places;
}

std::vector<Vec3d> Spawner::pick(const Group& group, std::size_t least, std::size_t most,
                                 TakenSpace& taken) const {
  const std::string where =
      group.spawn_box ? "inside the spawn box" : "in the level; check its units and up axis";
  const throng_profile_def& profile = scenario_.profiles[group.profile];
  const Ground ground(world_, level_, scenario_, group);
  if (ground.area() == 0) throw BadInput(group.origin, "cannot spawn: there is no walkable ground " + where);
  Random random(seed_of(scenario_, group));
  const std::size_t others = taken.size();
  std::size_t most_placed = 0;
  // Triangles block from both sides, so a room may well be wound inside out.
  for (const bool trust_winding : {true, false}) {
    taken.keep_first(others);
    Attempt attempt{ground, profile, taken, most, trust_winding};
    attempt.scatter(random);
    if (attempt.places.size() < least && !attempt.places.empty() && profile.collide_characters)
      attempt.pack(random, group.spawn_box ? group.spawn_box->low : Vec3d{});
    if (attempt.places.size() >= least) return std::move(attempt.places);
    most_placed = std::max(most_placed, attempt.places.size());
  }
  if (most_placed == 0)
    throw BadInput(group.origin, "cannot spawn: a character has no room on the walkable ground " + where);
  throw BadInput(group.origin, "cannot spawn " + count_text(least) + ": only about " +
                                   count_text(most_placed) +
                                   " characters that collide fit on the walkable ground " + where);
}

}  // namespace throng::tools
