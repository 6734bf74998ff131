#include "tools/simulation/pooled_space.h"

namespace throng::tools {

void PooledSpace::deal() {
  if (peers_.is_alone()) return;
  for (std::size_t i = 0; i < recent_.size(); ++i) {
    if (dealt_++ % peers_.size() == peers_.rank()) own_.take_from(recent_, i);
  }
  recent_ = {};
}

std::vector<std::uint32_t> PooledSpace::screen(std::span<const Vec3d> places,
                                               const throng_profile_def& profile) {
  deal();
  std::vector<std::uint32_t> takers(places.size());
  const TakenSpace& held = peers_.is_alone() ? recent_ : own_;
  for (std::size_t i = 0; i < places.size(); ++i) takers[i] = held.has_room(places[i], profile) ? 0 : 1;
  peers_.sum(std::span(takers));
  return takers;
}

bool PooledSpace::has_room(const Vec3d& feet, const throng_profile_def& profile) {
  return still_has_room(feet, profile) &&
         !(profile.collide_characters && dealt_ > 0 && peers_.any(!own_.has_room(feet, profile)));
}

void PooledSpace::keep_first(std::size_t count) {
  dealt_ = std::min(dealt_, count);
  own_.keep_first((dealt_ + peers_.size() - 1 - peers_.rank()) / peers_.size());
  recent_.keep_first(count - dealt_);
}

}  // namespace throng::tools
