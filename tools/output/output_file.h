#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace throng::tools {

bool is_standard_output(const std::filesystem::path& path);

// Written under another name until finish(), so that a failed run leaves an earlier file as it was.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void write(std::string_view text);

  // kToDisk waits for the bytes before the file takes its name, so that not even a power cut leaves half of
  // it.
  enum class Sync { kNo, kToDisk };
  // The part of finish() that needs room on the disk. Files that belong together are all closed first.
  void close(Sync sync = Sync::kNo);
  void finish(Sync sync = Sync::kNo);

 private:
  void check() const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // where any links lead
  std::filesystem::path draft_;   // empty for a pipe or a device, which is written directly
  std::ofstream stream_;
};

}  // namespace throng::tools
