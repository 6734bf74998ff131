#include "tests/fuzz/readers/sandbox.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  throng::fuzz::inspect_level("level.obj", throng::fuzz::bytes_of(data, size));
  return 0;
}
