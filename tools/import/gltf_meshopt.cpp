#include "tools/import/gltf_meshopt.h"

#include <meshoptimizer.h>

#include "tools/import/meshopt_attributes.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

// The library asserts these.
bool has_valid_sizes(const MeshoptStream& stream) {
  constexpr std::size_t kWidestElement = 256;
  const std::size_t stride = stream.stride;
  if (stream.mode != "ATTRIBUTES")
    return (stride == 2 || stride == 4) && stream.filter == "NONE" &&
           (stream.mode == "INDICES" || stream.count % 3 == 0);
  if (stream.filter == "OCTAHEDRAL") return stride == 4 || stride == 8;
  if (stream.filter == "QUATERNION") return stride == 8;
  return stride > 0 && stride % 4 == 0 && stride <= kWidestElement;
}

}  // namespace

std::vector<unsigned char> decode_meshopt(const MeshoptStream& stream, const std::string& place) {
  constexpr std::size_t kBestRatio = 1024;  // a byte stands for four zeros in each of a block's 256 elements
  const auto& [bytes, count, stride, mode, filter] = stream;
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = nullptr;
  if (mode == "ATTRIBUTES") decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  // The one other filter is for colours, which are never decoded.
  const auto unfilter = filter == "OCTAHEDRAL"    ? meshopt_decodeFilterOct
                        : filter == "QUATERNION"  ? meshopt_decodeFilterQuat
                        : filter == "EXPONENTIAL" ? meshopt_decodeFilterExp
                                                  : nullptr;
  if (decode == nullptr) throw BadInput(place, in_quotes(mode) + " is not a meshopt mode");
  if (unfilter == nullptr && filter != "NONE")
    throw BadInput(place, in_quotes(filter) + " is not a meshopt filter for geometry");
  if (!has_valid_sizes(stream))
    throw BadInput(place, "its meshopt count or byteStride does not suit its mode and filter");
  if (bytes.empty() || count * stride > kBestRatio * bytes.size())
    throw BadInput(place, "its meshopt data is too short for its count");

  std::vector<unsigned char> plain(count * stride);
  const bool is_sound = mode == "ATTRIBUTES" && bytes[0] == kMeshoptAttributesV1
                            ? decode_meshopt_attributes_v1(bytes, stride, plain)
                            : decode(plain.data(), count, stride, bytes.data(), bytes.size()) == 0;
  if (!is_sound) throw BadInput(place, "its meshopt data is damaged or cut short");
  if (unfilter != nullptr) unfilter(plain.data(), count, stride);
  return plain;
}

}  // namespace throng::tools
