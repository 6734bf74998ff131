// Memory that is set aside before work that must not stop half-way, and the lists that fall back on it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace throng::jobs {

class Reserve {
 public:
  explicit Reserve(std::size_t bytes) : bytes_(bytes) {}
  ~Reserve();
  Reserve(const Reserve&) = delete;
  Reserve& operator=(const Reserve&) = delete;

  // Makes it whole. It takes only address space until it is drawn on.
  void renew();

  // While this lives, its thread falls back on `reserve`, which is renewed or null.
  class Use {
   public:
    explicit Use(Reserve* reserve);
    ~Use();
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;

   private:
    Reserve* outer_;
  };
  static Reserve* in_use();

  // From the system, or else from the reserve in use. The memory may outlive that reserve. `alignment` is
  // from 16 to 64.
  static void* allocate(std::size_t bytes, std::size_t alignment);
  static void release(void* memory, std::size_t alignment) noexcept;

 private:
  struct Pool;
  std::size_t bytes_;
  Pool* pool_ = nullptr;
};

template <class T>
struct ReserveAllocator {
  using value_type = T;

  ReserveAllocator() = default;
  template <class Other>
  explicit ReserveAllocator(const ReserveAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some lists hold pointers
    return static_cast<T*>(Reserve::allocate(count * sizeof(T), alignment()));
  }
  void deallocate(T* memory, std::size_t /*count*/) noexcept { Reserve::release(memory, alignment()); }
  friend bool operator==(const ReserveAllocator&, const ReserveAllocator&) = default;

 private:
  static constexpr std::size_t alignment() { return std::max<std::size_t>(alignof(T), 16); }
};

// Whatever may grow in the middle of a step is one of these.
template <class T>
using List = std::vector<T, ReserveAllocator<T>>;

}  // namespace throng::jobs
