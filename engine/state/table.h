// A table is a list of fields, each a column with a value for every character of a block. Its columns,
// hashing, moving and sorting rows, snapshots and their checks, and throng_read all derive from that list.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "engine/state/column.h"

namespace throng::engine {

// What a field's numbers keep to, with a margin for rounding. A snapshot that breaks it is refused.
struct Range {
  double least, most;
  bool is_whole = false;

  [[nodiscard]] THRONG_INLINE bool holds(double value) const {
    return value >= least && value <= most && (!is_whole || value == std::floor(value));
  }
};

constexpr Range within(double most) { return {-most, most}; }
template <class Last>
constexpr Range up_to(Last last) {
  return {0, static_cast<double>(last), true};
}

struct FieldFacts {
  static constexpr int kUnexposed = -1;

  Range range = within(HUGE_VAL);
  int host_field = kUnexposed;  // the throng_field that reads it as it is
  std::uint32_t since = 1;      // the first format of snapshot that holds it
};

template <class T>
concept IsTable = requires {
  typename T::Self;
};

// A field is a value, a vector with a column for each axis, or a table of its own.
template <class T>
struct Storage {
  using Type = std::conditional_t<IsTable<T>, T, Column<T>>;
};
template <class T>
struct Storage<Vec3<T>> {
  using Type = Column3<T>;
};

// FIELDS(F) calls F(type, name, FieldFacts...) for each field. Their order is that of a snapshot, so a new
// field needs a `since`, and an old one keeps its place.
#define THRONG_TABLE(Name, FIELDS)                        \
  using Self = Name;                                      \
  FIELDS(THRONG_FIELD_COLUMN)                             \
  template <class Visit>                                  \
  THRONG_INLINE static void for_each_field(Visit visit) { \
    FIELDS(THRONG_FIELD_VISIT)                            \
  }
#define THRONG_FIELD_COLUMN(Value, name, ...) Storage<Value>::Type name;
#define THRONG_FIELD_VISIT(Value, name, ...) \
  visit(std::integral_constant<decltype(&Self::name), &Self::name>{}, FieldFacts{__VA_ARGS__});

// Calls `visit(facts, columns...)` for each plain column, with those of all the arguments side by side.
template <class Visit, class First, class... Rest>
THRONG_INLINE void for_each_column(const Visit& visit, const FieldFacts& facts, First& first, Rest&... rest) {
  if constexpr (std::is_array_v<First>) {
    visit(facts, first, rest...);
  } else if constexpr (IsTable<First>) {
    First::for_each_field([&](auto member, const FieldFacts& own) THRONG_INLINED {
      for_each_column(visit, own, first.*member(), rest.*member()...);
    });
  } else {
    visit(facts, first.x, rest.x...);
    visit(facts, first.y, rest.y...);
    visit(facts, first.z, rest.z...);
  }
}

// Calls `visit(facts, value)` for each of a row's values.
template <class Table, class Visit>
THRONG_INLINE void for_each_value(Table& table, std::size_t row, Visit visit) {
  for_each_column([&](const FieldFacts& facts, auto& column) THRONG_INLINED { visit(facts, column[row]); },
                  {}, table);
}

template <class Table>
void clear_row(Table& table, std::size_t row) {
  for_each_value(table, row, [](const FieldFacts& /*facts*/, auto& value) { value = {}; });
}

template <class Table>
bool is_blank(const Table& table, std::size_t row) {
  bool blank = true;
  for_each_value(table, row, [&]<class T>(const FieldFacts& /*facts*/, const T& value) {
    blank = blank && value == T{};
  });
  return blank;
}

}  // namespace throng::engine
