#include "engine/state/characters.h"

#include <algorithm>

#include "engine/state/character.h"
#include "engine/state/hash.h"

namespace throng::engine {

namespace {

template <class Table>
void fit(std::unique_ptr<Table>& table, bool is_needed) {
  if (!is_needed) table.reset();
  if (is_needed && !table) table = std::make_unique<Table>();
}

}  // namespace

void Characters::fit_tables(Block& block) const {
  fit(block.ride, tables_.ride);
  fit(block.foot_ik, tables_.foot_ik);
  fit(block.locomotion, tables_.locomotion);
  fit(block.steering, tables_.steering);
}

void Characters::provide(const Tables& more) {
  const Tables before = tables_;
  tables_ = {before.ride || more.ride, before.steering || more.steering, before.foot_ik || more.foot_ik,
             before.locomotion || more.locomotion};
  if (tables_ == before) return;
  try {
    for (const auto& block : blocks_) fit_tables(*block);
  } catch (...) {
    tables_ = before;
    for (const auto& block : blocks_) fit_tables(*block);
    throw;
  }
}

void Characters::reserve(std::size_t more) {
  if (slots_.size() + more > slots_.capacity())
    slots_.reserve(std::max(slots_.size() + more, 2 * slots_.size()));
  add_blocks_for(size_ + more);
}

// After a failure, the host needs back the memory that this has taken.
void Characters::add_blocks_for(std::size_t size) {
  static_assert(alignof(Block) == jobs::Arena::kMostAlignment);
  const std::size_t blocks = blocks_.size();
  const jobs::Arena::Mark mark = memory_.mark();
  try {
    while (blocks_.size() * kBlockRows < size) {
      std::unique_ptr<Block, Destroy> block(new (memory_.allocate(sizeof(Block))) Block());
      block->number = blocks_.size();
      fit_tables(*block);
      changed_.resize(blocks_.size() + 1);
      unseen_.resize(blocks_.size() + 1);
      blocks_.push_back(std::move(block));
    }
  } catch (...) {
    blocks_.resize(blocks);
    memory_.rewind(mark);
    throw;
  }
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

  const CharacterRef ref = ref_at(slot.place);
  if (ref.row == 0) std::fill_n(ref.block->profile, kBlockRows, &profile);
  ++ref.block->count;
  clear_character(ref);  // kernels write whole groups of rows, vacant ones too
  ref[&Block::asker] = {};
  set_profile(ref, profile);
  teleport(ref, feet);
  ref[&Block::mode] = Mode::kFalling;
  ref[&Block::id] = next_id_++;
  mark_changed(ref);
  return ref[&Block::handle] = {index, slot.generation};
}

// The last character fills the gap.
void Characters::remove(throng_character character) {
  Slot& slot = slots_[character.index];
  const CharacterRef gap = ref_at(slot.place);
  const CharacterRef last = ref_at(--size_);
  move_character(gap, last);
  gap[&Block::handle] = last[&Block::handle];
  gap[&Block::id] = last[&Block::id];
  mark_changed(gap);
  mark_changed(last);
  slots_[gap[&Block::handle].index].place = slot.place;
  --last.block->count;

  // A slot whose generations have run out is retired, so that no old handle ever comes back to life.
  if (++slot.generation == 0) return;
  slot.place = first_free_slot_;
  first_free_slot_ = character.index;
}

void Characters::undo_add(throng_character character) {
  clear_character(ref_at(--size_));
  --ref_at(size_).block->count;
  --next_id_;
  if (character.generation == 1) return slots_.pop_back();
  slots_[character.index] = {character.generation - 1, first_free_slot_};
  first_free_slot_ = character.index;
}

void Characters::make_room_like(const Characters& model, std::size_t size) {
  provide(model.tables_);
  add_blocks_for(size);
}

void Characters::start_afresh(const Characters& model, std::size_t size, const Profile* any_profile) {
  make_room_like(model, size);
  for (std::size_t place = size; place < size_; ++place) clear_character(ref_at(place));
  for (std::size_t index = 0; index < block_count(); ++index) blocks_[index]->count = 0;
  size_ = size;
  for (std::size_t index = 0; index < block_count(); ++index) {
    blocks_[index]->count = std::min(kBlockRows, size - index * kBlockRows);
    std::fill_n(blocks_[index]->profile, kBlockRows, any_profile);
  }
}

void Characters::lend(std::span<const CharacterRef> refs, Characters& borrower) const {
  borrower.start_afresh(*this, refs.size(), refs.empty() ? nullptr : refs[0][&Block::profile]);
  for (std::size_t i = 0; i < refs.size(); ++i) {
    move_character(borrower.ref_at(i), refs[i]);
    borrower.ref_at(i)[&Block::handle] = refs[i][&Block::handle];
    borrower.ref_at(i)[&Block::id] = refs[i][&Block::id];
  }
}

void Characters::take_back(std::span<const CharacterRef> refs, Characters& borrower) {
  for (std::size_t i = 0; i < refs.size(); ++i) move_character(refs[i], borrower.ref_at(i));
}

void Characters::list_moved(std::vector<throng_character>& moved) const {
  moved.clear();
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    if (slots_[index].generation % 2 == 0) continue;
    const CharacterRef ref = ref_at(slots_[index].place);
    if (ref[&Block::feet] != ref[&Block::previous_feet] || ref[&Block::yaw] != ref[&Block::previous_yaw]) {
      moved.push_back({index, slots_[index].generation});
    }
  }
}

std::uint64_t Characters::hash() const {
  std::uint64_t sum = 0;
  for (std::size_t place = 0; place < size_; ++place) {
    const CharacterRef ref = ref_at(place);
    Hash hash;
    const auto add = [&](const FieldFacts& /*facts*/, const auto& value) { hash.add(value); };
    hash.add_each(ref[&Block::id], ref[&Block::profile]->number);
    for_each_value(*ref.block, ref.row, add);
    Block::for_each_optional_table([&](auto table) {
      if (ref.uses(ref.block->*table)) for_each_value(*(ref.block->*table), ref.row, add);
    });
    if (ref.has_extras()) hash.add(*ref[&Block::extras]);
    if (ref.block->steering && ref[&Steering::journey]) hash.add(*ref[&Steering::journey]);
    sum += hash.bits();
  }
  return sum;
}

}  // namespace throng::engine
