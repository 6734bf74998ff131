// The allocators show AddressSanitizer which of their bytes are in use.
#include "jobs/arena.h"

#include <gtest/gtest.h>

#include <cstdint>

#include "jobs/frames.h"

namespace throng::test {
namespace {

TEST(AnArena, KeepsItsAlignmentAndRewindsToAMark) {
  jobs::Arena arena;
  arena.allocate(jobs::Arena::kMostAlignment);
  const jobs::Arena::Mark mark = arena.mark();
  void* first = arena.allocate(jobs::Arena::kMostAlignment);
  for (int i = 0; i < 1000; ++i) {
    const auto address = reinterpret_cast<std::uintptr_t>(arena.allocate(20 * jobs::Arena::kMostAlignment));
    ASSERT_EQ(address % jobs::Arena::kMostAlignment, 0U);
  }
  arena.rewind(mark);
  EXPECT_EQ(arena.allocate(1), first);
}

#ifdef THRONG_POISONS
TEST(AnArena, ShowsTheSanitizerOverrunsAndUseAfterARewind) {
  jobs::Arena arena;
  arena.allocate(1);
  const jobs::Arena::Mark mark = arena.mark();
  auto* bytes = static_cast<volatile char*>(arena.allocate(32));
  arena.allocate(32);
  bytes[31] = 1;
  EXPECT_DEATH(bytes[32] = 1, "use-after-poison");
  arena.rewind(mark);
  EXPECT_DEATH(bytes[0] = 1, "use-after-poison");
}

TEST(AFrame, ShowsTheSanitizerOverrunsAndUseAfterItEnds) {
  jobs::Frames frames;
  auto* first = static_cast<volatile char*>(frames.allocate(48));
  auto* second = static_cast<volatile char*>(frames.allocate(48));
  first[47] = 1;
  second[0] = 1;
  EXPECT_DEATH(first[48] = 1, "use-after-poison");
  jobs::Frames::give_back(const_cast<char*>(first), 48);
  EXPECT_DEATH(first[0] = 1, "use-after-poison");
  frames.reset();
  EXPECT_DEATH(second[0] = 1, "use-after-poison");
}
#endif

}  // namespace
}  // namespace throng::test
