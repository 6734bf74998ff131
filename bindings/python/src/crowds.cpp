// The methods of World for routes, links, areas, gates and emitters.
#include "bindings/python/src/records.h"

namespace throng::python {
namespace {

// It points into `goals`.
throng_route_def route_def(const Records<throng_goal>& goals, const py::kwargs& options) {
  throng_route_def def = with(throng_default_route_def(), options);
  def.goals = goals.data();
  def.goal_count = goals.count();
  return def;
}

std::uint32_t add_route(World& world, py::handle goals, const py::kwargs& options) {
  const Records<throng_goal> ends(goals, "goals");
  const throng_route_def def = route_def(ends, options);
  throng_route route{};
  world.call(throng_add_route, &def, &route);
  return number_of(route);
}

void change_route(World& world, py::handle route, py::handle goals, const py::kwargs& options) {
  const Records<throng_goal> ends(goals, "goals");
  const throng_route_def def = route_def(ends, options);
  world.call(throng_change_route, from_python<throng_route>(route, "route"), &def);
}

void remove_route(World& world, py::handle route) {
  world.call(throng_remove_route, from_python<throng_route>(route, "route"));
}

// `from` is a keyword of Python's.
template <class Def>
Def with_ends(const Def& defaults, py::handle start, py::handle end, const py::kwargs& options) {
  Def def = with(defaults, options);
  assign(def.from, start, "start");
  assign(def.to, end, "end");
  return def;
}

std::uint32_t add_link(World& world, py::handle start, py::handle end, const py::kwargs& options) {
  const throng_link_def def = with_ends(world.use(throng_default_link_def_for), start, end, options);
  throng_link link{};
  world.call(throng_add_link, &def, &link);
  return number_of(link);
}

void remove_link(World& world, py::handle link) {
  world.call(throng_remove_link, from_python<throng_link>(link, "link"));
}

std::uint32_t add_area(World& world, const py::kwargs& options) {
  const throng_area_def def = with(throng_default_area_def(), options);
  throng_area area{};
  world.call(throng_add_area, &def, &area);
  return number_of(area);
}

void remove_area(World& world, py::handle area) {
  world.call(throng_remove_area, from_python<throng_area>(area, "area"));
}

void set_area(World& world, py::handle area, py::handle cost, py::handle closed) {
  world.call(throng_set_area, from_python<throng_area>(area, "area"), from_python<float>(cost, "cost"),
             from_python<bool>(closed, "closed"));
}

std::uint32_t add_gate(World& world, py::handle start, py::handle end, const py::kwargs& options) {
  const throng_gate_def def = with_ends(world.use(throng_default_gate_def_for), start, end, options);
  throng_gate gate{};
  world.call(throng_add_gate, &def, &gate);
  return number_of(gate);
}

void set_gate_rate(World& world, py::handle gate, double rate) {
  world.call(throng_set_gate_rate, from_python<throng_gate>(gate, "gate"), rate);
}

void remove_gate(World& world, py::handle gate) {
  world.call(throng_remove_gate, from_python<throng_gate>(gate, "gate"));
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

py::array_t<double> sample(std::uint32_t count, std::uint64_t seed, py::handle kind,
                           const py::kwargs& options) {
  const throng_distribution distribution = with(throng_distribution{}, options);
  py::array_t<double> values(count);
  must(throng_sample_as, from_python<throng_distribution_kind>(kind, "kind"), &distribution, seed, count,
       values.mutable_data());
  return values;
}

}  // namespace

void bind_crowds(py::module_& module, WorldClass& type) {
  using py::arg;
  module.def("sample", sample, arg("count"), arg("seed") = 0, arg("kind") = 0);
  type.def("add_route", add_route, arg("goals") = py::tuple())
      .def("change_route", change_route, arg("route"), arg("goals") = py::tuple())
      .def("remove_route", remove_route, arg("route"))
      .def("add_link", add_link, arg("start"), arg("end"))
      .def("remove_link", remove_link, arg("link"))
      .def("add_area", add_area)
      .def("remove_area", remove_area, arg("area"))
      .def("set_area", set_area, arg("area"), arg("cost") = 1.0, arg("closed") = false)
      .def("add_gate", add_gate, arg("start"), arg("end"))
      .def("set_gate_rate", set_gate_rate, arg("gate"), arg("rate"))
      .def("remove_gate", remove_gate, arg("gate"))
      .def("add_emitter", add_emitter, arg("profile"), arg("places"), space_argument())
      .def("set_emitter_rate", set_emitter_rate, arg("emitter"), arg("rate"));
}

}  // namespace throng::python
