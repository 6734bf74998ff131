// A glTF file's structure and numbers, behind checks that tinygltf leaves to its caller.
#pragma once

#include <tiny_gltf.h>

#include <filesystem>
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
  [[nodiscard]] std::vector<double> read(const Run& run, const std::string& place) const;

  std::string file_;
  tinygltf::Model model_;
  std::size_t buffer_bytes_ = 0;
};

}  // namespace throng::tools
