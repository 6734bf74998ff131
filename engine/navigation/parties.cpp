#include "engine/navigation/parties.h"

#include <bit>

#include "engine/state/row_set.h"

namespace throng::engine {

std::size_t Parties::slot_of(std::uint32_t number) const {
  for (std::size_t at = number * std::uint64_t{0x9E3779B97F4A7C15U} >> 32;; ++at) {
    const Party& party = slots_[at &= slots_.size() - 1];
    if (party.number == number || party.number == 0) return at;
  }
}

const Parties::Party* Parties::find(std::uint32_t number) const {
  const Party* party = slots_.empty() ? nullptr : &slots_[slot_of(number)];
  return party != nullptr && party->leader.id != UINT64_MAX ? party : nullptr;
}

void Parties::Party::join(const Party& more) {
  least_speed = min(least_speed, more.least_speed);
  if (more.leader.id < leader.id) leader = more.leader;
  if (std::pair(more.last.way, more.last.id) > std::pair(last.way, last.id)) last = more.last;
}

void Parties::add(const Party& members) {
  if (slots_.empty()) slots_.resize(room_);
  Party& party = slots_[slot_of(members.number)];
  if (party.number != 0) return party.join(members);
  party = members;
  ++used_;
}

void Parties::add(const Block& block, std::size_t row) {
  const Steering& steering = *block.steering;
  if (steering.party[row] == 0 || !steering.has_goal(row)) return;
  // It may set off in this tick, and must then know of those whom the peers hold.
  if (steering.leg[row] == Vec3f{} || free_speed_of(block, row) == 0) return add({steering.party[row]});
  const Party::Member own{block.id[row], steering.way_left[row] + steering.handicap[row], steering.route[row],
                          block.feet[row], steering.leg[row]};
  add({steering.party[row], free_speed_of(block, row), own, own});
}

// Each party has a rank that its number picks. That joins the parts, and answers whoever sent one.
void Parties::pool(jobs::Peers& peers) {
  jobs::List<jobs::List<Party>> parts(peers.size());
  for (const Party& party : slots_) {
    if (party.number != 0) parts[party.number % peers.size()].push_back(party);
  }
  parts = peers.deliver(parts);
  Parties whole;
  for (const jobs::List<Party>& some : parts) whole.room_ += 2 * some.size();
  whole.room_ = std::bit_ceil(whole.room_);
  for (const jobs::List<Party>& some : parts) {
    for (const Party& part : some) whole.add(part);
  }
  for (jobs::List<Party>& some : parts) {
    for (Party& part : some) part = whole.slots_[whole.slot_of(part.number)];
  }
  for (const jobs::List<Party>& answers : peers.deliver(parts)) {
    for (const Party& party : answers) add(party);
  }
}

void Parties::count(const Characters& characters) {
  for (;; room_ *= 2) {
    slots_.clear();
    used_ = 0;
    for (std::size_t i = 0; i < characters.block_count(); ++i) {
      const Block& block = characters.block(i);
      if (!anyone(block.count, [&](std::size_t row) { return block.steering->party[row] != 0; })) continue;
      for (std::size_t row = 0; row < block.count && 2 * used_ < room_; ++row) add(block, row);
    }
    if (2 * used_ < room_) return;
  }
}

}  // namespace throng::engine
