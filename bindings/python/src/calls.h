// Calling the library from Python.
#pragma once

#include <pybind11/pybind11.h>
#include <throng/throng.h>

#include <memory>
#include <mutex>
#include <shared_mutex>
#include <stdexcept>

namespace throng::python {

namespace py = pybind11;

// The module turns it into the Python exception for its status.
struct Failure : std::runtime_error {
  explicit Failure(const throng_error& error) : std::runtime_error(error.reason), status(error.status) {}
  throng_status status;
};

// Calls a function of throng.h with every argument but the last.
template <class Function, class... Arguments>
void must(Function function, Arguments... arguments) {
  throng_error error;
  if (function(arguments..., &error) != THRONG_OK) throw Failure(error);
}

// Set while this thread runs Python code from inside a call, and so holds that world's locks.
inline thread_local bool is_in_callback = false;

// Keeps the header's thread rules for any number of Python threads, by making them take turns. Nobody waits
// for a lock while holding the GIL, or from inside a callback, so they cannot deadlock.
class World {
 public:
  // `neighbour`, if any, is the world whose level this one shares.
  explicit World(std::shared_ptr<throng_world> world, const World* neighbour = nullptr)
      : world_(std::move(world)),
        level_turn_(neighbour != nullptr ? neighbour->level_turn_ : std::make_shared<std::shared_mutex>()) {}

  // These two run `work(world)` without the GIL, so it must not touch a Python object.
  template <class Work>
  auto use(Work work) {
    return in_turn<std::shared_lock<std::shared_mutex>>(work);
  }
  template <class Work>
  auto use_alone(Work work) {
    return in_turn<std::unique_lock<std::shared_mutex>>(work);
  }

  // Calls a function of throng.h with every argument but the first and the last.
  template <class Function, class... Arguments>
  void call(Function function, Arguments... arguments) {
    use([&](throng_world* world) { must(function, world, arguments...); });
  }
  // The same for one that changes the level, which the worlds that share it must wait for.
  template <class Function, class... Arguments>
  void change(Function function, Arguments... arguments) {
    use_alone([&](throng_world* world) { must(function, world, arguments...); });
  }

 private:
  template <class LevelLock, class Work>
  auto in_turn(Work work) {
    if (is_in_callback) throw std::runtime_error("no world can be used from inside a bake's progress");
    const py::gil_scoped_release released;
    const std::lock_guard own(turn_);
    const LevelLock level(*level_turn_);
    return work(world_.get());
  }

  std::shared_ptr<throng_world> world_;
  std::mutex turn_;
  std::shared_ptr<std::shared_mutex> level_turn_;
};

using WorldClass = py::class_<World>;

void bind_level(WorldClass& type);
void bind_queries(WorldClass& type);
void bind_triggers(WorldClass& type);
void bind_characters(py::module_& module, WorldClass& type);
void bind_crowds(py::module_& module, WorldClass& type);
void bind_bakes(WorldClass& type);
void bind_nav_queries(WorldClass& type);
void bind_snapshots(WorldClass& type);
void bind_simulation(py::module_& module);

}  // namespace throng::python
