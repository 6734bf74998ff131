#include "tools/import/gltf_buffers.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "tools/import/gltf_meshopt.h"
#include "tools/import/input_file.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

using Json = nlohmann::json;

// Each is a copy, though many may name the same bytes.
void check_lengths(const Json& buffers, const std::string& file) {
  std::size_t index = 0;
  std::uint64_t bytes = 0;
  for (const Json& buffer : buffers) {
    const std::string place = file + ": buffers[" + std::to_string(index++) + "].byteLength";
    if (!buffer.contains("byteLength") || !buffer["byteLength"].is_number_unsigned() ||
        buffer["byteLength"] == 0)
      throw BadInput(place, "must be a whole number above 0");
    require_within(kLevelFileLimit, buffer["byteLength"], place);
    bytes += buffer["byteLength"].get<std::uint64_t>();
    require_within(kLevelFileLimit, bytes, place + ", with those before it");
  }
}

std::string percent_decoded(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const std::string_view digits = uri.substr(i + 1, 2);
    unsigned char byte = 0;
    const bool is_escape = uri[i] == '%' && digits.size() == 2 &&
                           std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    name += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return name;
}

// The first `length` bytes, or all if it has fewer.
std::string bytes_beside(const std::filesystem::path& gltf, const std::string& uri, std::size_t length,
                         const std::string& place) {
  std::string with_spaces = uri;  // as exporters that encode it like a web form mean it
  std::ranges::replace(with_spaces, '+', ' ');
  for (const std::string& name : {uri, with_spaces}) {
    const std::filesystem::path path =
        gltf.parent_path() / std::filesystem::path(percent_decoded(name)).relative_path();
    std::error_code is_no_file;
    const std::uintmax_t size = std::filesystem::file_size(path, is_no_file);
    if (is_no_file) continue;
    require_within(kLevelFileLimit, size, printable(path.string()));
    return size <= length ? read_bytes(path, kLevelFileLimit) : peek_at(path, length);
  }
  throw BadInput(place + ".uri", "there is no file " + in_quotes(percent_decoded(uri)) + " beside it");
}

// A file that only uses the extension, and does not require it, has the plain bytes too.
bool is_placeholder(const Json& root, const Json& buffer, bool has_bytes) {
  return std::ranges::any_of(kMeshoptExtensions, [&](const char* name) {
    const auto lists = [&](const char* key) {
      return root.contains(key) && std::find(root[key].begin(), root[key].end(), name) != root[key].end();
    };
    const Json::json_pointer mark(std::string("/extensions/") + name + "/fallback");
    const bool is_marked = buffer.contains(mark) && buffer[mark] == true;
    return has_bytes ? is_marked && lists("extensionsRequired")
                     : is_marked || lists("extensionsRequired") || lists("extensionsUsed");
  });
}

}  // namespace

std::vector<tinygltf::Buffer> read_gltf_buffers(const Json& root, std::string_view own,
                                                const std::filesystem::path& path) {
  if (!root.contains("buffers")) return {};
  check_lengths(root["buffers"], path.string());
  std::vector<tinygltf::Buffer> buffers;
  for (const Json& buffer : root["buffers"]) {
    const std::string place = path.string() + ": buffers[" + std::to_string(buffers.size()) + "]";
    const std::string uri = buffer.contains("uri") && buffer["uri"].is_string() ? buffer["uri"] : "";
    const std::size_t length = buffer["byteLength"];
    const bool has_bytes = !uri.empty() || (buffers.empty() && !own.empty());
    std::vector<unsigned char>& data = buffers.emplace_back().data;
    if (is_placeholder(root, buffer, has_bytes)) continue;
    if (!has_bytes) throw BadInput(place + ".uri", "is missing; only the first buffer may be a GLB's own");
    if (uri.empty()) {
      data.assign(own.begin(), own.end());
    } else if (std::string kind; uri.starts_with("data:")) {
      if (!tinygltf::DecodeDataURI(&data, kind, uri, 0, false))
        throw BadInput(place + ".uri", "is not application/octet-stream in base64");
    } else {
      const std::string bytes = bytes_beside(path, uri, length, place);
      data.assign(bytes.begin(), bytes.end());
    }
    if (data.size() < length) {
      throw BadInput(place, "is cut short: its byteLength is " + count_text(length) + ", but it holds " +
                                count_text(data.size()));
    }
    data.resize(length);
  }
  return buffers;
}

}  // namespace throng::tools
