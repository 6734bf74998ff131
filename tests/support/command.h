// Runs the throng command in a folder of its own.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vector>

namespace throng::test {

class CommandTest : public testing::Test {
 protected:
  struct Result {
    int status;
    std::string out, err;
  };

  void SetUp() override;
  void TearDown() override;

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& bytes);
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> lines(const std::string& name) const;

  // `arguments` go through the shell.
  Result command(const std::string& arguments) { return command_through("'" THRONG_COMMAND "'", arguments); }
  Result command_through(const std::string& program, const std::string& arguments);
  // Later commands run under `ulimit` with these options.
  void cap(const std::string& options) { caps_ += "ulimit " + options + " && "; }

  // It exits with status 2 and one line that holds `words`.
  testing::AssertionResult refuses(const std::string& arguments, const std::string& words);
  testing::AssertionResult refuses_scenario(const std::string& json, const std::string& words);

 private:
  std::filesystem::path folder_;
  std::string caps_;
};

}  // namespace throng::test
