// Sequences of calls to every function of throng.h, on a small world that has every feature.
#include "tests/fuzz/calls/crowds.h"
#include "tests/fuzz/calls/gameplay.h"
#include "tests/fuzz/calls/navigation.h"
#include "tests/fuzz/calls/worlds.h"

namespace throng::fuzz {
namespace {

// An input names a call by its place here, so new ones go last.
constexpr std::array kCalls{step,
                            step,
                            step,
                            step_some,
                            write,
                            write,
                            write,
                            write,
                            write,
                            write,
                            read,
                            add_mesh,
                            add_heightfield,
                            add_box,
                            release_shape,
                            add_body,
                            remove_body,
                            place_body,
                            move_bodies,
                            add_or_change_volume,
                            remove_volume,
                            sweep,
                            add_profile,
                            add_characters,
                            remove_characters,
                            knock_back,
                            move_characters,
                            start_motion,
                            stop_motion,
                            retarget_motion,
                            solve_legs,
                            add_route,
                            bake_navigation,
                            sample,
                            add_emitter,
                            set_emitter_rate,
                            visit_neighbour,
                            look,
                            save,
                            restore_world,
                            restore_character,
                            predict,
                            convert,
                            change_route,
                            remove_route,
                            add_link,
                            remove_link,
                            add_area,
                            remove_area,
                            set_area,
                            save_navigation,
                            load_navigation,
                            find_paths,
                            find_nearest_points,
                            pick_reachable_points,
                            cast_nav_rays,
                            get_nav_mesh,
                            add_gate,
                            set_gate_rate,
                            remove_gate,
                            sample_as,
                            add_route_with_wait,
                            add_solid,
                            set_surface,
                            add_trigger,
                            change_trigger,
                            ask_among_characters,
                            act};

// Whatever state the calls have made, a snapshot must hold it.
void check_snapshot(test::Yard& yard) {
  const std::vector<std::byte> bytes = yard.saved();
  const Status status = yard.restore(bytes);
  check(static_cast<bool>(status), status.reason());
  check(yard.saved() == bytes, "part of a snapshot was lost");
}

void run(const Choices& choices) {
  Session session(choices);
  for (int calls = 0; calls < 64 && session.are_left(); ++calls)
    kCalls.at(session.below(kCalls.size()))(session);
  check_snapshot(session.yard);
  for (int tick = 0; tick < 2; ++tick) session.call(throng_step, session.yard.get(), test::Yard::kTick);
  check_all_is_finite(session.yard);
  check_snapshot(session.yard);
}

}  // namespace
}  // namespace throng::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  throng::fuzz::run({data, size});
  return 0;
}
