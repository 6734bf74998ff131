// The methods of World for routes and emitters.
#include "bindings/python/src/records.h"

namespace throng::python {
namespace {

std::uint32_t add_route(World& world, py::handle goals, const py::kwargs& options) {
  const Records<throng_goal> ends(goals, "goals");
  throng_route_def def = with(throng_default_route_def(), options);
  def.goals = ends.data();
  def.goal_count = ends.count();
  throng_route route{};
  world.call(throng_add_route, &def, &route);
  return number_of(route);
}

void bake_navigation(World& world, py::handle profile) {
  world.call(throng_bake_navigation, from_python<throng_profile>(profile, "profile"), nullptr, nullptr);
}

std::uint32_t add_emitter(World& world, py::handle profile, py::handle places, Space space,
                          const py::kwargs& options) {
  const Source feet(places, "places", 3, space);
  throng_emitter_def def = with(throng_default_emitter_def(), options);
  assign(def.profile, profile, "profile");
  def.places = feet.get();
  def.place_count = feet.count();
  throng_emitter emitter{};
  world.call(throng_add_emitter, &def, &emitter);
  return number_of(emitter);
}

void set_emitter_rate(World& world, py::handle emitter, double rate) {
  world.call(throng_set_emitter_rate, from_python<throng_emitter>(emitter, "emitter"), rate);
}

py::array_t<double> sample(std::uint32_t count, std::uint64_t seed, const py::kwargs& options) {
  const throng_distribution distribution = with(throng_distribution{}, options);
  py::array_t<double> values(count);
  must(throng_sample, &distribution, seed, count, values.mutable_data());
  return values;
}

}  // namespace

void bind_crowds(py::module_& module, WorldClass& type) {
  using py::arg;
  module.def("sample", sample, arg("count"), arg("seed") = 0);
  type.def("add_route", add_route, arg("goals"))
      .def("bake_navigation", bake_navigation, arg("profile"))
      .def("add_emitter", add_emitter, arg("profile"), arg("places"), space_argument())
      .def("set_emitter_rate", set_emitter_rate, arg("emitter"), arg("rate"));
}

}  // namespace throng::python
