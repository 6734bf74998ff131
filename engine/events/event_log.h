// The events of a step. Each block of characters writes a list of its own; they are put in order only if the
// host asks.
#pragma once

#include <throng/throng.h>

#include <span>
#include <vector>

#include "jobs/reserve.h"

namespace throng::engine {

class EventLog {
 public:
  void make_room(std::size_t blocks);
  void clear();
  jobs::List<throng_event>& of_block(std::size_t block) { return blocks_[block].events; }
  // For what happens after all the blocks have moved.
  jobs::List<throng_event>& of_world() { return blocks_.back().events; }

  std::span<const throng_event> in_order();

 private:
  struct alignas(64) List {
    jobs::List<throng_event> events;
  };
  std::vector<List> blocks_;
  std::vector<throng_event> ordered_;
  bool is_ordered_ = true;
};

}  // namespace throng::engine
