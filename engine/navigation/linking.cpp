// NavMesh::link. Both tiles of a link work it out in the same way, so neither needs the other to be linked.
#include <algorithm>

#include "engine/navigation/nav_mesh.h"

namespace throng::engine {
namespace {

constexpr std::array<TileKey, 4> kAcrossSides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

TileKey key_across(TileKey key, std::uint32_t side) {
  return {key.x + kAcrossSides[side].x, key.y + kAcrossSides[side].y};
}

}  // namespace

struct NavMesh::Draft {
  jobs::List<std::pair<std::uint32_t, Link>> links;  // with the polygons that they lead from
  jobs::List<Leap> leaps;

  void add_leap(const NavPlace& here, const NavPlace& there, Leap leap) {
    const Vec2f spot = here.tile->to_local(here.point);
    links.push_back(
        {here.polygon, {there.tile, there.polygon, static_cast<std::uint32_t>(leaps.size()), spot, spot}});
    leap.here = here.point;
    leap.there = there.point;
    leaps.push_back(leap);
  }
};

void NavMesh::link_across(NavTile& tile, std::uint32_t side, Draft& draft) const {
  constexpr float kLeastWidth = 0.01F;  // cm
  NavTile& other = baked(key_across(tile.key, side));
  const Vec2f shift = narrowed(other.origin - tile.origin);
  const Vec2f along = narrowed(unit(other.origin - tile.origin)).to_the_right();
  for (const Tile::Portal& theirs : other.baked->portals) {
    if (theirs.to != Tile::Portal::kFirstSide + (side + 2) % 4) continue;
    for (const Tile::Portal& ours : tile.baked->portals) {
      if (ours.to != Tile::Portal::kFirstSide + side) continue;
      const float start = dot(along, ours.left);
      const float from = max(start, dot(along, theirs.right));
      const float to = min(dot(along, ours.right), dot(along, theirs.left));
      if (to - from < kLeastWidth) continue;
      const Link link{&other, theirs.from, Link::kWalked, ours.left + along * (from - start),
                      ours.left + along * (to - start)};
      const Vec2f middle = (link.left + link.right) * 0.5F;
      if (abs(height_on(tile, ours.from, middle) - height_on(other, theirs.from, middle - shift)) <=
          max(height_slack(), double{size_.step_height}))
        draft.links.emplace_back(ours.from, link);
    }
  }
}

// Those of `from` that begin or end in `tile`.
void NavMesh::link_drops(NavTile& tile, NavTile& from, Draft& draft) const {
  for (const Tile::Drop& drop : from.baked->drops) {
    const Vec3d origin = at_height(from.origin, from.baked->base);
    const Vec3d spot = origin + widen(drop.landing);
    const TileKey key = size_.key_at(from_above(spot));
    if (std::abs(key.x - from.key.x) + std::abs(key.y - from.key.y) > 1 ||
        (&from != &tile && key != tile.key))
      continue;
    NavTile& below = baked(key);
    std::optional<NavPlace> landing;
    for (std::uint32_t i = 0; i < below.baked->polygons.size(); ++i) {
      const Vec2f local = below.to_local(spot);
      if (!below.baked->polygons[i].bounds.padded(size_.radius).overlaps({local, local})) continue;
      const NavPlace place = nearest_on(below, i, spot);
      if (length(place.point - spot) < (landing ? length(landing->point - spot) : size_.radius))
        landing = place;
    }
    if (!landing) continue;
    const NavPlace brink{&from, drop.from, origin + widen(drop.brink)};
    const auto penalty = static_cast<float>(brink.point.z - spot.z);
    if (&from == &tile)
      draft.add_leap(brink, *landing, {{}, {}, THRONG_TRAVEL_DROP, 0, penalty, true, false});
    if (&below == &tile)
      draft.add_leap(*landing, brink, {{}, {}, THRONG_TRAVEL_DROP, 0, penalty, false, true});
  }
}

void NavMesh::link_host_links(NavTile& tile, Draft& draft) const {
  const double range = kLinkRange * size_.radius + size_.step_height;
  jobs::List<std::pair<std::uint32_t, std::size_t>> ends;
  markup_.for_each_link_end(column_over(size_, tile.key).padded(static_cast<float>(range)),
                            [&](std::uint32_t number, std::size_t end) { ends.emplace_back(number, end); });
  std::ranges::sort(ends);
  for (const auto& [number, end] : ends) {
    const HostLink& link = markup_.link(number);
    const std::optional<NavPlace> here = nearest(link.ends[end], range, true);
    if (!here || here->tile != &tile) continue;
    if (const std::optional<NavPlace> there = nearest(link.ends[1 - end], range, true)) {
      draft.add_leap(*here, *there,
                     {{},
                      {},
                      link.travel,
                      number,
                      link.penalty,
                      end == 0 || link.leads_back,
                      end == 1 || link.leads_back});
    }
  }
}

void NavMesh::link(NavTile& tile) const {
  const std::scoped_lock lock(tile.linking);
  if (tile.is_linked.load(std::memory_order_relaxed)) return;
  Draft draft;
  for (const auto& [from, to, left, right] : tile.baked->portals) {
    if (to >= Tile::Portal::kFirstSide) continue;
    draft.links.push_back({from, {&tile, to, Link::kWalked, left, right}});
    draft.links.push_back({to, {&tile, from, Link::kWalked, right, left}});
  }
  if (!tile.baked->polygons.empty()) {
    for (std::uint32_t side = 0; side < kAcrossSides.size(); ++side) {
      link_across(tile, side, draft);
      link_drops(tile, baked(key_across(tile.key, side)), draft);
    }
    link_drops(tile, tile, draft);
    link_host_links(tile, draft);
  }
  // A counting sort.
  tile.first_link.assign(tile.baked->polygons.size() + 2, 0);
  for (const auto& [from, link] : draft.links) ++tile.first_link[from + 2];
  for (std::size_t i = 2; i < tile.first_link.size(); ++i) tile.first_link[i] += tile.first_link[i - 1];
  tile.links.resize(draft.links.size());
  for (auto& [from, link] : draft.links) {
    const Tile::Polygon& other = link.tile->baked->polygons[link.polygon];
    link.area = other.area;
    link.is_rim = other.is_rim;
    tile.links[tile.first_link[from + 1]++] = link;
  }
  tile.leaps = draft.leaps;
  tile.is_near_area = std::ranges::any_of(tile.baked->polygons, &Tile::Polygon::area) ||
                      std::ranges::any_of(tile.links, &Link::area);
  tile.is_linked.store(true, std::memory_order_release);
}

}  // namespace throng::engine
