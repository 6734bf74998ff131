// The methods of World that ask about the navigation mesh, in bulk.
#include "bindings/python/src/records.h"

namespace throng::python {
namespace {

// Starts and ends, either of which may be one point for all.
class PointPairs {
 public:
  PointPairs(py::handle start_values, py::handle end_values, const char* ends_name, Space space)
      : starts_(start_values, "starts", 3, space),
        ends_(end_values, ends_name, 3, space,
              has_one_start() ? std::nullopt : std::optional(starts_.count())) {}

  [[nodiscard]] throng_source starts() const { return starts_.get(); }
  [[nodiscard]] throng_source ends() const { return ends_.get(); }
  [[nodiscard]] std::size_t count() const { return ends_.count(); }
  [[nodiscard]] Extents extents() const { return {static_cast<py::ssize_t>(count())}; }

 private:
  [[nodiscard]] bool has_one_start() const { return starts_.extents() == Extents{3}; }

  Source starts_, ends_;
};

py::tuple find_paths(World& world, py::handle profile, py::handle starts, py::handle goals, Space space) {
  const PointPairs trips(starts, goals, "goals", space);
  py::array paths = new_records<throng_path>(trips.extents());
  std::vector<throng_corner> corners = copy_of<throng_corner>(
      world, throng_find_paths, from_python<throng_profile>(profile, "profile"), trips.starts(), trips.ends(),
      trips.count(), static_cast<throng_path*>(paths.mutable_data()));
  return py::make_tuple(paths, array_from(std::move(corners), dtype_of<throng_corner>()));
}

py::array check_reachable(World& world, py::handle profile, py::handle starts, py::handle goals,
                          Space space) {
  const PointPairs trips(starts, goals, "goals", space);
  py::array reachable = new_records<bool>(trips.extents());
  world.call(throng_check_reachable, from_python<throng_profile>(profile, "profile"), trips.starts(),
             trips.ends(), trips.count(), static_cast<bool*>(reachable.mutable_data()));
  return reachable;
}

py::array cast_nav_rays(World& world, py::handle profile, py::handle starts, py::handle ends, Space space) {
  const PointPairs rays(starts, ends, "ends", space);
  py::array hits = new_records<throng_nav_hit>(rays.extents());
  world.call(throng_cast_nav_rays, from_python<throng_profile>(profile, "profile"), rays.starts(),
             rays.ends(), rays.count(), static_cast<throng_nav_hit*>(hits.mutable_data()));
  return hits;
}

// Gives a point for each of `given`, and which were found.
template <class Function, class... Arguments>
py::tuple seek_points(World& world, Function seek, py::handle profile, const Source& given,
                      Arguments... arguments) {
  const auto count = static_cast<py::ssize_t>(given.count());
  py::array points = new_records<double>({count, 3}), found = new_records<bool>({count});
  world.call(seek, from_python<throng_profile>(profile, "profile"), given.get(), given.count(), arguments...,
             target_of(points, "points", 3, given.get().space), static_cast<bool*>(found.mutable_data()));
  return py::make_tuple(points, found);
}

py::tuple find_nearest_points(World& world, py::handle profile, py::handle points, double range,
                              Space space) {
  return seek_points(world, throng_find_nearest_points, profile, Source(points, "points", 3, space), range);
}

py::tuple pick_reachable_points(World& world, py::handle profile, py::handle starts, double range,
                                std::uint64_t seed, Space space) {
  return seek_points(world, throng_pick_reachable_points, profile, Source(starts, "starts", 3, space), range,
                     seed);
}

}  // namespace

void bind_nav_queries(WorldClass& type) {
  using py::arg;
  type.def("find_paths", find_paths, arg("profile"), arg("starts"), arg("goals"), space_argument())
      .def("check_reachable", check_reachable, arg("profile"), arg("starts"), arg("goals"), space_argument())
      .def("cast_nav_rays", cast_nav_rays, arg("profile"), arg("starts"), arg("ends"), space_argument())
      .def("find_nearest_points", find_nearest_points, arg("profile"), arg("points"), arg("range"),
           space_argument())
      .def("pick_reachable_points", pick_reachable_points, arg("profile"), arg("starts"), arg("range"),
           arg("seed") = 0, space_argument());
}

}  // namespace throng::python
