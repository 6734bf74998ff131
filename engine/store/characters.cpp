#include "engine/store/characters.h"

#include <algorithm>
#include <cstring>

namespace throng::engine {
namespace {

// MurmurHash3's finaliser: every input bit reaches every output bit.
std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 33) * 0xFF51AFD7ED558CCDU;
  bits = (bits ^ bits >> 33) * 0xC4CEB9FE1A85EC53U;
  return bits ^ bits >> 33;
}

template <class T>
void absorb(std::uint64_t& hash, const T& value) {
  std::uint64_t words[(sizeof(T) + 7) / 8] = {};
  std::memcpy(words, &value, sizeof(T));
  for (const std::uint64_t word : words) hash = scramble(hash ^ word) + 1;
}

}  // namespace

void Characters::reserve(std::size_t more) {
  if (slots_.size() + more > slots_.capacity())
    slots_.reserve(std::max(slots_.size() + more, 2 * slots_.size()));
  while (blocks_.size() * kBlockLanes < size_ + more) blocks_.push_back(std::make_unique<Block>());
}

throng_character Characters::add(const Profile& profile, const Vec3d& feet) {
  if (first_free_slot_ == kNoSlot) {
    first_free_slot_ = static_cast<std::uint32_t>(slots_.size());
    slots_.push_back({0, kNoSlot});
  }
  const std::uint32_t index = first_free_slot_;
  Slot& slot = slots_[index];
  first_free_slot_ = slot.place;
  slot = {slot.generation + 1, static_cast<std::uint32_t>(size_++)};

  const auto [block, lane] = seat_at(slot.place);
  if (lane == 0) std::fill_n(block->profile, kBlockLanes, &profile);
  ++block->count;
  block->feet.set(lane, feet);
  block->mode[lane] = Mode::kFalling;
  block->placement[lane] = Placement::kArrived;
  block->profile[lane] = &profile;
  block->slot[lane] = index;
  block->cell[lane] = nullptr;
  return {index, slot.generation};
}

// The last character fills the gap.
void Characters::remove(throng_character character) {
  Slot& slot = slots_[character.index];
  const Seat gap = seat_at(slot.place);
  const Seat last = seat_at(--size_);
  Block::for_each_state_column(
      [&](auto& to, auto& from) {
        to[gap.lane] = from[last.lane];
        from[last.lane] = {};
      },
      *gap.block, *last.block);
  gap.block->profile[gap.lane] = last.block->profile[last.lane];
  gap.block->cell[gap.lane] = last.block->cell[last.lane];
  gap.block->slot[gap.lane] = last.block->slot[last.lane];
  slots_[gap.block->slot[gap.lane]].place = slot.place;
  --last.block->count;

  // A slot whose generations have run out is retired, so that no old handle ever comes back to life.
  if (++slot.generation == 0) return;
  slot.place = first_free_slot_;
  first_free_slot_ = character.index;
}

std::uint64_t Characters::hash() const {
  std::uint64_t sum = 0;
  for (std::size_t place = 0; place < size_; ++place) {
    const Seat seat = seat_at(place);
    const std::uint32_t index = seat.block->slot[seat.lane];
    std::uint64_t hash = 0;
    absorb(hash, throng_character{index, slots_[index].generation});
    absorb(hash, seat.block->profile[seat.lane]->number);
    Block::for_each_state_column([&](const auto& column) { absorb(hash, column[seat.lane]); }, *seat.block);
    sum += hash;
  }
  return sum;
}

}  // namespace throng::engine
