#include "engine/navigation/nav_mesh.h"

#include <DetourNavMesh.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "engine/errors/refusal.h"
#include "jobs/headroom.h"

namespace throng::engine {
namespace {

constexpr int kPolygonNumberBits = 22;  // what Detour leaves for a tile and a polygon in it

constexpr collision::Box kEverywhere{{-2e9F, -2e9F, -2e9F}, {2e9F, 2e9F, 2e9F}};

[[noreturn]] void refuse_size(const NavSize& size, const std::string& limit) {
  throw Refusal("the level is too large for a navigation mesh with cells of " + number_text(size.cell) +
                " cm: it needs over " + limit + "; raise the profile's nav_cell");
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

// Nothing if there are too many.
std::optional<std::set<TileKey>> tiles_touching(const std::vector<collision::Box>& boxes, const NavSize& size,
                                                const Vec3d& origin) {
  const auto tile_at = [&](const Vec3f& point) {
    const Vec3d place = widen(point) - origin;
    return TileKey{static_cast<std::int32_t>(std::floor(place.x / size.tile_width())),
                   static_cast<std::int32_t>(std::floor(place.y / size.tile_width()))};
  };
  std::set<std::pair<TileKey, TileKey>> seen;
  std::set<TileKey> keys;
  for (const collision::Box& box : boxes) {
    const auto [low, high] = box.padded(static_cast<float>(size.border()) * size.cell);
    const TileKey first = tile_at(low);
    const TileKey last = tile_at(high);
    if ((last.x - first.x + 1.0) * (last.y - first.y + 1.0) > THRONG_MAX_TILES) return std::nullopt;
    if (!seen.emplace(first, last).second) continue;
    for (std::int32_t x = first.x; x <= last.x; ++x) {
      for (std::int32_t y = first.y; y <= last.y; ++y) keys.insert({x, y});
    }
    if (keys.size() > THRONG_MAX_TILES) return std::nullopt;
  }
  return keys;
}

std::set<TileKey> all_tiles(const collision::Level& level, const NavSize& size) {
  std::vector<collision::Box> boxes;
  level.for_each([&](std::uint32_t id) { boxes.push_back(level[id].bounds()); });
  std::optional<std::set<TileKey>> keys = tiles_touching(boxes, size, origin_for(level));
  if (!keys) refuse_size(size, std::to_string(THRONG_MAX_TILES) + " tiles");
  return std::move(*keys);
}

}  // namespace

void NavMesh::check_size(const collision::Level& level) const {
  if (!has_every_tile_) all_tiles(level, size_);
}

void NavMesh::outdate(const collision::Box& box) {
  if (has_every_tile_) changes_.push_back(box);
}

void NavMesh::discard() {
  detour_.reset();
  tiles_.clear();
  changes_.clear();
  has_every_tile_ = false;
}

std::set<TileKey> NavMesh::outdated_tiles(const collision::Level& level) {
  const Vec3d origin = origin_for(level);
  // A vast body may have come and gone, so too many changes are no reason to refuse.
  if (has_every_tile_ && origin == origin_) {
    if (auto keys = tiles_touching(changes_, size_, origin)) return std::move(*keys);
  }
  discard();
  origin_ = origin;
  return all_tiles(level, size_);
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
    if (progress.report != nullptr && !progress.report(progress.context, first + count, keys.size()))
      throw Refusal("the bake was cancelled", THRONG_CANCELLED);
  }
  detour_.reset();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    tiles_.erase(keys[i]);
    if (!baked[i].empty()) tiles_[keys[i]] = std::move(baked[i]);
  }
  changes_.clear();
  has_every_tile_ = true;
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
    refuse_size(size_,
                std::to_string(1 << kPolygonNumberBits) + " polygons, with each tile counted as the fullest");

  const auto width = static_cast<float>(size_.tile_width());
  const dtNavMeshParams params{
      {0, 0, 0}, width, width, static_cast<int>(tile_count), static_cast<int>(most_polygons)};
  jobs::require_headroom();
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

void NavMesh::find_links(Polygon polygon, jobs::List<Link>& links) const {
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
