// The header's structs as Python has them. A handle is a whole number. Any other struct is a dictionary, or
// in bulk, an array of records with the C layout.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <span>

#include "bindings/python/src/arrays.h"
#include "bindings/python/src/tables.g.h"
#include "tools/messages.h"

namespace throng::python {

template <class T>
concept IsHandle = requires {
  typename Handle<T>::Number;
};

template <IsHandle T>
auto number_of(T handle) {
  return std::bit_cast<typename Handle<T>::Number>(handle);
}

[[noreturn]] inline void refuse_kind(const std::string& name, const std::string& wanted, py::handle value) {
  throw py::type_error(name + " must be " + wanted + ", not " +
                       tools::printable(std::string(py::repr(value)), 60));
}

[[noreturn]] inline void refuse_count(const std::string& name, std::size_t count, std::size_t needed) {
  throw py::value_error(name + " has " + std::to_string(count) + " elements, but needs " +
                        std::to_string(needed));
}

template <class T>
T number_from(py::handle value, const std::string& name) {
  // Left to convert, pybind11 would drop the fraction of a NumPy float and take None for false.
  py::detail::make_caster<T> caster;
  const bool is_whole = PyIndex_Check(value.ptr()) != 0;
  if (caster.load(value, is_whole) && (!std::is_integral_v<T> || is_whole || std::is_same_v<T, bool>))
    return py::detail::cast_op<T>(caster);
  if constexpr (std::is_floating_point_v<T>) {
    if (caster.load(value, true)) return py::detail::cast_op<T>(caster);
    refuse_kind(name, "a number", value);
  } else if constexpr (std::is_same_v<T, bool>) {
    refuse_kind(name, "True or False", value);
  } else {
    using Limits = std::numeric_limits<T>;
    refuse_kind(
        name, "a whole number from " + std::to_string(Limits::min()) + " to " + std::to_string(Limits::max()),
        value);
  }
}

template <class T>
void assign_members(T& record, const py::dict& members, const std::string& prefix = {});

template <class T>
void assign_each(std::span<T> places, py::handle value, const std::string& name);

// A struct keeps the members that `value` leaves out.
template <class T>
void assign(T& place, py::handle value, const std::string& name) {
  if constexpr (IsHandle<T>) {
    place = std::bit_cast<T>(number_from<typename Handle<T>::Number>(value, name));
  } else if constexpr (std::is_enum_v<T>) {
    // The library judges the number, which the enumeration's type might not hold.
    const auto number = number_from<std::uint32_t>(value, name);
    std::memcpy(&place, &number, sizeof place);
  } else if constexpr (std::is_arithmetic_v<T>) {
    place = number_from<T>(value, name);
  } else if constexpr (std::is_array_v<T>) {
    assign_each(std::span<std::remove_extent_t<T>>(place), value, name);
  } else {
    if (!py::isinstance<py::dict>(value)) refuse_kind(name, "a dictionary", value);
    assign_members(place, py::reinterpret_borrow<py::dict>(value), name + ".");
  }
}

template <class T>
void assign_each(std::span<T> places, py::handle value, const std::string& name) {
  if (!py::isinstance<py::sequence>(value) || py::len(value) != places.size())
    refuse_kind(name, std::to_string(places.size()) + " numbers", value);
  for (std::size_t i = 0; i < places.size(); ++i)
    assign(places[i], py::object(value[py::int_(i)]), name + "[" + std::to_string(i) + "]");
}

template <class T>
void assign_members(T& record, const py::dict& members, const std::string& prefix) {
  for (const auto& item : members) {
    const std::string key = py::str(item.first);
    std::vector<std::string_view> known;
    bool is_known = false;
    for_each_member(record, [&](const char* name, auto& member) {
      known.emplace_back(name);
      if (key != name) return;
      assign(member, item.second, prefix + name);
      is_known = true;
    });
    if (!is_known) throw py::type_error(tools::unknown_word("key", key, known));
  }
}

// `def` with the caller's keyword arguments laid over it.
template <class T>
T with(T def, const py::kwargs& options) {
  assign_members(def, options);
  return def;
}

template <class T>
T blank() {
  if constexpr (std::is_same_v<T, throng_pose>) {
    return {{0, 0, 0}, {0, 0, 0, 1}};
  } else {
    return {};
  }
}

template <class T>
T from_python(py::handle value, const std::string& name) {
  T result = blank<T>();
  assign(result, value, name);
  return result;
}

template <class T>
py::object to_python(T& value) {
  if constexpr (IsHandle<T>) {
    return py::int_(number_of(value));
  } else if constexpr (std::is_enum_v<T>) {
    return py::module_::import("throng.enums").attr(name_of(value))(static_cast<int>(value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return py::cast(value);
  } else if constexpr (std::is_array_v<T>) {
    py::list elements;
    for (auto& element : value) elements.append(to_python(element));
    return py::tuple(elements);
  } else {
    py::dict members;
    for_each_member(value, [&](const char* name, auto& member) { members[name] = to_python(member); });
    return members;
  }
}

template <class T>
py::dtype dtype_of() {
  if constexpr (IsHandle<T>) {
    return py::dtype::of<typename Handle<T>::Number>();
  } else if constexpr (std::is_enum_v<T>) {
    return py::dtype::of<std::uint32_t>();
  } else if constexpr (std::is_arithmetic_v<T>) {
    return py::dtype::of<T>();
  } else if constexpr (std::is_array_v<T>) {
    return py::dtype::from_args(py::make_tuple(dtype_of<std::remove_extent_t<T>>(), std::extent_v<T>));
  } else {
    py::list names, formats, offsets;
    T record{};
    for_each_member(record, [&]<class Member>(const char* name, Member& member) {
      names.append(name);
      formats.append(dtype_of<Member>());
      offsets.append(reinterpret_cast<char*>(&member) - reinterpret_cast<char*>(&record));
    });
    return {names, formats, offsets, sizeof(T)};
  }
}

// For the library to fill. Zeroed, so that no stale memory shows between the members.
template <class T>
py::array new_records(const Extents& extents) {
  py::array records(dtype_of<T>(), extents);
  std::memset(records.mutable_data(), 0, static_cast<std::size_t>(records.nbytes()));
  return records;
}

// Reads an array of records of T's dtype, or a sequence of dictionaries.
template <class T>
class Records {
 public:
  Records(py::handle values, const std::string& name, std::optional<std::size_t> needed = {}) {
    if (py::isinstance<py::array>(values)) {
      borrow(py::reinterpret_borrow<py::array>(values), name);
    } else if (py::isinstance<py::sequence>(values)) {
      for (const py::handle value : values)
        own_.push_back(from_python<T>(value, name + "[" + std::to_string(own_.size()) + "]"));
    } else {
      refuse_kind(name, "a list of dictionaries or an array of records", values);
    }
    if (needed && count() != *needed) refuse_count(name, count(), *needed);
  }

  [[nodiscard]] const T* data() const {
    return borrowed_ ? static_cast<const T*>(borrowed_->data()) : own_.data();
  }
  [[nodiscard]] std::size_t count() const {
    return borrowed_ ? static_cast<std::size_t>(borrowed_->size()) : own_.size();
  }
  [[nodiscard]] Extents extents() const { return {static_cast<py::ssize_t>(count())}; }

 private:
  void borrow(const py::array& array, const std::string& name) {
    if (array.ndim() != 1 || !array.dtype().equal(dtype_of<T>()))
      throw py::type_error(py::str("{} must be a row of records of {}").format(name, dtype_of<T>()));
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(array.data()) % alignof(T) == 0;
    borrowed_ = is_aligned && array.strides(0) == sizeof(T) ? array : py::array(array.attr("copy")());
  }

  std::optional<py::array> borrowed_;
  std::vector<T> own_;
};

// The motion then points into `keys`.
inline void lend_curve(throng_motion_def& motion, const Records<throng_curve_key>& keys) {
  motion.curve = keys.data();
  motion.curve_keys = static_cast<std::uint32_t>(std::min<std::size_t>(keys.count(), UINT32_MAX));
}

// Copies, while it is still this thread's turn, an array that the world lends.
template <class Lent, class T = Lent, class Function, class... Arguments>
std::vector<T> copy_of(World& world, Function function, Arguments... arguments) {
  return world.use([&](throng_world* raw) {
    const Lent* data = nullptr;
    std::size_t count = 0;
    must(function, raw, arguments..., &data, &count);
    return std::vector<T>(static_cast<const T*>(data), static_cast<const T*>(data) + count);
  });
}

}  // namespace throng::python
