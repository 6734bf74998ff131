// Saved moves: applying, recording and checking them, and replaying them after a correction.
#include <map>

#include "engine/api/actions.h"
#include "engine/api/field.h"
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/snapshot/snapshot.h"
#include "engine/state/character.h"

using namespace throng;
using namespace throng::engine;

namespace {

void check_commands(const throng_saved_move* moves, std::size_t count) {
  require_array(moves, count, "moves");
  for (std::size_t i = 0; i < count; ++i) {
    const throng_saved_move& move = moves[i];
    const MemberCheck check{"moves", i};
    check(".seconds", move.seconds, 0, THRONG_MAX_STEP);
    for (const float axis : move.move_input) check(".move_input", axis, -THRONG_MAX_INPUT, THRONG_MAX_INPUT);
    check(".control_yaw", move.control_yaw, -THRONG_MAX_ANGLE, THRONG_MAX_ANGLE);
    check(".control_pitch", move.control_pitch, -THRONG_MAX_ANGLE, THRONG_MAX_ANGLE);
    check(".gait", move.gait, 0, THRONG_GAIT_SPRINTING);
    check(".rotation_mode", move.rotation_mode, 0, THRONG_ROTATE_TO_LOOK);
    for (const std::uint8_t byte : move.reserved) check(".reserved", byte, 0, 0);
  }
}

// It goes through the fields, so that a move does just what the host's own writes would.
void apply(throng_world& world, Handles handles, const throng_saved_move* moves) {
  const auto give = [&](throng_field number, auto member) {
    const Field field = field_numbered(number);
    for (std::size_t i = 0; i < handles.size(); ++i) {
      const CharacterRef ref = world.characters().ref_of(handles[i]);
      if (field.layer != nullptr && ref[field.layer] == 0) continue;
      const auto& command = moves[i].*member;
      Numbers<3> value{};
      if constexpr (requires { command[0]; }) {
        const auto [x, y, z] = world.space.take_direction(command);
        value = {x, y, z};
      } else if constexpr (std::is_floating_point_v<std::remove_cvref_t<decltype(command)>>) {
        value[0] = field.quantity == THRONG_QUANTITY_YAW ? world.space.yaw("control_yaw", command) : command;
      } else {
        value[0] = command;
      }
      field.write(world, {&ref, 1}, value.data());
    }
  };
  give(THRONG_MOVE_INPUT, &throng_saved_move::move_input);
  give(THRONG_CONTROL_YAW, &throng_saved_move::control_yaw);
  give(THRONG_CONTROL_PITCH, &throng_saved_move::control_pitch);
  give(THRONG_JUMP, &throng_saved_move::jump);
  give(THRONG_CROUCH, &throng_saved_move::crouch);
  give(THRONG_AIMING, &throng_saved_move::aiming);
  give(THRONG_FIRST_PERSON, &throng_saved_move::first_person);
  give(THRONG_GAIT, &throng_saved_move::gait);
  give(THRONG_ROTATION_MODE, &throng_saved_move::rotation_mode);
}

// A rider's place is relative, since client and server see its base at different times.
void record(const throng_world& world, throng_character character, throng_saved_move& move) {
  const CharacterRef ref = world.characters().ref_of(character);
  const std::uint32_t id = ref.get(&Ride::base);
  move.mode = static_cast<std::uint8_t>(ref[&Block::mode]);
  move.base = id == 0 ? throng_body{} : world.surroundings().handle_of(id);
  const collision::Body* base = world.surroundings().find(move.base);
  assign(move.position, base == nullptr ? ref[&Block::feet] : base->pose().to_local(ref[&Block::feet]));
  world.space.give_vector(move.position);
}

// For each move, the places of its actions.
std::vector<std::vector<std::size_t>> actions_by_move(std::span<const throng_saved_move> moves,
                                                      std::span<const throng_action> actions) {
  std::vector<std::vector<std::size_t>> lists(moves.size());
  std::multimap<std::uint32_t, std::size_t> by_sequence;
  for (std::size_t i = 0; i < moves.size() && !actions.empty(); ++i)
    by_sequence.emplace(moves[i].sequence, i);
  for (std::size_t i = 0; i < actions.size(); ++i) {
    const auto [first, end] = by_sequence.equal_range(actions[i].sequence);
    if (first == end) continue;
    if (std::next(first) != end)
      throw Refusal(element_name("actions", i) + ".sequence is that of more than one move");
    lists[first->second].push_back(i);
  }
  return lists;
}

}  // namespace

throng_status throng_apply_moves(throng_world* world, const throng_character* characters, size_t count,
                                 const throng_saved_move* moves, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    check_commands(moves, count);
    apply(*world, handles, moves);
  });
}

throng_status throng_record_moves(const throng_world* world, const throng_character* characters, size_t count,
                                  throng_saved_move* moves, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    require_array(moves, count, "moves");
    for (std::size_t i = 0; i < count; ++i) record(*world, handles[i], moves[i]);
  });
}

throng_status throng_check_moves(const throng_world* world, const throng_character* characters, size_t count,
                                 const throng_saved_move* moves, bool* mispredicted, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    require_array(moves, count, "moves");
    require_array(mispredicted, count, "mispredicted");
    for (std::size_t i = 0; i < count; ++i) {
      throng_saved_move truth{};
      record(*world, handles[i], truth);
      const bool is_near = length_squared((vector_of(truth.position) - vector_of(moves[i].position)) *
                                          world->space.unit()) <= THRONG_MAX_MOVE_ERROR_SQUARED;
      mispredicted[i] = !is_near || truth.mode != moves[i].mode || truth.base.index != moves[i].base.index;
    }
  });
}

throng_status throng_correct(throng_world* world, throng_character character, const void* bytes, size_t size,
                             throng_saved_move* moves, size_t count, throng_error* error) {
  return throng_correct_with_actions(world, character, bytes, size, moves, count, nullptr, 0, error);
}

throng_status throng_correct_with_actions(throng_world* world, throng_character character, const void* bytes,
                                          size_t size, throng_saved_move* moves, size_t count,
                                          const throng_action* actions, size_t action_count,
                                          throng_error* error) {
  return guarded(error, [&] {
    const CharacterRef ref = ref_named(required(world, "world"), character);
    check_commands(moves, count);
    const std::vector<throng_action> taken = take_actions(actions, action_count);
    const auto actions_of = actions_by_move({moves, count}, taken);
    const CharacterRef corrected = read_character(*world, bytes_at(bytes, size));
    double age = 0;
    for (const throng_saved_move& move : std::span(moves, count)) age += move.seconds;
    all_or_nothing(*world, ref, [&] {
      world->replace(ref, corrected);
      for (std::size_t i = 0; i < count; ++i) {
        for (const std::size_t index : actions_of[i]) apply_action(*world, character, taken[index], index);
        apply(*world, {&character, 1}, moves + i);
        world->replay(moves[i].seconds, age, ref);
        age -= moves[i].seconds;
        record(*world, character, moves[i]);
      }
    });
  });
}
