// A hash of values, member by member, so that it does not depend on how they are laid out.
#pragma once

#include <cstdint>
#include <cstring>
#include <tuple>
#include <vector>

namespace throng::engine {

class Hash {
 public:
  // A type with padding must list its members.
  template <class T>
  void add(const T& value) {
    if constexpr (requires { T::members(value); }) {
      std::apply([&](const auto&... members) { (add(members), ...); }, T::members(value));
    } else {
      std::uint64_t words[(sizeof(T) + 7) / 8] = {};
      std::memcpy(words, &value, sizeof(T));
      for (const std::uint64_t word : words) bits_ = scramble(bits_ ^ word) + 1;
    }
  }
  template <class T>
  void add(const std::vector<T>& values) {
    for (const T& value : values) add(value);
  }

  template <class... Values>
  void add_each(const Values&... values) {
    (add(values), ...);
  }

  [[nodiscard]] std::uint64_t bits() const { return bits_; }

 private:
  // MurmurHash3's finaliser: every input bit reaches every output bit.
  static std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ bits >> 33) * 0xFF51AFD7ED558CCDU;
    bits = (bits ^ bits >> 33) * 0xC4CEB9FE1A85EC53U;
    return bits ^ bits >> 33;
  }

  std::uint64_t bits_ = 0;
};

}  // namespace throng::engine
