// Adding, moving and removing triggers.
#include "engine/api/handles.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_trigger_def kDefaultTrigger{sizeof(throng_trigger_def), 0, {{0, 0, 0}, {0, 0, 0, 1}}, {}, 0};

Triggers& triggers_holding(throng_world* world, throng_trigger trigger, const std::string& name) {
  Triggers& triggers = required(world, "world").triggers();
  if (!triggers.contains(trigger.number)) refuse_stale(name);
  return triggers;
}

}  // namespace

void throng_init_trigger_def(throng_trigger_def* def, size_t size) {
  give_struct(def, size, kDefaultTrigger);
}

throng_status throng_add_trigger(throng_world* world, const throng_trigger_def* def, throng_trigger* trigger,
                                 throng_error* error) {
  return guarded(error, [&] {
    const HostSpace& space = required(world, "world").space;
    const throng_trigger_def chosen = take_struct(def, kDefaultTrigger, "def");
    for (const double size : chosen.half_size)
      require_within("half_size", size, 0, THRONG_MAX_COORDINATE / space.unit());
    const double radius = space.length("radius", chosen.radius, 0, THRONG_MAX_COORDINATE);
    const collision::Pose pose = space.pose("pose", chosen.pose);
    required(trigger, "trigger");
    *trigger = {world->triggers().add(
        {magnitudes(space.take_vector(chosen.half_size)), radius, chosen.ignored_layers, pose, pose})};
  });
}

throng_status throng_remove_trigger(throng_world* world, throng_trigger trigger, throng_error* error) {
  return guarded(error, [&] { triggers_holding(world, trigger, "trigger").remove(trigger.number); });
}

throng_status throng_place_trigger(throng_world* world, throng_trigger trigger, const throng_pose* pose,
                                   throng_error* error) {
  return guarded(error, [&] {
    Triggers& triggers = triggers_holding(world, trigger, "trigger");
    triggers.place(trigger.number, world->space.pose("pose", required(pose, "pose")));
  });
}

throng_status throng_move_triggers(throng_world* world, const throng_trigger* triggers,
                                   const throng_pose* poses, size_t count, throng_error* error) {
  return guarded(error, [&] {
    required(world, "world");
    require_array(triggers, count, "triggers");
    require_array(poses, count, "poses");
    std::vector<collision::Pose> next;
    for (std::size_t i = 0; i < count; ++i) {
      triggers_holding(world, triggers[i], element_name("triggers", i));
      next.push_back(world->space.pose(element_name("poses", i), poses[i]));
    }
    for (std::size_t i = 0; i < count; ++i) world->triggers().aim(triggers[i].number, next[i]);
  });
}
