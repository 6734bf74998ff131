// Makes one call while memory is short, in a yard of its own, and compares that with yards that never were.
#pragma once

#include <functional>
#include <optional>

#include "tests/allocation/heap.h"
#include "tests/support/stage.h"
#include "tests/support/yard.h"

namespace throng::test {

struct Subject : Yard {
  using Yard::Yard;

  std::vector<std::byte> bytes;
  std::vector<throng_character> crowd;
  throng_link link{};
  throng_area area{};
  throng_gate gate{};
  World neighbour;
  // What the call gives back. It is there beforehand, so that only the library allocates.
  std::array<std::uint64_t, 64> output{};

  template <class T>
  T& out() {
    static_assert(sizeof(T) <= sizeof output);
    return *new (output.data()) T{};
  }
};

struct Call {
  const char* name;
  std::function<Status(Subject&)> make;
  std::function<void(Subject&)> prepare = [](Subject& /*yard*/) {};
  throng_world_def world = one_thread();
  bool allocates = true;  // if not, it must succeed with no memory at all
};

inline void PrintTo(const Call& call, std::ostream* out) {
  *out << call.name;
}  // NOLINT(readability-identifier-naming): GoogleTest's

class Trial {
 public:
  explicit Trial(Call call);

  // The call must succeed or run out of memory. If it ran out, the yard must be as it was, and go on as if
  // the call were never made, or if `retries`, as if it had not failed. Nothing may leak.
  [[nodiscard]] testing::AssertionResult survives(const Shortage::Plan& plan, bool retries);
  // Of those so far.
  [[nodiscard]] int failures() const { return failures_; }

 private:
  const char* fault_under(const Shortage::Plan& plan, bool retries);

  Call call_;
  std::uint64_t before_ = 0, future_without_ = 0, future_with_ = 0;
  int failures_ = 0;
};

// Every call of the API that allocates in a world, in each of the states that make it allocate differently.
// With them are some that might be expected to, and must not.
std::vector<Call> allocating_calls();

}  // namespace throng::test
