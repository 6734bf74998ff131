#include "engine/movement/probes.h"

#include <utility>

namespace throng::engine {

void Probes::make_room(std::size_t items) {
  parked_ = 0;
  frames_.reset();
  if (items <= askers_.size()) return;
  queries_.resize(items);
  hits_.resize(items);
  askers_.resize(items);
}

// A coroutine parks again no later in the list than where it was, so one list serves both rounds.
void Probes::finish() {
  while (parked_ > 0) {
    const std::size_t count = std::exchange(parked_, 0);
    sweeper_.run({queries_.data(), count}, hits_.data());
    for (std::size_t i = 0; i < count; ++i) {
      answer_ = &hits_[i];
      askers_[i].resume();
    }
  }
}

}  // namespace throng::engine
