// Version 1 of the attribute stream of KHR_meshopt_compression. Debian 12's meshoptimizer has only version 0.
#pragma once

#include <span>

namespace throng::tools {

// The stream's first byte.
inline constexpr unsigned char kMeshoptAttributesV1 = 0xA1;

// Fills `plain` with elements of `stride` bytes, a multiple of 4 up to 256. False if the stream is damaged.
bool decode_meshopt_attributes_v1(std::span<const unsigned char> stream, std::size_t stride,
                                  std::span<unsigned char> plain);

}  // namespace throng::tools
