// Densely packed blocks of characters, behind handles that survive repacking.
#pragma once

#include <throng/throng.h>

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "engine/state/block.h"
#include "jobs/arena.h"
#include "jobs/scheduler.h"

namespace throng::engine {

// A member that runs out of memory changes nothing.
class Characters {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t block_count() const { return (size_ + kBlockRows - 1) / kBlockRows; }
  [[nodiscard]] Block& block(std::size_t index) const { return *blocks_[index]; }

  // Gives every block these tables, and keeps any that it has.
  struct Tables {
    bool ride = false, steering = false, foot_ik = false, locomotion = false;
    friend bool operator==(const Tables&, const Tables&) = default;
  };
  void provide(const Tables& more);
  [[nodiscard]] const Tables& tables() const { return tables_; }

  // After this, `more` calls of add() and any of remove() cannot fail.
  void reserve(std::size_t more);

  throng_character add(const Profile& profile, const Vec3d& feet);
  void remove(throng_character character);
  // Undoes the last add(), so that the next gives the same handle.
  void undo_add(throng_character character);

  [[nodiscard]] bool contains(throng_character character) const {
    return character.index < slots_.size() && slots_[character.index].generation == character.generation &&
           character.generation % 2 == 1;
  }
  [[nodiscard]] CharacterRef ref_at(std::size_t place) const {
    return {blocks_[place / kBlockRows].get(), place % kBlockRows};
  }
  [[nodiscard]] CharacterRef ref_of(throng_character character) const {
    return ref_at(slots_[character.index].place);
  }

  // Outside its own tick, whoever changes what others may know of a character must say so.
  void mark_changed(CharacterRef ref) { changed_[ref.block->number] = unseen_[ref.block->number] = 1; }
  void mark_all_changed() {
    std::ranges::fill(changed_, 1);
    mark_all_stepped();
  }
  void mark_all_stepped() { std::ranges::fill(unseen_, 1); }
  // By block, until the caller clears them.
  [[nodiscard]] std::span<std::uint8_t> changed() { return changed_; }
  [[nodiscard]] std::span<std::uint8_t> unseen_by_queries() { return unseen_; }

  // Stores neighbours together, so that they share what they bring into the cache. It changes no result.
  void sort_by_place(jobs::Scheduler& scheduler);

  // Moves characters into the blocks of another store, and back. Their rows here are vacant meanwhile.
  void lend(std::span<const CharacterRef> refs, Characters& borrower) const;
  static void take_back(std::span<const CharacterRef> refs, Characters& borrower);

  struct Slot {
    std::uint32_t generation;  // odd while in use
    std::uint32_t place;       // the character's place in the blocks, or the next free slot
  };
  static constexpr std::uint32_t kNoSlot = UINT32_MAX;
  [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }
  [[nodiscard]] std::uint32_t first_free_slot() const { return first_free_slot_; }
  [[nodiscard]] CharacterId next_id() const { return next_id_; }
  void set_next_id(CharacterId id) { next_id_ = id; }

  // After this, start_afresh() and lend() cannot fail for so many.
  void make_room_like(const Characters& model, std::size_t size);
  // Makes this `size` characters with the tables that `model` has, for the caller to fill.
  void start_afresh(const Characters& model, std::size_t size, const Profile* any_profile);
  void set_slots(std::vector<Slot> slots, std::uint32_t first_free_slot, CharacterId next_id) {
    next_id_ = next_id;
    slots_ = std::move(slots);
    first_free_slot_ = first_free_slot;
  }

  // In order of index.
  void list_moved(std::vector<throng_character>& moved) const;

  // A sum over the characters, so it is independent of the order of storage, and of handles.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  struct Destroy {
    void operator()(Block* block) const { block->~Block(); }
  };

  void add_blocks_for(std::size_t size);
  void fit_tables(Block& block) const;

  Tables tables_;       // which every block has
  jobs::Arena memory_;  // of the blocks
  std::vector<std::unique_ptr<Block, Destroy>> blocks_;
  std::vector<Slot> slots_;
  std::uint32_t first_free_slot_ = kNoSlot;
  std::vector<std::uint8_t> changed_, unseen_;
  CharacterId next_id_ = 0;
  std::size_t size_ = 0;
};

}  // namespace throng::engine
