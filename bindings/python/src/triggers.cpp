// The methods of World for triggers.
#include "bindings/python/src/records.h"

namespace throng::python {
namespace {

std::uint32_t add_trigger(World& world, const py::kwargs& options) {
  const throng_trigger_def def = with(throng_default_trigger_def(), options);
  throng_trigger trigger{};
  world.call(throng_add_trigger, &def, &trigger);
  return number_of(trigger);
}

void remove_trigger(World& world, py::handle trigger) {
  world.call(throng_remove_trigger, from_python<throng_trigger>(trigger, "trigger"));
}

void place_trigger(World& world, py::handle trigger, const py::kwargs& pose) {
  const throng_pose place = with(blank<throng_pose>(), pose);
  world.call(throng_place_trigger, from_python<throng_trigger>(trigger, "trigger"), &place);
}

void move_triggers(World& world, py::handle triggers, py::handle poses) {
  const Handles<throng_trigger> moving(triggers, "triggers");
  const Records<throng_pose> places(poses, "poses", moving.count());
  world.call(throng_move_triggers, moving.data(), places.data(), moving.count());
}

}  // namespace

void bind_triggers(WorldClass& type) {
  using py::arg;
  type.def("add_trigger", add_trigger)
      .def("remove_trigger", remove_trigger, arg("trigger"))
      .def("place_trigger", place_trigger, arg("trigger"))
      .def("move_triggers", move_triggers, arg("triggers"), arg("poses"));
}

}  // namespace throng::python
