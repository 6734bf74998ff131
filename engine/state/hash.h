// The hash of states, of what the host has set up, and of snapshots, whose format it is part of. It takes
// values member by member, so it does not depend on how they are laid out. It catches damage, not forgery.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <tuple>
#include <vector>

namespace throng::engine {

// Not std::size_t where that has 32 bits, since hashes and snapshots are the same on every platform.
template <class T>
inline constexpr bool kHasOneWidth = sizeof(T) == 8 || !std::is_same_v<std::remove_const_t<T>, unsigned long>;

class Hash {
 public:
  // A type with padding must list its members.
  template <class T>
  void add(const T& value) {
    if constexpr (requires { T::members(value); }) {
      std::apply([&](const auto&... members) { (add(members), ...); }, T::members(value));
    } else {
      static_assert(kHasOneWidth<T>);
      std::uint64_t words[(sizeof(T) + 7) / 8] = {};
      std::memcpy(words, &value, sizeof(T));
      for (const std::uint64_t word : words) bits_ = scramble(bits_ ^ word) + 1;
    }
  }
  template <class T, class Allocator>
  void add(const std::vector<T, Allocator>& values) {
    for (const T& value : values) add(value);
  }

  template <class... Values>
  void add_each(const Values&... values) {
    (add(values), ...);
  }

  [[nodiscard]] std::uint64_t bits() const { return bits_; }

  template <class... Values>
  static std::uint64_t of_each(const Values&... values) {
    Hash hash;
    hash.add_each(values...);
    return hash.bits();
  }

  // Bytes in bulk are first folded into four chains. Each step is reversible, so no change to one word is
  // lost.
  static std::uint64_t of(std::span<const std::byte> bytes) {
    std::array<std::uint64_t, 4> chains{1, 2, 3, 4};
    const auto fold = [&](const std::byte* from, std::size_t size) {
      std::array<std::uint64_t, 4> words{};
      std::memcpy(words.data(), from, size);
      for (std::size_t i = 0; i < chains.size(); ++i)
        chains[i] = std::rotl(chains[i] ^ words[i], 29) * 0x9E3779B97F4A7C15U;
    };
    Hash hash;
    hash.add(std::uint64_t{bytes.size()});
    for (; bytes.size() >= sizeof chains; bytes = bytes.subspan(sizeof chains))
      fold(bytes.data(), sizeof chains);
    if (!bytes.empty()) fold(bytes.data(), bytes.size());
    hash.add(chains);
    return hash.bits();
  }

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
