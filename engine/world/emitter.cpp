#include "engine/world/emitter.h"

#include <algorithm>

#include "engine/state/character.h"
#include "engine/state/distribution.h"

namespace throng::engine {

bool Emitter::is_free(const Vec3d& place, const Crowd& crowd) const {
  const Vec3d anchor = collision::anchor_near(place);
  const Vec3f whole = narrow(anchor);
  const Vec3f offset = narrow(place - anchor);
  const Upright<float> own{from_above(whole), from_above(offset), whole.z,
                           offset.z,          profile_->radius,   profile_->crowd.standing_height};
  return crowd.search_at_hand(crowd.surroundings_of(narrow(place), own.radius, own.height),
                              [&](std::span<const std::uint32_t> others) {
                                return std::ranges::none_of(others, [&](std::uint32_t other) {
                                  return !crowd.is_ghost(other) &&
                                         Separation(own, crowd.rows()[other].capsule).is_within(0);
                                });
                              });
}

// Appends, for so many places from the next on, how many peers have someone there.
void Emitter::count_takers(const Site& site, std::size_t places, jobs::List<std::uint32_t>& takers) const {
  for (std::size_t i = 0; i < places; ++i)
    takers.push_back(is_free(places_[(state.next_place + i) % places_.size()], site.crowd) ? 0 : 1);
  site.peers.sum(std::span(takers).last(places));
}

std::size_t Emitter::most_due(double seconds) const {
  if (state.count >= def_.limit) return 0;
  const double due = clamp(state.due + state.rate * seconds + 1, 0.0, static_cast<double>(places_.size()));
  return static_cast<std::size_t>(
      std::min<std::uint64_t>(static_cast<std::uint64_t>(due), def_.limit - state.count));
}

void Emitter::emit(double seconds, std::uint32_t route, Site& site, std::vector<CharacterRef>& added) {
  Characters& characters = site.characters;
  constexpr double kWhole = 1 - 1e-9;
  const double waited = min(state.wait, seconds);
  state.wait -= waited;
  if (state.wait > 1 - kWhole) return;
  state.due += state.rate * (seconds - waited);
  jobs::List<std::uint32_t> takers;  // by try
  for (std::size_t tried = 0;
       tried < places_.size() && state.due >= kWhole && state.count < def_.limit && site.room > 0; ++tried) {
    const bool collides = profile_->def.collide_characters;
    if (collides) site.crowd.publish_changes(characters, site.scheduler);
    if (collides && !site.peers.is_alone() && tried == takers.size()) {
      const double likely = 8 + 2 * state.due + 4 * static_cast<double>(tried);
      count_takers(site, static_cast<std::size_t>(min(likely, static_cast<double>(places_.size() - tried))),
                   takers);
    }
    const Vec3d& place = places_[state.next_place++ % places_.size()];
    if (collides && ((tried < takers.size() && takers[tried] > 0) || !is_free(place, site.crowd))) continue;
    --site.room;
    const CharacterRef ref = added.emplace_back(characters.ref_of(characters.add(*profile_, place)));
    ref[&Block::yaw] = ref[&Block::previous_yaw] = ref[&Block::control_yaw] = angle_of(def_.yaw);
    ref[&Block::walk_speed] =
        static_cast<float>(draw(def_.walk_speed_kind, def_.walk_speed, def_.seed, state.count));
    if (route != 0) {
      ref.block->steering->set_goal(ref.row, route);
      ref[&Steering::start_delay] = draw(def_.start_delay_kind, def_.start_delay, ~def_.seed, state.count);
    }
    state.due -= 1;
    ++state.count;
  }
}

}  // namespace throng::engine
