#include "tests/allocation/heap.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <malloc.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <new>
#include <string_view>

#include "tests/support/sanitizers.h"

// NOLINTBEGIN(cppcoreguidelines-no-malloc,cppcoreguidelines-avoid-non-const-global-variables): it is a heap
namespace throng::test {
namespace {

using Count = std::atomic<std::int64_t>;
Count first = Shortage::kNoEnd, last = Shortage::kNoEnd, most_bytes = Shortage::kNoEnd;
Count asked = 0, refused = 0, refused_to_dependencies = 0, held = 0, held_bytes = 0;
std::atomic<bool> only_tbb_tasks = false;

bool is_called_by_a_dependency() {
  std::array<void*, 32> frames{};
  return std::any_of(frames.begin(), frames.begin() + backtrace(frames.data(), frames.size()),
                     [](void* frame) {
                       Dl_info found{};
                       const std::string_view file = dladdr(frame, &found) != 0 ? found.dli_fname : "";
                       return file.find("libembree") != std::string_view::npos;
                     });
}

bool has_room(std::size_t bytes) {
  if (most_bytes == Shortage::kNoEnd || static_cast<std::int64_t>(bytes) <= most_bytes - held_bytes)
    return true;
  ++refused;
  refused_to_dependencies += is_called_by_a_dependency() ? 1 : 0;
  return false;
}

bool is_refused_by_number(bool is_tbb_task) {
  if (is_tbb_task != only_tbb_tasks) return false;
  const std::int64_t number = asked++;
  if (number < first || number > last) return false;
  ++refused;
  return !is_called_by_a_dependency();
}

void* take(std::size_t bytes, std::size_t alignment) {
  if (!has_room(bytes)) return nullptr;
  void* memory = memalign(std::max(alignment, alignof(std::max_align_t)), bytes);
  if (memory == nullptr) return nullptr;
  ++held;
  held_bytes += static_cast<std::int64_t>(malloc_usable_size(memory));
  return memory;
}

void give_back(void* memory) {
  if (memory == nullptr) return;
  --held;
  held_bytes -= static_cast<std::int64_t>(malloc_usable_size(memory));
  std::free(memory);
}

void* try_new(std::size_t bytes, std::align_val_t alignment = {}) {
  return is_refused_by_number(false) ? nullptr : take(bytes, static_cast<std::size_t>(alignment));
}

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

}  // namespace

Shortage::Shortage(const Plan& plan) {
  asked = refused = refused_to_dependencies = 0;
  only_tbb_tasks = plan.only_tbb_tasks;
  last = plan.last;
  first = plan.first;
  if (plan.spare_bytes != kNoEnd) most_bytes = held_bytes + plan.spare_bytes;
}

Shortage::~Shortage() { first = most_bytes = kNoEnd; }

std::int64_t Shortage::refusals() { return refused; }
std::int64_t Shortage::refusals_to_dependencies() { return refused_to_dependencies; }
std::int64_t allocations_held() { return held; }

}  // namespace throng::test

using std::align_val_t, std::nothrow_t, std::size_t;
using throng::test::give_back, throng::test::or_throw, throng::test::try_new;

// A sanitizer has its own of each form, so none can be left to call another.
void* operator new(size_t bytes) { return or_throw(try_new(bytes)); }
void* operator new[](size_t bytes) { return or_throw(try_new(bytes)); }
void* operator new(size_t bytes, align_val_t to) { return or_throw(try_new(bytes, to)); }
void* operator new[](size_t bytes, align_val_t to) { return or_throw(try_new(bytes, to)); }
void* operator new(size_t bytes, const nothrow_t& /*tag*/) noexcept { return try_new(bytes); }
void* operator new[](size_t bytes, const nothrow_t& /*tag*/) noexcept { return try_new(bytes); }
void operator delete(void* memory) noexcept { give_back(memory); }
void operator delete[](void* memory) noexcept { give_back(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { give_back(memory); }
void operator delete[](void* memory, size_t /*bytes*/) noexcept { give_back(memory); }
void operator delete(void* memory, align_val_t /*to*/) noexcept { give_back(memory); }
void operator delete[](void* memory, align_val_t /*to*/) noexcept { give_back(memory); }
void operator delete(void* memory, size_t /*bytes*/, align_val_t /*to*/) noexcept { give_back(memory); }
void operator delete[](void* memory, size_t /*bytes*/, align_val_t /*to*/) noexcept { give_back(memory); }

#if !THRONG_IS_SANITIZED
// What this gives goes to free(), so it counts until the shortage ends.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved
extern "C" __attribute__((visibility("default"))) int posix_memalign(void** memory, size_t alignment,
                                                                     size_t bytes) noexcept {
  *memory = throng::test::has_room(bytes) ? memalign(alignment, bytes) : nullptr;
  if (*memory != nullptr && throng::test::most_bytes != throng::test::Shortage::kNoEnd)
    throng::test::most_bytes -= static_cast<std::int64_t>(bytes);
  return *memory == nullptr ? ENOMEM : 0;
}
#endif

__attribute__((visibility("default"))) void* tbb::detail::r1::allocate(d1::small_object_pool*& pool,
                                                                       size_t number_of_bytes,
                                                                       const d1::execution_data& ed) {
  using Allocate = void* (*)(d1::small_object_pool*&, size_t, const d1::execution_data&);
  static const auto tbbs_own = reinterpret_cast<Allocate>(
      dlsym(RTLD_NEXT, "_ZN3tbb6detail2r18allocateERPNS0_2d117small_object_poolEmRKNS2_14execution_dataE"));
  return throng::test::is_refused_by_number(true) ? throw std::bad_alloc()
                                                  : tbbs_own(pool, number_of_bytes, ed);
}
// NOLINTEND(cppcoreguidelines-no-malloc,cppcoreguidelines-avoid-non-const-global-variables)
