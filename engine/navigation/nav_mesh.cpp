#include "engine/navigation/nav_mesh.h"

#include <DetourNavMesh.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "engine/refusal.h"

namespace throng::engine {
namespace {

constexpr std::size_t kMostTiles = std::size_t{1} << 18;
constexpr int kPolygonNumberBits = 22;  // what Detour leaves for a tile and a polygon in it

constexpr collision::Box kEverywhere{{-2e9F, -2e9F, -2e9F}, {2e9F, 2e9F, 2e9F}};

[[noreturn]] void refuse_size(const NavSize& size) {
  throw Refusal("the level is too large for a navigation mesh with cells of " + number_text(size.cell) +
                " cm; raise the profile's nav_cell");
}

// Near the level's middle, and coarse enough that streaming seldom moves it.
Vec3d origin_for(const collision::Level& level) {
  constexpr double kGrain = 0x1p18;
  std::optional<collision::Box> all;
  level.for_each_near(
      kEverywhere, [&](std::uint32_t id) { all = all ? all->with(level[id].bounds()) : level[id].bounds(); });
  const Vec3d middle = all ? (widen(all->low) + widen(all->high)) * (0.5 / kGrain) : Vec3d{};
  return Vec3d{std::round(middle.x), std::round(middle.y), std::round(middle.z)} * kGrain;
}

Vec3f from_detour(const float* xzy) { return {xzy[0], xzy[2], xzy[1]}; }

}  // namespace

void NavMesh::outdate(const collision::Box& box) {
  if (version_ > 0) changes_.push_back(box);
}

std::set<TileKey> NavMesh::outdated_tiles(const collision::Level& level) {
  if (const Vec3d origin = origin_for(level); version_ == 0 || origin != origin_) {
    detour_.reset();
    tiles_.clear();
    changes_.clear();
    level.for_each_near(kEverywhere, [&](std::uint32_t id) { changes_.push_back(level[id].bounds()); });
    origin_ = origin;
  }
  std::set<TileKey> keys;
  for (const collision::Box& change : changes_) {
    const collision::Box box = change.padded(static_cast<float>(size_.border()) * size_.cell);
    const auto tile_at = [&](double cm) {
      return static_cast<std::int32_t>(std::floor(cm / size_.tile_width()));
    };
    for (std::int32_t x = tile_at(box.low.x - origin_.x); x <= tile_at(box.high.x - origin_.x); ++x) {
      for (std::int32_t y = tile_at(box.low.y - origin_.y); y <= tile_at(box.high.y - origin_.y); ++y) {
        keys.insert({x, y});
        if (keys.size() > kMostTiles) refuse_size(size_);
      }
    }
  }
  return keys;
}

bool NavMesh::update(const collision::Level& level, jobs::Scheduler& scheduler, Progress progress) {
  if (detour_ && changes_.empty()) return false;
  const std::set<TileKey> outdated = outdated_tiles(level);
  const std::vector<TileKey> keys(outdated.begin(), outdated.end());
  std::vector<std::vector<unsigned char>> baked(keys.size());
  const std::size_t batch = 32 * scheduler.threads();
  for (std::size_t first = 0; first < keys.size(); first += batch) {
    const std::size_t count = std::min(batch, keys.size() - first);
    scheduler.for_each(count, [&](std::size_t i, std::size_t /*worker*/) {
      baked[first + i] = bake_tile(level, size_, origin_, keys[first + i]);
    });
    if (progress.report != nullptr) progress.report(progress.context, first + count, keys.size());
  }
  detour_.reset();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    tiles_.erase(keys[i]);
    if (!baked[i].empty()) tiles_[keys[i]] = std::move(baked[i]);
  }
  changes_.clear();
  ++version_;
  link_tiles();
  return true;
}

// Always afresh and in order, which is what keeps the numbers and the order of links independent of history.
void NavMesh::link_tiles() {
  const auto polygons_in = [](const std::vector<unsigned char>& tile) {
    return static_cast<std::size_t>(reinterpret_cast<const dtMeshHeader*>(tile.data())->polyCount);
  };
  std::size_t most_polygons = 1;
  first_of_tile_ = {0};
  for (const auto& [key, tile] : tiles_) {
    most_polygons = std::max(most_polygons, polygons_in(tile));
    first_of_tile_.push_back(first_of_tile_.back() + polygons_in(tile));
  }
  const std::size_t tile_count = std::max<std::size_t>(tiles_.size(), 1);
  if (std::bit_ceil(tile_count) * std::bit_ceil(most_polygons) > std::size_t{1} << kPolygonNumberBits)
    refuse_size(size_);

  const auto width = static_cast<float>(size_.tile_width());
  const dtNavMeshParams params{
      {0, 0, 0}, width, width, static_cast<int>(tile_count), static_cast<int>(most_polygons)};
  std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
  if (!mesh || dtStatusFailed(mesh->init(&params))) throw std::bad_alloc();
  for (auto& [key, tile] : tiles_) {
    if (dtStatusFailed(mesh->addTile(tile.data(), static_cast<int>(tile.size()), 0, 0, nullptr)))
      throw std::bad_alloc();
  }
  detour_ = std::move(mesh);
}

std::size_t NavMesh::index_of(Polygon polygon) const {
  return first_of_tile_[detour_->decodePolyIdTile(polygon)] + detour_->decodePolyIdPoly(polygon);
}

bool NavMesh::exists(Polygon polygon) const { return detour_->isValidPolyRef(polygon); }

Vec3f NavMesh::Outline::centre() const {
  Vec3f sum{};
  for (std::size_t i = 1; i < count; ++i) sum += corners[i] - corners[0];
  return corners[0] + sum * (1 / static_cast<float>(count));
}

// With our axes, Recast's polygons run clockwise.
bool NavMesh::Outline::holds(const Vec3f& point) const {
  for (std::size_t i = 0, last = count - 1; i < count; last = i++) {
    if (cross(corners[i] - corners[last], point - corners[last]).z > 0) return false;
  }
  return true;
}

NavMesh::Outline NavMesh::outline_of(Polygon polygon) const {
  const dtMeshTile* tile = nullptr;
  const dtPoly* poly = nullptr;
  detour_->getTileAndPolyByRefUnsafe(polygon, &tile, &poly);
  Outline outline{{}, poly->vertCount};
  for (std::size_t i = 0; i < outline.count; ++i)
    outline.corners[i] = from_detour(&tile->verts[std::size_t{3} * poly->verts[i]]);
  return outline;
}

void NavMesh::find_links(Polygon polygon, std::vector<Link>& links) const {
  constexpr unsigned char kInsideTile = 0xFF;
  const dtMeshTile* tile = nullptr;
  const dtPoly* poly = nullptr;
  detour_->getTileAndPolyByRefUnsafe(polygon, &tile, &poly);
  const Outline outline = outline_of(polygon);
  links.clear();
  for (unsigned at = poly->firstLink; at != DT_NULL_LINK; at = tile->links[at].next) {
    const dtLink& link = tile->links[at];
    const Vec3f& left = outline.corners[link.edge];
    const Vec3f edge = outline.corners[(link.edge + 1U) % outline.count] - left;
    const auto at_share = [&](unsigned char share) {
      return left + edge * (static_cast<float>(share) / 255);
    };
    links.push_back({link.ref, link.side == kInsideTile ? Portal{left, left + edge}
                                                        : Portal{at_share(link.bmin), at_share(link.bmax)}});
  }
}

}  // namespace throng::engine
