// The methods of World that ask what lies along a line or near a point.
#include <limits>

#include "bindings/python/src/records.h"

namespace throng::python {
namespace {

// The character that each query passes through: None, one for all, or one for each.
class Ignored {
 public:
  Ignored(py::handle values, std::size_t count) {
    if (values.is_none()) return;
    const Handles<throng_character> given(values, "ignored");
    if (given.extents().empty()) {
      each_.assign(count, *given.data());
    } else if (given.count() == count) {
      each_.assign(given.data(), given.data() + count);
    } else {
      refuse_count("ignored", given.count(), count);
    }
  }
  [[nodiscard]] const throng_character* data() const { return each_.empty() ? nullptr : each_.data(); }

 private:
  std::vector<throng_character> each_;
};

py::array sweep(World& world, py::handle queries) {
  const Records<throng_query> asked(queries, "queries");
  py::array hits = new_records<throng_hit>(asked.extents());
  world.call(throng_sweep, asked.data(), asked.count(), static_cast<throng_hit*>(hits.mutable_data()));
  return hits;
}

py::array cast_queries(World& world, py::handle queries, py::handle among, py::handle ignored) {
  const Records<throng_query> asked(queries, "queries");
  const Ignored passed(ignored, asked.count());
  py::array hits = new_records<throng_hit>(asked.extents());
  world.call(throng_cast, from_python<throng_among>(among, "among"), asked.data(), passed.data(),
             asked.count(), static_cast<throng_hit*>(hits.mutable_data()));
  return hits;
}

// Gives how many touches each of `count` queries has, and all the touches.
template <class Function, class... Arguments>
py::tuple list_touches(World& world, std::size_t count, Function list, Arguments... arguments) {
  py::array counts = new_records<std::uint32_t>({static_cast<py::ssize_t>(count)});
  std::vector<throng_touch> touches =
      copy_of<throng_touch>(world, list, arguments..., static_cast<std::uint32_t*>(counts.mutable_data()));
  // NumPy turns sums of unsigned numbers into floats once a signed one joins them, and those cannot slice.
  return py::make_tuple(counts.attr("astype")("int64"),
                        array_from(std::move(touches), dtype_of<throng_touch>()));
}

py::tuple overlap(World& world, py::handle queries, py::handle among, py::handle ignored) {
  const Records<throng_query> asked(queries, "queries");
  const Ignored passed(ignored, asked.count());
  return list_touches(world, asked.count(), throng_overlap, from_python<throng_among>(among, "among"),
                      asked.data(), passed.data(), asked.count());
}

py::tuple find_nearest_characters(World& world, py::handle points, py::handle most, double range,
                                  py::handle ignored, py::handle ignored_layers, Space space) {
  const Source places(points, "points", 3, space);
  const Ignored passed(ignored, places.count());
  return list_touches(world, places.count(), throng_find_nearest_characters, places.get(), passed.data(),
                      places.count(), from_python<std::uint32_t>(most, "most"), range,
                      from_python<std::uint32_t>(ignored_layers, "ignored_layers"));
}

}  // namespace

void bind_queries(WorldClass& type) {
  using py::arg;
  const auto all = std::uint32_t{THRONG_AMONG_ALL};
  type.def("sweep", sweep, arg("queries"))
      .def("cast", cast_queries, arg("queries"), arg("among") = all, arg("ignored") = py::none())
      .def("overlap", overlap, arg("queries"), arg("among") = all, arg("ignored") = py::none())
      .def("find_nearest_characters", find_nearest_characters, arg("points"), arg("most") = 1,
           arg("range") = std::numeric_limits<double>::infinity(), arg("ignored") = py::none(),
           arg("ignored_layers") = 0, space_argument());
}

}  // namespace throng::python
