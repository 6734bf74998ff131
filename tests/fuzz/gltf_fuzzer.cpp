// Text or GLB, beside a buffer called square.bin.

#include <array>

#include "tests/fuzz/readers/sandbox.h"

namespace {

using namespace throng::fuzz;
using namespace std::string_view_literals;

// A buffer's path is always put after the file's folder, so only two dots could leave that.
bool may_spell_two_dots(std::string_view bytes) {
  for (const std::string_view part : {".."sv, ".\0."sv, "%"sv, "\\u"sv, "\\\0u"sv}) {
    if (bytes.find(part) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::array<float, 12> kSquare{0, 0, 0, 0, 0, 9, 9, 0, 0, 9, 0, 9};
  static const std::string buffer =
      write_file("square.bin", {reinterpret_cast<const char*>(kSquare.data()), sizeof kSquare});
  if (!may_spell_two_dots(bytes_of(data, size))) inspect_level("level.gltf", bytes_of(data, size));
  return 0;
}
