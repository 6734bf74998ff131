// The Report stage. Each block of characters has reports of its own, which become one list of events only if
// the host asks.
#pragma once

#include <span>
#include <vector>

#include "engine/events/reports.h"

namespace throng::engine {

class EventLog {
 public:
  void mute(std::uint32_t kinds) { muted_events_ = kinds; }
  void make_room(std::size_t lists);
  // Drops the last step's. Each of the first `lists` must then be opened, by any thread.
  void begin(std::size_t lists) {
    in_use_ = lists;
    is_ordered_ = false;
  }
  Reports& open(std::size_t list);

  std::span<const throng_event> in_order();

 private:
  std::vector<Reports> lists_;
  std::size_t in_use_ = 0;
  std::vector<throng_event> ordered_;
  std::uint32_t muted_events_ = 0;
  bool is_ordered_ = true;
};

}  // namespace throng::engine
