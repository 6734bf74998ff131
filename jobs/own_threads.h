// The library's own threads: a oneTBB arena, or in the standalone build, only the caller.
#pragma once

#include <cstddef>
#include <memory>

namespace throng::jobs {

// A call that is borrowed for a while.
template <class... Arguments>
class Borrowed {
 public:
  template <class Call>
  explicit Borrowed(const Call& call)
      : call_(&call), invoke_([](const void* erased, Arguments... arguments) {
          (*static_cast<const Call*>(erased))(arguments...);
        }) {}

  void operator()(Arguments... arguments) const { invoke_(call_, arguments...); }

 private:
  const void* call_;
  void (*invoke_)(const void*, Arguments...);
};

// It takes the first item, the end of them, and a worker.
using RunRange = Borrowed<std::size_t, std::size_t, std::size_t>;

class OwnThreads {
 public:
  // 0 means every core. The count is clamped to process_limit().
  explicit OwnThreads(std::size_t wanted);
  ~OwnThreads();
  OwnThreads(const OwnThreads&) = delete;
  OwnThreads& operator=(const OwnThreads&) = delete;

  [[nodiscard]] std::size_t count() const { return count_; }
  // The most that the process may now run at once. The library never changes it.
  static std::size_t process_limit();

  // Covers each item below `items` once.
  void run(std::size_t items, RunRange run_range);
  // So that a library's own TBB work keeps to these threads.
  void confine(Borrowed<> job);

 private:
  struct Arena;
  std::size_t count_;
  std::unique_ptr<Arena> arena_;
};

// For programs that own their process. It raises process_limit(), even past the count of cores, for as long
// as the token lives.
[[nodiscard]] std::shared_ptr<void> allow_threads(std::size_t threads);

}  // namespace throng::jobs
