#include "jobs/reserve.h"

#include <atomic>
#include <new>
#include <utility>

namespace throng::jobs {
namespace {

constexpr std::size_t kLine = 64;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): null outside a call
thread_local Reserve* current = nullptr;

}  // namespace

// The head of the memory that it hands out. It lasts until the reserve and every taker have let go.
struct alignas(kLine) Reserve::Pool {
  std::atomic<std::size_t> holders = 1, taken = 0;

  void* take(std::size_t bytes, std::size_t capacity) {
    bytes = (bytes + kLine - 1) / kLine * kLine;
    std::size_t start = taken;
    do {
      if (bytes > capacity - start) throw std::bad_alloc();
    } while (!taken.compare_exchange_weak(start, start + bytes));
    ++holders;
    return reinterpret_cast<std::byte*>(this + 1) + start;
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

// Each allocation comes after the address of its pool, which is null for the system.
void* allocate(std::size_t bytes, std::size_t alignment) {
  using Pool = Reserve::Pool;
  Pool* pool = nullptr;
  void* start = nullptr;
  try {
    start = ::operator new (alignment + bytes, std::align_val_t{alignment});
  } catch (const std::bad_alloc&) {
    if (current == nullptr) throw;
    pool = current->pool_;
    start = pool->take(alignment + bytes, current->bytes_);
  }
  *static_cast<Pool**>(start) = pool;
  return static_cast<std::byte*>(start) + alignment;
}

void release(void* memory, std::size_t alignment) noexcept {
  using Pool = Reserve::Pool;
  void* start = static_cast<std::byte*>(memory) - alignment;
  if (Pool* pool = *static_cast<Pool**>(start)) return pool->let_go();
  ::operator delete (start, std::align_val_t{alignment});
}

}  // namespace throng::jobs
