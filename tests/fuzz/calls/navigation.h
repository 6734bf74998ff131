// The calls that bake, save, load and ask about navigation meshes.
#pragma once

#include "tests/fuzz/calls/characters.h"
#include "tests/fuzz/nav_checks.h"

namespace throng::fuzz {

inline void bake_navigation(Session& s) {
  if (!s.navigates) return;
  bool goes_on = !s.flag();
  const throng_progress progress = [](void* answer, std::uint64_t done, std::uint64_t total) {
    check(done <= total, "a bake did more than all");
    return *static_cast<bool*>(answer);
  };
  s.call(throng_bake_navigation, s.world(), s.one_of(s.profiles), s.maybe(progress), &goes_on);
}

inline void save_navigation(Session& s) {
  const void* bytes = nullptr;
  std::size_t size = 0;
  if (!s.call(throng_save_navigation, s.world(), s.maybe(&bytes), s.maybe(&size))) return;
  s.saved_bake.assign(static_cast<const std::byte*>(bytes), static_cast<const std::byte*>(bytes) + size);
  const Status status = s.yard.load_navigation(s.saved_bake);
  check(static_cast<bool>(status), status.reason());
}

inline void load_navigation(Session& s) {
  s.call(throng_load_navigation, s.world(), s.maybe(s.saved_bake.data()), s.saved_bake.size());
}

// A query, which must change no hash even if it succeeds.
template <class Function, class... Arguments>
bool ask(Session& s, Function function, Arguments... arguments) {
  if (!s.navigates) return false;
  const std::uint64_t before = s.yard.hash();
  const bool is_answered = s.call(function, s.world(), arguments...);
  check(s.yard.hash() == before, "a query changed the world");
  return is_answered;
}

// The arguments of up to three queries.
struct Trips {
  explicit Trips(Session& s)
      : profile(s.one_of(s.profiles)), starts(s.places(3)), count(s.count_of(1 + s.below(3))) {
    for (std::size_t i = 0; i < 3; ++i) s.place(&numbers.at(4 * i));
    ends = source(s.maybe(numbers.data()), 4 * sizeof(double));
  }
  Trips(const Trips&) = delete;
  Trips& operator=(const Trips&) = delete;

  throng_profile profile;
  throng_source starts, ends{};
  std::size_t count;
  std::array<double, 12> numbers{};
};

inline void find_paths(Session& s) {
  const Trips trips(s);
  std::array<throng_path, 3> paths{};
  const throng_corner* corners = nullptr;
  std::size_t corner_count = 0;
  std::array<bool, 3> reachable{};
  const bool has_paths = ask(s, throng_find_paths, trips.profile, trips.starts, trips.ends, trips.count,
                             s.maybe(paths.data()), s.maybe(&corners), s.maybe(&corner_count));
  if (has_paths) check_paths({paths.data(), trips.count}, {corners, corner_count});
  const bool has_answers = ask(s, throng_check_reachable, trips.profile, trips.starts, trips.ends,
                               trips.count, s.maybe(reachable.data()));
  for (std::size_t i = 0; has_paths && has_answers && i < trips.count; ++i)
    check(reachable.at(i) == (paths.at(i).cause == THRONG_CAUSE_NONE), "a path and its check disagree");
}

// Calls `function(world, profile, points, count, range, rest..., found_points, found)`.
template <class Function, class... Rest>
void seek_points(Session& s, Function function, Rest... rest) {
  const Trips trips(s);
  std::array<double, 12> numbers{};
  std::array<bool, 3> found{};
  const bool is_plain = !s.rarely();
  const throng_target points = is_plain ? target(numbers.data(), 3 * sizeof(double)) : target_in(s, numbers);
  if (ask(s, function, trips.profile, trips.starts, trips.count, s.number(2400, 0), rest..., points,
          s.maybe(found.data())))
    check(!is_plain || are_finite(numbers), "a point of the mesh is not finite");
}

inline void find_nearest_points(Session& s) { seek_points(s, throng_find_nearest_points); }

inline void pick_reachable_points(Session& s) { seek_points(s, throng_pick_reachable_points, s.byte()); }

inline void cast_nav_rays(Session& s) {
  const Trips trips(s);
  std::array<throng_nav_hit, 3> hits{};
  if (ask(s, throng_cast_nav_rays, trips.profile, trips.starts, trips.ends, trips.count,
          s.maybe(hits.data())))
    std::ranges::for_each(hits, check_nav_hit);
}

inline void get_nav_mesh(Session& s) {
  const throng_nav_polygon* polygons = nullptr;
  const double* vertices = nullptr;
  std::size_t polygon_count = 0, vertex_count = 0;
  if (ask(s, throng_get_nav_mesh, s.one_of(s.profiles), s.maybe(&polygons), s.maybe(&polygon_count),
          s.maybe(&vertices), s.maybe(&vertex_count)))
    check_nav_mesh({polygons, polygon_count}, {vertices, 3 * vertex_count});
}

}  // namespace throng::fuzz
