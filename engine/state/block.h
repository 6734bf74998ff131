// Characters as a structure of arrays. A block is the unit of work for a thread, and a row is one character
// in it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "collision/free_region.h"
#include "collision/query.h"
#include "engine/state/dead_end.h"
#include "engine/state/extras.h"
#include "engine/state/fields.h"

namespace throng::engine {

// Counts up as characters are added, and is never used again. It settles every tie between them.
using CharacterId = std::uint64_t;
inline constexpr int kIdBits = 56;

// Rows from `count` on are in mode None, with a valid profile, so that kernels need no special case for them.
struct alignas(64) Block {
  THRONG_TABLE(Block, THRONG_CORE_FIELDS)

  // Who it is.
  Column<CharacterId> id;
  Column<throng_character> handle;

  // What else moves with its row.
  Column<const Profile*> profile;
  Column<std::uint8_t> has_foot_ik, has_locomotion;  // as the profile says
  Column<collision::Asker> asker;
  Column<collision::FreeRegion> free_region;  // only a hint, for the profile's capsule and layers
  Column<std::uint8_t> region_is_bare;
  Column<std::unique_ptr<Extras>> extras;

  // Null until the world needs them.
  std::unique_ptr<Ride> ride;
  std::unique_ptr<Steering> steering;
  std::unique_ptr<FootIk> foot_ik;
  std::unique_ptr<Locomotion> locomotion;

  DeadEnds dead_ends;

  std::size_t number, count;
  bool may_have_extras;
  const Profile* only_profile;  // as of note_profiles(), if everyone has the same; otherwise null

  void note_profiles() {
    only_profile = std::equal(profile + 1, profile + count, profile) ? profile[0] : nullptr;
  }

  // These two call `visit` with pointers to members.
  static void for_each_attachment(auto visit) {
    std::apply([&](auto... members) { (visit(members), ...); },
               std::tuple(&Block::profile, &Block::has_foot_ik, &Block::has_locomotion, &Block::asker,
                          &Block::free_region, &Block::region_is_bare, &Block::extras));
  }
  THRONG_INLINE static void for_each_optional_table(auto visit) {
    visit(&Block::ride);
    visit(&Block::steering);
    visit(&Block::foot_ik);
    visit(&Block::locomotion);
  }

  template <class Table>
  THRONG_INLINE Table* table() {
    if constexpr (std::is_same_v<Table, Block>)
      return this;
    else
      return std::get<std::unique_ptr<Table>&>(std::tie(ride, steering, foot_ik, locomotion)).get();
  }
};

// Where a character is stored, until the next removal.
struct CharacterRef {
  Block* block;
  std::size_t row;

  // The block must have the table.
  template <class Field, class Table>
  decltype(auto) operator[](Field Table::*field) const {
    return (block->table<Table>()->*field)[row];
  }
  template <class T, class Table>
  void set(Column3<T> Table::*field, const Vec3<T>& value) const {
    (block->table<Table>()->*field).set(row, value);
  }
  // Zero if the block lacks the table.
  template <class Field, class Table>
  [[nodiscard]] auto get(Field Table::*field) const {
    return block->table<Table>() != nullptr ? (*this)[field]
                                            : std::remove_cvref_t<decltype((*this)[field])>{};
  }

  // Whether an optional table holds any of its state.
  template <class Table>
  [[nodiscard]] bool uses(const std::unique_ptr<Table>& table) const {
    if constexpr (std::is_same_v<Table, FootIk>) return block->has_foot_ik[row] != 0;
    if constexpr (std::is_same_v<Table, Locomotion>) return block->has_locomotion[row] != 0;
    return table && !is_blank(*table, row);
  }
  // Empty extras are the same state as none.
  [[nodiscard]] bool has_extras() const {
    return block->may_have_extras && block->extras[row] && *block->extras[row] != Extras{};
  }

  [[nodiscard]] std::uint32_t place() const {
    return static_cast<std::uint32_t>(block->number * kBlockRows + row);
  }
};

}  // namespace throng::engine
