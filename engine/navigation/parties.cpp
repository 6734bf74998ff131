#include "engine/navigation/parties.h"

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
  return party != nullptr && party->number != 0 ? party : nullptr;
}

void Parties::add(const Block& block, std::size_t row) {
  const Steering& steering = *block.steering;
  if (steering.party[row] == 0 || !steering.has_goal(row) || steering.leg[row] == Vec3f{} ||
      free_speed_of(block, row) == 0)
    return;
  if (slots_.empty()) slots_.resize(room_);
  const Party::Member own{block.id[row], steering.way_left[row] + steering.handicap[row], steering.route[row],
                          block.feet[row], steering.leg[row]};
  Party& party = slots_[slot_of(steering.party[row])];
  if (party.number == 0) {
    party = {steering.party[row], free_speed_of(block, row), own, own};
    ++used_;
  }
  party.least_speed = min(party.least_speed, free_speed_of(block, row));
  if (own.id < party.leader.id) party.leader = own;
  if (std::pair(own.way, own.id) > std::pair(party.last.way, party.last.id)) party.last = own;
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
