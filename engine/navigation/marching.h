// Travel times to a route's goals, by fast marching (Sethian, 1996) over a mesh's lattice. After so much
// work, its state is a function of its arguments and the mesh, so it can be spread over ticks and saved as a
// number.
#pragma once

#include "engine/navigation/congestion.h"
#include "engine/navigation/route.h"

namespace throng::engine {

// In cm of free walking. A node that has not been reached has a negative one.
using TravelTimes = NodeValues<float>;

// What an edge that leads to no next square counts for.
float length_of(const NavMesh& mesh, const NavTile& tile, const Lattice::Edge& edge);

class March : public jobs::Boxed {
 public:
  // It gives up once it has reached about `most_nodes`. The congestion must outlast it, unchanged.
  void begin(const NavMesh& mesh, std::span<const Goal> goals, const Congestion& congestion,
             std::uint32_t most_nodes);
  // Until it has reached so many nodes in all. True once it has gone a little past everyone.
  bool advance(std::uint32_t until);

  [[nodiscard]] std::uint32_t work() const { return work_; }
  TravelTimes& times() { return times_; }

 private:
  struct Patch {
    NavTile* tile;
    std::uint32_t first;
  };
  struct Trial {
    float east_west, north_south;  // the least times next to it
    float cost;                    // of crossing it
    Vec2f stream;                  // what it adds to that, to go west or south
    std::uint32_t patch;
    bool is_occupied;
  };

  std::uint32_t first_of(NavTile& tile);
  void seed(NavTile& tile, const Goal& goal);
  void offer(std::uint32_t index, float time);
  void reach(std::uint32_t index, float time);

  const NavMesh* mesh_ = nullptr;
  const Congestion* congestion_ = nullptr;
  std::uint32_t work_ = 0, most_work_ = 0, occupied_left_ = 0;
  TravelTimes times_;  // until a node is reached, minus its best offer
  jobs::List<Trial> trials_;
  jobs::List<Patch> patches_;
  jobs::List<std::uint64_t> front_;  // a heap of times, each with an index
};

}  // namespace throng::engine
