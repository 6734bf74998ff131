// Those of a run whom this process holds now, with a row for each in order of id. Ids are never used again.
#pragma once

#include <optional>
#include <throng/throng.hpp>
#include <utility>
#include <vector>

#include "tools/simulation/member.h"

namespace throng::tools {

class Roster {
 public:
  // For a run with so many lines to cross.
  explicit Roster(std::size_t lines) : marks_each_(Member::kFirstLine + lines) {}

  // Makes a row for each of `ids` and `spawn_places`, which the caller has filled.
  void fit_to_ids() { resize(ids.size()); }
  // In any order. Those who have left are kept only if people are recorded.
  void admit(std::vector<Member> members);
  // They are rows. Those who leave the run, and not just this process, join `departed`.
  void drop(std::vector<std::size_t> rows, bool leave_run);

  // None for one that a host put in the world by itself.
  std::optional<std::size_t> row_of(throng_character character);
  struct Rows {
    std::size_t first, count;

    template <class List>
    auto of(List& list) const {
      return std::span(list).subspan(first, count);
    }
  };
  // Of those with ids from `first`, below `first + count`.
  [[nodiscard]] Rows rows_of(std::size_t first, std::size_t count) const;
  [[nodiscard]] Member member(std::size_t row) const;
  [[nodiscard]] MemberFormat format() const { return {marks_each_, has_people_}; }

  [[nodiscard]] bool has_mark(std::size_t row, std::size_t mark) const {
    return marks_[row * marks_each_ + mark] != 0;
  }
  // False if it was set already.
  bool set_mark(std::size_t row, std::size_t mark) {
    return std::exchange(marks_[row * marks_each_ + mark], 1) == 0;
  }

  [[nodiscard]] bool has_people() const { return has_people_; }
  void keep_people(bool keeps);
  void forget_spawn_places();

  std::vector<throng_character> characters;
  std::vector<std::uint32_t> ids;
  std::vector<Vec3d> spawn_places;  // unless forgotten
  std::vector<Person> people;       // if recorded

  struct Departed {
    std::uint32_t id;
    Person person;
  };
  std::vector<Departed> departed;  // in no order
  std::uint64_t entered = 0;       // the whole run, so far; it is the next id

 private:
  void resize(std::size_t rows);
  void put(std::size_t row, const Member& member);
  void move_rows(std::size_t to, std::size_t from, std::size_t count);
  void name(throng_character character, std::uint32_t id);

  std::size_t marks_each_;
  std::vector<char> marks_;
  bool has_people_ = false, has_spawn_places_ = true;
  std::vector<std::uint32_t> id_by_index_;  // empty until a row is asked for
};

}  // namespace throng::tools
