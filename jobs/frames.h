// Memory for coroutine frames. One that is given back is used again, so a long chain of queries needs no more
// than a short one.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "jobs/list.h"
#include "jobs/poison.h"

namespace throng::jobs {

class Frames {
 public:
  void* allocate(std::size_t bytes) {
    const std::size_t lines = lines_for(bytes);
    if (lines < kSizes && unused_[lines] != nullptr) {
      Head* head = std::exchange(unused_[lines], unused_[lines]->next_unused);
      unpoison(head + 1, bytes);
      return head + 1;
    }
    if (lines > left_) open_page(lines);
    left_ -= lines;
    Head* head = reinterpret_cast<Head*>(std::exchange(next_, next_ + lines));
    unpoison(head, sizeof(Head) + bytes);
    head->owner = this;
    return head + 1;
  }

  static void give_back(void* frame, std::size_t bytes) {
    Head* head = static_cast<Head*>(frame) - 1;
    poison(frame, bytes);
    if (const std::size_t lines = lines_for(bytes); lines < kSizes)
      head->next_unused = std::exchange(head->owner->unused_[lines], head);
  }

  // Forgets every frame and keeps the pages, so that once warm it never calls the system.
  void reset() {
    if (open_pages_ > 0) unused_ = {};
    for (std::size_t page = 0; page < open_pages_; ++page)
      poison(pages_[page].data(), bytes_in(pages_[page]));
    open_pages_ = left_ = 0;
  }

 private:
  static constexpr std::size_t kSizes = 64;
  static constexpr std::size_t kLinesInPage = 2048;

  struct Head {
    Frames* owner;
    Head* next_unused;
  };
  struct alignas(64) Line {
    std::byte bytes[64];
  };

  static constexpr std::size_t lines_for(std::size_t bytes) {
    return (sizeof(Head) + bytes + kGuardBytes + sizeof(Line) - 1) / sizeof(Line);
  }
  static std::size_t bytes_in(const List<Line>& page) { return page.size() * sizeof(Line); }
  void open_page(std::size_t lines) {
    if (open_pages_ == pages_.size()) pages_.emplace_back();
    List<Line>& page = pages_[open_pages_];
    if (page.size() < lines) page = List<Line>(std::max(lines, kLinesInPage));
    poison(page.data(), bytes_in(page));
    ++open_pages_;
    next_ = page.data();
    left_ = page.size();
  }

  List<List<Line>> pages_;
  std::size_t open_pages_ = 0;
  Line* next_ = nullptr;
  std::size_t left_ = 0;
  std::array<Head*, kSizes> unused_{};  // by size in lines
};

}  // namespace throng::jobs
