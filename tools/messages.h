// Faults in what the user gave us, and the words for them.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "simd/vector.h"

namespace throng::tools {

// The command exits with status 2. `place` names the file and where in it.
class BadInput : public std::runtime_error {
 public:
  BadInput(const std::string& place, const std::string& cause) : std::runtime_error(place + ": " + cause) {}
};

// Why a command ends, and its exit status.
class Failure : public std::runtime_error {
 public:
  static constexpr int kOther = 1, kBadInput = 2;

  Failure(int exit_status, const std::string& message) : std::runtime_error(message), status(exit_status) {}
  // Of what is being thrown.
  static Failure current();

  int status;
};

// Cut short if long, and with control characters spelled out so that they cannot drive a terminal.
std::string printable(std::string_view text, std::size_t longest = 300);

// The same, shorter and in quotes.
std::string in_quotes(std::string_view text);

std::string lower_case(std::string_view text);

std::string number_text(double value);

// With commas between thousands.
std::string count_text(std::size_t count);

// Such as "1 tick" or "1,200 ticks".
std::string counted(std::size_t count, const std::string& noun);

// As [x, y, z], rounded to whole numbers.
std::string point_text(const Vec3d& point);

// Says that `word` is an unknown `kind`, and suggests the nearest of `known`.
std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> known);

}  // namespace throng::tools
