// A value in a JSON file that knows its own place, so that every refusal can name it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/import/axes.h"
#include "tools/messages.h"
#include "tools/scenario/mesh.h"

namespace throng::tools {

struct UnknownKey : BadInput {
  UnknownKey(const std::string& place, std::string_view key, std::span<const std::string_view> allowed)
      : BadInput(place, unknown_word("key", key, allowed)), known(allowed.begin(), allowed.end()) {}

  std::vector<std::string> known;
};

class JsonNode {
 public:
  // Comments are allowed, and so is a "$schema" for editors.
  static JsonNode read(const std::filesystem::path& file);
  // As if `file` held `text`.
  static JsonNode parse(const std::string& text, const std::filesystem::path& file);

  // Such as "town.json: crowds[0].count".
  [[nodiscard]] std::string place() const;
  // Such as "crowds[0].count".
  [[nodiscard]] const std::string& route() const { return route_; }
  [[noreturn]] void refuse(const std::string& cause) const;

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_list() const;
  // As JSON, with its keys in order and no blanks.
  [[nodiscard]] std::string dump() const;

  // The rest refuse a value of the wrong kind.
  void allow_keys(std::span<const std::string_view> known) const;
  void allow_keys(std::initializer_list<std::string_view> known) const {
    allow_keys({known.begin(), known.size()});
  }
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::optional<JsonNode> find(const std::string& key) const;
  [[nodiscard]] JsonNode require(const std::string& key) const;

  [[nodiscard]] std::vector<JsonNode> elements() const;
  // Those of a list that may be absent.
  [[nodiscard]] std::vector<JsonNode> elements_of(const std::string& key) const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string text() const;
  // Text that a table can show.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] std::uint64_t whole_number(std::uint64_t most) const;
  [[nodiscard]] double degrees() const;
  [[nodiscard]] std::int32_t integer() const;
  // The place in `words` of this text. `kind` says what they are.
  [[nodiscard]] std::size_t one_of(std::string_view kind, std::span<const std::string_view> words) const;
  // Leaves `value` alone if the key is absent.
  void read_float(const std::string& key, float& value, double least, double most) const;
  // [x, y, z], each within `most` of zero.
  [[nodiscard]] Vec3d vector(double most) const;
  // Two opposite corners.
  [[nodiscard]] Bounds box() const;
  // Relative to the file's folder.
  [[nodiscard]] std::filesystem::path path() const;
  // The same, of a file that need not exist yet.
  [[nodiscard]] std::filesystem::path possible_path() const;
  // Every path() of this document so far.
  [[nodiscard]] std::vector<std::filesystem::path> files_named() const;
  // From this object's `units` and `up`.
  [[nodiscard]] Axes axes() const;

 private:
  struct Document;
  JsonNode(std::shared_ptr<const Document> document, const nlohmann::json& value, std::string route);
  void expect(bool holds, const std::string& wanted) const;

  std::shared_ptr<const Document> document_;
  const nlohmann::json* value_;
  std::string route_;
};

}  // namespace throng::tools
