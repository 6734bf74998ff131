#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace throng::tools {

// Written under another name until finish(), so that a failed run leaves an earlier file as it was.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);
  // kToDisk waits for the bytes before the file takes its name, so that not even a power cut leaves half of
  // it.
  enum class Sync { kNo, kToDisk };
  void finish(Sync sync = Sync::kNo);

 private:
  void check() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;  // empty for a link, a pipe or a device, which is written directly
  std::ofstream stream_;
};

}  // namespace throng::tools
