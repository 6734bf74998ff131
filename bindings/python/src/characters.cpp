// The methods of World that add, read and drive characters.
#include <algorithm>
#include <array>

#include "bindings/python/src/records.h"

namespace throng::python {
namespace {

// These come back as booleans, so that they work as masks.
constexpr std::array kSwitches{THRONG_CROUCHED,
                               THRONG_STUCK,
                               THRONG_CRUSHED,
                               THRONG_JUMP,
                               THRONG_CROUCH,
                               THRONG_AIMING,
                               THRONG_FIRST_PERSON,
                               THRONG_IK_PAUSED,
                               THRONG_RAGDOLL,
                               THRONG_CHEST_IS_UP,
                               THRONG_RIGHT_FOOT_LEADS,
                               THRONG_MOVING_BACKWARDS,
                               THRONG_TAKE_POSE_SNAPSHOT};

struct Field {
  explicit Field(std::uint32_t number) : id(static_cast<throng_field>(number)) {
    info.size = sizeof info;
    must(throng_describe_field, id, &info);
  }

  [[nodiscard]] bool is_switch() const { return std::ranges::count(kSwitches, id) > 0; }
  [[nodiscard]] bool is_handle() const { return info.type == THRONG_UINT32 && info.width == 2; }

  [[nodiscard]] py::dtype dtype() const {
    if (is_switch()) return py::dtype::of<bool>();
    switch (info.type) {
      case THRONG_FLOAT: return py::dtype::of<float>();
      case THRONG_UINT8: return py::dtype::of<std::uint8_t>();
      case THRONG_UINT32:
        return is_handle() ? py::dtype::of<std::uint64_t>() : py::dtype::of<std::uint32_t>();
      default: return py::dtype::of<double>();
    }
  }

