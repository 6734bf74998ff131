// A drawing as it comes, and with a layer in each role.

#include "tests/fuzz/readers/sandbox.h"
#include "tools/inspect.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace throng;
  fuzz::inspect_level("level.dxf", fuzz::bytes_of(data, size));
  tools::InspectOptions options{fuzz::write_file("level.dxf", fuzz::bytes_of(data, size)), {}};
  options.import.layers = {{{"W"}, {"F"}, {"E"}, {"S"}}};
  fuzz::attempt([&] { tools::inspect(options); });
  return 0;
}
