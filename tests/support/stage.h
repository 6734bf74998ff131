// A world that a test drives by hand, through the public API. A refused call throws.
#pragma once

#include <gmock/gmock.h>

#include <throng/throng.hpp>
#include <vector>

#include "tests/support/scenes.h"
#include "tools/simulation/engine_calls.h"

namespace throng::test {

using tools::for_all;
using tools::must;

inline constexpr double kTick = 1.0 / 60;

std::vector<throng_backend> available_backends();

throng_world_def one_thread(throng_backend backend = THRONG_BACKEND_AUTO);

class Stage : public World {
 public:
  explicit Stage(const Mesh& level = ground(), const throng_world_def& def = one_thread());

  throng_body add(const Mesh& mesh, throng_body_def def = throng_default_body_def());
  throng_character spawn(const Vec3d& feet = {0, 0, kHover}, const throng_profile_def& def = profile_with());

  void run(int ticks, double seconds = kTick);
  // Gives the same input in each tick.
  void steer(throng_character character, const Vec3d& input, int ticks);

  template <class Value>
  void set(throng_field field, throng_character character, const Value& value) {
    must(write(field, {&character, 1}, for_all(value)));
  }
  [[nodiscard]] Vec3d vector(throng_field field, throng_character character) const;
  [[nodiscard]] double number(throng_field field, throng_character character) const;
  [[nodiscard]] Vec3d position(throng_character character) const {
    return vector(THRONG_POSITION, character);
  }
  [[nodiscard]] Vec3d velocity(throng_character character) const {
    return vector(THRONG_VELOCITY, character);
  }
  [[nodiscard]] int mode(throng_character character) const {
    return static_cast<int>(number(THRONG_MODE, character));
  }
  [[nodiscard]] std::uint64_t hash() const;

  throng_hit first_hit(const throng_query& query);
  std::vector<throng_event> events();
};

// The call was refused, with a reason that holds `words`.
testing::AssertionResult is_refused(const Status& status, const std::string& words,
                                    throng_status code = THRONG_INVALID_ARGUMENT);

}  // namespace throng::test
