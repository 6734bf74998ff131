// A PNG heightfield, a WKT floor plan or a spawn file, by the first byte.

#include <zlib.h>

#include "tests/fuzz/readers/sandbox.h"
#include "tools/import/bytes.h"
#include "tools/import/spawn_file.h"

namespace {

using namespace throng;

// After the signature, each chunk is a length, a kind, data, and a checksum of those last two.
std::string with_right_checksums(std::string png) {
  for (std::size_t at = 8; at + 12 <= png.size();) {
    const std::size_t length = tools::number_at<std::uint32_t>(&png[at], std::endian::big);
    if (length > png.size() - at - 12) break;
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(&png[at + 4]), length + 4);
    at += length + 8;
    for (int shift = 24; shift >= 0; shift -= 8) png[at++] = static_cast<char>(checksum >> shift);
  }
  return png;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes = fuzz::bytes_of(data, size);
  if (bytes.starts_with('\x89')) {
    fuzz::inspect_level("level.png", with_right_checksums(std::string(bytes)));
  } else if (bytes.starts_with('W')) {
    fuzz::inspect_level("level.wkt", bytes.substr(1));
  } else {
    fuzz::attempt([&] { tools::read_spawn_file(fuzz::write_file("places.txt", bytes), {}); });
  }
  return 0;
}
