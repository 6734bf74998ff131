// Where a world's tiles come from: the store, or else the baker. Any number of threads may use it at once.
#pragma once

#include "engine/level/surroundings.h"
#include "engine/navigation/markup.h"
#include "engine/navigation/tile_store.h"

namespace throng::engine {

class TileSource {
 public:
  TileSource(const Surroundings& surroundings, const Markup& markup, std::shared_ptr<TileStore> store)
      : surroundings_(surroundings), markup_(markup), store_(std::move(store)) {}

  [[nodiscard]] const std::shared_ptr<TileStore>& store() const { return store_; }

  // With the world's own parked bodies and areas.
  [[nodiscard]] std::shared_ptr<const Tile> tile_at(const NavSize& size, TileKey key) const;
  // Of the fixed bodies alone.
  std::shared_ptr<const Tile> shared_tile_at(const NavSize& size, TileKey key) const;
  // Whether tile_at and shared_tile_at would bake nothing. `has_own` is true if the first is not to be asked.
  [[nodiscard]] bool is_baked(const NavSize& size, TileKey key, bool has_own) const;
  // What the store files that under.
  [[nodiscard]] std::uint64_t stamp_at(const NavSize& size, TileKey key) const;

  // Calls `visit(key)` for the tiles that may have ground in the box. Empty space costs little.
  template <class Visit>
  void for_each_key(const NavSize& size, const collision::BoxOf<double>& box, const Visit& visit) const {
    visit_keys(size, size.key_at(from_above(box.low)), size.key_at(from_above(box.high)), box, visit);
  }

 private:
  [[nodiscard]] jobs::List<PosedBody> fixed_bodies_at(const NavSize& size, TileKey key) const;
  [[nodiscard]] jobs::List<PosedBody> parked_bodies_at(const NavSize& size, TileKey key) const;
  [[nodiscard]] bool is_bare(const collision::Box& box) const;

  template <class Visit>
  void visit_keys(const NavSize& size, TileKey first, TileKey last, const collision::BoxOf<double>& box,
                  const Visit& visit) const {
    const collision::Box part{narrow(at_height(size.origin_of(first), box.low.z)),
                              narrow(at_height(size.origin_of({last.x + 1, last.y + 1}), box.high.z))};
    if (is_bare(part.padded(size.radius + 1))) return;
    if (first == last) return visit(first);
    const bool is_wide = last.x - first.x > last.y - first.y;
    const std::int32_t middle = is_wide ? (first.x + last.x) >> 1 : (first.y + last.y) >> 1;
    visit_keys(size, first, is_wide ? TileKey{middle, last.y} : TileKey{last.x, middle}, box, visit);
    visit_keys(size, is_wide ? TileKey{middle + 1, first.y} : TileKey{first.x, middle + 1}, last, box, visit);
  }

  const Surroundings& surroundings_;
  const Markup& markup_;
  std::shared_ptr<TileStore> store_;
};

}  // namespace throng::engine
