#include "engine/navigation/jumps.h"

#include <algorithm>

#include "engine/state/row_set.h"

namespace throng::engine {

void Jumps::count(const Characters& characters) {
  ends_.clear();
  for (std::size_t i = 0; i < characters.block_count(); ++i) {
    const Block& block = characters.block(i);
    const Steering& steering = *block.steering;
    if (!anyone(block.count, [&](std::size_t row) { return steering.travel[row]; })) continue;
    for (std::size_t row = 0; row < block.count; ++row) {
      if (steering.travel[row] != THRONG_TRAVEL_JUMP || !block.profile[row]->def.collide_characters) continue;
      ends_.push_back({steering.corner.x[row], steering.corner.y[row], steering.corner.z[row]});
    }
  }
  std::ranges::sort(ends_);
}

void Jumps::pool(jobs::Peers& peers) {
  peers.pool(ends_);
  std::ranges::sort(ends_);
}

bool Jumps::is_taken(const Vec3d& end) const {
  return std::ranges::binary_search(ends_, std::array{end.x, end.y, end.z});
}

}  // namespace throng::engine
