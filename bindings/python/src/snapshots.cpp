// The methods of World for snapshots and prediction.
#include "bindings/python/src/actions.h"

namespace throng::python {
namespace {

py::bytes save(World& world, py::handle character) {
  const std::vector<char> bytes =
      character.is_none() ? copy_of<void, char>(world, throng_save_world)
                          : copy_of<void, char>(world, throng_save_character,
                                                from_python<throng_character>(character, "character"));
  return {bytes.data(), bytes.size()};
}

void restore(World& world, py::handle snapshot, py::handle character) {
  const Bytes bytes(snapshot);
  if (character.is_none()) return world.call(throng_restore_world, bytes.data(), bytes.size());
  world.call(throng_restore_character, from_python<throng_character>(character, "character"), bytes.data(),
             bytes.size());
}

using Moves = Records<throng_saved_move>;

py::array copy_to_fill(const Moves& moves) {
  return array_from(std::vector(moves.data(), moves.data() + moves.count()), dtype_of<throng_saved_move>());
}

void apply_moves(World& world, py::handle characters, py::handle moves) {
  const Characters chosen(characters);
  const Moves given(moves, "moves", chosen.count());
  world.call(throng_apply_moves, chosen.data(), chosen.count(), given.data());
}

py::array record_moves(World& world, py::handle characters, py::handle moves) {
  const Characters chosen(characters);
  py::array recorded = copy_to_fill(Moves(moves, "moves", chosen.count()));
  world.call(throng_record_moves, chosen.data(), chosen.count(),
             static_cast<throng_saved_move*>(recorded.mutable_data()));
  return recorded;
}

py::array check_moves(World& world, py::handle characters, py::handle moves) {
  const Characters chosen(characters);
  const Moves given(moves, "moves", chosen.count());
  py::array mispredicted = new_records<bool>(given.extents());
  world.call(throng_check_moves, chosen.data(), chosen.count(), given.data(),
             static_cast<bool*>(mispredicted.mutable_data()));
  return mispredicted;
}

void apply_actions(World& world, py::handle character, py::handle actions) {
  const Actions given(world, actions);
  world.call(throng_apply_actions, from_python<throng_character>(character, "character"), given.data(),
             given.count());
}

py::array correct(World& world, py::handle character, py::handle snapshot, py::handle moves,
                  py::handle actions) {
  const Actions given(world, actions);
  const Bytes bytes(snapshot);
  py::array replayed = copy_to_fill(Moves(moves, "moves"));
  world.call(throng_correct_with_actions, from_python<throng_character>(character, "character"), bytes.data(),
             bytes.size(), static_cast<throng_saved_move*>(replayed.mutable_data()),
             static_cast<std::size_t>(replayed.size()), given.data(), given.count());
  return replayed;
}

}  // namespace

void bind_snapshots(WorldClass& type) {
  using py::arg;
  type.def("save", save, arg("character") = py::none())
      .def("restore", restore, arg("snapshot"), arg("character") = py::none())
      .def("apply_moves", apply_moves, arg("characters"), arg("moves"))
      .def("record_moves", record_moves, arg("characters"), arg("moves"))
      .def("check_moves", check_moves, arg("characters"), arg("moves"))
      .def("apply_actions", apply_actions, arg("character"), arg("actions"))
      .def("correct", correct, arg("character"), arg("snapshot"), arg("moves"), arg("actions") = py::tuple());
}

}  // namespace throng::python
