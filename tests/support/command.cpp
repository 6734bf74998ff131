#include "tests/support/command.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace throng::test {

void CommandTest::SetUp() {
  std::string name = (std::filesystem::temp_directory_path() / "throng-test-XXXXXX").string();
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  folder_ = name;
}

void CommandTest::TearDown() { std::filesystem::remove_all(folder_); }

std::filesystem::path CommandTest::write(const std::string& name, const std::string& bytes) {
  std::filesystem::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

std::string CommandTest::read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> CommandTest::lines(const std::string& name) const {
  std::vector<std::string> all;
  std::ifstream file(path(name));
  for (std::string line; std::getline(file, line);) all.push_back(line);
  return all;
}

CommandTest::Result CommandTest::command_through(const std::string& program, const std::string& arguments) {
  const std::string line =
      "cd '" + folder_.string() + "' && " + caps_ + program + " >.out 2>.err " + arguments;
  const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe): tests run one at a time
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

testing::AssertionResult CommandTest::refuses(const std::string& arguments, const std::string& words) {
  const Result result = command(arguments);
  if (result.status == 2 && std::ranges::count(result.err, '\n') == 1 &&
      result.err.find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << result.status << ": " << result.err;
}

testing::AssertionResult CommandTest::refuses_scenario(const std::string& json, const std::string& words) {
  write("s.json", json);
  return refuses("run s.json", words);
}

}  // namespace throng::test
