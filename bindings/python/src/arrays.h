// NumPy arrays as the library's sources, targets and lists of handles. `name` is the argument's, for errors.
#pragma once

#include <pybind11/numpy.h>

#include <optional>
#include <vector>

#include "bindings/python/src/calls.h"
#include "bindings/python/src/tables.g.h"

namespace throng::python {

using Extents = std::vector<py::ssize_t>;

// A throng_space, which the library judges.
using Space = std::uint32_t;
inline py::arg_v space_argument() { return py::arg("space") = Space{THRONG_SPACE_NATIVE}; }

Extents extents_of(const py::array& array);

// Refuses an array with other extents than these.
void require_extents(const py::array& array, const Extents& extents, const char* name);

// Borrows the array's memory. It copies only a type or a layout that the library does not read.
class Source {
 public:
  // Elements of `width` numbers: `count` of them or one for all, or without a count, as many as there are.
  Source(py::handle values, const char* name, std::size_t width, Space space,
         std::optional<std::size_t> count = {});

  [[nodiscard]] throng_source get() const { return source_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] Extents extents() const { return extents_of(array_); }

 private:
  py::array array_;
  throng_source source_{};
  std::size_t count_ = 0;
};

// Never copies. `values` must have a row of `width` numbers for each element.
throng_target target_of(py::array& values, const char* name, std::size_t width, Space space);

// Refuses fractions and booleans, and numbers that T cannot hold.
template <class T>
py::array_t<T, py::array::c_style> whole_numbers(py::handle values, const char* name);

// One handle, or a row of them.
template <class T>
class Handles {
 public:
  Handles(py::handle values, const char* name) : array_(whole_numbers<Number>(values, name)) {
    static_assert(sizeof(T) == sizeof(Number));
    if (array_.ndim() > 1) throw py::value_error(std::string(name) + " must be one handle or a row of them");
  }

  [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(array_.data()); }
  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(array_.size()); }
  [[nodiscard]] Extents extents() const { return extents_of(array_); }

 private:
  using Number = typename Handle<T>::Number;

  py::array_t<Number, py::array::c_style> array_;
};

struct Characters : Handles<throng_character> {
  explicit Characters(py::handle values) : Handles(values, "characters") {}
};

// Any contiguous buffer: bytes, a memory view, a mapped file.
class Bytes {
 public:
  explicit Bytes(py::handle object) {
    if (PyObject_GetBuffer(object.ptr(), &view_, PyBUF_SIMPLE) != 0) throw py::error_already_set();
  }
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  ~Bytes() { PyBuffer_Release(&view_); }

  [[nodiscard]] const void* data() const { return view_.buf; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(view_.len); }

 private:
  Py_buffer view_{};
};

// Hands the vector's memory to NumPy.
template <class T>
py::array array_from(std::vector<T> elements, const py::dtype& type) {
  auto owned = std::make_unique<std::vector<T>>(std::move(elements));
  const py::capsule owner(owned.get(), [](void* vector) { delete static_cast<std::vector<T>*>(vector); });
  const std::vector<T>& kept = *owned.release();
  return {type, Extents{static_cast<py::ssize_t>(kept.size())}, kept.data(), owner};
}

}  // namespace throng::python
