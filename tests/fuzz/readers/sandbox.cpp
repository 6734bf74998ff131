#include "tests/fuzz/readers/sandbox.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tools/inspect.h"
#include "tools/messages.h"

namespace throng::fuzz {
namespace {

struct Folder {
  Folder() {
    if (mkdtemp(path.data()) == nullptr) throw std::runtime_error("cannot make " + path);
  }
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::string path = (std::filesystem::temp_directory_path() / "throng-fuzz-XXXXXX").string();
};

}  // namespace

std::string write_file(const std::string& name, std::string_view bytes) {
  static const Folder folder;
  std::string path = folder.path + "/" + name;
  // Some file systems go to the disk when a file is truncated.
  std::filesystem::remove(path);
  if (!std::ofstream(path, std::ios::binary).write(bytes.data(), std::ssize(bytes)).flush())
    throw std::runtime_error("cannot write " + path);
  return path;
}

void attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const tools::BadInput& refusal) {
    const std::string_view message = refusal.what();
    if (std::ranges::any_of(message, [](unsigned char letter) { return std::iscntrl(letter) != 0; })) throw;
  }
}

void inspect_level(const std::string& name, std::string_view bytes) {
  attempt([&] { tools::inspect({write_file(name, bytes), {}, bytes.size() % 2 == 0}); });
}

}  // namespace throng::fuzz
