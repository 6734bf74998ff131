#include "engine/crowd/gates.h"

#include <algorithm>

#include "engine/state/hash.h"

namespace throng::engine {

std::uint32_t Gates::add(const GateLine& line, double rate) {
  constexpr std::size_t kUsualQueue = 8;  // at the line itself
  const auto make_room_in = [](auto& list) {
    if (list.size() == list.capacity()) list.reserve(2 * list.size() + 1);
  };
  make_room_in(lines_);
  make_room_in(queues_);
  make_room_in(living_);
  GateQueue queue{rate, 1, now(), {}, {}};
  queue.tickets.reserve(kUsualQueue);
  queue.used_turns.reserve(kUsualQueue);
  const auto index = static_cast<std::uint32_t>(lines_.size());
  index_.set(index, line.bounds());

  bounds_ = empty() ? line.bounds() : bounds_.with(line.bounds());
  lines_.push_back(line);
  queues_.push_back(std::move(queue));
  return living_.emplace_back(index + 1);
}

void Gates::remove(std::uint32_t number) {
  index_.erase(number - 1);
  queues_[number - 1] = {};
  living_.erase(std::ranges::lower_bound(living_, number));
}

bool Gates::contains(std::uint32_t number) const { return std::ranges::binary_search(living_, number); }

void Gates::make_room(std::size_t indices) {
  if (!empty() && clock_.readings.capacity() < indices) clock_.readings.reserve(indices + indices / 4);
}

void Gates::end_step(double seconds) {
  clock_.in_whole += seconds;
  const GateStep step{now(), seconds, true};
  settle_bids(step);
  for (const std::uint32_t number : living_) {
    GateQueue& queue = queues_[number - 1];
    if (!queue.is_idle() && queue.credited_until < step.now) queue.settle({}, step, scratch_);
  }
}

// Whoever is behind catches up, so the clock goes on when the leader is removed.
void Gates::end_step(double seconds, std::span<const CharacterRef> stepped) {
  const auto reading_of = [&](CharacterRef ref) -> GateClock::Reading& {
    const std::size_t index = ref[&Block::handle].index;
    if (index >= clock_.readings.size()) clock_.readings.resize(index + 1);
    return clock_.readings[index];
  };
  for (const CharacterRef& ref : stepped) {
    const GateClock::Reading& last = reading_of(ref);
    clock_.in_some = max(clock_.in_some, (last.id == ref[&Block::id] ? last.seconds : 0) + seconds);
  }
  for (const CharacterRef& ref : stepped) reading_of(ref) = {ref[&Block::id], clock_.in_some};
  settle_bids({now(), seconds, false});
}

void Gates::settle_bids(const GateStep& step) {
  std::ranges::sort(bids_, {}, [](const GateBid& bid) { return std::pair(bid.gate, bid.id); });
  for (std::span<const GateBid> rest = bids_; !rest.empty();) {
    const std::uint32_t number = rest.front().gate;
    const auto end = std::ranges::upper_bound(rest, number, {}, &GateBid::gate);
    queues_[number - 1].settle({rest.begin(), end}, step, scratch_);
    rest = {end, rest.end()};
  }
}

std::uint64_t Gates::fingerprint() const {
  Hash hash;
  for (const std::uint32_t number : living_) hash.add_each(number, line(number));
  return hash.bits();
}

Gates::State Gates::state() const {
  State state{clock_, {}};
  for (const std::uint32_t number : living_) state.queues.push_back(queue(number));
  return state;
}

Gates::State Gates::unused_state() const {
  State state;
  for (const std::uint32_t number : living_) state.queues.emplace_back().rate = queue(number).rate;
  return state;
}

bool Gates::is_sound(const State& state) const {
  constexpr double kLongestRun = 1e12;  // s
  const GateClock& clock = state.clock;
  return min(clock.in_whole, clock.in_some) >= 0 && clock.now() <= kLongestRun &&
         std::ranges::all_of(clock.readings,
                             [&](const GateClock::Reading& last) { return last.seconds <= clock.in_some; }) &&
         state.queues.size() == living_.size() &&
         std::ranges::all_of(state.queues, [&](const GateQueue& one) { return one.is_sound(clock.now()); });
}

void Gates::restore(State state) {
  clock_ = std::move(state.clock);
  for (std::size_t i = 0; i < living_.size(); ++i) queues_[living_[i] - 1] = std::move(state.queues[i]);
}

}  // namespace throng::engine
