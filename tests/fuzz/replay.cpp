// Stands in for libFuzzer's main: gives each file that is named to the target, once.

#include <cstdint>
#include <fstream>
#include <iostream>
#include <iterator>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    std::ifstream file(argv[i], std::ios::binary);
    if (!file) {
      std::cerr << "Cannot read " << argv[i] << '\n';
      return 1;
    }
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    std::cerr << "Running " << argv[i] << '\n';
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
  }
}
