// A tile in its place in a mesh, and the table that finds it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "engine/navigation/lattice.h"
#include "jobs/boxed.h"

namespace throng::engine {

// A way between a polygon and another, as the first has it.
struct Link {
  NavTile* tile;
  std::uint32_t polygon;
  std::uint32_t leap;  // its index in the first one's tile, or kWalked
  Vec2f left, right;   // on the way out
  // As the other polygon has them, which saves fetching it.
  std::uint32_t area = 0;
  bool is_rim = false;

  static constexpr std::uint32_t kWalked = UINT32_MAX;
  [[nodiscard]] bool is_walked() const { return leap == kWalked; }
};

// A drop, a jump or a ladder.
struct Leap {
  Vec3d here, there;
  throng_travel travel;
  std::uint32_t number;  // the host's, or 0
  float penalty;
  bool leads_out, leads_in;
};

// It is baked, and then linked, when it is first needed. It lasts as long as its mesh.
struct NavTile : jobs::Boxed {
  NavTile(TileKey tile_key, const NavSize& size) : key(tile_key), origin(size.origin_of(tile_key)) {}

  [[nodiscard]] Vec2f to_local(const Vec3d& point) const { return narrowed(from_above(point) - origin); }
  [[nodiscard]] std::span<const Vec2f> outline_of(std::uint32_t polygon) const {
    return baked->outline_of(baked->polygons[polygon]);
  }
  [[nodiscard]] std::span<const Link> links_of(std::uint32_t polygon) const {
    return {links.data() + first_link[polygon], links.data() + first_link[polygon + 1]};
  }

  TileKey key;
  Vec2d origin;
  std::atomic<bool> is_baked = false, is_linked = false;
  std::uint32_t changes = 0;  // how often its links have been outdated
  bool is_near_area = false;  // one of its links leads to or from one
  std::shared_ptr<const Tile> baked;
  jobs::List<std::uint32_t> first_link;  // of each polygon, and then the end
  jobs::List<Link> links;
  jobs::List<Leap> leaps;
  std::mutex baking, linking;
  Lattice lattice;
};

struct NavPlace {
  NavTile* tile;  // baked
  std::uint32_t polygon;
  Vec3d point;

  [[nodiscard]] const Tile::Polygon& facts() const { return tile->baked->polygons[polygon]; }
};

// Its tile has its nodes.
struct NavNode {
  NavTile* tile;
  std::uint32_t number;

  [[nodiscard]] const Lattice::Node& facts() const { return tile->lattice.nodes[number]; }
};

inline std::size_t hash_of(TileKey key) {
  const std::uint32_t mixed =
      static_cast<std::uint32_t>(key.x) * 0x9E3779B1U + static_cast<std::uint32_t>(key.y) * 0x85EBCA77U;
  return mixed ^ mixed >> 15;
}

// Any number of threads may find and add at once. Finding takes no lock, so outgrown arrays are kept.
class TileTable {
 public:
  [[nodiscard]] NavTile* find(TileKey key) const {
    const Slots* slots = slots_.load(std::memory_order_acquire);
    if (slots == nullptr) return nullptr;
    for (std::size_t at = hash_of(key);; ++at) {
      NavTile* tile = slots->tiles[at & (slots->tiles.size() - 1)].load(std::memory_order_acquire);
      if (tile == nullptr || tile->key == key) return tile;
    }
  }
  NavTile& add(TileKey key, const NavSize& size);
  // While no thread adds. Their order depends on history.
  [[nodiscard]] std::span<const std::unique_ptr<NavTile>> all() const { return tiles_; }

 private:
  struct Slots : jobs::Boxed {
    explicit Slots(std::size_t count) : tiles(count) {}
    void put(NavTile* tile);

    jobs::List<std::atomic<NavTile*>> tiles;
  };

  std::atomic<const Slots*> slots_ = nullptr;
  std::mutex adding_;
  jobs::List<std::unique_ptr<Slots>> arrays_;
  jobs::List<std::unique_ptr<NavTile>> tiles_;
};

}  // namespace throng::engine
