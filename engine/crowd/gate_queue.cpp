#include "engine/crowd/gate_queue.h"

#include <algorithm>

namespace throng::engine {
namespace {

// A turn may take this long (s), and a tick, to use before the gate falls behind its rate.
constexpr double kTimeToCross = 0.25;
// Longer (s) than a correction takes to reach a client.
constexpr double kLongestReplay = 2;

const GateTicket* ticket_of(std::span<const GateTicket> tickets, CharacterId id) {
  const auto found = std::ranges::lower_bound(tickets, id, {}, &GateTicket::id);
  return found != tickets.end() && found->id == id ? &*found : nullptr;
}

// A holder must close in ever faster, so one that is blocked loses its turn at once, and none keeps it long.
GateTicket renewed(GateTicket ticket, const GateBid& bid, const GateStep& step) {
  constexpr double kLeastAcceleration = 10;  // cm/s^2
  constexpr double kLongestAbsence = 0.25;   // s, beyond two of its own steps
  if (ticket.has_turn && bid.kind == GateBid::Kind::kAtOtherGate) {
    ticket.turn_began = step.now;
  } else if (ticket.has_turn && bid.closing <= kLeastAcceleration * (step.now - ticket.turn_began)) {
    ticket.has_turn = false;
    ticket.joined = step.now;
  }
  ticket.was_held = ticket.was_held || (!ticket.has_turn && bid.kind != GateBid::Kind::kComing);
  ticket.room = bid.room;
  ticket.expires = step.now + 2 * step.seconds + kLongestAbsence;
  return ticket;
}

}  // namespace

bool GateQueue::is_turn_of(CharacterId id) const {
  const GateTicket* ticket = ticket_of(tickets, id);
  return ticket != nullptr && ticket->has_turn;
}

bool GateQueue::was_turn_of(CharacterId id, double then, double now) const {
  bool is_known = false;
  for (const UsedTurn& turn : used_turns) {
    if (turn.id == id && turn.began <= then) return true;
    is_known = is_known || turn.id == id;
  }
  if (const GateTicket* ticket = ticket_of(tickets, id))
    return ticket->has_turn && ticket->turn_began <= then;
  // The correction has brought it to a gate that it had not reached.
  return !is_known && tickets.empty() && rate > 0 && credit_at(now) >= 1;
}

bool GateQueue::is_sound(double now) const {
  return rate >= 0 && rate <= THRONG_MAX_RATE && credit >= -THRONG_MAX_CHARACTERS && credited_until <= now &&
         std::ranges::adjacent_find(tickets, std::greater_equal{}, &GateTicket::id) == tickets.end();
}

// With nobody held up it saves one turn, or one step's worth. A queue also earns while its turns are on the
// way.
double GateQueue::most_credit(const GateStep& step) const {
  const bool has_queue = std::ranges::any_of(
      tickets, [&](const GateTicket& ticket) { return ticket.was_held && ticket.expires >= step.now; });
  return has_queue ? 1 + rate * (kTimeToCross + step.seconds) : max(1.0, rate * step.seconds);
}

void GateQueue::settle(std::span<const GateBid> bids, const GateStep& step, jobs::List<GateTicket>& scratch) {
  const double most_before = most_credit(step);
  credit = min(credit_at(step.now), most_before + rate * step.seconds);
  credited_until = step.now;
  std::erase_if(used_turns, [&](const UsedTurn& turn) { return turn.ended + kLongestReplay < step.now; });

  scratch.clear();
  auto old = tickets.begin();
  const auto keep_absent_before = [&](CharacterId id) {
    for (; old != tickets.end() && old->id < id; ++old) {
      if (!step.is_of_everyone && old->expires >= step.now) scratch.push_back(*old);
    }
  };
  for (const GateBid& bid : bids) {
    keep_absent_before(bid.id);
    const bool is_known = old != tickets.end() && old->id == bid.id;
    const GateTicket ticket = is_known ? *old++ : GateTicket{bid.id, step.now, 0, 0, 0, false, false};
    if (bid.kind == GateBid::Kind::kCrossed) {
      credit -= 1;
      used_turns.push_back({bid.id, ticket.turn_began, step.now});
    } else if (bid.kind != GateBid::Kind::kWithdrawn) {
      scratch.push_back(renewed(ticket, bid, step));
    }
  }
  keep_absent_before(UINT64_MAX);
  tickets.reserve(scratch.size() > tickets.capacity() ? 2 * scratch.size() : 0);
  tickets.assign(scratch.begin(), scratch.end());
  credit = min(credit, most_before);
  deal_turns(step.now);
}

void GateQueue::set_rate(double new_rate, double now) {
  if (new_rate == rate) return;
  const GateStep instant{now, 0, false};
  const double earned = credit_at(now);
  const double most = max(most_credit(instant), credit);
  const bool slows = std::exchange(rate, new_rate) > new_rate;
  credit = min(earned, slows ? most_credit(instant) : most);
  credited_until = now;
  deal_turns(now);
}

void GateQueue::deal_turns(double now) {
  const double whole = rate > 0 ? clamp(credit, 0.0, static_cast<double>(tickets.size())) : 0;
  const auto turns = static_cast<std::ptrdiff_t>(whole);
  if (turns == std::ranges::count(tickets, true, &GateTicket::has_turn)) return;
  std::ranges::sort(tickets, {}, [](const GateTicket& ticket) {
    return std::tuple(!ticket.has_turn, ticket.joined, ticket.room, ticket.id);
  });
  for (std::ptrdiff_t place = 0; GateTicket & ticket : tickets) {
    if (!ticket.has_turn) ticket.turn_began = now;
    ticket.has_turn = place++ < turns;
  }
  std::ranges::sort(tickets, {}, &GateTicket::id);
}

}  // namespace throng::engine
