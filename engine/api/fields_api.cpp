// Reading and writing one field of many characters.
#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/api/field.h"
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/store/seat.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr std::size_t kRun = 128;
constexpr std::size_t kWidestField = 3;

// Calls `use(first, seats, values)` for runs of the characters, with room for their values.
template <class Use>
void for_each_run(const World& world, Handles handles, Use use) {
  std::array<Seat, kRun> seats;
  std::array<double, kRun * kWidestField> values;
  for (std::size_t first = 0; first < handles.size(); first += kRun) {
    const std::size_t count = std::min(kRun, handles.size() - first);
    for (std::size_t i = 0; i < count; ++i) seats[i] = world.characters().seat_of(handles[first + i]);
    use(first, std::span<const Seat>(seats.data(), count), values.data());
  }
}

// Calls `use` with the width as a type, so that the loops over it unroll.
template <class Use>
void with_width(const Field& field, Use use) {
  if (field.width == 1) return use(std::integral_constant<std::size_t, 1>{});
  if (field.width == 2) return use(std::integral_constant<std::size_t, 2>{});
  return use(std::integral_constant<std::size_t, kWidestField>{});
}

template <class T, std::size_t kWidth>
void read_as(const World& world, const Field& field, Handles handles, const throng_target& target) {
  // A float cannot hold a handle, which is the only whole number that comes in pairs.
  const bool fits = std::is_integral_v<T>
                        ? field.largest_whole > 0 && field.largest_whole <= std::numeric_limits<T>::max()
                        : sizeof(T) == sizeof(double) || field.largest_whole == 0 || kWidth == 1;
  if (!fits) throw Refusal("values.type cannot hold this field");
  if (handles.size() > 1 && target.stride < kWidth * sizeof(T))
    throw Refusal("values.stride is less than an element");
  for_each_run(world, handles, [&](std::size_t first, std::span<const Seat> seats, double* values) {
    field.read(world, seats, values);
    for (std::size_t i = 0; i < seats.size(); ++i) {
      std::array<T, kWidth> element;
      for (std::size_t k = 0; k < kWidth; ++k) element[k] = static_cast<T>(values[i * kWidth + k]);
      std::memcpy(static_cast<char*>(target.data) + (first + i) * target.stride, &element, sizeof element);
    }
  });
}

void check_special_cases(const World& world, const Field& field, Handles handles,
                         const throng_source& source) {
  if (field.check != nullptr || field.choices > 0) {
    for_each_element<1>(source, handles.size(), "values", [&](std::size_t i, const Numbers<1>& numbers) {
      const double value = numbers[0];
      if (field.check != nullptr) return field.check(world, value, i);
      if (value >= 0 && value < static_cast<double>(field.choices) && value == std::floor(value)) return;
      throw Refusal(element_name("values", i) + " is " + number_text(value) +
                    ", but must be a whole number from 0 to " + std::to_string(field.choices - 1));
    });
  }
  for (std::size_t i = 0; field.layer != nullptr && i < handles.size(); ++i) {
    if (world.characters().seat_of(handles[i])[field.layer] == 0)
      throw Refusal(std::string("this needs a profile with ") + field.layer_name + " on, which " +
                    element_name("characters", i) + " lacks");
  }
}

// All that can fail is done before the first character changes.
template <std::size_t kWidth>
void write_as(World& world, const Field& field, Handles handles, const throng_source& source) {
  check_elements<kWidth>(source, handles.size(), "values", field.most);
  check_special_cases(world, field, handles, source);
  if (field.needs_extras) {
    for (const throng_character character : handles) extras_of(world.characters().seat_of(character));
  }
  if (field.prepare != nullptr) {
    for_each_element<kWidth>(source, handles.size(), "values",
                             [&](std::size_t i, const Numbers<kWidth>& numbers) {
                               field.prepare(world, world.characters().seat_of(handles[i]), numbers[0]);
                             });
  }
  std::vector<Seat> arrivals = field.causes_arrival ? distinct_seats(world, handles) : std::vector<Seat>{};

  for_each_run(world, handles, [&](std::size_t first, std::span<const Seat> seats, double* values) {
    const throng_source rest{static_cast<const char*>(source.data) + first * source.stride, source.stride,
                             source.type};
    for_each_element<kWidth>(rest, seats.size(), "values",
                             [&](std::size_t i, const Numbers<kWidth>& numbers) {
                               std::ranges::copy(numbers, values + i * kWidth);
                             });
    field.write(world, seats, values);
  });
  std::erase_if(arrivals, [](Seat seat) { return seat[&Block::placement] != Placement::kArrived; });
  if (!arrivals.empty()) world.receive(arrivals);
}

}  // namespace

throng_status throng_read(const throng_world* world, throng_field field, const throng_character* characters,
                          size_t count, throng_target values, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    const Field found = field_numbered(number_of(field));
    if (found.read == nullptr) throw Refusal("field " + std::to_string(number_of(field)) + " cannot be read");
    require_array(values.data, count, "values");
    with_number_type(values.type, "values", [&]<class T>(T) {
      with_width(found, [&](auto width) { read_as<T, width>(*world, found, handles, values); });
    });
  });
}

throng_status throng_write(throng_world* world, throng_field field, const throng_character* characters,
                           size_t count, throng_source values, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    const Field found = field_numbered(number_of(field));
    if (found.write == nullptr)
      throw Refusal("field " + std::to_string(number_of(field)) + " cannot be written");
    with_width(found, [&](auto width) { write_as<width>(*world, found, handles, values); });
  });
}
