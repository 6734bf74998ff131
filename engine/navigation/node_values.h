// A value for each node of some tiles. It names no pointer, so it can be saved, and it outlasts changes to
// the mesh: a tile that has changed just has no values.
#pragma once

#include <bit>

#include "engine/navigation/nav_tile.h"

namespace throng::engine {

template <class T>
class NodeValues {
 public:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  // What identifies a tile's values.
  struct Tile {
    TileKey key;
    std::uint64_t stamp;
    std::uint32_t nodes;

    // It has its nodes.
    static Tile of(const NavTile& tile) {
      return {tile.key, tile.lattice.stamp, static_cast<std::uint32_t>(tile.lattice.nodes.size())};
    }
  };

  // Where a tile's values begin, or kNone.
  [[nodiscard]] std::uint32_t find(const NavTile& tile) const { return find(Tile::of(tile)); }
  [[nodiscard]] std::uint32_t find(const Tile& tile) const {
    if (slots_.empty()) return kNone;
    const std::uint32_t patch = slots_[slot_of(tile.key)];
    return patch != kNone && patches_[patch].stamp == tile.stamp &&
                   std::uint64_t{patches_[patch].first} + tile.nodes <= values.size()
               ? patches_[patch].first
               : kNone;
  }
  // For a tile that has none.
  std::uint32_t add(const NavTile& tile, T value) { return add(Tile::of(tile), value); }
  std::uint32_t add(const Tile& tile, T value) {
    const auto first = static_cast<std::uint32_t>(values.size());
    values.resize(first + tile.nodes, value);
    patches_.push_back({tile.key, tile.stamp, first});
    if (2 * patches_.size() > slots_.size()) {
      index();
    } else {
      slots_[slot_of(tile.key)] = static_cast<std::uint32_t>(patches_.size() - 1);
    }
    return first;
  }
  std::uint32_t find_or_add(const Tile& tile) {
    const std::uint32_t first = find(tile);
    return first != kNone ? first : add(tile, {});
  }
  void clear() {
    patches_.clear();
    values.clear();
    std::ranges::fill(slots_, kNone);
  }
  [[nodiscard]] bool empty() const { return patches_.empty(); }

  // Calls `visit(tile, first)` for each.
  template <class Visit>
  void for_each_tile(Visit visit) const {
    for (std::size_t i = 0; i < patches_.size(); ++i) {
      const auto end =
          i + 1 < patches_.size() ? patches_[i + 1].first : static_cast<std::uint32_t>(values.size());
      visit(Tile{patches_[i].key, patches_[i].stamp, end - patches_[i].first}, patches_[i].first);
    }
  }

  // It must be indexed once it has been read.
  static auto members(auto& v) { return std::tie(v.patches_, v.values); }
  void index() {
    slots_.assign(std::max(slots_.size(), std::bit_ceil(2 * patches_.size() + 1)), kNone);
    for (std::uint32_t i = 0; i < patches_.size(); ++i) slots_[slot_of(patches_[i].key)] = i;
  }

  jobs::List<T> values;

 private:
  struct Patch {
    TileKey key;
    std::uint64_t stamp;
    std::uint32_t first;

    static auto members(auto& p) { return std::tie(p.key, p.stamp, p.first); }
  };

  [[nodiscard]] std::size_t slot_of(TileKey key) const {
    for (std::size_t at = hash_of(key);; ++at) {
      const std::uint32_t patch = slots_[at &= slots_.size() - 1];
      if (patch == kNone || patches_[patch].key == key) return at;
    }
  }

  jobs::List<Patch> patches_;
  jobs::List<std::uint32_t> slots_;  // a hash table of patches
};

}  // namespace throng::engine
