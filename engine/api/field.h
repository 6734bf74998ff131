// How one field of a character is read and written. Values pass through runs of doubles, so a field knows
// nothing of the host's types and strides.
#pragma once

#include <span>
#include <type_traits>

#include "engine/world/world.h"

namespace throng::engine {

struct Field {
  // The most characters that `read` and `write` are given at once.
  static constexpr std::size_t kRun = 128;

  std::size_t width = 0;  // numbers in a value
  throng_quantity quantity = THRONG_QUANTITY_PLAIN;
  throng_type type = THRONG_DOUBLE;  // the narrowest that holds what is read
  double most = 0;                   // the largest size of a number that may be written

  void (*read)(const World&, std::span<const CharacterRef>, double* values) = nullptr;
  void (*write)(World&, std::span<const CharacterRef>, const double* values) = nullptr;
  // Refuses a value for more than its size; may be null.
  void (*check)(const World&, double value, std::size_t index) = nullptr;

  // The layer that a character must have for this to be written, and its parameter's name.
  Column<std::uint8_t> Block::*layer = nullptr;
  const char* layer_name = nullptr;
  std::size_t choices = 0;  // if only that many whole numbers, from 0, may be written

  bool is_command = false;  // for its next step, so others learn nothing from it
  bool needs_extras = false;
  // Makes room for a value before anything is written; may be null.
  void (*prepare)(World&, CharacterRef, double value) = nullptr;
  bool causes_arrival = false;  // of those that `write` marks as arrived
};

// Its width is 0 if there is no such field.
Field field_numbered(std::uint32_t number);

// `stored` reads the field, if a table holds it as it is. These add the rest.
Field animation_field(std::uint32_t number, Field stored);
Field crowd_field(std::uint32_t number, Field stored);

}  // namespace throng::engine
