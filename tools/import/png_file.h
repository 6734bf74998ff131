#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace throng::tools {

// Row by row from the top.
struct GreyImage {
  std::uint32_t columns = 0, rows = 0;
  std::vector<float> greys;  // from 0 for black to 1 for white, as stored: no gamma is applied
  std::vector<bool> is_transparent;
};

// Of any bit depth. A colour image is accepted only if every visible pixel is grey.
GreyImage read_png_file(const std::filesystem::path& path);

}  // namespace throng::tools
