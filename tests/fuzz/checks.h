// What must hold of a world, whatever was done to it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <string>

#include "tests/support/yard.h"

namespace throng::fuzz {

inline void check(bool holds, const std::string& fault) {
  if (holds) return;
  std::cerr << "Fault: " << fault << '\n';
  std::abort();
}

inline throng_world_def one_thread() {
  throng_world_def def = throng_default_world_def();
  def.threads = 1;
  return def;
}

template <class Numbers>
bool are_finite(const Numbers& numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

// In every field that can be read, and in the last step's events.
inline void check_all_is_finite(World& world) {
  static const std::vector<throng_field> readable = [] {
    std::vector<throng_field> fields;
    for (int number = 0; number <= THRONG_AIM_PITCH; ++number) {
      throng_field_info info{};
      info.size = sizeof info;
      const auto field = static_cast<throng_field>(number);
      if (throng_describe_field(field, &info, nullptr) == THRONG_OK && info.readable) fields.push_back(field);
    }
    return fields;
  }();
  World::Characters everyone;
  test::Yard::require(world.get_characters(everyone));
  std::vector<double> numbers(4 * everyone.size());
  for (const throng_field field : readable) {
    test::Yard::require(world.read(field, everyone, target(numbers.data(), 4 * sizeof(double))));
    if (!are_finite(numbers)) check(false, "field " + std::to_string(field) + " is not finite");
  }
  std::span<const throng_event> events;
  test::Yard::require(world.get_events(events));
  for (const throng_event& event : events) {
    check(are_finite(event.point) && are_finite(event.velocity) && are_finite(event.normal) &&
              are_finite(event.impact_normal) && are_finite(event.motion) && are_finite(event.impulse),
          "an event is not finite");
  }
}

}  // namespace throng::fuzz
