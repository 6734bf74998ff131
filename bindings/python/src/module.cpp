// The extension module, and the life of a World. throng/_core.pyi documents what it offers.
#include "bindings/python/src/records.h"

namespace throng::python {
namespace {

// A file's name need not be valid UTF-8.
void set_error(const char* kind, const char* reason) {
  const py::object text = py::bytes(reason).attr("decode")("utf-8", "replace");
  PyErr_SetObject(py::module_::import("throng.errors").attr(kind).ptr(), text.ptr());
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const tools::BadInput& fault) {
    set_error("BadScenarioError", fault.what());
  } catch (const Failure& failure) {
    switch (failure.status) {
      case THRONG_INVALID_ARGUMENT: return set_error("InvalidArgumentError", failure.what());
      case THRONG_STALE_HANDLE: return set_error("StaleHandleError", failure.what());
      case THRONG_UNSUPPORTED: return set_error("UnsupportedError", failure.what());
      case THRONG_BAD_SNAPSHOT: return set_error("BadSnapshotError", failure.what());
      case THRONG_BAD_BAKE: return set_error("BadBakeError", failure.what());
      case THRONG_CANCELLED: return set_error("CancelledError", failure.what());
      case THRONG_OUT_OF_MEMORY: return PyErr_SetString(PyExc_MemoryError, failure.what());
      case THRONG_INCOMPLETE: return set_error("IncompleteError", failure.what());
      default: return set_error("Error", failure.what());
    }
  }
}

std::unique_ptr<World> create(World* neighbour, const py::kwargs& options) {
  throng_world_def def = with(throng_default_world_def(), options);
  throng_world* created = nullptr;
  const auto create_beside = [&](throng_world* other) {
    def.share_level_with = other;
    must(throng_create_world, &def, &created);
  };
  if (neighbour != nullptr) {
    neighbour->use_alone(create_beside);
  } else {
    create_beside(nullptr);
  }
  return std::make_unique<World>(std::shared_ptr<throng_world>(created, throng_destroy_world), neighbour);
}

void step(World& world, double seconds, py::handle characters) {
  if (characters.is_none()) return world.call(throng_step, seconds);
  const Characters chosen(characters);
  world.call(throng_step_some, seconds, chosen.data(), chosen.count());
}

py::object info(World& world) {
  throng_world_info found{};
  found.size = sizeof found;
  world.call(throng_get_info, &found);
  return to_python(found);
}

std::uint64_t hash_state(World& world) {
  std::uint64_t hash = 0;
  world.call(throng_hash_state, &hash);
  return hash;
}

template <class T>
void bind_list(WorldClass& type, const char* name,
               throng_status (*get)(throng_world*, const T**, std::size_t*, throng_error*)) {
  type.def(name, [get](World& world) { return array_from(copy_of<T>(world, get), dtype_of<T>()); });
}

py::array convert(std::uint32_t quantity, py::handle values, Space from, Space to) {
  const bool is_vector = quantity == THRONG_QUANTITY_VECTOR || quantity == THRONG_QUANTITY_DIRECTION ||
                         quantity == THRONG_QUANTITY_SCALE;
  const std::size_t width = quantity == THRONG_QUANTITY_ROTATION ? 4 : is_vector ? 3 : 1;
  const Source source(values, "values", width, from);
  py::array converted(dtype_of<double>(), source.extents());
  must(throng_convert, static_cast<throng_quantity>(quantity), source.get(),
       target_of(converted, "values", width, to), source.count());
  return converted;
}

// NumPy 2 moved the members of a dtype, and pybind11 reads them in place. Before 2.12 it knows only the old
// places, and would give arrays the wrong strides without a word.
constexpr bool kReadsNumPy2 = PYBIND11_VERSION_HEX >= 0x020C0000;

void require_readable_numpy() {
  const std::string version = py::str(py::module_::import("numpy").attr("__version__"));
  if (kReadsNumPy2 || version.starts_with("1.")) return;
  throw py::import_error("throng was built with pybind11 " + std::to_string(PYBIND11_VERSION_MAJOR) + "." +
                         std::to_string(PYBIND11_VERSION_MINOR) + ", which misreads the arrays of NumPy " +
                         version + ". Build it again with pybind11 2.12 or later, or install \"numpy<2\"");
}

void bind_module(py::module_& module) {
  using py::arg;
  require_readable_numpy();
  module.attr("_PYBIND11_VERSION") = py::make_tuple(PYBIND11_VERSION_MAJOR, PYBIND11_VERSION_MINOR);
  py::register_local_exception_translator(translate);
  module.attr("__version__") = throng_version();
  module.attr("QUERY") = dtype_of<throng_query>();
  module.attr("POSE") = dtype_of<throng_pose>();
  module.attr("GOAL") = dtype_of<throng_goal>();
  module.attr("LEG") = dtype_of<throng_leg>();
  module.attr("SAVED_MOVE") = dtype_of<throng_saved_move>();
  module.def("convert", convert, arg("quantity"), arg("values"), arg("source"), arg("target"));
  module.def(
      "is_available",
      [](std::uint32_t backend) { return throng_backend_is_available(static_cast<throng_backend>(backend)); },
      arg("backend"));

  WorldClass type(module, "World", "A level and its characters.");
  type.def(py::init(&create), arg("share_level_with") = py::none())
      .def("step", step, arg("seconds"), arg("characters") = py::none())
      .def("info", info)
      .def("hash_state", hash_state);
  bind_list(type, "characters", throng_get_characters);
  bind_list(type, "moved", throng_get_moved);
  bind_list(type, "events", throng_get_events);
  bind_level(type);
  bind_queries(type);
  bind_triggers(type);
  bind_characters(module, type);
  bind_crowds(module, type);
  bind_bakes(type);
  bind_nav_queries(type);
  bind_snapshots(type);
  bind_simulation(module);
}

}  // namespace
}  // namespace throng::python

PYBIND11_MODULE(_core, module) { throng::python::bind_module(module); }
