#include "bindings/python/src/actions.h"

#include <algorithm>

namespace throng::python {
namespace {

py::dict copy_of_dictionary(py::handle value, const std::string& name) {
  if (!py::isinstance<py::dict>(value)) refuse_kind(name, "a dictionary", value);
  return value.attr("copy")();
}

// Removes it from `members`. Null if there is none.
py::object take_member(const py::dict& members, const char* key) {
  return members.contains(key) ? members.attr("pop")(key) : py::object();
}

// How many numbers of `value` the action reads. None for a kind or a field that the library will refuse.
std::size_t value_width(const throng_action& action) {
  const auto kind = std::bit_cast<std::uint32_t>(action.kind);
  if (kind == THRONG_ACTION_RETARGET_MOTION || kind == THRONG_ACTION_KNOCK_BACK) return 3;
  throng_field_info info{};
  info.size = sizeof info;
  const bool writes =
      kind == THRONG_ACTION_WRITE && throng_describe_field(action.field, &info, nullptr) == THRONG_OK;
  return writes ? std::min<std::size_t>(info.width, std::size(action.value)) : 0;
}

void assign_value(throng_action& action, py::handle value, const std::string& name) {
  const std::size_t width = value_width(action);
  if (width == 1) {
    assign(action.value[0], value, name);
  } else if (width > 1) {
    assign_each(std::span(action.value, width), value, name);
  }
}

}  // namespace

Actions::Actions(World& world, py::handle values) {
  if (!py::isinstance<py::sequence>(values)) refuse_kind("actions", "a list of dictionaries", values);
  if (py::len(values) == 0) return;
  const throng_action defaults = world.use(throng_default_action_for);
  for (const py::handle each : values) {
    const std::string name = "actions[" + std::to_string(count()) + "]";
    const py::dict members = copy_of_dictionary(each, name);
    const py::object value = take_member(members, "value"), motion = take_member(members, "motion");
    throng_action& action = actions_.emplace_back(defaults);
    assign_members(action, members, name + ".");
    if (value) assign_value(action, value, name + ".value");
    if (motion) assign_motion(action.motion, motion, name + ".motion");
  }
}

void Actions::assign_motion(throng_motion_def& motion, py::handle value, const std::string& name) {
  const py::dict members = copy_of_dictionary(value, name);
  if (const py::object kind = take_member(members, "kind")) assign(motion.kind, kind, name + ".kind");
  if (const py::object curve = take_member(members, "curve"))
    lend_curve(motion, curves_.emplace_back(curve, name + ".curve"));
  assign_members(motion, members, name + ".");
}

}  // namespace throng::python
