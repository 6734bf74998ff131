// The methods of World for shapes, bodies and volumes.
#include "bindings/python/src/records.h"

namespace throng::python {
namespace {

// None, or a whole number for each of `extents`.
template <class T>
class Labels {
 public:
  Labels(py::handle values, const char* name, const Extents& extents) {
    if (values.is_none()) return;
    array_ = whole_numbers<T>(values, name);
    require_extents(*array_, extents, name);
  }
  [[nodiscard]] const T* data() const { return array_ ? array_->data() : nullptr; }

 private:
  std::optional<py::array_t<T, py::array::c_style>> array_;
};

std::uint64_t add_mesh(World& world, py::handle vertices, py::handle triangles, py::handle materials,
                       Space space, py::handle solid) {
  const Source corners(vertices, "vertices", 3, space);
  if (triangles.is_none() && corners.count() % 3 != 0)
    throw py::value_error("without triangles, the count of vertices must be a multiple of 3");
  const auto count = static_cast<py::ssize_t>(triangles.is_none() ? corners.count() / 3 : py::len(triangles));
  const Labels<std::uint32_t> indices(triangles, "triangles", {count, 3});
  const Labels<std::uint32_t> labels(materials, "materials", {count});

  throng_mesh_def def = throng_default_mesh_def();
  def.vertices = corners.get();
  def.vertex_count = corners.count();
  def.indices = indices.data();
  assign(def.solid, solid, "solid");
  def.triangle_count = static_cast<std::size_t>(count);
  def.materials = labels.data();
  throng_shape shape{};
  world.change(throng_add_mesh, &def, &shape);
  return number_of(shape);
}

std::uint64_t add_heightfield(World& world, py::handle heights, py::handle spacing, py::handle holes,
                              py::handle materials) {
  const py::array grid = py::array::ensure(heights);
  if (!grid || grid.ndim() != 2 || std::min(grid.shape(0), grid.shape(1)) < 2 ||
      grid.size() > THRONG_MAX_TRIANGLES)
    throw py::value_error("heights must be a grid of at least 2 by 2, within the limit on triangles");
  const Source flat(py::object(grid.attr("ravel")()), "heights", 1, THRONG_SPACE_NATIVE);
  const Extents squares{grid.shape(0) - 1, grid.shape(1) - 1};
  const Labels<std::uint8_t> gaps(holes, "holes", squares);
  const Labels<std::uint32_t> labels(materials, "materials", squares);

  throng_heightfield_def def = world.use(throng_default_heightfield_def_for);
  def.rows = static_cast<std::uint32_t>(grid.shape(0));
  def.columns = static_cast<std::uint32_t>(grid.shape(1));
  def.heights = flat.get();
  assign(def.spacing, spacing, "spacing");
  def.holes = gaps.data();
  def.materials = labels.data();
  throng_shape shape{};
  world.change(throng_add_heightfield, &def, &shape);
  return number_of(shape);
}

std::uint64_t add_box(World& world, py::handle corner, py::handle opposite) {
  double corners[2][3]{};
  assign(corners[0], corner, "corner");
  assign(corners[1], opposite, "opposite");
  throng_shape shape{};
  world.change(throng_add_box, corners[0], corners[1], &shape);
  return number_of(shape);
}

std::uint64_t add_sphere(World& world, py::handle centre, py::handle radius) {
  double middle[3]{};
  assign(middle, centre, "centre");
  throng_shape shape{};
  world.change(throng_add_sphere, middle, from_python<double>(radius, "radius"), &shape);
  return number_of(shape);
}

std::uint64_t add_capsule(World& world, py::handle start, py::handle end, py::handle radius) {
  double ends[2][3]{};
  assign(ends[0], start, "start");
  assign(ends[1], end, "end");
  throng_shape shape{};
  world.change(throng_add_capsule, ends[0], ends[1], from_python<double>(radius, "radius"), &shape);
  return number_of(shape);
}

std::uint64_t add_convex(World& world, py::handle points, Space space) {
  const Source cloud(points, "points", 3, space);
  throng_shape shape{};
  world.change(throng_add_convex, cloud.get(), cloud.count(), &shape);
  return number_of(shape);
}

py::object triangles_of(World& world, py::handle shape) {
  const auto drawn = from_python<throng_shape>(shape, "shape");
  std::vector<double> coordinates = world.use([&](throng_world* raw) {
    const double* first = nullptr;
    std::size_t count = 0;
    must(throng_get_triangles, raw, drawn, &first, &count);
    return std::vector<double>(first, first + 9 * count);
  });
  return array_from(std::move(coordinates), dtype_of<double>()).attr("reshape")(-1, 3, 3);
}

std::uint64_t add_body(World& world, py::handle shape, const py::kwargs& options) {
  throng_body_def def = with(throng_default_body_def(), options);
  assign(def.shape, shape, "shape");
  throng_body body{};
  world.change(throng_add_body, &def, &body);
  return number_of(body);
}

void place_body(World& world, py::handle body, const py::kwargs& pose) {
  const throng_pose place = with(blank<throng_pose>(), pose);
  world.change(throng_place_body, from_python<throng_body>(body, "body"), &place);
}

void move_bodies(World& world, py::handle bodies, py::handle poses) {
  const Handles<throng_body> moving(bodies, "bodies");
  const Records<throng_pose> places(poses, "poses", moving.count());
  world.call(throng_move_bodies, moving.data(), places.data(), moving.count());
}

void set_surface(World& world, py::handle body, py::handle surface_velocity, py::handle friction) {
  double velocity[3]{};
  assign(velocity, surface_velocity, "surface_velocity");
  world.change(throng_set_surface, from_python<throng_body>(body, "body"), velocity,
               from_python<double>(friction, "friction"));
}

std::uint64_t add_volume(World& world, const py::kwargs& options) {
  const throng_volume_def def = with(world.use(throng_default_volume_def_for), options);
  throng_volume volume{};
  world.change(throng_add_volume, &def, &volume);
  return number_of(volume);
}

void change_volume(World& world, py::handle volume, const py::kwargs& options) {
  const throng_volume_def def = with(world.use(throng_default_volume_def_for), options);
  world.change(throng_change_volume, from_python<throng_volume>(volume, "volume"), &def);
}

template <class T>
void bind_removal(WorldClass& type, const char* name, const char* what,
                  throng_status (*remove)(throng_world*, T, throng_error*)) {
  type.def(
      name, [=](World& world, py::handle handle) { world.change(remove, from_python<T>(handle, what)); },
      py::arg(what));
}

}  // namespace

void bind_level(WorldClass& type) {
  using py::arg;
  type.def("add_mesh", add_mesh, arg("vertices"), arg("triangles") = py::none(),
           arg("materials") = py::none(), space_argument(), arg("solid") = false)
      .def("add_heightfield", add_heightfield, arg("heights"), arg("spacing"), arg("holes") = py::none(),
           arg("materials") = py::none())
      .def("add_box", add_box, arg("corner"), arg("opposite"))
      .def("add_sphere", add_sphere, arg("centre"), arg("radius"))
      .def("add_capsule", add_capsule, arg("start"), arg("end"), arg("radius"))
      .def("add_convex", add_convex, arg("points"), space_argument())
      .def("triangles", triangles_of, arg("shape"))
      .def("add_body", add_body, arg("shape"))
      .def("place_body", place_body, arg("body"))
      .def("move_bodies", move_bodies, arg("bodies"), arg("poses"))
      .def("set_surface", set_surface, arg("body"), arg("surface_velocity") = py::make_tuple(0, 0, 0),
           arg("friction") = 1.0)
      .def("add_volume", add_volume)
      .def("change_volume", change_volume, arg("volume"));
  bind_removal(type, "release_shape", "shape", throng_release_shape);
  bind_removal(type, "remove_body", "body", throng_remove_body);
  bind_removal(type, "remove_volume", "volume", throng_remove_volume);
}

}  // namespace throng::python
