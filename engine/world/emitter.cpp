#include "engine/world/emitter.h"

#include <algorithm>

#include "engine/state/character.h"
#include "engine/world/distribution.h"

namespace throng::engine {
namespace {

collision::Box box_around(const Vec3d& feet, const Profile& profile) {
  const Vec3d across{profile.radius, profile.radius, 0};
  return collision::Box{narrow(feet - across),
                        narrow(feet + across + Vec3d{0, 0, 2 * profile.def.half_height})}
      .padded(1);
}

}  // namespace

bool Emitter::is_free(const Vec3d& place, float seconds, const CrowdGrid& grid,
                      const Newcomers& newcomers) const {
  if (!profile_->def.collide_characters) return true;
  const float half_height = profile_->def.half_height;
  const Vec3d centre = place + Vec3d{0, 0, half_height};
  const auto is_in_the_way = [&](const Vec3d& other, const Profile& size, float travel) {
    return length(flat(other - centre)) < profile_->radius + size.radius + travel &&
           abs(other.z - centre.z) < half_height + size.def.half_height;
  };
  CrowdGrid::Found found;
  const std::size_t count =
      grid.empty() ? 0
                   : grid.search(centre, 2 * profile_->radius + grid.largest_radius(), half_height, 0, found);
  bool is_taken = std::any_of(found, found + count, [&](std::uint32_t entry) {
    const Neighbour& other = grid[entry];
    return is_in_the_way({other.x, other.y, other.z}, *other.profile,
                         length(Vec3f{other.velocity_x, other.velocity_y, 0}) * seconds);
  });
  newcomers.colliders.for_each_overlapping(box_around(place, *profile_), [&](std::uint32_t number) {
    const CharacterRef ref = newcomers.refs[number];
    is_taken = is_taken || is_in_the_way(ref[&Block::feet] + Vec3d{0, 0, ref[&Block::half_height]},
                                         *ref[&Block::profile], 0);
  });
  return !is_taken;
}

std::size_t Emitter::most_due(double seconds) const {
  if (state.count >= def_.limit) return 0;
  const double due = clamp(state.due + state.rate * seconds + 1, 0.0, static_cast<double>(places_.size()));
  return std::min<std::uint64_t>(static_cast<std::uint64_t>(due), def_.limit - state.count);
}

void Emitter::emit(double seconds, const CrowdGrid& grid, Characters& characters, Newcomers& newcomers) {
  constexpr double kWhole = 1 - 1e-9;
  const double waited = min(state.wait, seconds);
  state.wait -= waited;
  if (state.wait > 1 - kWhole) return;
  state.due += state.rate * (seconds - waited);
  for (std::size_t tried = 0; tried < places_.size() && state.due >= kWhole && state.count < def_.limit &&
                              characters.size() < THRONG_MAX_CHARACTERS;
       ++tried) {
    const Vec3d& place = places_[state.next_place++ % places_.size()];
    if (!is_free(place, static_cast<float>(seconds), grid, newcomers)) continue;
    if (profile_->def.collide_characters)
      newcomers.colliders.set(static_cast<std::uint32_t>(newcomers.refs.size()),
                              box_around(place, *profile_));
    CharacterRef& ref = newcomers.refs.emplace_back();
    ref = characters.ref_of(characters.add(*profile_, place));
    ref[&Block::yaw] = ref[&Block::previous_yaw] = ref[&Block::control_yaw] = angle_of(def_.yaw);
    ref[&Block::walk_speed] = static_cast<float>(draw(def_.walk_speed, def_.seed, state.count));
    if (def_.route.number != 0) {
      ref.steering().route = def_.route.number;
      ref.steering().start_delay = draw(def_.start_delay, ~def_.seed, state.count);
    }
    state.due -= 1;
    ++state.count;
  }
}

}  // namespace throng::engine
