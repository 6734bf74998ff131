#include "tools/simulation/spawner.h"

#include <algorithm>

#include "simd/angles.h"
#include "tools/messages.h"
#include "tools/simulation/engine_calls.h"
#include "tools/simulation/parties.h"

namespace throng::tools {
namespace {

// cm between the capsules of a party, where there is room.
constexpr double kPartyGap = 20;
// Degrees. Those behind a sweep of the lattice come first, so that a party fills what others left.
constexpr std::array<double, 6> kPartyBearings{180, 240, 300, 0, 120, 60};

// A group's places, of which each peer keeps those that are dealt to it.
class DealtPlaces {
 public:
  explicit DealtPlaces(const jobs::Peers& peers) : peers_(&peers) {}

  void add(const Vec3d& feet) {
    if (size_++ % peers_->size() == peers_->rank()) own.push_back(feet);
  }
  [[nodiscard]] std::size_t size() const { return size_; }

  std::vector<Vec3d> own;

 private:
  const jobs::Peers* peers_;
  std::size_t size_ = 0;
};

// One attempt to place a group.
struct Attempt {
  const Ground& ground;
  const throng_profile_def& profile;
  PooledSpace& taken;
  std::size_t count;
  bool trust_winding;
  PartySizes all_sizes;
  jobs::Peers& peers = taken.peers();
  std::size_t others = taken.size();
  DealtPlaces places{peers};
  PartySizes sizes = all_sizes;
  std::size_t parties = 0;  // placed so far
  bool has_found_room = false;

  // Those that others already stand in the way of count as blocked. Each peer asks the level of a part.
  std::vector<Ground::Room> room_at(std::span<const Vec3d> candidates) {
    const std::vector<std::uint32_t> takers = taken.screen(candidates, profile);
    std::vector<Vec3d> untaken;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (takers[i] == 0) untaken.push_back(candidates[i]);
    }
    const auto start_of = [&](std::size_t rank) {
      return untaken.data() + untaken.size() * rank / peers.size();
    };
    std::vector<Ground::Room> answers =
        ground.room_at({start_of(peers.rank()), start_of(peers.rank() + 1)}, trust_winding);
    peers.pool(answers);
    std::vector<Ground::Room> rooms;
    rooms.reserve(takers.size());
    for (std::size_t next = 0; const std::uint32_t some : takers)
      rooms.push_back(some == 0 ? answers[next++] : Ground::Room::kBlocked);
    return rooms;
  }

  // A party stands on a hexagonal lattice of its own, with this spacing. Each is `turn` degrees from the
  // last.
  void offer(std::span<const Vec3d> candidates, std::span<const Ground::Room> rooms, double spacing,
             double turn) {
    for (std::size_t i = 0; i < candidates.size() && places.size() < count; ++i) {
      const Vec3d& feet = candidates[i];
      if (rooms[i] == Ground::Room::kBlocked || !taken.still_has_room(feet, profile)) continue;
      // An enclosed place is taken too, which spares the tries that would land near it.
      const std::size_t taken_before = taken.size();
      taken.take(feet, profile);
      if (rooms[i] == Ground::Room::kEnclosed) continue;
      has_found_room = true;
      if (sizes.current() == 0) {
        places.add(feet);
      } else if (!gather_party(feet, spacing, turn * static_cast<double>(parties))) {
        taken.keep_first(taken_before);
      }
    }
  }

  // Round its first member. It yields false, and places nobody, if the party does not fit there.
  bool gather_party(const Vec3d& first, double spacing, double yaw) {
    std::vector<Vec3d> party{first};
    for (std::size_t member = 0; member < party.size() && party.size() < sizes.current(); ++member) {
      for (const double bearing : kPartyBearings) {
        const Vec3d offset = direction_of(wrap_degrees(yaw + bearing)) * spacing;
        const Vec3d wanted = party[member] + offset;
        const auto is_there = [&](const Vec3d& feet) { return length(flat(feet - wanted)) < spacing / 2; };
        if (party.size() == sizes.current() || std::ranges::any_of(party, is_there)) continue;
        const std::optional<Vec3d> feet = ground.place_beside(party[member], offset);
        if (feet && taken.has_room(*feet, profile)) taken.take(party.emplace_back(*feet), profile);
      }
    }
    if (party.size() < sizes.current()) return false;
    for (const Vec3d& feet : party) places.add(feet);
    sizes.advance();
    ++parties;
    return true;
  }

