// A world's gates, and their clock. They are numbered from 1, and a number is never used again. Only the end
// of a step changes their queues, so every thread reads the same turns.
#pragma once

#include <vector>

#include "collision/box_index.h"
#include "engine/crowd/gate_line.h"
#include "engine/crowd/gate_queue.h"
#include "jobs/peers.h"

namespace throng::engine {

// A step of everyone advances it. Steps of some advance it as far as any one character has gone, so a host
// that steps everyone in turn advances it once.
struct GateClock {
  // Where `in_some` stood after a character's last step.
  struct Reading {
    CharacterId id;
    double seconds;
    static auto members(auto& r) { return std::tie(r.id, r.seconds); }
  };

  double in_whole = 0, in_some = 0;  // s that have passed in each kind of step
  std::vector<Reading> readings;     // by the index of a handle

  static auto members(auto& c) { return std::tie(c.in_whole, c.in_some, c.readings); }
  [[nodiscard]] double now() const { return in_whole + in_some; }
};

class Gates {
 public:
  // All that steps change.
  struct State {
    GateClock clock;
    std::vector<GateQueue> queues;  // of those that have not been removed
    static auto members(auto& s) { return std::tie(s.clock, s.queues); }
  };

  std::uint32_t add(const GateLine& line, double rate);
  void remove(std::uint32_t number);
  void set_rate(std::uint32_t number, double rate) { queues_[number - 1].set_rate(rate, now()); }

  [[nodiscard]] bool empty() const { return living_.empty(); }
  [[nodiscard]] bool contains(std::uint32_t number) const;
  [[nodiscard]] const GateLine& line(std::uint32_t number) const { return lines_[number - 1]; }
  [[nodiscard]] const GateQueue& queue(std::uint32_t number) const { return queues_[number - 1]; }
  [[nodiscard]] double now() const { return clock_.now(); }

  // Calls `visit(number)` for at least those that reach into the box, in no fixed order.
  template <class Visit>
  void for_each_near(const collision::Box& box, Visit visit) const {
    if (box.overlaps(bounds_)) index_.for_each_overlapping(box, [&](std::uint32_t id) { visit(id + 1); });
  }

  // Before a step of some, among handles with so many indices.
  void make_room(std::size_t indices);
  // Keeps these bids, which come in any order, for the end of the step.
  void take(std::span<const GateBid> bids) { bids_.insert(bids_.end(), bids.begin(), bids.end()); }
  void pool_bids(jobs::Peers& peers) { peers.pool(bids_); }
  void forget_bids() { bids_.clear(); }
  void end_step(double seconds);
  void end_step(double seconds, std::span<const CharacterRef> stepped);

  // A hash of the lines, which is 0 for none.
  [[nodiscard]] std::uint64_t fingerprint() const;
  [[nodiscard]] State state() const;
  // With the rates as they are, and nobody waiting.
  [[nodiscard]] State unused_state() const;
  [[nodiscard]] bool is_sound(const State& state) const;
  // It cannot fail.
  void restore(State state);

 private:
  void settle_bids(const GateStep& step);

  std::vector<GateLine> lines_;
  std::vector<GateQueue> queues_;
  std::vector<std::uint32_t> living_;  // numbers, in order
  collision::BoxIndex index_;
  collision::Box bounds_{};  // of at least the living
  GateClock clock_;
  jobs::List<GateBid> bids_;
  jobs::List<GateTicket> scratch_;
};

}  // namespace throng::engine
