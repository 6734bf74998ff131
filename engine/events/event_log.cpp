#include "engine/events/event_log.h"

#include <algorithm>

#include "simd/vector.h"

namespace throng::engine {
namespace {

// However many times a character meets a body in a step, it pushes it once.
void drop_repeated_pushes(std::span<throng_event> events) {
  for (std::size_t i = 0; i < events.size(); ++i) {
    if (vector_of(events[i].impulse) == Vec3f{}) continue;
    for (std::size_t later = i + 1;
         later < events.size() && events[later].character.index == events[i].character.index; ++later) {
      if (events[later].body.index == events[i].body.index) assign(events[later].impulse, Vec3f{});
    }
  }
}

}  // namespace

void EventLog::make_room(std::size_t blocks) {
  if (blocks >= blocks_.size()) blocks_.resize(blocks + 1);
}

void EventLog::clear() {
  for (List& list : blocks_) list.events.clear();
  is_ordered_ = false;
}

std::span<const throng_event> EventLog::in_order() {
  if (is_ordered_) return ordered_;
  std::vector<const throng_event*> all;
  for (const List& list : blocks_) {
    for (const throng_event& event : list.events) all.push_back(&event);
  }
  std::ranges::stable_sort(all, {}, [](const throng_event* event) { return event->character.index; });
  ordered_.clear();
  for (const throng_event* event : all) ordered_.push_back(*event);
  drop_repeated_pushes(ordered_);
  is_ordered_ = true;
  return ordered_;
}

}  // namespace throng::engine
