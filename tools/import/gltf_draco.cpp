#include "tools/import/gltf_draco.h"

#include <draco/compression/decode.h>
#include <tiny_gltf.h>

#include "tools/messages.h"

namespace throng::tools {
namespace {

// 0 for one that glTF lacks.
int component_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default: return 0;
  }
}

}  // namespace

DracoMesh decode_draco(std::span<const unsigned char> bytes, std::uint32_t position_id,
                       const std::string& place) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok())
    throw BadInput(place,
                   "its Draco data is damaged or cut short: " + printable(decoded.status().error_msg()));
  const draco::Mesh& mesh = *decoded.value();
  const draco::PointAttribute* positions = mesh.GetAttributeByUniqueId(position_id);
  if (positions == nullptr || positions->num_components() != 3 || component_of(positions->data_type()) == 0)
    throw BadInput(place, "its Draco data has no positions with the id " + std::to_string(position_id));

  DracoMesh plain{{}, mesh.num_points(), component_of(positions->data_type()), {}};
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    if (positions->mapped_index(point).value() >= positions->size())
      throw BadInput(place, "its Draco data is damaged");
    const std::uint8_t* first = positions->GetAddressOfMappedIndex(point);
    plain.positions.insert(plain.positions.end(), first, first + positions->byte_stride());
  }
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) {
      for (int shift = 0; shift < 32; shift += 8)
        plain.corners.push_back(static_cast<unsigned char>(corner.value() >> shift));
    }
  }
  return plain;
}

}  // namespace throng::tools
