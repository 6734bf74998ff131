#include "tools/scenario/json_node.h"

#include <throng/throng.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>

#include "tools/import/json_text.h"
#include "tools/import/text_file.h"

namespace throng::tools {
namespace {

using Json = nlohmann::json;

std::string description_of(const Json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return "a list of " + std::to_string(value.size());
  return value.is_string() ? "the text " + in_quotes(value.get<std::string>()) : value.dump();
}

std::string advice_on_missing(const std::filesystem::path& path) {
  if (path.string().find_first_of("\b\f\n\r\t") != std::string::npos)
    return R"(; in a path, write / or \\ for each \)";
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::absolute(path, ignored).parent_path();
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (lower_case(name) == lower_case(path.filename().string()))
      return "; did you mean " + in_quotes(name) + "?";
  }
  return "";
}

}  // namespace

struct JsonNode::Document {
  std::filesystem::path file;
  Json root;
  mutable std::vector<std::filesystem::path> files_named{};
};

JsonNode::JsonNode(std::shared_ptr<const Document> document, const Json& value, std::string route)
    : document_(std::move(document)), value_(&value), route_(std::move(route)) {}

JsonNode JsonNode::read(const std::filesystem::path& file) {
  return parse(read_text_file(file, kScenarioFileLimit), file);
}

JsonNode JsonNode::parse(const std::string& text, const std::filesystem::path& file) {
  Json root = parse_json(text, file.string());
  if (root.is_object()) root.erase("$schema");
  const auto document = std::make_shared<const Document>(Document{file, std::move(root)});
  return {document, document->root, ""};
}

std::string JsonNode::place() const {
  return document_->file.string() + (route_.empty() ? "" : ": " + route_);
}

void JsonNode::refuse(const std::string& cause) const { throw BadInput(place(), cause); }

void JsonNode::expect(bool holds, const std::string& wanted) const {
  if (!holds) refuse("must be " + wanted + ", but is " + description_of(*value_));
}

std::string JsonNode::dump() const { return value_->dump(); }

bool JsonNode::is_null() const { return value_->is_null(); }
bool JsonNode::is_number() const { return value_->is_number(); }
bool JsonNode::is_text() const { return value_->is_string(); }
bool JsonNode::is_list() const { return value_->is_array(); }

void JsonNode::allow_keys(std::span<const std::string_view> known) const {
  for (const std::string& key : keys()) {
    if (std::ranges::find(known, key) == known.end()) throw UnknownKey(place(), key, known);
  }
}

std::vector<std::string> JsonNode::keys() const {
  expect(value_->is_object(), "an object, {...}");
  std::vector<std::string> names;
  for (const auto& member : value_->items()) names.push_back(member.key());
  return names;
}

std::optional<JsonNode> JsonNode::find(const std::string& key) const {
  expect(value_->is_object(), "an object, {...}");
  const auto found = value_->find(key);
  if (found == value_->end()) return std::nullopt;
  return JsonNode(document_, *found, route_to(route_, key));
}

JsonNode JsonNode::require(const std::string& key) const {
  std::optional<JsonNode> found = find(key);
  if (!found) refuse("the key " + in_quotes(key) + " is missing");
  return *std::move(found);
}

std::vector<JsonNode> JsonNode::elements() const {
  expect(value_->is_array(), "a list, [...]");
  std::vector<JsonNode> nodes;
  for (const Json& element : *value_)
    nodes.push_back({document_, element, route_ + "[" + std::to_string(nodes.size()) + "]"});
  return nodes;
}

std::vector<JsonNode> JsonNode::elements_of(const std::string& key) const {
  const std::optional<JsonNode> list = find(key);
  return list ? list->elements() : std::vector<JsonNode>{};
}

bool JsonNode::boolean() const {
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::string JsonNode::text() const {
  expect(value_->is_string(), "text in quotes");
  return value_->get<std::string>();
}

std::string JsonNode::name() const {
  const auto is_control = [](unsigned char byte) {
    return std::iscntrl(byte) != 0 && std::isspace(byte) == 0;
  };
  std::string letters = text();
  expect(!letters.empty() && std::ranges::none_of(letters, is_control),
         "a name, which is not empty and has no control characters");
  return letters;
}

double JsonNode::number(double least, double most) const {
  expect(is_number(), "a number");
  const auto value = value_->get<double>();
  if (value < least || value > most) expect(false, "from " + number_text(least) + " to " + number_text(most));
  return value;
}

std::uint64_t JsonNode::whole_number(std::uint64_t most) const {
  constexpr double kLargestExact = 0x1p53;
  const double value = is_number() ? value_->get<double>() : -1;
  const bool is_whole =
      value_->is_number_unsigned() || (value >= 0 && value <= kLargestExact && value == std::floor(value));
  expect(is_whole && value_->get<std::uint64_t>() <= most,
         "a whole number from 0 to " + std::to_string(most));
  return value_->get<std::uint64_t>();
}

double JsonNode::degrees() const { return number(-THRONG_MAX_ANGLE, THRONG_MAX_ANGLE); }

std::int32_t JsonNode::integer() const {
  const double value = number(INT32_MIN, INT32_MAX);
  expect(value == std::floor(value), "a whole number");
  return static_cast<std::int32_t>(value);
}

std::size_t JsonNode::one_of(std::string_view kind, std::span<const std::string_view> words) const {
  const auto found = std::ranges::find(words, text());
  if (found == words.end()) refuse(unknown_word(kind, text(), words));
  return static_cast<std::size_t>(found - words.begin());
}

void JsonNode::read_float(const std::string& key, float& value, double least, double most) const {
  if (const auto node = find(key)) value = static_cast<float>(node->number(least, most));
}

Vec3d JsonNode::vector(double most) const {
  expect(value_->is_array() && value_->size() == 3, "three numbers, [x, y, z]");
  const std::vector<JsonNode> xyz = elements();
  return {xyz[0].number(-most, most), xyz[1].number(-most, most), xyz[2].number(-most, most)};
}

Bounds JsonNode::box() const {
  expect(value_->is_array() && value_->size() == 2, "two corners, [[x, y, z], [x, y, z]]");
  const std::vector<JsonNode> corners = elements();
  const Vec3d first = corners[0].vector(THRONG_MAX_COORDINATE);
  const Vec3d second = corners[1].vector(THRONG_MAX_COORDINATE);
  return {min(first, second), max(first, second)};
}

std::filesystem::path JsonNode::possible_path() const {
  std::string name = text();
  expect(!name.empty() && name.find('\0') == std::string::npos, "the name of a file");
  std::error_code ignored;
  const std::filesystem::path folder = document_->file.parent_path();
  // A scenario written on Windows.
  if (!std::filesystem::exists(folder / name, ignored)) std::ranges::replace(name, '\\', '/');
  return folder / name;
}

std::filesystem::path JsonNode::path() const {
  const std::filesystem::path file = possible_path();
  std::error_code ignored;
  if (std::filesystem::exists(file, ignored)) return document_->files_named.emplace_back(file);
  refuse("there is no file " + printable(file.string()) + advice_on_missing(file));
}

std::vector<std::filesystem::path> JsonNode::files_named() const { return document_->files_named; }

Axes JsonNode::axes() const {
  Axes axes;
  if (const auto units = find("units")) axes.set_units(units->text(), units->place());
  if (const auto up = find("up")) axes.set_up(up->text(), up->place());
  return axes;
}

}  // namespace throng::tools
