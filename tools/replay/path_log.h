// The path ahead of each recorded character, in each frame. A path is found once, and again only when it no
// longer holds. Both the work and the size are bounded, and spread over the run.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <unordered_map>

#include "tools/replay/character_columns.h"
#include "tools/replay/empty_world.h"
#include "tools/replay/film.h"
#include "tools/replay/legs.h"
#include "tools/replay/way_finder.h"

namespace throng::tools {

class PathLog {
 public:
  static constexpr std::size_t kMostPaths = 50'000, kMostCorners = 200'000;
  // Each path may be followed by a row that ends it.
  static constexpr std::size_t kMostBytes = 2 * kMostPaths * 18 + kMostCorners * 12;

  // All but `origin` must outlive this.
  PathLog(const Film& film, const Legs& legs, EmptyWorld& level, const Vec3d& origin);

  // The frame that `level` is at, and what holds then.
  struct Now {
    std::size_t frame;
    double time;             // s
    std::size_t epoch;       // how often the level has changed
    std::size_t next_epoch;  // the frame of its next change
    std::size_t polygons;    // about how many a mesh has
  };
  // Frames come in order.
  void add(const Now& now);

  // Appends the paths to `data`, and gives their entry in the manifest.
  nlohmann::json pack(std::string& data) const;

 private:
  // Where someone was last seen on a leg that it went on to finish.
  struct Finish {
    Vec3d feet;
    std::size_t frame;
  };
  struct Current {
    Way way;
    std::uint32_t leg;
    std::size_t epoch;
    bool is_troubled;
    Vec3d checked_at, quarry_at;
  };

  void find_finishes();
  bool holds(Current& current, const Glance& glance, const Now& now, std::span<const Glance> everyone);
  void find(const Glance& glance, const Now& now, std::span<const Glance> everyone);
  std::pair<Way, std::size_t> way_to_goals(const Glance& glance, const Now& now, WayFinder& finder) const;
  void end_path(std::uint32_t id, std::size_t frame);
  [[nodiscard]] double share_spent() const;

  const Film& film_;
  const Legs& legs_;
  EmptyWorld& level_;
  Vec3d origin_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Finish> finishes_;  // by id and leg
  std::unordered_map<std::uint32_t, Current> current_;                  // by id
  Table paths_{{{"id"}, {"frame"}, {"leg"}, {"goal"}, {"arrives"}, {"corners"}}};
  Table corners_{{{"x"}, {"y"}, {"z"}}};
  std::size_t found_ = 0;
  double work_ = 0;
};

}  // namespace throng::tools
