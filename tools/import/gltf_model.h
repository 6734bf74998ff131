// A glTF file's structure and numbers, decompressed, and behind checks that tinygltf leaves to its caller.
#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/messages.h"

namespace throng::tools {

class GltfModel {
 public:
  explicit GltfModel(const std::filesystem::path& path);

  const tinygltf::Model* operator->() const { return &model_; }

  // `place` is such as "nodes[3]".
  [[noreturn]] void refuse(const std::string& place, const std::string& cause) const {
    throw BadInput(file_ + ": " + place, cause);
  }

  // Item `index` of the list called `name`.
  template <class Item>
  const Item& item(const std::vector<Item>& list, const std::string& name, int index) const {
    if (index < 0 || index >= std::ssize(list))
      refuse(name + "[" + std::to_string(index) + "]", "is referred to, but does not exist");
    return list[static_cast<std::size_t>(index)];
  }

  // How many elements an accessor has. It is within the limit of vertices.
  [[nodiscard]] std::size_t count_of(int accessor) const;
  // An accessor's elements, which must have `width` numbers each, one after another.
  [[nodiscard]] std::vector<double> numbers(int accessor, std::size_t width) const;

 private:
  struct Run {
    int view;
    std::size_t offset, count, width;
    int component;
    bool is_normalised;
  };
  using Bytes = std::span<const unsigned char>;

  [[nodiscard]] std::vector<double> read(const Run& run, const std::string& place) const;
  [[nodiscard]] Bytes slice(int buffer, std::size_t offset, std::size_t length,
                            const std::string& place) const;
  [[nodiscard]] Bytes bytes_of(int view, const std::string& place) const;
  // A member of an extension.
  [[nodiscard]] int whole_number(const tinygltf::Value& owner, const char* key,
                                 const std::string& place) const;
  void count_decoded(std::size_t bytes, const std::string& place) const;
  // Makes it a plain list of triangles.
  void expand_draco(tinygltf::Primitive& primitive, const std::string& place);
  // With a buffer and a view of its own.
  int add_accessor(tinygltf::Accessor accessor, std::vector<unsigned char> bytes, const std::string& place);

  std::string file_;
  tinygltf::Model model_;
  std::size_t buffer_bytes_ = 0;
  // A meshopt view is decoded when it is first read, so those of normals and colours never are.
  mutable std::map<int, std::vector<unsigned char>> decoded_views_;
  mutable std::size_t decoded_bytes_ = 0;
};

}  // namespace throng::tools
