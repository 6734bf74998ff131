#include "tools/replay/pooling.h"

#include <algorithm>

#include "tools/replay/crowding.h"

namespace throng::tools {

std::vector<Vec3d> feet_nearby(std::span<const Glance> own, jobs::Peers& peers) {
  std::vector<Vec3d> nearby;
  if (peers.is_alone()) return nearby;
  Bounds bounds = kNoBounds;
  for (const Glance& glance : own) bounds = bounds.with_point(glance.feet);
  const jobs::List<Bounds> all = peers.poll(bounds);
  const auto is_near = [](const Bounds& one, const Bounds& other) {
    return largest_of(flat(max(one.low - other.high, other.low - one.high))) <= Crowding::kRadius;
  };
  jobs::List<jobs::List<Vec3d>> outgoing(peers.size());
  for (std::size_t rank = 0; rank < peers.size(); ++rank) {
    if (rank == peers.rank() || !is_near(bounds, all[rank])) continue;
    for (const Glance& glance : own) {
      if (is_near({glance.feet, glance.feet}, all[rank])) outgoing[rank].push_back(glance.feet);
    }
  }
  for (const jobs::List<Vec3d>& some : peers.deliver(outgoing))
    nearby.insert(nearby.end(), some.begin(), some.end());
  return nearby;
}

std::vector<Column> rows_at_first_rank(std::vector<Column> own, jobs::Peers& peers) {
  if (peers.is_alone()) return own;
  jobs::List<jobs::List<std::int32_t>> parts(peers.size());
  for (std::size_t row = 0; row < own[0].size(); ++row) {
    for (const Column& column : own) parts[0].push_back(column[row]);
  }
  parts = peers.deliver(parts);
  std::vector<const std::int32_t*> rows;
  for (const jobs::List<std::int32_t>& part : parts) {
    for (std::size_t at = 0; at < part.size(); at += own.size()) rows.push_back(&part[at]);
  }
  std::ranges::sort(rows, {}, [](const std::int32_t* row) { return *row; });
  for (std::size_t i = 0; i < own.size(); ++i) {
    own[i].clear();
    for (const std::int32_t* row : rows) own[i].push_back(row[i]);
  }
  return own;
}

std::optional<Bounds> pooled_bounds(const std::optional<Bounds>& own, jobs::Peers& peers) {
  Bounds all = kNoBounds;
  for (const Bounds& each : peers.poll(own.value_or(kNoBounds))) all = all.with(each);
  return all.low.x <= all.high.x ? std::optional(all) : std::nullopt;
}

}  // namespace throng::tools
