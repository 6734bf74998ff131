#include "bindings/python/src/arrays.h"

#include <limits>

namespace throng::python {
namespace {

template <class T>
bool holds(const py::array& array) {
  return py::isinstance<py::array_t<T>>(array);
}

std::optional<throng_type> number_type(const py::array& array) {
  if (holds<float>(array)) return THRONG_FLOAT;
  if (holds<double>(array)) return THRONG_DOUBLE;
  if (holds<std::uint8_t>(array)) return THRONG_UINT8;
  if (holds<std::uint32_t>(array)) return THRONG_UINT32;
  return std::nullopt;
}

// `kinds` are NumPy's letters.
py::array array_of_kind(py::handle values, const char* name, std::string_view kinds, const char* what) {
  py::array array = py::array::ensure(values);
  if (array && (array.size() == 0 || kinds.find(array.dtype().kind()) != std::string_view::npos))
    return array;
  const py::object found = array ? py::object(array.dtype()) : py::str("ragged rows");
  throw py::type_error(py::str("{} must be {}, not {}").format(name, what, found));
}

// The library steps forward from one element to the next, and finds an element's numbers side by side.
bool is_in_rows(const py::array& array, std::size_t width) {
  if (array.size() == 0 || array.ndim() == 0) return true;
  return array.strides(0) >= 0 && (width == 1 || array.strides(array.ndim() - 1) == array.itemsize());
}

std::size_t stride_of(const py::array& array, std::size_t width) {
  return array.ndim() == (width == 1 ? 1 : 2) ? static_cast<std::size_t>(array.strides(0)) : 0;
}

std::string extents_text(const Extents& extents) {
  std::string text;
  for (const py::ssize_t extent : extents) text += (text.empty() ? "" : ", ") + std::to_string(extent);
  return "(" + text + (extents.size() == 1 ? ",)" : ")");
}

}  // namespace

Extents extents_of(const py::array& array) { return {array.shape(), array.shape() + array.ndim()}; }

void require_extents(const py::array& array, const Extents& extents, const char* name) {
  if (extents_of(array) == extents) return;
  throw py::value_error(std::string(name) + " has shape " + extents_text(extents_of(array)) + ", but needs " +
                        extents_text(extents));
}

Source::Source(py::handle values, const char* name, std::size_t width, Space space,
               std::optional<std::size_t> count)
    : array_(array_of_kind(values, name, "biuf", "numbers")) {
  Extents extents = width == 1 ? Extents{} : Extents{static_cast<py::ssize_t>(width)};
  const bool is_single = array_.ndim() == static_cast<py::ssize_t>(extents.size()) && array_.size() > 0;
  count_ = count.value_or(is_single || array_.ndim() == 0 ? 1 : static_cast<std::size_t>(array_.shape(0)));
  if (!is_single) extents.insert(extents.begin(), static_cast<py::ssize_t>(count_));
  if (count_ > 0 || array_.size() > 0) require_extents(array_, extents, name);

  if (holds<bool>(array_)) array_ = array_.attr("view")("uint8");
  if (!number_type(array_)) array_ = array_.attr("astype")("float64", "C");
  if (!is_in_rows(array_, width)) array_ = array_.attr("copy")("C");
  source_ = {array_.data(), stride_of(array_, width), number_type(array_).value_or(THRONG_DOUBLE),
             static_cast<throng_space>(space)};
}

throng_target target_of(py::array& values, const char* name, std::size_t width, Space space) {
  const std::optional<throng_type> type = number_type(values);
  if (!type) {
    const py::str complaint("{} must hold float32, float64, uint8 or uint32, not {}");
    throw py::type_error(complaint.format(name, values.dtype()));
  }
  if (!values.writeable()) throw py::value_error(std::string(name) + " is read-only");
  if (!is_in_rows(values, width))
    throw py::value_error(std::string(name) + " must run forward, with each row's numbers side by side");
  return {values.mutable_data(), stride_of(values, width), *type, static_cast<throng_space>(space)};
}

template <class T>
py::array_t<T, py::array::c_style> whole_numbers(py::handle values, const char* name) {
  const py::array array = array_of_kind(values, name, sizeof(T) == 1 ? "biu" : "iu", "whole numbers");
  if (array.size() > 0 && !holds<T>(array)) {
    const py::int_ most(std::numeric_limits<T>::max());
    if (py::int_(array.attr("min")()) < py::int_(0) || py::int_(array.attr("max")()) > most)
      throw py::value_error(py::str("{} must be from 0 to {}").format(name, most));
  }
  return py::array_t<T, py::array::c_style | py::array::forcecast>(array);
}

template py::array_t<std::uint8_t, py::array::c_style> whole_numbers(py::handle, const char*);
template py::array_t<std::uint32_t, py::array::c_style> whole_numbers(py::handle, const char*);
template py::array_t<std::uint64_t, py::array::c_style> whole_numbers(py::handle, const char*);

}  // namespace throng::python
