#include "jobs/reserve.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <new>
#include <utility>

namespace throng::jobs {
namespace {

constexpr std::size_t kLine = 64;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): null outside a call
thread_local Reserve* current = nullptr;

}  // namespace

// The head of the memory that it hands out, in powers of two. What is given back is handed out again. It
// lasts until the reserve and every taker have let go.
struct alignas(kLine) Reserve::Pool {
  std::atomic<std::size_t> holders = 1;
  std::mutex mutex;
  std::size_t taken = 0;
  std::array<void*, 64> spare{};  // by power; each holds the address of the next

  void* take(std::size_t power, std::size_t capacity) {
    const std::scoped_lock lock(mutex);
    void* start = spare[power];
    if (start != nullptr) {
      spare[power] = *static_cast<void**>(start);
    } else if (std::size_t{1} << power <= capacity - taken) {
      start =
          reinterpret_cast<std::byte*>(this + 1) + std::exchange(taken, taken + (std::size_t{1} << power));
    } else {
      throw std::bad_alloc();
    }
    ++holders;
    return start;
  }

  void give_back(void* start, std::size_t power) {
    const std::scoped_lock lock(mutex);
    *static_cast<void**>(start) = std::exchange(spare[power], start);
  }

  void let_go() {
    if (--holders == 0) ::operator delete (this, std::align_val_t{kLine});
  }
};

Reserve::~Reserve() {
  if (pool_ != nullptr) pool_->let_go();
}

void Reserve::renew() {
  if (pool_ != nullptr && pool_->taken == 0) return;
  if (pool_ != nullptr) std::exchange(pool_, nullptr)->let_go();
  pool_ = new (::operator new (sizeof(Pool) + bytes_, std::align_val_t{kLine})) Pool;
}

Reserve::Use::Use(Reserve* reserve) : outer_(std::exchange(current, reserve)) {}

Reserve::Use::~Use() { current = outer_; }

Reserve* Reserve::in_use() { return current; }

namespace {

// It comes before each allocation.
struct Source {
  void* pool;  // null for the system
  std::size_t power;
};

}  // namespace

void* allocate(std::size_t bytes, std::size_t alignment) {
  Source source{};
  void* start = nullptr;
  try {
    start = ::operator new (alignment + bytes, std::align_val_t{alignment});
  } catch (const std::bad_alloc&) {
    if (current == nullptr || bytes > current->bytes_) throw;
    source = {current->pool_,
              static_cast<std::size_t>(std::countr_zero(std::bit_ceil(std::max(alignment + bytes, kLine))))};
    start = current->pool_->take(source.power, current->bytes_);
  }
  *static_cast<Source*>(start) = source;
  return static_cast<std::byte*>(start) + alignment;
}

void release(void* memory, std::size_t alignment) noexcept {
  void* start = static_cast<std::byte*>(memory) - alignment;
  const Source source = *static_cast<Source*>(start);
  if (source.pool == nullptr) return ::operator delete (start, std::align_val_t{alignment});
  static_cast<Reserve::Pool*>(source.pool)->give_back(start, source.power);
  static_cast<Reserve::Pool*>(source.pool)->let_go();
}

}  // namespace throng::jobs