  throng_field id;
  throng_field_info info{};
};

throng_profile_def preset_def(throng_profile_def def, py::handle preset) {
  if (!preset.is_none()) must(throng_set_preset, &def, std::string(py::str(preset)).c_str());
  return def;
}

std::uint32_t add_profile(World& world, py::handle preset, const py::kwargs& parameters) {
  const throng_profile_def def =
      with(preset_def(world.use(throng_default_profile_def_for), preset), parameters);
  throng_profile profile{};
  world.call(throng_add_profile, &def, &profile);
  return number_of(profile);
}

py::array add_characters(World& world, py::handle profile, py::handle positions, Space space) {
  const Source feet(positions, "positions", 3, space);
  py::array added = new_records<throng_character>({static_cast<py::ssize_t>(feet.count())});
  world.call(throng_add_characters, from_python<throng_profile>(profile, "profile"), feet.get(), feet.count(),
             static_cast<throng_character*>(added.mutable_data()));
  return added;
}

void remove_characters(World& world, py::handle characters) {
  const Characters chosen(characters);
  world.call(throng_remove_characters, chosen.data(), chosen.count());
}

py::array read_field(World& world, std::uint32_t number, py::handle characters, py::handle out, Space space) {
  const Field field(number);
  const Characters chosen(characters);
  Extents extents = chosen.extents();
  if (field.info.width > 1 && !field.is_handle()) extents.push_back(field.info.width);
  if (!out.is_none() && !py::isinstance<py::array>(out)) refuse_kind("out", "a NumPy array", out);
  py::array values =
      out.is_none() ? py::array(field.dtype(), extents) : py::reinterpret_borrow<py::array>(out);
  require_extents(values, extents, "out");

  // The library knows no handles or booleans, so it fills a view of them.
  py::array numbers = values;
  if (field.is_handle()) {
    if (!values.dtype().equal(field.dtype())) throw py::type_error("out must hold uint64 for this field");
    numbers = values.attr("view")(py::make_tuple("uint32", 2));
  } else if (field.is_switch() && values.dtype().equal(field.dtype())) {
    numbers = values.attr("view")("uint8");
  }
  world.call(throng_read, field.id, chosen.data(), chosen.count(),
             target_of(numbers, "out", field.info.width, space));
  return values;
}

py::array read_transforms(World& world, py::handle characters, double share) {
  const Characters chosen(characters);
  Extents extents = chosen.extents();
  extents.insert(extents.end(), {4, 4});
  py::array_t<float> matrices(extents);
  world.call(throng_read_transforms, chosen.data(), chosen.count(), share, matrices.mutable_data());
  return matrices.attr("swapaxes")(-1, -2);
}

void write_field(World& world, std::uint32_t number, py::handle characters, py::handle values, Space space) {
  const Field field(number);
  const Characters chosen(characters);
  const Source source(values, "values", field.info.width, space, chosen.count());
  world.call(throng_write, field.id, chosen.data(), chosen.count(), source.get());
}

void knock_back(World& world, py::handle characters, py::handle displacements, double seconds, Space space) {
  const Characters chosen(characters);
  const Source moves(displacements, "displacements", 3, space, chosen.count());
  world.call(throng_knock_back, chosen.data(), chosen.count(), moves.get(), seconds);
}

py::array move_characters(World& world, py::handle characters, py::handle displacements, bool slide,
                          Space space) {
  const Characters chosen(characters);
  const Source moves(displacements, "displacements", 3, space, chosen.count());
  py::array hits = new_records<throng_hit>(chosen.extents());
  world.call(throng_move_characters, chosen.data(), chosen.count(), moves.get(), slide,
             static_cast<throng_hit*>(hits.mutable_data()));
  return hits;
}

py::array solve_legs(World& world, py::handle legs) {
  const Records<throng_leg> asked(legs, "legs");
  py::array poses = new_records<throng_leg_pose>(asked.extents());
  world.call(throng_solve_legs, asked.data(), asked.count(),
             static_cast<throng_leg_pose*>(poses.mutable_data()));
  return poses;
}

void start_motion(World& world, py::handle characters, py::handle kind, py::handle curve,
                  const py::kwargs& options) {
  const Characters chosen(characters);
  const Records<throng_curve_key> keys(curve, "curve");
  throng_motion_def def = with(world.use(throng_default_motion_def_for), options);
  assign(def.kind, kind, "kind");
  lend_curve(def, keys);
  world.call(throng_start_motion, chosen.data(), chosen.count(), &def);
}

void stop_motion(World& world, py::handle characters, std::uint32_t id) {
  const Characters chosen(characters);
  world.call(throng_stop_motion, chosen.data(), chosen.count(), id);
}

void retarget_motion(World& world, py::handle characters, std::uint32_t id, py::handle targets, Space space) {
  const Characters chosen(characters);
  const Source places(targets, "targets", 3, space, chosen.count());
  world.call(throng_retarget_motion, chosen.data(), chosen.count(), id, places.get());
}

py::list presets() {
  py::list names;
  while (const char* name = throng_get_preset(names.size())) names.append(name);
  return names;
}

py::object parameters(py::handle preset) {
  throng_profile_def def = preset_def(throng_default_profile_def(), preset);
  return to_python(def);
}

py::object parameters_in(World& world, py::handle preset) {
  throng_profile_def def = preset_def(world.use(throng_default_profile_def_for), preset);
  return to_python(def);
}

}  // namespace

void bind_characters(py::module_& module, WorldClass& type) {
  using py::arg;
  module.def("presets", presets).def("parameters", parameters, arg("preset") = py::none());
  type.def("add_profile", add_profile, arg("preset") = py::none())
      .def("parameters", parameters_in, arg("preset") = py::none())
      .def("add_characters", add_characters, arg("profile"), arg("positions"), space_argument())
      .def("remove_characters", remove_characters, arg("characters"))
      .def("read", read_field, arg("field"), arg("characters"), arg("out") = py::none(), space_argument())
      .def("read_transforms", read_transforms, arg("characters"), arg("share") = 1.0)
      .def("write", write_field, arg("field"), arg("characters"), arg("values"), space_argument())
      .def("knock_back", knock_back, arg("characters"), arg("displacements"), arg("seconds"),
           space_argument())
      .def("move_characters", move_characters, arg("characters"), arg("displacements"), arg("slide") = false,
           space_argument())
      .def("solve_legs", solve_legs, arg("legs"))
      .def("start_motion", start_motion, arg("characters"), arg("kind"), arg("curve") = py::tuple())
      .def("stop_motion", stop_motion, arg("characters"), arg("id"))
      .def("retarget_motion", retarget_motion, arg("characters"), arg("id"), arg("targets"),
           space_argument());
}

}  // namespace throng::python
