#include "engine/crowd/emitter.h"

#include <algorithm>

#include "engine/crowd/distribution.h"
#include "simd/angles.h"

namespace throng::engine {

bool Emitter::is_free(const Vec3d& place, float seconds, const CrowdGrid& grid,
                      const std::vector<Seat>& emitted) const {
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
  return std::none_of(found, found + count,
                      [&](std::uint32_t entry) {
                        const Neighbour& other = grid[entry];
                        return is_in_the_way({other.x, other.y, other.z}, *other.profile,
                                             length(Vec3f{other.velocity_x, other.velocity_y, 0}) * seconds);
                      }) &&
         std::ranges::none_of(emitted, [&](Seat seat) {
           return is_in_the_way(seat[&Block::feet] + Vec3d{0, 0, seat[&Block::half_height]},
                                *seat[&Block::profile], 0);
         });
}

void Emitter::emit(double seconds, const CrowdGrid& grid, Characters& characters,
                   std::vector<Seat>& emitted) {
  constexpr double kWhole = 1 - 1e-9;
  const double waited = min(state.wait, seconds);
  state.wait -= waited;
  if (state.wait > 1 - kWhole) return;
  state.due += state.rate * (seconds - waited);
  for (std::size_t tried = 0; tried < places_.size() && state.due >= kWhole && state.count < def_.limit &&
                              characters.size() < THRONG_MAX_CHARACTERS;
       ++tried) {
    const Vec3d& place = places_[state.next_place++ % places_.size()];
    if (!is_free(place, static_cast<float>(seconds), grid, emitted)) continue;
    characters.reserve(1);
    Seat& seat = emitted.emplace_back();
    seat = characters.seat_of(characters.add(*profile_, place));
    seat[&Block::yaw] = seat[&Block::previous_yaw] = seat[&Block::control_yaw] = wrap_degrees(def_.yaw);
    seat[&Block::walk_speed] = static_cast<float>(draw(def_.walk_speed, def_.seed, state.count));
    if (def_.route.number != 0) {
      seat.steering().route = def_.route.number;
      seat.steering().start_delay = draw(def_.start_delay, ~def_.seed, state.count);
    }
    state.due -= 1;
    ++state.count;
  }
}

}  // namespace throng::engine
