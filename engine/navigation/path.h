// Keeping a list of corners short, and true to the mesh, as its walker goes on.
#pragma once

#include "engine/navigation/ray.h"
#include "engine/navigation/search.h"

namespace throng::engine {

// One thread's scratch for finding paths.
struct PathScratch {
  // To the end, or until `most_work`. It leaves the path in `corners`.
  std::optional<Outcome> find(const NavMesh& mesh, const Quest& quest, const NavPlace& from,
                              std::uint64_t most_work);

  std::unique_ptr<Search> search;
  jobs::List<Gate> gates;
  Corners corners;
};

// Whether it can walk straight there at no more than the cost of the length. It looks only so far.
bool is_plain_walk(const NavMesh& mesh, const NavPlace& from, const Vec3d& to);

// The same, at any cost.
bool can_walk_to(const NavMesh& mesh, const NavPlace& from, const Vec3d& to);

// The path to the goal that is nearest in a straight line, if that line will do. No other is then shorter.
std::optional<Outcome> find_straight_path(const NavMesh& mesh, const Quest& quest, const NavPlace& from,
                                          Corners& corners);

// The next corner may go if the one after is reached on foot.
inline bool may_skip_corner(const Corners& corners) {
  return corners.size() > 1 && corners.end()[-2].travel == THRONG_TRAVEL_WALK;
}

// Drops the next corner if a straight line does as well. Many are only where tiles meet.
bool try_shortcut(const NavMesh& mesh, const NavPlace& from, Corners& corners);

// Adds corners if the next cannot be walked straight to, and a short search finds a way there. False if not.
bool mend_path(const NavMesh& mesh, const NavPlace& from, std::span<const Vec3d> blocked,
               PathScratch& scratch, Corners& corners);

// Sets each one's `rest`.
void measure(Corners& corners);

}  // namespace throng::engine
