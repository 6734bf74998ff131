#include "engine/navigation/nav_tile.h"

#include <bit>

namespace throng::engine {

void TileTable::Slots::put(NavTile* tile) {
  std::size_t at = hash_of(tile->key);
  while (tiles[at & (tiles.size() - 1)].load(std::memory_order_relaxed) != nullptr) ++at;
  tiles[at & (tiles.size() - 1)].store(tile, std::memory_order_release);
}

NavTile& TileTable::add(TileKey key, const NavSize& size) {
  const std::scoped_lock lock(adding_);
  if (NavTile* tile = find(key)) return *tile;
  if (arrays_.empty() || 2 * (tiles_.size() + 1) > arrays_.back()->tiles.size()) {
    Slots& slots = *arrays_.emplace_back(std::make_unique<Slots>(std::bit_ceil(4 * tiles_.size() + 64)));
    for (const auto& tile : tiles_) slots.put(tile.get());
    slots_.store(&slots, std::memory_order_release);
  }
  NavTile& tile = *tiles_.emplace_back(std::make_unique<NavTile>(key, size));
  arrays_.back()->put(&tile);
  return tile;
}

}  // namespace throng::engine
