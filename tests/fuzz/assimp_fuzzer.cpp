// Collada or FBX, by the first byte.

#include "tests/fuzz/readers/sandbox.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes = throng::fuzz::bytes_of(data, size);
  throng::fuzz::inspect_level(bytes.starts_with('<') ? "level.dae" : "level.fbx", bytes);
  return 0;
}
