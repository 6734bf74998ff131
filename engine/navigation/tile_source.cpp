#include "engine/navigation/tile_source.h"

#include <algorithm>

#include "engine/baking/baker.h"
#include "engine/state/hash.h"

namespace throng::engine {
namespace {

std::uint64_t stamp_of(std::span<const PosedBody> bodies) {
  Hash hash;
  for (const auto& [body, pose] : bodies) hash.add(obstacle_stamp(*body, pose));
  return hash.bits();
}

// The copy has no spare capacity.
std::shared_ptr<const Tile> shared(const Tile& tile) {
  return std::allocate_shared<Tile>(jobs::ListAllocator<Tile>(), tile);
}

}  // namespace

jobs::List<PosedBody> TileSource::fixed_bodies_at(const NavSize& size, TileKey key) const {
  const collision::Level& level = surroundings_.fixed().bodies;
  jobs::List<std::uint32_t> ids;
  level.for_each_near(column_over(size, key), [&](std::uint32_t id) {
    if ((level[id].traits().layer_bit & size.ignored_layers) == 0) ids.push_back(id);
  });
  std::ranges::sort(ids);
  jobs::List<PosedBody> bodies;
  for (const std::uint32_t id : ids) bodies.push_back({&level[id], level[id].pose()});
  return bodies;
}

std::uint64_t TileSource::stamp_at(const NavSize& size, TileKey key) const {
  return stamp_of(fixed_bodies_at(size, key));
}

std::shared_ptr<const Tile> TileSource::shared_tile_at(const NavSize& size, TileKey key) const {
  static const Tile nothing;
  const jobs::List<PosedBody> bodies = fixed_bodies_at(size, key);
  if (bodies.empty()) return {std::shared_ptr<void>(), &nothing};
  const std::uint64_t stamp = stamp_of(bodies);
  std::shared_ptr<const Tile> tile = store_->find({size, key}, stamp);
  if (tile) return tile;
  tile = shared(bake_tile(bodies, {}, size, key));
  store_->keep({size, key}, {stamp, tile});
  return tile;
}

jobs::List<PosedBody> TileSource::parked_bodies_at(const NavSize& size, TileKey key) const {
  jobs::List<PosedBody> parked;
  surroundings_.moving().for_each_parked(column_over(size, key),
                                         [&](const collision::Body& body, const collision::Pose& pose) {
                                           if ((body.traits().layer_bit & size.ignored_layers) == 0)
                                             parked.push_back({&body, pose});
                                         });
  return parked;
}

bool TileSource::is_baked(const NavSize& size, TileKey key, bool has_own) const {
  const jobs::List<PosedBody> bodies = fixed_bodies_at(size, key);
  return (bodies.empty() || store_->find({size, key}, stamp_of(bodies))) &&
         (has_own ||
          (parked_bodies_at(size, key).empty() && markup_.areas_in(column_over(size, key)).empty()));
}

std::shared_ptr<const Tile> TileSource::tile_at(const NavSize& size, TileKey key) const {
  const jobs::List<PosedBody> parked = parked_bodies_at(size, key);
  const jobs::List<AreaBox> areas = markup_.areas_in(column_over(size, key));
  if (parked.empty() && areas.empty()) return shared_tile_at(size, key);
  jobs::List<PosedBody> bodies = fixed_bodies_at(size, key);
  bodies.insert(bodies.end(), parked.begin(), parked.end());
  return shared(bake_tile(bodies, areas, size, key));
}

bool TileSource::is_bare(const collision::Box& box) const {
  bool has_parked = false;
  surroundings_.moving().for_each_parked(
      box, [&](const auto& /*body*/, const auto& /*pose*/) { has_parked = true; });
  return !has_parked && surroundings_.fixed().bodies.is_surely_empty(box);
}

}  // namespace throng::engine
