#include "engine/navigation/marching.h"

#include <algorithm>

#include "engine/navigation/goal_part.h"

namespace throng::engine {
namespace {

constexpr float kNever = 1e20F;

// The time at a square that costs `cost` to cross, from the least on each axis.
float upwind(float a, float b, float cost) {
  const float difference = a - b;
  return abs(difference) >= cost ? min(a, b) + cost
                                 : (a + b + sqrt(2 * square(cost) - square(difference))) / 2;
}

}  // namespace

float length_of(const NavMesh& mesh, const NavTile& tile, const Lattice::Edge& edge) {
  const float least = Lattice::side_of(mesh.size()) / 4;
  if (edge.way != Lattice::Edge::kLeap) return least;
  const Leap& leap = tile.leaps[edge.leap];
  return least + static_cast<float>(length(leap.there - leap.here)) + leap.penalty;
}

void March::begin(const NavMesh& mesh, std::span<const Goal> goals, const Congestion& congestion,
                  std::uint32_t most_nodes) {
  mesh_ = &mesh;
  congestion_ = &congestion;
  work_ = occupied_left_ = 0;
  most_work_ = most_nodes;
  for (const Load& load : congestion.values) occupied_left_ += load.is_occupied ? 1 : 0;
  times_.clear();
  trials_.clear();
  patches_.clear();
  front_.clear();
  double tiles = 0;
  const auto around = [&](const Goal& goal) { return goal.box.padded(goal.is_point() ? goal.reach : 0); };
  for (const Goal& goal : goals) {
    const Vec3d size = (around(goal).high - around(goal).low) * (1 / mesh.size().tile_width());
    tiles += (size.x + 1) * (size.y + 1);
  }
  // Goals so vast would use it all up, and hold nobody up.
  if (tiles * Lattice::kSquares * Lattice::kSquares > most_nodes) return;
  for (const Goal& goal : goals) {
    const TileKey first = mesh.size().key_at(from_above(around(goal).low));
    const TileKey last = mesh.size().key_at(from_above(around(goal).high));
    for (TileKey key = first; key.y <= last.y; ++key.y) {
      for (key.x = first.x; key.x <= last.x; ++key.x) seed(mesh.baked(key), goal);
    }
  }
}

std::uint32_t March::first_of(NavTile& tile) {
  const Lattice& lattice = mesh_->lattice_of(tile);
  if (const std::uint32_t first = times_.find(tile); first != TravelTimes::kNone) return first;
  const std::uint32_t counted = congestion_->find(tile);
  const float side = Lattice::side_of(mesh_->size());
  const auto patch = static_cast<std::uint32_t>(patches_.size());
  for (std::uint32_t i = 0; i < lattice.nodes.size(); ++i) {
    const Load load = counted != Congestion::kNone ? congestion_->values[counted + i] : Load{};
    trials_.push_back({kNever, kNever, side * mesh_->toll_of(lattice.nodes[i]).cost * load.slowness(),
                       load.stream() * side, patch, load.is_occupied});
  }
  patches_.push_back({&tile, times_.add(tile, -kNever)});
  return patches_.back().first;
}

void March::seed(NavTile& tile, const Goal& goal) {
  const Lattice& lattice = mesh_->nodes_of(tile);
  for (std::uint32_t polygon = 0; polygon < tile.baked->polygons.size(); ++polygon) {
    const std::optional<GoalPart> part = part_of_goal(*mesh_, tile, polygon, goal);
    if (!part) continue;
    const Rectangle<float> target{narrowed(part->target.low - tile.origin),
                                  narrowed(part->target.high - tile.origin)};
    for (const auto& [own, node] : lattice.pieces) {
      if (own != polygon || !lattice.nodes[node].bounds.padded(1).overlaps(target)) continue;
      const Vec2d centre = mesh_->centre_of({&tile, node});
      offer(first_of(tile) + node, 1 + static_cast<float>(length(part->target.nearest_to(centre) - centre)));
    }
  }
}

void March::offer(std::uint32_t index, float time) {
  if (time >= -times_.values[index]) return;
  times_.values[index] = -time;
  front_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(time)} << 32 | index);
  std::ranges::push_heap(front_, std::greater{});
}

void March::reach(std::uint32_t index, float time) {
  times_.values[index] = time;
  const auto [tile, first] = patches_[trials_[index].patch];
  const Lattice::Node& node = tile->lattice.nodes[index - first];
  const bool is_closed = mesh_->toll_of(node).is_closed;
  for (const Lattice::Edge& edge : tile->lattice.edges_of(index - first)) {
    const std::uint32_t next = (edge.tile == tile ? first : first_of(*edge.tile)) + edge.node;
    if (times_.values[next] >= 0 || (is_closed && edge.tile->lattice.nodes[edge.node].area != node.area))
      continue;
    Trial& trial = trials_[next];
    if (edge.way < Lattice::Edge::kWithin) {
      float& least = edge.way <= Lattice::Edge::kWest ? trial.east_west : trial.north_south;
      const float stream = edge.way <= Lattice::Edge::kWest ? trial.stream.x : trial.stream.y;
      least = min(least, time + max(edge.way % 2 == 0 ? stream : -stream, 0.0F));
      offer(next, upwind(trial.east_west, trial.north_south, trial.cost));
    } else if (edge.way == Lattice::Edge::kWithin || tile->leaps[edge.leap].leads_in) {
      offer(next, time + length_of(*mesh_, *tile, edge));
    }
  }
}

bool March::advance(std::uint32_t until) {
  constexpr std::uint32_t kLeastMargin = 256;  // nodes
  while (!front_.empty() && work_ < std::min(until, most_work_)) {
    std::ranges::pop_heap(front_, std::greater{});
    const auto index = static_cast<std::uint32_t>(front_.back());
    front_.pop_back();
    if (times_.values[index] >= 0) continue;
    reach(index, -times_.values[index]);
    ++work_;
    if (trials_[index].is_occupied && --occupied_left_ == 0)
      most_work_ = std::min(most_work_, work_ + work_ / 8 + kLeastMargin);
  }
  return front_.empty() || work_ >= most_work_;
}

}  // namespace throng::engine
