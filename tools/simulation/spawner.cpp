#include "tools/simulation/spawner.h"

#include <algorithm>

#include "simd/angles.h"
#include "tools/messages.h"
#include "tools/simulation/parties.h"

namespace throng::tools {
namespace {

// cm between the capsules of a party, where there is room.
constexpr double kPartyGap = 20;
// Degrees. Those behind a sweep of the lattice come first, so that a party fills what others left.
constexpr std::array<double, 6> kPartyBearings{180, 240, 300, 0, 120, 60};

// One attempt to place a group.
struct Attempt {
  const Ground& ground;
  const throng_profile_def& profile;
  TakenSpace& taken;
  std::size_t count;
  bool trust_winding;
  std::span<const std::uint32_t> party_sizes;
  std::size_t others = taken.size();
  std::vector<Vec3d> places{};
  std::size_t parties = 0;  // placed so far
  bool has_found_room = false;

  // Those that others already stand in the way of count as blocked.
  [[nodiscard]] std::vector<Ground::Room> room_at(std::span<const Vec3d> candidates) const {
    std::vector<Ground::Room> rooms(candidates.size(), Ground::Room::kBlocked);
    std::vector<Vec3d> untaken;
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (taken.has_room(candidates[i], profile)) untaken.push_back(candidates[numbers.emplace_back(i)]);
    }
    for (std::size_t i = 0; const Ground::Room room : ground.room_at(untaken, trust_winding))
      rooms[numbers[i++]] = room;
    return rooms;
  }

  // A party stands on a hexagonal lattice of its own, with this spacing. Each is `turn` degrees from the
  // last.
  void offer(std::span<const Vec3d> candidates, std::span<const Ground::Room> rooms, double spacing,
             double turn) {
    for (std::size_t i = 0; i < candidates.size() && places.size() < count; ++i) {
      const Vec3d& feet = candidates[i];
      if (rooms[i] == Ground::Room::kBlocked || !taken.has_room(feet, profile)) continue;
      // An enclosed place is taken too, which spares the tries that would land near it.
      const std::size_t taken_before = taken.size();
      taken.take(feet, profile);
      if (rooms[i] == Ground::Room::kEnclosed) continue;
      has_found_room = true;
      places.push_back(feet);
      if (!party_sizes.empty() && !gather_party(spacing, turn * static_cast<double>(parties)))
        taken.keep_first(taken_before);
    }
  }

  // Round the last place. If the party does not fit there, that place is dropped.
  bool gather_party(double spacing, double yaw) {
    const std::size_t first = places.size() - 1;
    const std::size_t end = first + party_sizes[parties];
    for (std::size_t member = first; member < places.size() && places.size() < end; ++member) {
      for (const double bearing : kPartyBearings) {
        const Vec3d offset = direction_of(wrap_degrees(yaw + bearing)) * spacing;
        const Vec3d wanted = places[member] + offset;
        const auto is_there = [&](const Vec3d& feet) { return length(flat(feet - wanted)) < spacing / 2; };
        if (places.size() == end || std::ranges::any_of(std::span(places).subspan(first), is_there)) continue;
        const std::optional<Vec3d> feet = ground.place_beside(places[member], offset);
        if (feet && taken.has_room(*feet, profile)) taken.take(places.emplace_back(*feet), profile);
      }
    }
    const bool fits = places.size() == end;
    if (fits) ++parties;
    if (!fits) places.resize(first);
    return fits;
  }

  // Until so few tries succeed that the space has jammed.
  void scatter(Random& random) {
    constexpr std::size_t kTriesPerRound = 4096;
    constexpr std::size_t kMostBarrenRounds = 16;
    constexpr std::size_t kJammedSuccesses = 2;
    constexpr double kGoldenAngle = 137.5;
    constexpr std::size_t kMostRoundsAtOnce = 256;
    for (std::size_t barren = 0, rounds = 0; places.size() < count && barren < kMostBarrenRounds;) {
      // The level answers many at once sooner, so it is asked about the rounds that are likely to be needed.
      const std::size_t likely =
          std::min((count - places.size()) * rounds / (places.size() + 1), 16 * rounds);
      Random ahead = random;
      const std::vector<Vec3d> tries =
          ground.random_places(std::clamp<std::size_t>(likely, 1, kMostRoundsAtOnce) * kTriesPerRound, ahead);
      const std::vector<Ground::Room> rooms = room_at(tries);
      for (std::size_t first = 0; first < tries.size() && barren < kMostBarrenRounds;
           first += kTriesPerRound, ++rounds) {
        const std::size_t before = places.size();
        offer(std::span(tries).subspan(first, kTriesPerRound), std::span(rooms).subspan(first),
              2 * profile.radius + kPartyGap, kGoldenAngle);
        barren =
            places.size() - before <= (profile.collide_characters ? kJammedSuccesses : 0) ? barren + 1 : 0;
        random.skip(kTriesPerRound * Ground::kDrawsPerPlace);
      }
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
      parties = 0;
      std::vector<Vec3d> lattice =
          ground.lattice_places(spacing, flat(corner) + Vec3d{1, 1, 0} * (tightest / 2));
      for (std::size_t i = lattice.size(); i > 1; --i)
        std::swap(lattice[i - 1],
                  lattice[static_cast<std::size_t>(random.between(0, static_cast<double>(i)))]);
      // Parties fill it row by row, since at random they would strand the places between them.
      if (!party_sizes.empty())
        std::ranges::stable_sort(lattice, {}, [](const Vec3d& feet) { return std::pair(feet.y, feet.x); });
      offer(lattice, room_at(lattice), spacing, 0);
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
  const std::vector<std::uint32_t> sizes = party_sizes(scenario_, group);
  std::size_t most_placed = 0;
  // Triangles block from both sides, so a room may well be wound inside out.
  for (const bool trust_winding : {true, false}) {
    taken.keep_first(others);
    Attempt attempt{ground, profile, taken, most, trust_winding, sizes};
    attempt.scatter(random);
    if (attempt.places.size() < least && attempt.has_found_room && profile.collide_characters)
      attempt.pack(random, group.spawn_box ? group.spawn_box->low : Vec3d{});
    if (attempt.places.size() >= least) return std::move(attempt.places);
    most_placed = std::max(most_placed, attempt.places.size());
  }
  if (most_placed == 0)
    throw BadInput(group.origin, std::string("cannot spawn: a ") + (sizes.empty() ? "character" : "party") +
                                     " has no room on the walkable ground " + where);
  throw BadInput(group.origin, "cannot spawn " + count_text(least) + ": only about " +
                                   count_text(most_placed) +
                                   (sizes.empty() ? " characters that collide" : " characters in parties") +
                                   " fit on the walkable ground " + where);
}

}  // namespace throng::tools
