// The calls for whole worlds, their steps, snapshots and predictions, and those that take no world.
#pragma once

#include "tests/fuzz/calls/characters.h"

namespace throng::fuzz {

inline double step_length(Session& s) { return s.flag() ? s.number(0, 0.5) : test::Yard::kTick; }

inline void step(Session& s) { s.call(throng_step, s.world(), step_length(s)); }

inline void step_some(Session& s) {
  const std::vector<throng_character> some = s.some_characters();
  s.call(throng_step_some, s.world(), step_length(s), s.maybe(some.data()), s.count_of(some.size()));
}

// A second world, which may share the level and change it.
inline void visit_neighbour(Session& s) {
  throng_world_def def = one_thread();
  s.choose(def.backend, THRONG_BACKEND_NEON + 1);
  def.share_level_with = s.world();
  if (s.rarely()) def.threads = THRONG_MAX_THREADS + 1;
  throng_world* world = nullptr;
  if (!s.call(throng_create_world, s.sized(def), s.maybe(&world))) return;
  s.call(throng_remove_body, world, s.one_of(s.bodies));
  s.call(throng_restore_world, world, s.saved_world.data(), s.saved_world.size());
  s.call(throng_load_navigation, world, s.saved_bake.data(), s.saved_bake.size());
  s.call(throng_step, world, step_length(s));
  throng_destroy_world(world);
}

inline void look(Session& s) {
  const throng_character* characters = nullptr;
  const throng_event* events = nullptr;
  std::size_t count = 0;
  s.call(throng_get_events, s.world(), s.maybe(&events), s.maybe(&count));
  s.call(throng_get_moved, s.world(), s.maybe(&characters), s.maybe(&count));
  if (s.call(throng_get_characters, s.world(), s.maybe(&characters), s.maybe(&count)))
    s.characters.assign(characters, characters + count);
  std::uint64_t hash = 0;
  s.call(throng_hash_state, s.world(), s.maybe(&hash));
  throng_world_info info{};
  info.size = s.below(sizeof info + 8);
  s.call(throng_get_info, s.world(), s.maybe(&info));
}

inline void save(Session& s) {
  const void* bytes = nullptr;
  std::size_t size = 0;
  const auto keep_in = [&](std::vector<std::byte>& copy) {
    copy.assign(static_cast<const std::byte*>(bytes), static_cast<const std::byte*>(bytes) + size);
  };
  if (s.call(throng_save_world, s.world(), s.maybe(&bytes), s.maybe(&size))) keep_in(s.saved_world);
  if (s.call(throng_save_character, s.world(), s.one_of(s.characters), s.maybe(&bytes), s.maybe(&size)))
    keep_in(s.saved_character);
}

inline void restore_world(Session& s) {
  s.call(throng_restore_world, s.world(), s.maybe(s.saved_world.data()), s.saved_world.size());
}

inline void restore_character(Session& s) {
  s.call(throng_restore_character, s.world(), s.one_of(s.characters), s.maybe(s.saved_character.data()),
         s.saved_character.size());
}

inline void predict(Session& s) {
  std::array<throng_saved_move, 3> moves{};
  for (throng_saved_move& move : moves) {
    move.seconds = step_length(s);
    s.fill(move.move_input, 1, -1);
    move.control_yaw = move.control_pitch = static_cast<float>(s.number(0, 360));
    reinterpret_cast<std::uint8_t*>(&move)[offsetof(throng_saved_move, jump) + s.below(7)] =
        static_cast<std::uint8_t>(s.below(5));
  }
  if (s.flag()) {
    s.call(throng_correct, s.world(), s.one_of(s.characters), s.maybe(s.saved_character.data()),
           s.saved_character.size(), s.maybe(moves.data()), s.count_of(moves.size()));
    return;
  }
  std::array<bool, 3> mispredicted{};
  call_on_some(s, throng_apply_moves, s.maybe(moves.data()));
  call_on_some(s, throng_record_moves, s.maybe(moves.data()));
  moves[0].position[0] += s.number(0, 5);
  call_on_some(s, throng_check_moves, s.maybe(moves.data()), s.maybe(mispredicted.data()));
}

inline void convert(Session& s) {
  std::array<double, 12> numbers{};
  const throng_source from = s.numbers(3, 4, 0, 100);
  s.call(throng_convert, s.any<throng_quantity>(8), from, target_in(s, numbers), s.count_of(3));
  check(throng_version()[0] != 0 && throng_backend_is_available(THRONG_BACKEND_AUTO),
        "the library knows no version or backend");
}

}  // namespace throng::fuzz
