#include "tools/simulation/roster.h"

#include <algorithm>

namespace throng::tools {

void Roster::name(throng_character character, std::uint32_t id) {
  if (character.index >= id_by_index_.size()) id_by_index_.resize(character.index + 1);
  id_by_index_[character.index] = id;
}

void Roster::resize(std::size_t rows) {
  characters.resize(rows);
  ids.resize(rows);
  marks_.resize(rows * marks_each_);
  spawn_places.resize(has_spawn_places_ ? rows : 0);
  people.resize(has_people_ ? rows : 0);
}

Member Roster::member(std::size_t row) const {
  return {characters[row], ids[row], has_spawn_places_ ? spawn_places[row] : Vec3d{},
          std::string(&marks_[row * marks_each_], marks_each_), has_people_ ? people[row] : Person{}};
}

void Roster::put(std::size_t row, const Member& member) {
  characters[row] = member.character;
  ids[row] = member.id;
  for (std::size_t mark = 0; mark < marks_each_; ++mark)
    marks_[row * marks_each_ + mark] = mark < member.marks.size() ? member.marks[mark] : '\0';
  if (has_spawn_places_) spawn_places[row] = member.spawn_place;
  if (has_people_) people[row] = member.person;
  if (!id_by_index_.empty()) name(member.character, member.id);
}

// They may overlap.
void Roster::move_rows(std::size_t to, std::size_t from, std::size_t count) {
  const auto move = [&](auto& column, std::size_t width) {
    if (count > 0 && !column.empty())
      std::memmove(static_cast<void*>(&column[to * width]), &column[from * width],
                   count * width * sizeof column[0]);
  };
  move(characters, 1);
  move(ids, 1);
  move(marks_, marks_each_);
  move(spawn_places, 1);
  move(people, 1);
}

// A merge from the back, so that no row moves twice.
void Roster::admit(std::vector<Member> members) {
  for (const Member& member : members) {
    if (member.has_left() && has_people_) departed.push_back({member.id, member.person});
  }
  std::erase_if(members, [](const Member& member) { return member.has_left(); });
  std::ranges::sort(members, {}, &Member::id);
  std::size_t end = ids.size();
  resize(end + members.size());
  for (std::size_t i = members.size(); i-- > 0;) {
    const auto row =
        static_cast<std::size_t>(std::lower_bound(ids.data(), ids.data() + end, members[i].id) - ids.data());
    move_rows(row + i + 1, row, end - row);
    put(row + i, members[i]);
    end = row;
  }
}

void Roster::drop(std::vector<std::size_t> rows, bool leave_run) {
  std::ranges::sort(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (leave_run && has_people_) departed.push_back({ids[rows[i]], people[rows[i]]});
    move_rows(rows[i] - i, rows[i] + 1, (i + 1 < rows.size() ? rows[i + 1] : ids.size()) - rows[i] - 1);
  }
  resize(ids.size() - rows.size());
}

std::optional<std::size_t> Roster::row_of(throng_character character) {
  if (id_by_index_.empty()) {
    for (std::size_t i = 0; i < characters.size(); ++i) name(characters[i], ids[i]);
  }
  if (character.index >= id_by_index_.size()) return std::nullopt;
  const auto [row, count] = rows_of(id_by_index_[character.index], 1);
  if (count == 0 || characters[row].index != character.index ||
      characters[row].generation != character.generation)
    return std::nullopt;
  return row;
}

Roster::Rows Roster::rows_of(std::size_t first, std::size_t count) const {
  const auto row_from = [&](std::size_t id) {
    return static_cast<std::size_t>(std::lower_bound(ids.begin(), ids.end(), id) - ids.begin());
  };
  return {row_from(first), row_from(first + count) - row_from(first)};
}

void Roster::keep_people(bool keeps) {
  has_people_ = keeps;
  people = std::vector<Person>(keeps ? ids.size() : 0);
  departed = std::vector<Departed>();
}

void Roster::forget_spawn_places() {
  has_spawn_places_ = false;
  spawn_places = std::vector<Vec3d>();
}

}  // namespace throng::tools
