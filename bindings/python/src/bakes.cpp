// The methods of World that bake, save, load and list navigation meshes.
#include <chrono>

#include "bindings/python/src/records.h"

namespace throng::python {
namespace {

// Lets the host's callable and Python's signal handlers stop a bake.
class BakeWatcher {
 public:
  explicit BakeWatcher(py::handle progress) : progress_(progress) {}

  static bool goes_on(void* watcher, std::uint64_t done, std::uint64_t total) noexcept {
    return static_cast<BakeWatcher*>(watcher)->hear(done, total);
  }

  void rethrow() const {
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  // Taking the GIL from a busy thread costs milliseconds.
  static constexpr std::chrono::milliseconds kTimeBetweenSignalChecks{100};

  bool hear(std::uint64_t done, std::uint64_t total) noexcept {
    if (progress_.is_none() && Clock::now() - heard_at_ < kTimeBetweenSignalChecks) return true;
    is_in_callback = true;
    bool answer = false;
    try {
      answer = ask(done, total);
    } catch (const std::exception&) {
      thrown_ = std::current_exception();
    }
    is_in_callback = false;
    heard_at_ = Clock::now();
    return answer;
  }

  [[nodiscard]] bool ask(std::uint64_t done, std::uint64_t total) const {
    const py::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (progress_.is_none()) return true;
    const py::object answer = progress_(done, total);
    return answer.is_none() || from_python<bool>(answer, "the result of progress");
  }

  py::handle progress_;
  Clock::time_point heard_at_ = Clock::now();
  std::exception_ptr thrown_;
};

void bake_navigation(World& world, py::handle profile, py::handle progress) {
  if (!progress.is_none() && PyCallable_Check(progress.ptr()) == 0)
    refuse_kind("progress", "callable", progress);
  const auto walker = from_python<throng_profile>(profile, "profile");
  BakeWatcher watcher(progress);
  throng_error error;
  const throng_status status = world.use([&](throng_world* raw) {
    return throng_bake_navigation(raw, walker, BakeWatcher::goes_on, &watcher, &error);
  });
  watcher.rethrow();
  if (status != THRONG_OK) throw Failure(error);
}

py::bytes save_navigation(World& world) {
  const std::vector<char> bytes = copy_of<void, char>(world, throng_save_navigation);
  return {bytes.data(), bytes.size()};
}

void load_navigation(World& world, py::handle bake) {
  const Bytes bytes(bake);
  world.call(throng_load_navigation, bytes.data(), bytes.size());
}

py::tuple nav_mesh(World& world, py::handle profile) {
  const auto walker = from_python<throng_profile>(profile, "profile");
  std::vector<throng_nav_polygon> polygons;
  std::vector<double> coordinates;
  world.use([&](throng_world* raw) {
    const throng_nav_polygon* first_polygon = nullptr;
    const double* first_vertex = nullptr;
    std::size_t polygon_count = 0, vertex_count = 0;
    must(throng_get_nav_mesh, raw, walker, &first_polygon, &polygon_count, &first_vertex, &vertex_count);
    polygons.assign(first_polygon, first_polygon + polygon_count);
    coordinates.assign(first_vertex, first_vertex + 3 * vertex_count);
  });
  return py::make_tuple(array_from(std::move(polygons), dtype_of<throng_nav_polygon>()),
                        array_from(std::move(coordinates), dtype_of<double>()).attr("reshape")(-1, 3));
}

}  // namespace

void bind_bakes(WorldClass& type) {
  using py::arg;
  type.def("bake_navigation", bake_navigation, arg("profile"), arg("progress") = py::none())
      .def("save_navigation", save_navigation)
      .def("load_navigation", load_navigation, arg("bake"))
      .def("nav_mesh", nav_mesh, arg("profile"));
}

}  // namespace throng::python
