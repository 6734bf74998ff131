#include "engine/navigation/congestion.h"

#include "engine/navigation/parties.h"

namespace throng::engine {
namespace {

constexpr float kOnePerson = 1024;
constexpr float kKept = 0.25F;  // of the last count

// Of its speed. One who stands counts for less than one who queues, since it will make way.
float share_lost(const Block& block, std::size_t row) {
  constexpr float kStanding = 0.5F;
  const Vec3f wish = block.steering->leg[row] * free_speed_of(block, row);
  return length_squared(wish) < 1
             ? kStanding
             : clamp(1 - dot(block.velocity[row], wish) / length_squared(wish), 0.0F, 1.0F);
}

// The nearest node of its square, if that is on its storey.
std::optional<NavNode> node_under(const NavMesh& mesh, const Vec3d& feet) {
  NavTile& tile = mesh.baked(mesh.size().key_at(from_above(feet)));
  const Lattice& lattice = mesh.nodes_of(tile);
  const Vec3f local = at_height(tile.to_local(feet), static_cast<float>(feet.z - tile.baked->base));
  const float side = Lattice::side_of(mesh.size());
  std::optional<NavNode> nearest;
  float least = square(2 * side);
  for (const Lattice::Piece& piece : lattice.pieces_in(Lattice::square_at(from_above(local), side))) {
    const float distance = length_squared(lattice.nodes[piece.node].point - local);
    if (distance >= least) continue;
    least = distance;
    nearest = {&tile, piece.node};
  }
  return nearest;
}

// Shares a person out over a node and those next to it, more to the nearer. `weight` is what one counts for.
void spread(const NavMesh& mesh, NavNode node, const Block& block, std::size_t row, float weight,
            Congestion& congestion) {
  const auto first_of = [&](const NavTile& tile) {
    return congestion.find_or_add(Congestion::Tile::of(tile));
  };
  const std::uint32_t own = first_of(*node.tile);
  const Vec3f amounts = (flat(block.steering->leg[row]) + kUp * share_lost(block, row)) * weight;
  const auto add = [&](std::uint32_t index, float share) {
    const auto whole = [&](float amount) { return static_cast<std::int32_t>(amount * share); };
    congestion.values[index].add({whole(amounts.z), whole(amounts.x), whole(amounts.y)});
  };
  congestion.values[own + node.number].is_occupied = true;
  constexpr float kBlur = 0.15F;  // the share of each next square, for one in the middle of its own
  constexpr float kLean = 0.6F;   // what that gains for each side's length that it is nearer
  const Vec2f offset =
      narrowed(from_above(block.feet[row]) - mesh.centre_of(node)) * (kLean / Lattice::side_of(mesh.size()));
  const std::array toward{offset.x, -offset.x, offset.y, -offset.y};
  float kept = 1;
  for (const Lattice::Edge& edge : mesh.lattice_of(*node.tile).edges_of(node.number)) {
    if (edge.way >= Lattice::Edge::kWithin) continue;
    const float share = min(max(kBlur + toward[edge.way] / 2, toward[edge.way]), kept);
    if (share <= 0) continue;
    kept -= share;
    add((edge.tile == node.tile ? own : first_of(*edge.tile)) + edge.node, share);
  }
  add(own + node.number, kept);
}

// Adds what each peer has `counted`. Only the nodes that have a load are sent.
void pool_counts(const Congestion& counted, jobs::Peers& peers, Congestion& congestion) {
  struct Tile {
    Congestion::Tile name;
    std::uint32_t loads;
  };
  struct NodeLoad {
    std::uint32_t node;
    Load load;
  };
  jobs::List<Tile> tiles;
  jobs::List<NodeLoad> loads;
  counted.for_each_tile([&](const Congestion::Tile& tile, std::uint32_t first) {
    const std::size_t before = loads.size();
    for (std::uint32_t node = 0; node < tile.nodes; ++node) {
      if (counted.values[first + node] != Load{}) loads.push_back({node, counted.values[first + node]});
    }
    tiles.push_back({tile, static_cast<std::uint32_t>(loads.size() - before)});
  });
  peers.pool(tiles);
  peers.pool(loads);
  const NodeLoad* next = loads.data();
  for (const Tile& tile : tiles) {
    const std::uint32_t first = congestion.find_or_add(tile.name);
    for (std::uint32_t i = 0; i < tile.loads; ++i, ++next)
      congestion.values[first + next->node].add(next->load);
  }
}

}  // namespace

// Only a damaged snapshot comes near wrapping round.
void Load::add(const Load& more) {
  const auto sum = [](std::int64_t one, std::int64_t other) {
    return static_cast<std::int32_t>(one + other);
  };
  *this = {sum(held, more.held), sum(east, more.east), sum(north, more.north),
           is_occupied || more.is_occupied};
}

// A jam counts for less than it really takes, since those who are on their way to another exit are in no
// queue yet.
float Load::slowness() const {
  constexpr float kPerPerson = 2.5F, kMostPeople = 1.3F;
  return 1 + kPerPerson * clamp(static_cast<float>(held) / kOnePerson, 0.0F, kMostPeople);
}

Vec2f Load::stream() const {
  constexpr float kPerOncomer = 6;
  return Vec2f{static_cast<float>(east), static_cast<float>(north)} * (kPerOncomer / kOnePerson);
}

void fade_congestion(std::size_t characters, Congestion& congestion) {
  // It would otherwise keep every tile that anyone has ever crossed.
  constexpr std::size_t kMostNodesEach = 256;
  if (congestion.values.size() > kMostNodesEach * (characters + 64)) congestion.clear();
  const auto faded = [&](std::int32_t sum) {
    return static_cast<std::int32_t>(static_cast<float>(sum) * kKept);
  };
  for (Load& load : congestion.values) load = {faded(load.held), faded(load.east), faded(load.north)};
}

void count_congestion(const NavMesh& mesh, const Population& everyone, std::uint32_t part,
                      std::uint32_t parts, bool weighs, Congestion& congestion) {
  const float weight =
      weighs ? min((1 - kKept) * kOnePerson * 1e4F / square(Lattice::side_of(mesh.size())), 0x1p24F) : 0;
  Congestion counted;
  Congestion& sums = everyone.peers.is_alone() ? congestion : counted;
  for (std::size_t i = 0; i < everyone.own.block_count(); ++i) {
    const Block& block = everyone.own.block(i);
    for (std::size_t row = 0; row < block.count; ++row) {
      if ((block.id[row] & (parts - 1)) != part || !block.profile[row]->def.slows_in_crowds ||
          !is_grounded(block.mode[row]))
        continue;
      if (const std::optional<NavNode> node = node_under(mesh, block.feet[row]))
        spread(mesh, *node, block, row, weight, sums);
    }
  }
  if (!everyone.peers.is_alone()) pool_counts(counted, everyone.peers, congestion);
}

}  // namespace throng::engine
