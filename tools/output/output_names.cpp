#include "tools/output/output_names.h"

#include "tools/messages.h"

namespace throng::tools {

std::filesystem::path resolved(const std::filesystem::path& name) {
  std::error_code unknown;
  const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(name, unknown), unknown);
  return unknown ? name : path;
}

void OutputNames::claim(const char* flag, const std::string& file) {
  if (file.empty()) throw BadInput(flag, "needs a file name");
  if (!taken_.insert(resolved(file)).second) throw BadInput(flag, "would overwrite " + file);
}

}  // namespace throng::tools
