// This program's own heap, which fails on demand. It stands behind every operator new, the allocators of
// TBB's tasks and, without a sanitizer, posix_memalign, which is Embree's.
#pragma once

#include <cstdint>

namespace throng::test {

// Allocations fail during its life.
class Shortage {
 public:
  static constexpr std::int64_t kNoEnd = INT64_MAX;
  struct Plan {
    std::int64_t first = kNoEnd, last = kNoEnd;  // counted from 0; Embree is spared
    std::int64_t spare_bytes = kNoEnd;           // more than are held now; this covers those three as well
    bool only_tbb_tasks = false;
  };

  explicit Shortage(const Plan& plan);
  ~Shortage();
  Shortage(const Shortage&) = delete;
  Shortage& operator=(const Shortage&) = delete;

  // During the last shortage.
  static std::int64_t refusals();
  static std::int64_t refusals_to_dependencies();
};

// From operator new.
std::int64_t allocations_held();

}  // namespace throng::test
