// The world under test, and perhaps its twin on the scalar reference, which is given the same calls.
#pragma once

#include <span>
#include <stdexcept>
#include <throng/throng.hpp>
#include <vector>

#include "tests/soak/judge.h"

namespace throng::soak {

using Characters = std::span<const throng_character>;

// A fault that leaves nothing more to learn from a seed.
struct Failure : std::runtime_error {
  Failure(Verdict kind, const std::string& detail) : std::runtime_error(detail), verdict(kind) {}
  Verdict verdict;
};

class Worlds {
 public:
  Worlds(const throng_world_def& def, bool has_twin);

  // Calls a function of throng.h on each world. What it fills in is the tested world's.
  template <class Function, class... Arguments>
  void call(Function function, Arguments... arguments) {
    for (World& world : worlds_) accept(Status::of(function, world.get(), arguments...));
  }

  // A field of one number takes the X of `value`.
  void set(throng_field field, throng_character character, const Vec3d& value) {
    call(throng_write, field, &character, std::size_t{1}, source(&value.x, 0));
  }
  void set(throng_field field, throng_character character, double value) {
    set(field, character, {value, 0, 0});
  }
  [[nodiscard]] double get(throng_field field, throng_character character) const;

  std::vector<throng_character> everyone();
  [[nodiscard]] std::vector<Sighting> look_at(Characters characters) const;
  std::span<const throng_event> events();
  std::vector<std::byte> save();
  std::vector<std::byte> save(throng_character character);

  // These throw a Failure.
  void compare_twins();
  void require_finite_fields(Characters characters) const;

  [[nodiscard]] bool has_twin() const { return worlds_.size() > 1; }

 private:
  static void accept(const Status& status) {
    if (!status) throw Failure(Verdict::kRefused, status.reason());
  }
  std::string first_difference();

  std::vector<World> worlds_;  // the tested one is last
};

}  // namespace throng::soak
