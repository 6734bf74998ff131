// Actions go through the exported calls, so each does just what the host's own call would.
#include "engine/api/actions.h"
#include "engine/api/handles.h"

using namespace throng;
using namespace throng::engine;

namespace {

throng_action default_action_for(const throng_world* world) {
  return {sizeof(throng_action),
          0,
          THRONG_ACTION_WRITE,
          THRONG_LAUNCH,
          {},
          0,
          throng_default_motion_def_for(world)};
}

throng_status make_call(throng_world* world, const throng_character* one, const throng_action& action,
                        throng_error* error) {
  const throng_source value{action.value, 0, THRONG_DOUBLE, THRONG_SPACE_NATIVE};
  switch (number_of(action.kind)) {
    case THRONG_ACTION_WRITE:
      return guarded(error, [&] { write_field(*world, number_of(action.field), one, 1, value); });
    case THRONG_ACTION_START_MOTION: return throng_start_motion(world, one, 1, &action.motion, error);
    case THRONG_ACTION_STOP_MOTION: return throng_stop_motion(world, one, 1, action.motion.id, error);
    case THRONG_ACTION_RETARGET_MOTION:
      return throng_retarget_motion(world, one, 1, action.motion.id, value, error);
    case THRONG_ACTION_KNOCK_BACK: return throng_knock_back(world, one, 1, value, action.seconds, error);
    default: return report(error, THRONG_INVALID_ARGUMENT, "kind is not a throng_action_kind");
  }
}

}  // namespace

std::vector<throng_action> throng::engine::take_actions(const throng_action* actions, std::size_t count) {
  require_array(actions, count, "actions");
  if (count == 0) return {};
  check_struct_size(actions->size, sizeof *actions, "actions[0]");
  std::vector<throng_action> taken(count, default_action_for(nullptr));
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(&taken[i], reinterpret_cast<const char*>(actions) + i * actions->size, actions->size);
    MemberCheck{"actions", i}(".size", taken[i].size, actions->size, actions->size);
  }
  return taken;
}

void throng::engine::apply_action(throng_world& world, throng_character character,
                                  const throng_action& action, std::size_t index) {
  throng_error error{};
  if (make_call(&world, &character, action, &error) == THRONG_OK) return;
  if (error.status == THRONG_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error.status == THRONG_INCOMPLETE) throw Incomplete();
  throw Refusal(element_name("actions", index) + ": " + error.reason, error.status);
}

void throng_init_action(throng_action* action, size_t size) { throng_init_action_for(nullptr, action, size); }

void throng_init_action_for(const throng_world* world, throng_action* action, size_t size) {
  give_struct(action, size, default_action_for(world));
}

throng_status throng_apply_actions(throng_world* world, throng_character character,
                                   const throng_action* actions, size_t count, throng_error* error) {
  return guarded(error, [&] {
    const CharacterRef ref = ref_named(required(world, "world"), character);
    const std::vector<throng_action> taken = take_actions(actions, count);
    if (taken.empty()) return;
    all_or_nothing(*world, ref, [&] {
      for (std::size_t i = 0; i < count; ++i) apply_action(*world, character, taken[i], i);
    });
  });
}
