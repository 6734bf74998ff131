#include "tools/output/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "tools/messages.h"

namespace throng::tools {
namespace {

bool reach_disk(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool is_synced = fsync(file) == 0;
  return close(file) == 0 && is_synced;
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& path) : path_(path) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::symlink_status(path, ignored);
  if (!std::filesystem::exists(status) || std::filesystem::is_regular_file(status)) {
    draft_ = path.string() + "." + std::to_string(getpid()) + ".part";
  }
  stream_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
  if (!stream_) throw BadInput(path.string(), "cannot be written: " + std::generic_category().message(errno));
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!draft_.empty()) std::filesystem::remove(draft_, ignored);
}

void OutputFile::write(std::string_view text) {
  stream_.write(text.data(), std::ssize(text));
  check();
}

void OutputFile::finish(Sync sync) {
  stream_.close();
  if (stream_ && sync == Sync::kToDisk && !draft_.empty() && !reach_disk(draft_))
    stream_.setstate(std::ios::badbit);
  check();
  if (!draft_.empty()) std::filesystem::rename(draft_, path_);
  draft_.clear();
}

void OutputFile::check() const {
  if (!stream_)
    throw std::system_error(errno, std::generic_category(), path_.string() + ": cannot be written");
}

}  // namespace throng::tools
