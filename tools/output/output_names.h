// Keeps a command's outputs from replacing its inputs, or each other.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace throng::tools {

// Absolute, and with its links followed, as far as that can be told.
std::filesystem::path resolved(const std::filesystem::path& name);

class OutputNames {
 public:
  void protect(const std::filesystem::path& input) { taken_.insert(resolved(input)); }
  // Refuses a name that is empty or taken.
  void claim(const char* flag, const std::string& file);

 private:
  std::set<std::filesystem::path> taken_;
};

}  // namespace throng::tools
