// The coroutine type of the movement rules.
//
// A task starts at once and runs until it parks on a query. Its frame comes from its first
// argument's Probes and is destroyed only if it is awaited to its end, so its locals must not need
// destructors. Arguments that are references must outlive it: those of a task that is awaited do, and a stage
// passes hits by value.
#pragma once

#include <coroutine>
#include <cstddef>
#include <type_traits>

#include "jobs/frames.h"

namespace throng::engine {

template <class T>
struct TaskResult {
  static_assert(std::is_trivially_destructible_v<T>);
  T value{};
  void return_value(const T& result) { value = result; }
  [[nodiscard]] T result() const { return value; }
};

template <>
struct TaskResult<void> {
  static void return_void() {}
  static void result() {}
};

template <class T = void>
class Task {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeCaller {
    [[nodiscard]] static bool await_ready() noexcept { return false; }
    static std::coroutine_handle<> await_suspend(Handle finished) noexcept {
      return finished.promise().caller;
    }
    static void await_resume() noexcept {}
  };

  struct promise_type : TaskResult<T> {
    std::coroutine_handle<> caller = std::noop_coroutine();

    template <class First, class... Rest>
    static void* operator new(std::size_t bytes, First& first, Rest&... /*rest*/) {
      return first.probes().frames().allocate(bytes);
    }
    static void operator delete(void* frame, std::size_t bytes) { jobs::Frames::give_back(frame, bytes); }

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    static std::suspend_never initial_suspend() { return {}; }
    static ResumeCaller final_suspend() noexcept { return {}; }
    [[noreturn]] static void unhandled_exception() { throw; }
  };

  [[nodiscard]] bool await_ready() const { return handle_.done(); }
  void await_suspend(std::coroutine_handle<> caller) const { handle_.promise().caller = caller; }
  T await_resume() const {
    const TaskResult<T> outcome = handle_.promise();
    handle_.destroy();
    return outcome.result();
  }

 private:
  explicit Task(Handle handle) : handle_(handle) {}
  Handle handle_;
};

}  // namespace throng::engine
