#include <gmock/gmock.h>

#include <sstream>

#include "tools/ladder/ladder_table.h"

namespace throng::bench {
namespace {

TEST(Ladder, FailsWhenTwoRungsEndInDifferentStates) {
  std::vector<Outcome> runs{
      {"a", "jolt", 1, 1, 1, {}}, {"a", "reference", 1, 1, 1, 7}, {"b", "simd", 1, 1, 1, 8}};
  std::ostringstream out;
  EXPECT_TRUE(hashes_agree(runs, out));
  runs.push_back({"a", "simd", 1, 1, 1, 8});
  EXPECT_FALSE(hashes_agree(runs, out));
  EXPECT_THAT(out.str(), testing::StartsWith("a: simd"));
}

TEST(Ladder, ComparesRungsByTheGeometricMeanOfTheirMedians) {
  std::ostringstream out;
  print_table({{"a", "reference", 200, 1, 1, 7},
               {"a", "reference", 1, 1, 1, 7},
               {"a", "reference", 900, 1, 1, 7},
               {"a", "simd", 100, 1, 1, 7},
               {"b", "reference", 80, 1, 1, 7},
               {"b", "simd", 10, 1, 1, 7}},
              out);
  EXPECT_THAT(out.str(), testing::HasSubstr("| 4.00 | 1.00 |"));
}

}  // namespace
}  // namespace throng::bench
