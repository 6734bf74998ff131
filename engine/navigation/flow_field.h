// For every polygon of a navigation mesh, the way on to a route's nearest goal. One search serves everyone on
// the route.
#pragma once

#include <cmath>

#include "engine/navigation/nav_query.h"
#include "engine/navigation/route.h"

namespace throng::engine {

class FlowField {
 public:
  FlowField(const NavQuery& query, const Route& route);

  struct Way {
    float length;              // cm, roughly
    std::optional<Vec3f> end;  // if the portals lead all the way
  };
  // Writes the first portals on the way from a place, if there is one. `links` is scratch.
  std::optional<Way> follow(const NavMesh& mesh, const NavPlace& from, jobs::List<Portal>& portals,
                            jobs::List<NavMesh::Link>& links) const;

 private:
  struct Node {
    float cost = HUGE_VALF;  // from the polygon's centre
    Polygon next = 0;        // none at a goal
    Portal exit{};           // at a goal: the least and most corners of the part to make for
    Vec3f corner{};          // where the way from here first bends, and the cost from there
    float corner_cost = 0;
    std::uint32_t goal = 0;  // which of the route's
  };

  std::vector<Polygon> seed(const NavQuery& query, const Goal& goal);
  [[nodiscard]] Node way_through(const NavMesh& mesh, const Vec3f& from, const NavMesh::Link& link) const;
  Node best_from(const NavMesh& mesh, const NavPlace& from, jobs::List<NavMesh::Link>& links) const;

  std::vector<Node> nodes_;
  bool has_choice_;  // of goals
};

}  // namespace throng::engine
