#include "engine/events/event_log.h"

#include "engine/state/radix_sort.h"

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

void describe(const Jostle& jostle, throng_event& event) {
  event = {};
  event.kind = THRONG_EVENT_IMPACT;
  event.character = jostle.character;
  event.other = jostle.other;
  event.mode = event.previous_mode = THRONG_MODE_WALKING;
  assign(event.point, jostle.feet + widen(jostle.toward.level() * jostle.radius + kUp * jostle.half_height));
  assign(event.velocity, jostle.velocity.level());
  assign(event.normal, (-jostle.toward).level());
  assign(event.impact_normal, (-jostle.toward).level());
  assign(event.motion, (jostle.velocity * jostle.seconds).level());
}

// One or the other.
struct Entry {
  const throng_event* event;
  const Jostle* jostle;
};

}  // namespace

void EventLog::make_room(std::size_t lists) {
  if (lists > lists_.size()) lists_.resize(lists);
}

Reports& EventLog::open(std::size_t list) {
  lists_[list].events.clear();
  lists_[list].jostles.clear();
  lists_[list].muted_events = muted_events_;
  return lists_[list];
}

std::span<const throng_event> EventLog::in_order() {
  if (is_ordered_) return ordered_;
  const std::span lists = std::span(lists_).first(in_use_);
  std::size_t count = 0;
  for (const Reports& list : lists) count += list.events.size() + list.jostles.size();
  std::vector<Entry> entries;
  std::vector<std::uint32_t> indices;
  entries.reserve(count);
  indices.reserve(count);
  for (const Reports& list : lists) {
    std::size_t listed = 0;
    const auto list_events = [&](std::size_t end) {
      for (; listed < end; ++listed) {
        entries.push_back({&list.events[listed], nullptr});
        indices.push_back(list.events[listed].character.index);
      }
    };
    for (const Jostle& jostle : list.jostles) {
      list_events(jostle.events_before);
      entries.push_back({nullptr, &jostle});
      indices.push_back(jostle.character.index);
    }
    list_events(list.events.size());
  }
  const std::vector<std::uint32_t> order = radix_order(indices);

  ordered_.resize(count);
  bool has_pushes = false;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [event, jostle] = entries[order[i]];
    if (event != nullptr) {
      ordered_[i] = *event;
      has_pushes = has_pushes || vector_of(event->impulse) != Vec3f{};
    } else {
      describe(*jostle, ordered_[i]);
    }
  }
  if (has_pushes) drop_repeated_pushes(ordered_);
  is_ordered_ = true;
  return ordered_;
}

}  // namespace throng::engine
