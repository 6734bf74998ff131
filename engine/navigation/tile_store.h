// The tiles of a level's fixed bodies, which worlds share and files hold. Each is filed with a hash of the
// bodies that it was baked from, so a stale one is never handed out. Any number of threads may use it at
// once.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "engine/baking/tile.h"

namespace throng::engine {

class TileStore {
 public:
  struct Place {
    NavSize size;
    TileKey key;

    static auto members(auto& p) { return std::tie(p.size, p.key); }
    bool operator<(const Place& other) const {
      return std::pair(NavSize::members(size), key) < std::pair(NavSize::members(other.size), other.key);
    }
  };
  struct Entry {
    std::uint64_t stamp;
    std::shared_ptr<const Tile> tile;
  };
  using Entries = std::map<Place, Entry, std::less<>, jobs::ListAllocator<std::pair<const Place, Entry>>>;

  // Null if there is none.
  std::shared_ptr<const Tile> find(const Place& place, std::uint64_t stamp) const {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(place);
    return found != entries_.end() && found->second.stamp == stamp ? found->second.tile : nullptr;
  }
  void keep(const Place& place, Entry entry) {
    const std::scoped_lock lock(mutex_);
    entries_.insert_or_assign(place, std::move(entry));
  }
  // They replace any in the same places. It cannot fail.
  void keep_all(Entries entries) {
    const std::scoped_lock lock(mutex_);
    entries.merge(entries_);
    entries_.swap(entries);
  }
  [[nodiscard]] Entries all() const {
    const std::scoped_lock lock(mutex_);
    return entries_;
  }

 private:
  mutable std::mutex mutex_;
  Entries entries_;
};

}  // namespace throng::engine
