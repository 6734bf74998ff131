#include "engine/api/space.h"

#include "engine/api/host_arrays.h"

namespace throng::engine {
namespace {

// Where our forward, left and up lie among a host's axes.
struct Axes {
  std::array<std::size_t, 3> slots;
  Numbers<3> signs;
  double centimetres;

  // -1 for a left-handed space. Every space's slots are an even permutation.
  [[nodiscard]] double hand() const { return signs[0] * signs[1] * signs[2]; }
};

// By throng_space.
constexpr std::array kSpaces{Axes{{0, 1, 2}, {1, 1, 1}, 1},     Axes{{0, 1, 2}, {1, 1, 1}, 100},
                             Axes{{0, 1, 2}, {1, -1, 1}, 1},    Axes{{2, 0, 1}, {1, -1, 1}, 100},
                             Axes{{2, 0, 1}, {-1, -1, 1}, 100}, Axes{{2, 0, 1}, {1, 1, 1}, 100},
                             Axes{{0, 1, 2}, {1, 1, 1}, 1}};

std::size_t width_of(throng_quantity quantity) {
  if (quantity == THRONG_QUANTITY_ROTATION) return 4;
  return quantity <= THRONG_QUANTITY_YAW ? 1 : 3;
}

}  // namespace

Conversion::Conversion(const throng_space& space, throng_quantity quantity, const char* name) {
  if (number_of(space) >= kSpaces.size()) throw Refusal(std::string(name) + ".space is not a throng_space");
  const Axes& axes = kSpaces.at(number_of(space));
  if (space != THRONG_SPACE_NATIVE && space != THRONG_SPACE_CENTIMETRES) zero_ = 0;
  if (quantity == THRONG_QUANTITY_LENGTH || quantity == THRONG_QUANTITY_VECTOR) unit_ = axes.centimetres;
  // A mirror reverses every turn.
  const double sense =
      quantity == THRONG_QUANTITY_YAW || quantity == THRONG_QUANTITY_ROTATION ? axes.hand() : 1;
  for (std::size_t k = 0; k < 3; ++k) {
    const bool is_spatial = width_of(quantity) > 1;
    if (is_spatial) slots_[k] = axes.slots[k];
    inward_[k] = (is_spatial && quantity != THRONG_QUANTITY_SCALE ? axes.signs[k] : 1) * sense * unit_;
  }
  for (std::size_t k = 0; k < kWidest; ++k) outward_[k] = 1 / inward_[k];
}

}  // namespace throng::engine

using namespace throng::engine;

throng_status throng_convert(throng_quantity quantity, throng_source from, throng_target to, size_t count,
                             throng_error* error) {
  return guarded(error, [&] {
    if (number_of(quantity) > THRONG_QUANTITY_SCALE) throw Refusal("quantity is not a throng_quantity");
    const Conversion conversion(to.space, quantity, "to");
    with_number_type(to.type, "to", [&]<class T>(T) {
      if constexpr (std::is_integral_v<T>) {
        throw Refusal("to.type must be float or double");
      } else {
        with_width(width_of(quantity), [&](auto width) {
          check_target(to, count, width * sizeof(T), "to");
          for_each_element<width>(from, quantity, count, "from",
                                  [&](std::size_t i, const Numbers<width>& value) {
                                    store_element<T, width>(to, i, conversion, value.data());
                                  });
        });
      }
    });
  });
}
