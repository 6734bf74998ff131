#include "tools/output/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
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

// It stops at a link in /proc, such as /dev/stdout leads to, which stands for a file that is open already.
std::filesystem::path follow_links(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int i = 0; i < kMostLinks && std::filesystem::is_symlink(path, ignored); ++i) {
    const auto folder = std::filesystem::canonical(std::filesystem::absolute(path).parent_path());
    if (folder.string().starts_with("/proc/")) break;
    path = folder / std::filesystem::read_symlink(path);
  }
  return path;
}

}  // namespace

bool is_standard_output(const std::filesystem::path& path) {
  struct stat named {
  }, output{};
  return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
         named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

OutputFile::OutputFile(const std::filesystem::path& path) : path_(path), target_(follow_links(path)) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::symlink_status(target_, ignored);
  if (!std::filesystem::exists(status) || std::filesystem::is_regular_file(status))
    draft_ = target_.string() + "." + std::to_string(getpid()) + ".part";
  // Standard output may be a log that already holds something.
  stream_.open(draft_.empty() ? path_ : draft_,
               std::ios::binary | (draft_.empty() ? std::ios::app : std::ios::out));
  if (!stream_ && errno != ENOSPC && errno != EDQUOT)
    throw BadInput(path.string(), "cannot be written: " + std::generic_category().message(errno));
  check();
  if (std::filesystem::is_regular_file(status))
    std::filesystem::permissions(draft_, status.permissions(), ignored);
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!draft_.empty()) std::filesystem::remove(draft_, ignored);
}

void OutputFile::write(std::string_view text) {
  stream_.write(text.data(), std::ssize(text));
  check();
}

void OutputFile::close(Sync sync) {
  stream_.close();
  if (stream_ && sync == Sync::kToDisk && !draft_.empty() && !reach_disk(draft_))
    stream_.setstate(std::ios::badbit);
  check();
}

void OutputFile::finish(Sync sync) {
  if (stream_.is_open()) close(sync);
  check();
  if (!draft_.empty()) std::filesystem::rename(draft_, target_);
  draft_.clear();
}

void OutputFile::check() const {
  if (!stream_)
    throw std::system_error(errno, std::generic_category(), path_.string() + ": cannot be written");
}

}  // namespace throng::tools
