// It catches damage, not forgery.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "engine/state/hash.h"

namespace throng::engine {

// Four independent chains, each step of which is reversible, so no change to one word goes unnoticed.
inline std::uint64_t checksum(std::span<const std::byte> bytes) {
  std::array<std::uint64_t, 4> chains{1, 2, 3, 4};
  const auto absorb = [&](const std::byte* from, std::size_t size) {
    std::array<std::uint64_t, 4> words{};
    std::memcpy(words.data(), from, size);
    for (std::size_t i = 0; i < chains.size(); ++i)
      chains[i] = std::rotl(chains[i] ^ words[i], 29) * 0x9E3779B97F4A7C15U;
  };
  Hash hash;
  hash.add(std::uint64_t{bytes.size()});
  for (; bytes.size() >= sizeof chains; bytes = bytes.subspan(sizeof chains))
    absorb(bytes.data(), sizeof chains);
  if (!bytes.empty()) absorb(bytes.data(), bytes.size());
  hash.add(chains);
  return hash.bits();
}

}  // namespace throng::engine
