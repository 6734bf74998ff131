// A tiled navigation mesh for characters of one size, on Detour.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "engine/navigation/tile.h"
#include "jobs/scheduler.h"

class dtNavMesh;

namespace throng::engine {

using Polygon = std::uint32_t;  // 0 for none

struct Progress {
  throng_progress report = nullptr;
  void* context = nullptr;
};

// The edge between two polygons, as seen on the way out of the first.
struct Portal {
  Vec3f left, right;
};

// Points are relative to origin(). The numbers of polygons depend on the level alone, not on how it came to
// be.
class NavMesh {
 public:
  explicit NavMesh(const NavSize& size) : size_(size) {}

  [[nodiscard]] const NavSize& size() const { return size_; }

  // Refuses a level that would need too many tiles.
  void check_size(const collision::Level& level) const;
  // The level has changed inside this box.
  void outdate(const collision::Box& box);
  void discard();
  // Bakes the outdated tiles. False if there were none.
  bool update(const collision::Level& level, jobs::Scheduler& scheduler, Progress progress);

  [[nodiscard]] const dtNavMesh& detour() const { return *detour_; }
  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] Vec3f to_local(const Vec3d& point) const { return narrow(point - origin_); }
  [[nodiscard]] Vec3d to_world(const Vec3f& point) const { return widen(point) + origin_; }

  // Each polygon has an index below polygon_count().
  [[nodiscard]] std::size_t polygon_count() const { return first_of_tile_.back(); }
  [[nodiscard]] std::size_t index_of(Polygon polygon) const;
  [[nodiscard]] bool exists(Polygon polygon) const;

  struct Outline {
    std::array<Vec3f, 6> corners;
    std::size_t count;
    [[nodiscard]] Vec3f centre() const;
    // Seen from above.
    [[nodiscard]] bool holds(const Vec3f& point) const;
  };
  [[nodiscard]] Outline outline_of(Polygon polygon) const;

  struct Link {
    Polygon to;
    Portal portal;
  };
  void find_links(Polygon polygon, jobs::List<Link>& links) const;

 private:
  std::set<TileKey> outdated_tiles(const collision::Level& level);
  void link_tiles();

  NavSize size_;
  Vec3d origin_{};
  std::vector<collision::Box> changes_;
  std::map<TileKey, std::vector<unsigned char>> tiles_;
  std::shared_ptr<dtNavMesh> detour_;  // null while it must be made again
  std::vector<std::size_t> first_of_tile_{0};
  bool has_every_tile_ = false;  // but for those in `changes_`
  std::uint64_t version_ = 0;
};

}  // namespace throng::engine