  // Until so few tries succeed that the space has jammed.
  void scatter(Random& random) {
    constexpr std::size_t kTriesPerRound = 4096;
    constexpr std::size_t kMostBarrenRounds = 16;
    constexpr std::size_t kJammedSuccesses = 2;
    constexpr double kGoldenAngle = 137.5;
    // Every peer holds all of these tries.
    const std::size_t most_rounds_at_once = peers.is_alone() ? 256 : 8;
    for (std::size_t barren = 0, rounds = 0; places.size() < count && barren < kMostBarrenRounds;) {
      // The level answers many at once sooner, so it is asked about the rounds that are likely to be needed.
      const std::size_t likely =
          std::min((count - places.size()) * rounds / (places.size() + 1), 16 * rounds);
      Random ahead = random;
      const std::vector<Vec3d> tries = ground.random_places(
          std::clamp<std::size_t>(likely, 1, most_rounds_at_once) * kTriesPerRound, ahead);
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
      places = DealtPlaces(peers);
      sizes = all_sizes;
      parties = 0;
      std::vector<Vec3d> lattice =
          ground.lattice_places(spacing, flat(corner) + Vec3d{1, 1, 0} * (tightest / 2));
      for (std::size_t i = lattice.size(); i > 1; --i)
        std::swap(lattice[i - 1],
                  lattice[static_cast<std::size_t>(random.between(0, static_cast<double>(i)))]);
      // Parties fill it row by row, since at random they would strand the places between them.
      if (sizes.current() > 0)
        std::ranges::stable_sort(lattice, {}, [](const Vec3d& feet) { return std::pair(feet.y, feet.x); });
      in_batches(lattice.size(), [&](std::size_t first, std::size_t some) {
        const std::span batch = std::span(lattice).subspan(first, some);
        offer(batch, room_at(batch), spacing, 0);
      });
    }
  }
};

}  // namespace

std::vector<Vec3d> Spawner::place(const Group& group) {
  if (!group.places.empty() || group.count == 0) {
    DealtPlaces places(peers_);
    for (const Vec3d& feet : group.places) places.add(feet);
    return std::move(places.own);
  }
  if (!taken_) {
    taken_.emplace(peers_);
    for (const Group& other : scenario_.groups) {
      in_batches(other.rate ? 0 : other.places.size(), [&](std::size_t first, std::size_t count) {
        for (const Vec3d& feet : std::span(other.places).subspan(first, count))
          taken_->take(feet, scenario_.profiles[other.profile]);
        taken_->deal();
      });
    }
  }
  return pick(group, group.count, group.count, *taken_);
}

std::vector<Vec3d> Spawner::entrances(const Group& source) const {
  constexpr double kLeastEntrances = 64;
  constexpr double kMostEntrances = 1e5;
  PooledSpace taken(peers_);
  return source.places.empty()
             ? pick(source, 1,
                    static_cast<std::size_t>(clamp(10 * *source.rate, kLeastEntrances, kMostEntrances)),
                    taken)
             : source.places;
}

std::vector<Vec3d> Spawner::pick(const Group& group, std::size_t least, std::size_t most,
                                 PooledSpace& taken) const {
  const std::string where =
      group.spawn_box ? "inside the spawn box" : "in the level; check its units and up axis";
  const throng_profile_def& profile = scenario_.profiles[group.profile];
  const Ground ground(world_, level_, scenario_, group);
  if (ground.area() == 0) throw BadInput(group.origin, "cannot spawn: there is no walkable ground " + where);
  Random random(seed_of(scenario_, group));
  const std::size_t others = taken.size();
  const PartySizes sizes(scenario_, group);
  std::size_t most_placed = 0;
  // Triangles block from both sides, so a room may well be wound inside out.
  for (const bool trust_winding : {true, false}) {
    taken.keep_first(others);
    Attempt attempt{ground, profile, taken, most, trust_winding, sizes};
    attempt.scatter(random);
    if (attempt.places.size() < least && attempt.has_found_room && profile.collide_characters)
      attempt.pack(random, group.spawn_box ? group.spawn_box->low : Vec3d{});
    if (attempt.places.size() >= least) return std::move(attempt.places.own);
    most_placed = std::max(most_placed, attempt.places.size());
  }
  if (most_placed == 0)
    throw BadInput(group.origin, std::string("cannot spawn: a ") +
                                     (sizes.current() == 0 ? "character" : "party") +
                                     " has no room on the walkable ground " + where);
  throw BadInput(group.origin,
                 "cannot spawn " + count_text(least) + ": only about " + count_text(most_placed) +
                     (sizes.current() == 0 ? " characters that collide" : " characters in parties") +
                     " fit on the walkable ground " + where);
}

}  // namespace throng::tools
