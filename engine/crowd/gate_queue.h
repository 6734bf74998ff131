// Whose turn it is at one gate.
//
// The gate is a token bucket: it earns credit at its rate, gives a turn for each whole unit, and spends one
// on each crossing. Turns go to those who asked in their last tick, first come, first served. Times are in
// seconds, on the gates' clock.
#pragma once

#include <span>
#include <tuple>

#include "engine/state/block.h"
#include "jobs/list.h"

namespace throng::engine {

// What a character's tick has to tell a gate.
struct GateBid {
  enum class Kind : std::uint8_t {
    kWithdrawn,  // it is not making for the line
    kComing,
    kAtLine,
    kAtOtherGate,  // it is at the line, but must first have its turn at a gate that overlaps this one
    kCrossed,
  };

  std::uint32_t gate;
  Kind kind;
  CharacterId id;
  float room;     // cm left to go
  float closing;  // cm/s at which it came nearer
};

struct GateTicket {
  CharacterId id;
  double joined;      // when it came to the back of the queue
  double turn_began;  // if it has one
  double expires;     // unless its holder is stepped by then
  float room;         // as in its last bid
  bool has_turn, was_held;

  static auto members(auto& t) {
    return std::tie(t.id, t.joined, t.turn_began, t.expires, t.room, t.has_turn, t.was_held);
  }
};

// A turn that has been used, kept a while for replays.
struct UsedTurn {
  CharacterId id;
  double began, ended;

  static auto members(auto& t) { return std::tie(t.id, t.began, t.ended); }
};

struct GateStep {
  double now, seconds;  // its end, and its length
  bool is_of_everyone;
};

struct GateQueue {
  double rate = 0;
  double credit = 1, credited_until = 0;  // it includes the turns that are out
  jobs::List<GateTicket> tickets;         // in order of id
  jobs::List<UsedTurn> used_turns;

  static auto members(auto& q) {
    return std::tie(q.rate, q.credit, q.credited_until, q.tickets, q.used_turns);
  }

  [[nodiscard]] bool is_idle() const { return tickets.empty() && used_turns.empty(); }
  [[nodiscard]] bool is_turn_of(CharacterId id) const;
  // Whether a move that was made at `then` may cross when it is replayed at `now`.
  [[nodiscard]] bool was_turn_of(CharacterId id, double then, double now) const;
  [[nodiscard]] bool is_sound(double now) const;

  // Takes a step's bids, in order of id, and gives out the turns for the next.
  void settle(std::span<const GateBid> bids, const GateStep& step, jobs::List<GateTicket>& scratch);
  void set_rate(double new_rate, double now);

 private:
  [[nodiscard]] double most_credit(const GateStep& step) const;
  [[nodiscard]] double credit_at(double now) const { return credit + rate * (now - credited_until); }
  void deal_turns(double now);
};

}  // namespace throng::engine
