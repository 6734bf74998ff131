#include "tools/import/spawn_file.h"

#include <algorithm>

#include "tools/import/text_file.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

using Fields = std::vector<std::string>;

// Commas or semicolons part the fields only where that gives three single words, so "1,5 2,5 0" is never
// taken for a list.
Fields fields_of(const std::vector<std::string_view>& words) {
  std::string line;
  for (const std::string_view word : words) line.append(word).push_back(' ');
  std::erase(line, '"');
  for (const char separator : {';', ','}) {
    Fields fields;
    for (std::size_t at = 0; at <= line.size();) {
      const std::size_t end = std::min(line.find(separator, at), line.size());
      std::string field = line.substr(at, end - at);
      field.erase(field.find_last_not_of(' ') + 1).erase(0, field.find_first_not_of(' '));
      fields.push_back(std::move(field));
      at = end + 1;
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    const auto is_word = [](const std::string& field) { return field.find(' ') == std::string::npos; };
    if (fields.empty() || (fields.size() == 3 && std::ranges::all_of(fields, is_word))) return fields;
  }
  return {words.begin(), words.end()};
}

bool is_header(const Fields& fields) {
  return fields.size() == 3 && lower_case(fields[0]) == "x" && lower_case(fields[1]) == "y" &&
         lower_case(fields[2]) == "z";
}

}  // namespace

std::vector<Vec3d> read_spawn_file(const std::filesystem::path& path, const Axes& axes) {
  const std::string text = read_text_file(path);
  std::vector<Vec3d> places;
  for (WordLines lines(text, path.string()); lines.next();) {
    const Fields fields = fields_of(lines.words());
    if (fields.empty() || (places.empty() && is_header(fields))) continue;
    std::vector<double> xyz;
    for (const std::string& field : fields) xyz.push_back(lines.number_in(field));
    if (xyz.size() != 3) {
      throw BadInput(lines.place(),
                     "a place is three numbers, \"x y z\", but this has " + std::to_string(xyz.size()));
    }
    places.push_back(axes.convert({xyz[0], xyz[1], xyz[2]}));
  }
  return places;
}

}  // namespace throng::tools
