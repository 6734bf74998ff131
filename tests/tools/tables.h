// A fixture for tests that read the tables of people and exits.
#pragma once

#include <map>

#include "tests/tools/journeys.h"

namespace throng::test {

class TableTest : public JourneyTest {
 protected:
  struct Row : std::map<std::string, std::string> {
    [[nodiscard]] double number(const std::string& column) const { return std::stod(at(column)); }
  };

  static constexpr const char* kPedestrians = R"("profiles": {"default": {"preset": "pedestrian"}}, )";

  // No cell may hold a comma or a line break. Quotes are dropped.
  [[nodiscard]] std::vector<Row> table(const std::string& file) const {
    const std::vector<std::string> all = lines(file);
    std::vector<Row> rows(all.size() - 1);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::istringstream columns(all[0]);
      std::istringstream cells(all[i + 1]);
      for (std::string column; std::getline(columns, column, ',');) {
        std::getline(cells, rows[i][column], ',');
        std::erase(rows[i][column], '"');
      }
    }
    return rows;
  }

  // Of s.json, whose summary is left in `summary`.
  std::vector<Row> people(const std::string& flags = "") {
    summary = outcome("--every 1000 --people p.csv " + flags);
    return table("p.csv");
  }

  nlohmann::json summary;
};

}  // namespace throng::test
