// Changes to single bytes seldom turn one number in a text into another that matters, so this does it whole.

#include <algorithm>
#include <array>
#include <string>

#include "simd/splitmix.h"
#include "tests/fuzz/readers/sandbox.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  constexpr std::array kNumbers{"0",          "1",          "2",          "3",
                                "4",          "7",          "-1",         "-0.0",
                                "0.5",        "0.01",       "1e-6",       "1e-40",
                                "5e-324",     "31",         "90",         "255",
                                "-300",       "1000",       "4097",       "65536",
                                "1e5",        "1e6",        "-1e6",       "1e7",
                                "100000000",  "1e9",        "-1e9",       "2147483647",
                                "2147483648", "4294967295", "4294967296", "18446744073709551615",
                                "1e39",       "1e308",      "-1e308"};
  constexpr const char* kOfANumber = "0123456789.-";
  throng::Random random(seed);
  const auto below = [&](std::size_t count) {
    return static_cast<std::size_t>(random.between(0, static_cast<double>(count)));
  };
  std::string text(throng::fuzz::bytes_of(data, size));
  const std::size_t start = text.find_first_of(kOfANumber, text.find_first_not_of(kOfANumber, below(size)));
  if (start == std::string::npos || below(3) != 0) return LLVMFuzzerMutate(data, size, most);
  text.replace(start, text.find_first_not_of(kOfANumber, start) - start, kNumbers[below(kNumbers.size())]);
  text.resize(std::min(text.size(), most));
  std::ranges::copy(text, data);
  return text.size();
}
