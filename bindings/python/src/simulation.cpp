// A scenario in progress, run by the code that runs it for the command.
#include "tools/simulation/simulation.h"

#include "bindings/python/src/records.h"
#include "tools/input.h"
#include "tools/output/output_file.h"
#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario_reader.h"

namespace throng::python {
namespace {

constexpr tools::InputDefaults kTown{10, 0, std::nullopt};

class Simulation {
 public:
  // `read` gives the scenario, and runs without the GIL.
  template <class Read>
  Simulation(Read read, std::uint32_t threads, std::uint32_t backend,
             const std::optional<std::string>& saved_file = {}) {
    throng_world_def def = throng_default_world_def();
    def.threads = threads;
    def.backend = static_cast<throng_backend>(backend);
    const py::gil_scoped_release released;
    scenario_ = std::make_unique<tools::Scenario>(read());
    run_ = std::make_shared<tools::Simulation>(*scenario_, def, saved_file);
    world_ = std::make_unique<World>(std::shared_ptr<throng_world>(run_, run_->world().get()));
  }

  [[nodiscard]] World& world() { return *world_; }
  [[nodiscard]] const tools::Scenario& scenario() const { return *scenario_; }

  // A scenario may add and remove bodies as it goes.
  void tick() {
    world_->use_alone([&](throng_world* /*world*/) { run_->tick(); });
  }

  // A copy of what `get` finds, between ticks.
  template <class Get>
  auto look(Get get) {
    return world_->use([&](throng_world* /*world*/) { return std::invoke(get, std::as_const(*run_)); });
  }

  // The file is replaced whole or not at all.
  void save(const std::string& file) {
    world_->use([&](throng_world* /*world*/) {
      tools::OutputFile output(file);
      run_->save([&](std::string_view bytes) { output.write(bytes); });
      output.finish(tools::OutputFile::Sync::kToDisk);
    });
  }

  [[nodiscard]] tools::Measures measures() { return look(&tools::Simulation::measures); }

 private:
  std::unique_ptr<tools::Scenario> scenario_;
  std::shared_ptr<tools::Simulation> run_;
  std::unique_ptr<World> world_;
};

std::string path_of(py::handle path) { return py::bytes(py::module_::import("os").attr("fsencode")(path)); }

// NumPy's arrays and numbers become lists and numbers.
std::string json_of(py::handle scenario) {
  const py::cpp_function plain([](py::handle value) -> py::object {
    if (py::hasattr(value, "tolist")) return value.attr("tolist")();
    if (py::hasattr(value, "__fspath__")) return value.attr("__fspath__")();
    refuse_kind("a value in a scenario", "one that JSON can hold", value);
  });
  return py::str(py::module_::import("json").attr("dumps")(scenario, py::arg("default") = plain,
                                                           py::arg("allow_nan") = false));
}

std::unique_ptr<Simulation> load(py::handle scenario, std::uint32_t threads, std::uint32_t backend,
                                 py::handle resume, std::uint64_t seed) {
  const bool is_file = !py::isinstance<py::dict>(scenario);
  const std::string text = is_file ? path_of(scenario) : json_of(scenario);
  const auto read = [&] {
    tools::Scenario seeded = tools::read_scenario(is_file ? tools::JsonNode::read(text)
                                                          : tools::JsonNode::parse(text, "scenario"));
    seeded.seed = seed;
    return seeded;
  };
  return std::make_unique<Simulation>(read, threads, backend,
                                      resume.is_none() ? std::nullopt : std::optional(path_of(resume)));
}

std::unique_ptr<Simulation> town(std::uint32_t count, std::uint32_t threads, std::uint32_t backend) {
  if (count > THRONG_MAX_CHARACTERS) throw py::value_error("count is over MAX_CHARACTERS");
  const auto read = [&] { return tools::load_input({std::nullopt, count, {}}, kTown).scenario; };
  return std::make_unique<Simulation>(read, threads, backend);
}

void run(Simulation& simulation, py::handle until) {
  const tools::Scenario& scenario = simulation.scenario();
  const double end = until.is_none() ? scenario.duration : number_from<double>(until, "until");
  if (!(end >= 0 && end <= tools::kMaxDuration))
    throw py::value_error("until must be from 0 to " + tools::number_text(tools::kMaxDuration) + " s");
  while (simulation.look(&tools::Simulation::time) < end - tools::kSameTime) {
    simulation.tick();
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
}

// Under the names that the command's summary has.
py::dict lines(Simulation& simulation) {
  using py::arg;
  py::dict found;
  for (const tools::LineCount& count : simulation.measures().lines) {
    found[py::str(count.line->name)] =
        py::dict(arg("crossings") = count.crossings, arg("first_time") = count.first_time,
                 arg("last_time") = count.last_time, arg("flow_per_s") = count.flow());
  }
  return found;
}

py::dict areas(Simulation& simulation) {
  py::dict found;
  for (const tools::AreaCount& count : simulation.measures().areas) {
    found[py::str(count.area->name)] =
        py::dict(py::arg("density_per_m2") = count.density(), py::arg("speed_m_per_s") = count.speed());
  }
  return found;
}

py::object evacuation_time(Simulation& simulation) {
  const std::optional<double> time = simulation.measures().evacuation_time();
  return time ? py::object(py::float_(*time)) : py::none();
}

}  // namespace

void bind_simulation(py::module_& module) {
  using py::arg;
  using Run = tools::Simulation;
  py::class_<Simulation>(module, "Simulation", "A scenario in progress.")
      .def(py::init(&load), arg("scenario"), arg("threads") = 0, arg("backend") = 0,
           arg("resume") = py::none(), arg("seed") = 0)
      .def_static("town", town, arg("count"), arg("threads") = 0, arg("backend") = 0)
      .def("tick", &Simulation::tick)
      .def(
          "save", [](Simulation& self, py::handle file) { self.save(path_of(file)); }, arg("file"))
      .def("run", run, arg("until") = py::none())
      .def_property_readonly("world", &Simulation::world)
      .def_property_readonly("duration", [](Simulation& self) { return self.scenario().duration; })
      .def_property_readonly("tick_rate", [](Simulation& self) { return self.scenario().tick_rate; })
      .def_property_readonly("time", [](Simulation& self) { return self.look(&Run::time); })
      .def_property_readonly("characters",
                             [](Simulation& self) {
                               return array_from(self.look(&Run::characters), dtype_of<throng_character>());
                             })
      .def_property_readonly(
          "ids", [](Simulation& self) { return array_from(self.look(&Run::ids), dtype_of<std::uint32_t>()); })
      .def_property_readonly("arrived", [](Simulation& self) { return self.measures().arrivals; })
      .def_property_readonly("unreachable", [](Simulation& self) { return self.measures().unreachable; })
      .def_property_readonly("evacuation_time", evacuation_time)
      .def_property_readonly("lines", lines)
      .def_property_readonly("areas", areas);
}

}  // namespace throng::python
