// Memory that is set aside before work that must not stop half-way, on which a jobs::List falls back.
#pragma once

#include "jobs/list.h"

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

 private:
  // The memory may outlive the reserve that it came from.
  friend void* allocate(std::size_t bytes, std::size_t alignment);
  friend void release(void* memory, std::size_t alignment) noexcept;

  struct Pool;
  std::size_t bytes_;
  Pool* pool_ = nullptr;
};

}  // namespace throng::jobs
