// Batches the sweeps of a block's characters.
//
// The common case of each stage is a plain loop: one query for each character. Whoever needs more, to slide,
// step or search for a floor, goes on in a coroutine that reads as straight-line code. Each `co_await` of a
// query parks it, and the parked queries of all characters, whatever they are for, are answered as one batch.
#pragma once

#include <coroutine>
#include <span>

#include "collision/sweeper.h"
#include "engine/movement/contact.h"
#include "jobs/frames.h"

namespace throng::engine {

class Probes {
 public:
  explicit Probes(collision::Sweeper sweeper) : sweeper_(std::move(sweeper)) {}

  // Calls `answer(item, hit)` with the hit for each item's `query_of(item)`, then finishes the coroutines
  // that started.
  template <class Item, class QueryOf, class Answer>
  void ask_each(std::span<Item> items, QueryOf query_of, Answer answer) {
    make_room(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) queries_[i] = query_of(items[i]);
    sweeper_.run({queries_.data(), items.size()}, hits_.data());
    for (std::size_t i = 0; i < items.size(); ++i) answer(items[i], Contact(hits_[i]));
    finish();
  }

  // For a stage that is all coroutine.
  template <class Item, class Start>
  void start_each(std::span<Item> items, Start start) {
    make_room(items.size());
    for (Item& item : items) start(item);
    finish();
  }

  class Awaiter {
   public:
    Awaiter(Probes& probes, const collision::Query& query) : probes_(&probes) {
      probes.queries_[probes.parked_] = query;
    }
    [[nodiscard]] static bool await_ready() { return false; }
    void await_suspend(std::coroutine_handle<> asker) const { probes_->askers_[probes_->parked_++] = asker; }
    [[nodiscard]] Contact await_resume() const { return *probes_->answer_; }

   private:
    Probes* probes_;
  };

  // An item may have one query parked at a time.
  Awaiter ask(const collision::Query& query) { return {*this, query}; }

  collision::Sweeper& sweeper() { return sweeper_; }
  jobs::Frames& frames() { return frames_; }

 private:
  void make_room(std::size_t items);
  void finish();

  collision::Sweeper sweeper_;
  jobs::Frames frames_;
  jobs::List<collision::Query> queries_;
  jobs::List<collision::Hit> hits_;
  jobs::List<std::coroutine_handle<>> askers_;
  std::size_t parked_ = 0;
  const collision::Hit* answer_ = nullptr;
};

}  // namespace throng::engine
